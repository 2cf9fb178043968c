#include "core/analysis/epo.h"
#include "core/analysis/statistics.h"
#include "core/analysis/tree_statistics.h"
#include "core/analysis/verification.h"
#include "core/base/benchmark_lock.h"
#include "core/editing/subtree_editing.h"
#include "core/editing/tree_update.h"
#include "core/geometry/clipping.h"
#include "core/scene/samples/samples.h"
#include "core/teaching/fault_injection.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/support/verification.h"
#include <future>

namespace raygrove {

class MetricsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void overlappingLeavesMatchAnalyticMetrics()
    {
        // Two unit-square AABBs that overlap by 0.5, in a 1.5 x 1 root AABB.
        const auto tree =
            buildTestTree(makeUnitTriangles({{0, 0, 0}, {0.5f, 0, 0}}), "bvh-median", {.leafSize = 1});
        const NodeTotals totals = computeTreeStatistics(*tree, Progress()).total;
        QCOMPARE(totals.sahCost, 1 + 2 / 1.5);
        QCOMPARE(totals.meanOverlap(), 0.5 / 1.5);
        // Triangle 0 has area 0.125 inside the AABB of triangle 1, which has area 0.375 inside the AABB of
        // triangle 0.
        Progress progress;
        QCOMPARE(computeEpo(*tree, progress).value, 0.125 + 0.375);
        // Only the leaves, of one triangle each, are overlapped, so Ct does not enter the EPO.
        const TreeMetrics metrics = measureTree(*tree, {.repeatCount = 1, .sahModel = {2, 3}}, progress);
        QCOMPARE(metrics.statistics.total.sahCost, 2 + 3 * 2 / 1.5);
        QCOMPARE(metrics.epo.value_or(Epo()).value, 3 * (0.125 + 0.375));
    }

    void emptySpaceEqualsVolumeOutsideLeaves()
    {
        const auto tree =
            buildTestTree(makeUnitTriangles({{0, 0, 0}, {3, 0, 0}}), "bvh-median", {.leafSize = 1});
        QVERIFY(std::abs(estimateEmptySpace(*tree, Progress()) - 0.5) < 0.02);
    }

    void summaryReportsReachedDepthLimit()
    {
        Progress progress;
        const TreeSummary summary = summarizeTree(
            *buildTestTree(makeRandomTriangles(64), "bvh-median", {.maxDepth = 3}), {true, 1}, progress);
        QCOMPARE(summary.warnings.at(0).toEnglish(), "8 leaves were terminated at the max depth.");
        QCOMPARE(summary.metrics.statistics.byLevel.size(), 4U);
        QCOMPARE(summary.metrics.statistics.byLeafSize.at(8).leafCount, 8);
    }

    void verifyReportsRayAndBothHitsOnMismatch()
    {
        const SharedMesh mesh = makeUnitTriangles({{0, 0, 0}, {2, 0, 0}});
        const auto validTree = buildTestTree(mesh, "bvh-median", {.leafSize = 1});
        QVERIFY(verifyTestTree(validTree, 200).hasPassed());

        Bvh invalidBvh = (*validTree->accelerator.getIf<Bvh>());
        invalidBvh.nodes[2].box.max.x = 2.5f;
        const VerificationResult result =
            verifyTestTree(std::make_shared<const Tree>(importTestTree(mesh, invalidBvh)), 200);
        QVERIFY(!result.hasPassed());
        VERIFY_CONTAINS(result.failures.front().toEnglish().c_str(),
                        "Triangle 1 extends 0.5 outside its leaf, node 2.");
        VERIFY_CONTAINS(
            result.failures.back().toEnglish().c_str(),
            QRegularExpression(R"(ray with origin \(.*returned no hit, expected triangle 1 at t = )"));
    }

    void overlapAndEpoIgnoreAdjacentBoxes()
    {
        // Two unit cubes that share a face.
        const SharedMesh mesh = makeTriangleSoup(2, [](uint32_t index, Random&) {
            return Triangle{{index, 0, 0}, {index + 1, 1, 0}, {index, 0, 1}};
        });
        QCOMPARE(computeTreeStatistics(*buildTestTree(mesh, "bvh-median", {.leafSize = 1}), Progress())
                     .total.meanOverlap(),
                 0.0);
    }

    void epoOfInvalidKdTreeCountsUnreferencedArea()
    {
        // The lower cell, up to x = 1, lacks the area 0.375 of triangle 1. Triangle 2 is in the split plane.
        const SharedMesh mesh = makeTriangleSoup(3, [](uint32_t index, Random&) {
            const float x = 0.5f * index;
            return Triangle{{x, 0, 0}, index < 2 ? Vec3(x + 1, 0, 0) : Vec3(x, 0, 2), {x, 1, 0}};
        });
        KdTree kdTree{.bounds = {{0, 0, -1}, {1.5f, 1, 2}}};
        kdTree.nodes = {KdNode{1, 1, 2, 0, LeafReason::Interior}, KdNode{0, 0, 1, 0, LeafReason::Imported},
                        KdNode{0, 1, 2, 0, LeafReason::Imported}};
        kdTree.primIndices = {0, 1, 2};
        Progress progress;
        QCOMPARE(computeEpo(importTestTree(mesh, kdTree), progress).value, 0.375 / 2);
    }

    void epoMatchesItsDefinition_data()
    {
        addBuilderRows({"bvh-binned", "bvh-spatial", "kd-sah", "grid", "octree"});
    }

    void epoMatchesItsDefinition()
    {
        QFETCH(const std::string, builder);
        const auto tree = buildTestTree(makeTriangleSoup(60,
                                                         [](uint32_t, Random& random) {
                                                             return Triangle{random.sampleUnitSphere(),
                                                                             random.sampleUnitSphere(),
                                                                             random.sampleUnitSphere()};
                                                         }),
                                        builder, {.maxDepth = 8});
        double expected = 0;
        getNodePath(*tree, 0).front().visitDepthFirst([&](const NodeView& node) {
            const std::vector<uint32_t> referenced = node.collectTriangles();
            for (uint32_t index = 0; index < 60; ++index)
                if (!std::ranges::binary_search(referenced, index))
                    expected += node.computeCost(reportedSahModel) *
                                computeClippedArea(tree->mesh->getTriangle(index), node.box) /
                                tree->mesh->area();
            return true;
        });
        Progress progress;
        QCOMPARE_LE(std::abs(computeEpo(*tree, progress).value - expected), 1e-6 * (1 + expected));
    }

    void sahWithLooseRootIsNormalizedByMeshBounds()
    {
        const SharedMesh mesh = makeUnitTriangles({{0, 0, 0}, {1, 0, 0}});
        const Aabb looseBox{{0, 0, 0}, {20, 10, 0}};
        const Bvh bvh{{BvhNode{looseBox, 1, 1, LeafReason::Interior},
                       BvhNode{mesh->bounds, 0, 2, LeafReason::Imported}},
                      {0, 1}};
        QCOMPARE(computeTreeStatistics(importTestTree(mesh, bvh), Progress()).total.sahCost, 200 / 2.0 + 2);
    }

    void measureTreeTimesSourceTreeAndWideBvhSeparately()
    {
        Progress progress;
        Tree tree = *buildTestTree(makeRandomTriangles(100), "kd-sah");
        QVERIFY(measureTree(tree, {false, 1}, progress).wideRaysPerSecond);
        // Fault injection removes the wide BVH, so only the source tree is timed.
        const TreeMetrics metrics =
            measureTree(injectFaults(tree, NoShadowOffset, progress), {false, 3}, progress);
        QVERIFY(!metrics.wideRaysPerSecond);
        QCOMPARE_GT(metrics.raysPerSecond.min, 0);
        QCOMPARE(
            measureTree(*buildTestTree(makeRandomTriangles(100), "brute"), {false, 1}, progress).weightedCost,
            100 * 1.5);
    }

    void measureTreeWaitsForConcurrentJobs()
    {
        const auto tree = buildTestTree(makeRandomTriangles(10), "bvh-median");
        Progress progress;
        const SharedCpuLock concurrentJobLock(progress);
        auto metricsFuture =
            std::async(std::launch::async, [&] { return measureTree(*tree, {true, 1}, progress); });
        // Only the EPO computation reports progress, and the timed runs start after it.
        QTRY_VERIFY_WITH_TIMEOUT(progress.fraction() > 0.99, 120'000);
        QCOMPARE(metricsFuture.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
        // A pending exclusive lock must not block viewport rendering.
        QVERIFY_THROWS_NO_EXCEPTION(SharedCpuLock(progress, WorkKind::Slice));
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, metricsFuture.get());
    }

    void modifiedTreesHaveNoSpec()
    {
        Progress progress;
        const SharedMesh mesh = makeRandomTriangles(50);
        const auto tree = buildTestTree(mesh, "bvh-sweep", {.leafSize = 2});
        const Motion motion{mesh, MotionKind::Wave, {}, 0.3f, 4, 2};
        QCOMPARE(tree->origin().spec(), "bvh-sweep:leaf=2");
        QCOMPARE(resplitNode(*tree, getNodePath(*tree, 0).front(), {0, 0.3f}, progress).origin().spec(), "");
        QCOMPARE(updateTree(*tree, motion, UpdateStrategy::RefitAll, 1, progress).origin().spec(), "");
        QCOMPARE(injectFaults(*tree, InflatedBoxes, progress).origin().spec(), "");
        QCOMPARE(updateTree(*tree, motion, UpdateStrategy::Rebuild, 1, progress).origin().spec(),
                 "bvh-sweep:leaf=2");
    }

    void sahGivesAnInvertedBoxNoArea()
    {
        const SharedMesh mesh = makeUnitTriangles({{0, 0, 0}});
        const Bvh bvh{{BvhNode{{{1e13f, 0, 0}, {1, 1, 0}}, 0, 1, LeafReason::Imported}}, {0}};
        QCOMPARE(computeTreeStatistics(importTestTree(mesh, bvh), Progress()).total.sahCost, 0);
    }

    void treeLabelSpellsOutItsSettings()
    {
        const auto tree = buildTestTree(makeRandomTriangles(10), "bvh-sweep", {.leafSize = 1, .binCount = 8});
        QCOMPARE(tree->label().toEnglish(), "BVH, sweep SAH, leaf size 1");
    }
};

} // namespace raygrove

int metrics_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::MetricsTest>(argc, argv);
}

#include "metrics_test.moc"
