#include "core/accel/encoded_size.h"
#include "core/accel/validation/validation.h"
#include "core/analysis/probe_rays.h"
#include "core/analysis/tree_statistics.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace raygrove {
namespace {

/// The side of a long, oblique cylinder, with no subdivision along its axis.
SharedMesh makeSlantedCylinder()
{
    return makeTriangleSoup(300, [](uint32_t index, Random&) {
        const auto getRimPoint = [](uint32_t segment) {
            const float angle = 2 * std::numbers::pi_v<float> * segment / 150;
            return Vec3(std::cos(angle), std::sin(angle), 0.5f * std::sin(angle));
        };
        const Vec3 axis(4, 1.2f, 8);
        const Vec3 start = getRimPoint(index / 2);
        const Vec3 end = getRimPoint(index / 2 + 1);
        return index % 2 ? Triangle{start, end, end + axis} : Triangle{start, end + axis, start + axis};
    });
}

double measureCostPerRay(const SharedMesh& mesh, const char* builder, const BuildSettings& settings = {})
{
    const auto tree = buildTestTree(mesh, builder, settings);
    double cost = 0;
    for (const Ray& ray : generateRandomRays(*mesh, 500, 1))
        cost += computeTraversalStats(*tree, ray).computeWeightedCost(defaultTestWeights);
    return cost / 500;
}

TreeStatistics measureStatistics(const SharedMesh& mesh, const std::string& builder,
                                 const BuildSettings& settings = {})
{
    return computeTreeStatistics(*buildTestTree(mesh, builder, settings), Progress());
}

SharedMesh makeRow(const std::vector<float>& positions)
{
    return makeTriangleSoup(positions.size(), [&](uint32_t index, Random&) {
        const float x = positions[index];
        return Triangle{{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}};
    });
}

} // namespace

class BuildSettingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void lookaheadSplitsSlantedGeometry_data() { addBuilderRows({"kd-sah", "kd-binned"}); }

    void lookaheadSplitsSlantedGeometry()
    {
        QFETCH(const std::string, builder);
        const SharedMesh mesh = makeSlantedCylinder();
        const double maxCost = 2 * measureCostPerRay(mesh, "kd-midpoint");
        QCOMPARE_LT(measureCostPerRay(mesh, builder.c_str()), maxCost);
        QCOMPARE_GT(measureCostPerRay(mesh, builder.c_str(), {.lookaheadDepth = 0}), maxCost);
    }

    void lookaheadKeepsLeafThatNoSplitImproves()
    {
        QCOMPARE(measureStatistics(makeRow(std::vector(50, 0.0f)), "kd-sah", {.traversalCost = 30})
                     .total.nodeCount,
                 1);
    }

    void maxLeafSizeOverridesSahAndLeafSize_data()
    {
        addPathologicalMeshRows(
            300, {"bvh-midpoint", "bvh-sweep", "bvh-binned", "bvh-morton", "bvh-ploc", "bvh-spatial"});
    }

    void maxLeafSizeOverridesSahAndLeafSize()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const std::string, builder);
        const TreeStatistics statistics = measureStatistics(
            mesh, builder, {.leafSize = 8, .maxDepth = 128, .traversalCost = 50, .maxLeafSize = 3});
        QCOMPARE_LE(statistics.byLeafSize.rbegin()->first, 3U);
    }

    void presplitAndQuantizedTreesMatchBruteForce_data()
    {
        addPathologicalMeshRows(300, {"bvh-binned", "bvh-morton"});
    }

    void presplitAndQuantizedTreesMatchBruteForce()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const std::string, builder);
        const auto tree =
            buildTestTree(mesh, builder,
                          {.presplitBudget = 1.5f, .quantizationBitCount = builder == "bvh-morton" ? 12 : 0});
        QCOMPARE_LE(computeTreeStatistics(*tree, Progress()).total.referenceCount,
                    2.5 * mesh->triangleCount());
        QVERIFY(validateTree(*tree, Progress()).isValid());
        const std::vector<Ray> rays = generateTargetedRays(*mesh, 100, 1);
        QVERIFY(traceRays(*tree, rays) == traceRays(*buildTestTree(mesh, "brute"), rays));
    }

    void presplitLowersCostOfSlantedGeometry()
    {
        const SharedMesh mesh = makeSlantedCylinder();
        QCOMPARE_LT(measureCostPerRay(mesh, "bvh-binned", {.presplitBudget = 4}),
                    0.7 * measureCostPerRay(mesh, "bvh-binned"));
    }

    void quantizeRoundsChildrenOutwardWithinParent()
    {
        // Two bits put planes at x = 0, 3, 6 and 9.
        const auto tree =
            buildTestTree(makeRow({0, 8}), "bvh-median", {.leafSize = 1, .quantizationBitCount = 2});
        const BlockVector<BvhNode>& nodes = tree->accelerator.getIf<Bvh>()->nodes;
        QCOMPARE(nodes[1].box, (Aabb{{0, 0, 0}, {3, 1, 0}}));
        QCOMPARE(nodes[2].box, (Aabb{{6, 0, 0}, {9, 1, 0}}));
        QCOMPARE(getEncodedNodeSize(tree->accelerator), 2 + 8);
        QCOMPARE(computeEncodedSize(tree->accelerator), 24 + 3 * 10 + 2 * 4);
    }

    void plocCollapsesLeavesBySah()
    {
        // The leaf costs 2 x 1.25, and the split Ct x 1.25 + 2.
        const SharedMesh mesh = makeRow({0, 0.25f});
        QCOMPARE(measureStatistics(mesh, "bvh-ploc", {.leafSize = 1, .traversalCost = 0.41f}).total.nodeCount,
                 1);
        QCOMPARE(measureStatistics(mesh, "bvh-ploc", {.leafSize = 1, .traversalCost = 0.39f}).total.nodeCount,
                 3);
    }

    void largerPlocRadiusLowersSahCost()
    {
        const SharedMesh mesh = makeRandomTriangles(2000);
        QCOMPARE_LT(measureStatistics(mesh, "bvh-ploc", {.searchRadius = 32}).total.sahCost,
                    0.95 * measureStatistics(mesh, "bvh-ploc", {.searchRadius = 1}).total.sahCost);
    }

    void presetHasExpectedLeafCount_data()
    {
        QTest::addColumn<QString>("builder");
        QTest::addColumn<std::vector<float>>("positions");
        QTest::addColumn<int>("leafCount");
        using Row = std::vector<float>;
        QTest::newRow("pbrt always splits a pair") << "bvh-pbrt" << Row{0, 0.01f} << 2;
        QTest::newRow("pbrt keeps 4 if that is cheaper") << "bvh-pbrt" << Row{0, 0.01f, 0.02f, 0.03f} << 1;
        QTest::newRow("pbrt splits 6 into 3 and 3")
            << "bvh-pbrt" << Row{0, 0.001f, 0.002f, 0.1f, 0.101f, 0.102f} << 2;
        QTest::newRow("pbrt keeps equal centroids") << "bvh-pbrt" << Row(9, 0) << 1;
        QTest::newRow("Bikker splits for any gain") << "bvh-bikker" << Row{0, 0.01f, 0.02f, 0.03f} << 4;
        QTest::newRow("Shirley splits 5 into 2, 1 and 2") << "bvh-shirley" << Row(5, 0) << 3;
        QTest::newRow("pbrt's KD-tree stops at single triangles") << "kd-pbrt" << Row{0, 8} << 2;
    }

    void presetHasExpectedLeafCount()
    {
        QFETCH(const QString, builder);
        QFETCH(const std::vector<float>, positions);
        QTEST(int(measureStatistics(makeRow(positions), builder.toStdString()).total.leafCount), "leafCount");
    }

    void presetSplitsLastOfEqualAxes_data() { addBuilderRows({"bvh-pbrt", "bvh-shirley", "kd-pbrt"}); }

    void presetSplitsLastOfEqualAxes()
    {
        QFETCH(const std::string, builder);
        const auto tree =
            buildTestTree(makeUnitTriangles({{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {9, 9, 0}}), builder);
        QCOMPARE(getNodePath(*tree, 1).back().box.size().x, 10.0f);
    }

    void pbrtKdTreeStopsAtThirdBadSplit()
    {
        // A plane cuts off under 1% of the cell that all five triangles cross, which saves less than Ct.
        const auto tree = buildTestTree(makeRow({0, 0.001f, 0.002f, 0.003f, 0.004f}), "kd-pbrt");
        const NodePath path = findHitLeafPath(*tree, {{0.5f, 0.1f, 1}, 0, {0, 0, -1}}, {1, 0});
        QCOMPARE(path.size(), 3U);
        QVERIFY(path.back().reason() == LeafReason::SahTermination);
    }
};

} // namespace raygrove

int build_settings_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::BuildSettingsTest>(argc, argv);
}

#include "build_settings_test.moc"
