#include "core/analysis/probe_rays.h"
#include "core/analysis/ray_visits.h"
#include "core/analysis/region_costs.h"
#include "core/analysis/tree_diff.h"
#include "core/analysis/tree_statistics.h"
#include "core/base/error.h"
#include "tests/support/faulty_builder.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <numeric>

namespace raygrove {

class ComparisonTest : public QObject {
    Q_OBJECT

    Progress m_progress;

    /// The root's child 0 has 16 separate triangles, and its child 1 has 16 coincident ones at x = 40. Each
    /// child has 31 nodes, so a ray costs 6 visits + 1 test in the first and 32 + 16 in the second.
    static Tree makeStackTree()
    {
        std::vector<Vec3> corners(32, Vec3(40, 0, 0));
        for (int index = 0; index < 16; ++index)
            corners[index].x = 2 * index;
        Mesh mesh = *makeUnitTriangles(corners);
        mesh.objects = {{"row", 0}, {"stack", 16}};
        return importTestTree(std::make_shared<const Mesh>(mesh), FaultyBuilder{.leafSize = 1}.build(mesh));
    }
    static Ray makeDownwardRay(float x) { return {{x + 0.25f, 0.25f, 1}, 0, {0, 0, -1}}; }
    /// The image has one ray for each separate triangle, and one for the stack.
    static ImageRegion makeRegion(float x)
    {
        ImageRegion region{{{makeDownwardRay(x)}}, {{makeDownwardRay(40)}}};
        for (int index = 0; index < 16; ++index)
            region.imageRays.rays.push_back(makeDownwardRay(2 * index));
        return region;
    }

private Q_SLOTS:
    void hotRegionRanksItsSubtreeAndObject()
    {
        const Tree tree = makeStackTree();
        const RegionCosts costs = computeRegionCosts(tree, makeRegion(40), m_progress);
        QCOMPARE(costs.nodeVisits.region, 32.0);
        QCOMPARE(costs.nodeVisits.image, (32 + 16 * 6) / 17.0);
        QCOMPARE(costs.triangleTests.image, 32 / 17.0);
        QCOMPARE(costs.subtrees.size(), 1U);
        QCOMPARE(formatNodePath(getNodePath(tree, costs.subtrees[0].node)), "/1");
        QCOMPARE(costs.subtrees[0].excess(), 47 - 47 / 17.0);
        QCOMPARE(costs.subtrees[0].object, "stack");
        QCOMPARE(costs.objects.size(), 1U);
        QCOMPARE(costs.objects[0].object, "stack");
        QCOMPARE(costs.objects[0].region, 48.0);
    }

    void coldRegionRanksNeitherTheRootNorTheHotSubtree()
    {
        const Tree tree = makeStackTree();
        const RegionCosts costs = computeRegionCosts(tree, makeRegion(0), m_progress);
        QCOMPARE(costs.total().excess(), 7 - (48 + 16 * 7) / 17.0);
        QCOMPARE(costs.subtrees.size(), 1U);
        QVERIFY(formatNodePath(getNodePath(tree, costs.subtrees[0].node)).starts_with("/0/0"));
    }

    void wholeImageHasNoExcess_data() { addBuilderRows({"brute", "bvh-binned", "kd-sah", "tlas"}); }

    void wholeImageHasNoExcess()
    {
        QFETCH(const std::string, builder);
        const RenderRequest request{buildTestTree(makeRandomTriangles(200), builder), {}, HeatmapSettings()};
        const RegionCosts costs = computeRegionCosts(
            *request.tree, makeImageRegion(request, {40, 30}, {0, 0}, {39, 29}, m_progress), m_progress);
        QVERIFY(costs.subtrees.empty() && costs.objects.empty());

        ProgressiveRenderer renderer(request, {40, 30});
        while (!renderer.passes().isDone())
            renderer.refine(Clock::time_point::max(), m_progress);
        const std::vector<float> heat = renderer.collectComparableHeat();
        QCOMPARE(costs.nodeVisits.image, std::accumulate(heat.begin(), heat.end(), 0.0) / heat.size());
    }

    void maxWastedSubtreeDoesNotContainTheHit()
    {
        const Tree tree = makeStackTree();
        const auto groupVisits = [&](float x) {
            return groupRayVisits(tree, recordTraversal(tree, makeDownwardRay(x), Query::ClosestHit, {}));
        };
        // The hit is the stack's first triangle. The other half of the stack has 15 nodes and 8 triangles.
        const RayVisits visits = groupVisits(40);
        QCOMPARE(formatNodePath(getNodePath(tree, visits.findMaxWastedSubtree().value_or(0))), "/1/1");
        QCOMPARE(visits.subtrees[0].wastedCount, 23U);
        QCOMPARE(visits.subtrees[0].objects, std::vector<std::string>{"stack"});
        QCOMPARE(groupVisits(0).findMaxWastedSubtree(), std::nullopt);
    }

    void visitGroupsCoverEveryVisitOnce_data()
    {
        QTest::addColumn<std::string>("builder");
        QTest::addColumn<StackKind>("stack");
        for (const char* builder : {"brute", "bvh-binned", "kd-sah"})
            for (const StackKind stack : {StackKind::Full, StackKind::Short, StackKind::Stackless})
                QTest::addRow("%s, stack kind %d", builder, int(stack)) << std::string(builder) << stack;
    }

    void visitGroupsCoverEveryVisitOnce()
    {
        QFETCH(const std::string, builder);
        QFETCH(const StackKind, stack);
        const auto tree = buildTestTree(makeRandomTriangles(300), builder);
        for (const Ray& ray : generateRandomRays(*tree->mesh, 20, 1)) {
            const RayVisits visits =
                groupRayVisits(*tree, recordTraversal(*tree, ray, Query::ClosestHit, {.stack = stack}));
            const auto sumCounts = [](const std::vector<VisitGroup>& groups, uint32_t VisitGroup::* count) {
                return std::transform_reduce(groups.begin(), groups.end(), 0U, std::plus(),
                                             std::mem_fn(count));
            };
            const TraversalStats stats = computeTraversalStats(*tree, ray, {.stack = stack});
            QCOMPARE(sumCounts(visits.subtrees, &VisitGroup::nodeCount), stats.visitedNodeCount);
            QCOMPARE(sumCounts(visits.subtrees, &VisitGroup::triangleTestCount), stats.triangleTestCount);
            QCOMPARE(sumCounts(visits.objects, &VisitGroup::triangleTestCount), stats.triangleTestCount);
        }
    }

    void diffTreesFindsTheCostliestDifference_data()
    {
        // Unit squares at x = 0, 1, 2 and 9. In the baseline, the root has area 10 and its children 2 and 8.
        QTest::addColumn<FaultyBuilder>("builder");
        QTest::addColumn<DifferenceKind>("kind");
        QTest::addColumn<std::string>("path");
        QTest::addColumn<float>("costChange");
        QTest::addColumn<int>("differenceCount");
        QTest::newRow("3 + 1 at the root") << FaultyBuilder{.leafSize = 1, .leftFraction = 0.75}
                                           << DifferenceKind::Split << std::string("/") << 0.3f - 0.8f << 1;
        QTest::newRow("leaves of 2") << FaultyBuilder{.leafSize = 2} << DifferenceKind::Leaf
                                     << std::string("/1") << 1.6f - 1.0f << 2;
        const auto doubleHeight = [](const Aabb& box) { return Aabb{box.min, box.max + Vec3(0, 1, 0)}; };
        QTest::newRow("AABBs of twice the height") << FaultyBuilder{.leafSize = 1, .mapBounds = doubleHeight}
                                                   << DifferenceKind::Bounds << std::string("/") << 2.4f << 1;
    }

    void diffTreesFindsTheCostliestDifference()
    {
        QFETCH(const FaultyBuilder, builder);
        const SharedMesh mesh = makeUnitTriangles({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {9, 0, 0}});
        const Tree tree = importTestTree(mesh, builder.build(*mesh));
        const TreeDiff diff =
            diffTrees(importTestTree(mesh, FaultyBuilder{.leafSize = 1}.build(*mesh)), tree, m_progress);
        QTEST(int(diff.differences.size()), "differenceCount");
        QTEST(diff.differences[0].kind, "kind");
        QTEST(formatNodePath(getNodePath(tree, diff.differences[0].nodes[1])), "path");
        QTEST(float(diff.differences[0].costChange()), "costChange");
    }

    void diffTreesIgnoresChildOrder()
    {
        const auto tree = buildTestTree(makeRandomTriangles(100), "bvh-binned");
        Bvh swapped = *tree->accelerator.getIf<Bvh>();
        std::swap(swapped.nodes[1], swapped.nodes[2]);
        QCOMPARE(diffTrees(*tree, importTestTree(tree->mesh, swapped), m_progress).differences.size(), 0U);
    }

    void differencesSumToTheChangeInSahCost_data() { addBuilderRows(getHierarchyBuilderNames()); }

    void differencesSumToTheChangeInSahCost()
    {
        QFETCH(const std::string, builder);
        const auto tree = buildTestTree(makeRandomTriangles(300), builder);
        QCOMPARE(diffTrees(*tree, *tree, m_progress).differences.size(), 0U);
        for (const std::string& baselineBuilder :
             {builder, std::string("bvh-median"), std::string("kd-sah")}) {
            const auto baseline = buildTestTree(tree->mesh, baselineBuilder, {.leafSize = 12});
            double cost = computeTreeStatistics(*baseline, m_progress).total.sahCost;
            for (const TreeDifference& difference : diffTrees(*baseline, *tree, m_progress).differences)
                cost += difference.costChange();
            QCOMPARE(float(cost), float(computeTreeStatistics(*tree, m_progress).total.sahCost));
        }
    }

    void diffTreesRejectsOtherMeshAndBruteForce()
    {
        const auto tree = buildTestTree(makeRandomTriangles(10), "bvh-binned");
        QVERIFY_THROWS_EXCEPTION(Error, diffTrees(*tree, *buildTestTree(tree->mesh, "brute"), m_progress));
        QVERIFY_THROWS_EXCEPTION(
            Error, diffTrees(*tree, *buildTestTree(makeRandomTriangles(11), "bvh-binned"), m_progress));
    }
};

} // namespace raygrove

int comparison_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ComparisonTest>(argc, argv);
}

#include "comparison_test.moc"
