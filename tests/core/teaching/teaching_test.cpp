#include "core/analysis/probe_rays.h"
#include "core/analysis/verification.h"
#include "core/editing/playback.h"
#include "core/editing/tree_update.h"
#include "core/scene/samples/samples.h"
#include "core/teaching/bounding_volumes.h"
#include "core/teaching/fault_injection.h"
#include "core/teaching/queries.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/support/verification.h"

#include <QObject>
#include <QString>

namespace raygrove {

class TeachingTest : public QObject {
    Q_OBJECT

    SharedMesh makeSampleMesh(const char* name, int detail)
    {
        return std::make_shared<const Mesh>(generateSample(name, detail, m_progress));
    }

    bool passesVerification(const Tree& tree)
    {
        return verifyTestTree(std::make_shared<const Tree>(tree), 3000).hasPassed();
    }

    Progress m_progress;

private Q_SLOTS:
    void coplanarRayHitsClosestEdge()
    {
        Mesh mesh{.positions = {{2, -1, 0}, {4, -1, 0}, {2, 1, 0}}, .triangles = {{0, 1, 2}}, .planar = true};
        mesh.updateBounds();
        const auto tree = buildTestTree(std::make_shared<const Mesh>(mesh), "kd-sah");
        const std::vector hits = traceRays(*tree, std::vector<Ray>{{{0, 0, 0}, 0, {2, 0, 0}},
                                                                   {{2.5f, 0, 0}, 0, {1, 0, 0}},
                                                                   {{0, 0, 0}, 0, {-1, 0, 0}}});
        QCOMPARE(hits[0].t, 1.0f);
        QCOMPARE(hits[1].t, 0.5f);
        QVERIFY(!hits[2]);
    }

    void planarTraversalMatchesBruteForce_data() { addBuilderRows(); }

    void planarTraversalMatchesBruteForce()
    {
        QFETCH(const std::string, builder);
        const SharedMesh planarMesh = makeSampleMesh("flat", 8);
        const std::vector<Ray> rays = generateRandomRays(*planarMesh, 500, 1);
        const std::vector expected = traceRays(*buildTestTree(planarMesh, "brute"), rays);
        QCOMPARE_LT(std::ranges::count(expected, Hit{}), 250);
        const auto tree = buildTestTree(planarMesh, builder, {.leafSize = 1});
        QVERIFY2(passesVerification(*tree), builder.c_str());
        for (const StackKind stackKind : {StackKind::Short, StackKind::Stackless}) {
            std::vector<Hit> hits(rays.size());
            std::vector<TraversalStats> stats(rays.size());
            traceWithStats(*tree, Query::ClosestHit, {.stack = stackKind}, rays, hits, stats, m_progress);
            QVERIFY2(hits == expected, builder.c_str());
        }
    }

    void verifyDetectsCorrectnessFault_data()
    {
        QTest::addColumn<int>("fault");
        QTest::addColumn<QString>("builder");
        QTest::newRow("unguarded division") << int(UnguardedDivision) << "bvh-binned";
        QTest::newRow("non-conservative box test") << int(NonConservativeBoxTest) << "bvh-binned";
        QTest::newRow("non-watertight test") << int(NonWatertightTest) << "bvh-binned";
        QTest::newRow("stack overflow") << int(StackOverflow) << "bvh-binned";
        QTest::newRow("no shadow offset") << int(NoShadowOffset) << "bvh-binned";
        QTest::newRow("hit beyond cell") << int(HitBeyondCell) << "kd-sah";
        QTest::newRow("one-sided straddlers") << int(OneSidedStraddlers) << "kd-sah";
    }

    void verifyDetectsCorrectnessFault()
    {
        QFETCH(const int, fault);
        QFETCH(const QString, builder);
        const Tree faultyTree =
            injectFaults(*buildTestTree(makeSampleMesh("room", 2), builder.toStdString()), fault, m_progress);
        QVERIFY(!passesVerification(faultyTree));
        // A second injection keeps the first fault.
        QVERIFY(!passesVerification(injectFaults(faultyTree, OneSidedStraddlers, m_progress)));
    }

    void verifyAcceptsPerformanceFaults()
    {
        const SharedMesh roomMesh = makeSampleMesh("room", 2);
        const auto validTree = buildTestTree(roomMesh, "bvh-binned");
        const Tree inflatedTree = injectFaults(*validTree, InflatedBoxes, m_progress);
        const Ray ray{roomMesh->bounds.center(), 0, {0.2f, -1, -0.4f}};
        QVERIFY(passesVerification(inflatedTree));
        QCOMPARE_GT(computeTraversalStats(inflatedTree, ray).visitedNodeCount,
                    computeTraversalStats(*validTree, ray).visitedNodeCount);

        Mesh duplicateMesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 1}},
                           .triangles = std::vector<std::array<uint32_t, 3>>(9, {0, 1, 2})};
        duplicateMesh.updateBounds();
        const Tree maxDepthTree =
            injectFaults(*buildTestTree(std::make_shared<const Mesh>(duplicateMesh), "bvh-midpoint"),
                         UnboundedSplitting, m_progress);
        QCOMPARE(maxDepthTree.depth(), 64);
        QVERIFY(passesVerification(maxDepthTree));
    }

    void updateTreeIsValidUnlessUpdatesAreDisabled_data()
    {
        QTest::addColumn<MotionKind>("kind");
        QTest::newRow("rigid object") << MotionKind::RigidObject;
        QTest::newRow("wave") << MotionKind::Wave;
        QTest::newRow("explosion") << MotionKind::Explosion;
    }

    void updateTreeIsValidUnlessUpdatesAreDisabled()
    {
        QFETCH(const MotionKind, kind);
        const SharedMesh roomMesh = makeSampleMesh("room", 1);
        const auto tree = buildTestTree(roomMesh, "bvh-binned");
        const Motion motion{.restMesh = roomMesh, .kind = kind, .frame = 11};
        const auto applyStrategy = [&](UpdateStrategy strategy) {
            return updateTree(*tree, motion, strategy, 8, m_progress);
        };
        QVERIFY(!passesVerification(applyStrategy(UpdateStrategy::NoUpdate)));
        QVERIFY(passesVerification(applyStrategy(UpdateStrategy::RefitAll)) &&
                passesVerification(applyStrategy(UpdateStrategy::Rebuild)) &&
                passesVerification(applyStrategy(UpdateStrategy::PeriodicRebuild)));
        QVERIFY(applyStrategy(UpdateStrategy::RefitPaths).accelerator ==
                applyStrategy(UpdateStrategy::RefitAll).accelerator);
        VERIFY_CONTAINS(captureErrorMessage([&] {
                            updateTree(*buildTestTree(roomMesh, "kd-sah"), {roomMesh},
                                       UpdateStrategy::RefitAll, 8, m_progress);
                        }),
                        "must be rebuilt");
    }

    void buildPlaybackAddsOneValidSplitPerStep_data() { addBuilderRows({"bvh-sweep", "kd-sah"}); }

    void buildPlaybackAddsOneValidSplitPerStep()
    {
        QFETCH(const std::string, builder);
        const auto tree = buildTestTree(makeSampleMesh("flat", 5), builder,
                                        {.leafSize = 1, .traversalCost = 0.1f, .emptyBonus = 0.5f});
        for (size_t splitCount = 1; splitCount <= 8; ++splitCount) {
            const Tree partialTree = truncateTree(*tree, splitCount, m_progress);
            QCOMPARE(partialTree.accelerator.nodeCount(), 2 * splitCount + 1);
            QVERIFY(passesVerification(partialTree));
            const std::vector candidates = computeSplitCandidates(partialTree, m_progress);
            QCOMPARE(std::ranges::count(candidates, true, &SplitCandidate::isSelected), 1);
            QCOMPARE_LT(std::ranges::find(candidates, true, &SplitCandidate::isSelected)->cost,
                        1.0001 * std::ranges::min(candidates, {}, &SplitCandidate::cost).cost);
        }
    }

    void rangeQueryMatchesLinearScan()
    {
        for (uint64_t seed = 0; seed < 20; ++seed) {
            const RangeQuery query =
                queryRange({{0, 0, 0}, {8, 5, 0}}, 1000, seed, seed % 2 ? "kd-midpoint" : "bvh-median",
                           {0.4f * seed, 2}, 0.8f, m_progress);
            QCOMPARE(query.treeCounts.foundPointCount, query.linearScanCounts.foundPointCount);
            QCOMPARE_LT(query.treeCounts.testedPointCount, 150);
        }
    }

    void lidarAndBoundingVolumesMatchAnalyticValues()
    {
        Mesh floorMesh{.positions = {{-90, 0, -90}, {90, 0, -90}, {0, 0, 90}}, .triangles = {{0, 1, 2}}};
        floorMesh.updateBounds();
        const LidarScan scan =
            scanWithLidar(*buildTestTree(std::make_shared<const Mesh>(floorMesh), "bvh-binned"), {0, 1, 0},
                          UpAxis::Y, 2, 8, 60, Device::Cpu, m_progress);
        QCOMPARE(scan.returns.size(), 8U);
        QCOMPARE(scan.returns[3].distance, 2.0f);

        Mesh diamondMesh{.positions = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
                         .triangles = {{0, 1, 2}, {0, 2, 3}},
                         .planar = true};
        diamondMesh.updateBounds();
        const BoundingVolumes volumes = computeBoundingVolumes(diamondMesh);
        for (size_t volumeIndex = 0; volumeIndex < 3; ++volumeIndex)
            QCOMPARE_LT(std::abs(volumes[volumeIndex].perimeter - std::array{8.0, 6.283, 5.657}[volumeIndex]),
                        0.03);
    }
};

} // namespace raygrove

int teaching_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TeachingTest>(argc, argv);
}

#include "teaching_test.moc"
