#include "core/analysis/probe_rays.h"
#include "core/analysis/ray_costs.h"
#include "core/analysis/tree_statistics.h"
#include "core/analysis/verification.h"
#include "core/base/benchmark_lock.h"
#include "core/editing/subtree_editing.h"
#include "core/trace/counted/recording.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/support/verification.h"

namespace raygrove {

class InspectionTest : public QObject {
    Q_OBJECT

    Progress m_progress;

private Q_SLOTS:
    void splitCostAnalysisMatchesAnalyticSah()
    {
        // Unit-square AABBs at x = 0, 1, 2 and 9; the root AABB has area 10.
        const auto tree = buildTestTree(makeUnitTriangles({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {9, 0, 0}}),
                                        "bvh-median", {.leafSize = 1});
        const SplitCostAnalysis analysis(*tree, getNodePath(*tree, 0).back(), m_progress);
        QCOMPARE(analysis.actualSplit, (Split{0, 2}));
        QCOMPARE(float(analysis.actualCost.value_or(0)), 1 + 0.2f * 2 + 0.8f * 2);
        QCOMPARE(analysis.bestSplit, (Split{0, 6}));
        QCOMPARE(float(analysis.evaluateSplit({0, 6}).cost()), 1 + 0.3f * 3 + 0.1f * 1);

        const auto kdTree = buildTestTree(tree->mesh, "kd-midpoint", {.leafSize = 1});
        QCOMPARE(SplitCostAnalysis(*kdTree, getNodePath(*kdTree, 0).back(), m_progress).bestSplit,
                 (Split{0, 3}));
    }

    void splitCostAnalysisUsesBuildConstants_data()
    {
        QTest::addColumn<QByteArray>("builder");
        QTest::addColumn<float>("position");
        QTest::addColumn<float>("expectedCost");
        QTest::addColumn<float>("expectedLeafCost");
        QTest::newRow("BVH") << QByteArray("bvh-sweep") << 6.0f << 0.5f + 2 * (0.3f * 3 + 0.1f * 1) << 8.0f;
        QTest::newRow("builder without SAH")
            << QByteArray("bvh-median") << 6.0f << 1 + 0.3f * 3 + 0.1f * 1 << 4.0f;
        QTest::newRow("KD-tree") << QByteArray("kd-sah") << 3.0f << 0.5f + 2 * (0.3f * 3 + 0.7f * 1) << 8.0f;
        QTest::newRow("empty child") << QByteArray("kd-sah") << 10.0f << 0.75f * (0.5f + 2 * 4) << 8.0f;
    }

    void splitCostAnalysisUsesBuildConstants()
    {
        QFETCH(const QByteArray, builder);
        QFETCH(const float, position);
        const auto tree = buildTestTree(
            makeUnitTriangles({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {9, 0, 0}}), builder.constData(),
            {.leafSize = 1, .traversalCost = 0.5f, .intersectionCost = 2, .emptyBonus = 0.25f});
        const SplitCostAnalysis analysis(*tree, getNodePath(*tree, 0).back(), m_progress);
        QTEST(float(analysis.evaluateSplit({0, position}).cost()), "expectedCost");
        QTEST(float(analysis.leafCost()), "expectedLeafCost");
    }

    void splitEditYieldsValidTreeWithRequestedSplit_data()
    {
        addBuilderRows({"bvh-median", "bvh-spatial", "kd-sah", "kd-cycle"});
    }

    void splitEditYieldsValidTreeWithRequestedSplit()
    {
        QFETCH(const std::string, builder);
        const SharedMesh mesh = makeRandomTriangles(400);
        const auto tree = buildTestTree(mesh, builder);
        const NodeView node = findNodePath(*tree, "/1").back();
        const Split split{1, glm::mix(node.box.min.y, node.box.max.y, 0.4f)};
        const auto editedTree = std::make_shared<const Tree>(resplitNode(*tree, node, split, m_progress));
        QVERIFY(verifyTestTree(editedTree, 400).hasPassed());
        QCOMPARE(findNodePath(*editedTree, "/1/0").back().collectTriangles(),
                 SplitCostAnalysis(*tree, node, m_progress).partitionTriangles(split)[0]);
        QCOMPARE(computeFingerprint(findNodePath(*editedTree, "/0").back()),
                 computeFingerprint(findNodePath(*tree, "/0").back()));
        VERIFY_CONTAINS(captureErrorMessage([&] { resplitNode(*tree, node, {0, 99}, m_progress); }),
                        "does not partition");
    }

    void traversalEventsMatchTraversalStats_data() { addBuilderRows({"brute", "bvh-binned", "kd-sah"}); }

    void traversalEventsMatchTraversalStats()
    {
        QFETCH(const std::string, builder);
        const SharedMesh mesh = makeRandomTriangles(300);
        const auto tree = buildTestTree(mesh, builder);
        for (const StackKind stackKind : {StackKind::Full, StackKind::Short, StackKind::Stackless}) {
            const TraversalOptions options{.mailbox = true, .stack = stackKind, .shortStackSize = 1};
            for (const Ray& ray : generateRandomRays(*mesh, 30, 1)) {
                const std::vector<TraversalEvent> events =
                    recordTraversal(*tree, ray, Query::ClosestHit, options);
                const TraversalStats stats = computeTraversalStats(*tree, ray, options);
                QCOMPARE(events.back().stats, stats);
                QCOMPARE(uint32_t(std::ranges::count(events, TraversalEvent::Enter, &TraversalEvent::kind)),
                         stats.visitedNodeCount);
                QCOMPARE(
                    uint32_t(std::ranges::count(events, TraversalEvent::TestTriangle, &TraversalEvent::kind)),
                    stats.triangleTestCount);
            }
        }
    }

    void traversalEventDescribesCullReason()
    {
        const auto tree =
            buildTestTree(makeUnitTriangles({{0, 0, 0}, {0, 0, 2}}), "bvh-median", {.leafSize = 1});
        const std::vector<TraversalEvent> events =
            recordTraversal(*tree, {{0.2f, 0.2f, 5}, 0, {0, 0, -1}}, Query::ClosestHit, {});
        QCOMPARE(describeEvent(events.end()[-2], *tree).toEnglish(),
                 "Cull node 1: its entry distance t = 5 is beyond the closest hit at t = 3.");
        QCOMPARE(events.end()[-3].stackEntries.size(), 1U);
    }

    void exclusiveAndSharedCpuLocksExcludeEachOther()
    {
        Progress cancelledProgress;
        cancelledProgress.cancel();
        {
            const SharedCpuLock cpuLock(m_progress);
            QVERIFY_THROWS_EXCEPTION(Cancelled, ExclusiveCpuLock{cancelledProgress});
        }
        const ExclusiveCpuLock cpuLock(m_progress);
        QVERIFY_THROWS_EXCEPTION(Cancelled, SharedCpuLock{cancelledProgress});
    }
};

} // namespace raygrove

int inspection_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::InspectionTest>(argc, argv);
}

#include "inspection_test.moc"
