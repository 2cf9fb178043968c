#include "core/analysis/probe_rays.h"
#include "core/analysis/tree_statistics.h"
#include "core/scene/samples/samples.h"
#include "core/trace/node_path.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <QObject>
#include <algorithm>
#include <numeric>
#include <ranges>
#include <thread>

namespace raygrove {
namespace {

std::vector<uint32_t> collectLeftSubtreeTriangles(const Tree& tree)
{
    std::vector<uint32_t> triangles;
    if (const auto root = NodeView::fromRoot(tree.accelerator))
        root->getChild(0).visitDepthFirst([&](const NodeView& node) {
            triangles.append_range(node.triangles());
            return true;
        });
    std::ranges::sort(triangles);
    return triangles;
}

/// Reference SAH cost with the default Ct and Ci; planar triangles are assigned to the lower-cost side.
double computeRootSplitCost(const Mesh& mesh, int axis, float position)
{
    const auto [belowBox, aboveBox] = splitCell(mesh.bounds, axis, position);
    double minCost = infinity;
    for (const bool isPlanarBelow : {true, false}) {
        double belowCount = 0;
        double aboveCount = 0;
        for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
            const Aabb box = mesh.getTriangle(index).bounds();
            const bool isPlanar = box.min[axis] == position && box.max[axis] == position;
            belowCount += box.min[axis] < position || (isPlanar && isPlanarBelow);
            aboveCount += box.max[axis] > position || (isPlanar && !isPlanarBelow);
        }
        minCost = std::min(
            minCost, 1 + (computeHalfArea(belowBox) * belowCount + computeHalfArea(aboveBox) * aboveCount) /
                             computeHalfArea(mesh.bounds));
    }
    return minCost;
}

/// Upper bound on the primitive reference count, as documented in docs/algorithms.md.
double getMaxReferenceCount(const std::string& builder, double triangleCount)
{
    if (builder.starts_with("kd"))
        return std::max(32 * triangleCount, std::min(256 * triangleCount, 2e6));
    return builder == "bvh-spatial" ? 2 * triangleCount : triangleCount;
}

/// Cancels a build at its first progress report. Returns the progress fraction at cancellation, or 1 if the
/// build completed.
double cancelRunningBuild(const SharedMesh& mesh, const std::string& builder)
{
    Progress progress;
    const std::jthread cancelThread([&](const std::stop_token& stopToken) {
        while (progress.fraction() == 0 && !stopToken.stop_requested())
            std::this_thread::yield();
        progress.cancel();
    });
    try {
        getBuilder(builder).build(BuildInput::fromMesh(*mesh, progress), {}, progress);
        return 1;
    } catch (const Cancelled&) {
        return progress.fraction();
    }
}

double computeSahCost(const SharedMesh& mesh, const char* builder, const BuildSettings& settings = {})
{
    return computeTreeStatistics(*buildTestTree(mesh, builder, settings), Progress()).total.sahCost;
}

} // namespace

class BuildersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bvhBuilderProducesExpectedRootSplit_data()
    {
        QTest::addColumn<QString>("builder");
        QTest::addColumn<uint>("leftCount");
        // The SAH cost of a split is the sum over both children of primitive count times x extent.
        QTest::newRow("median: half of the 12") << "bvh-median" << 6U;
        QTest::newRow("midpoint: below x = 32") << "bvh-midpoint" << 10U;
        QTest::newRow("Morton: the top bit is the midpoint") << "bvh-morton" << 10U;
        QTest::newRow("sweep: 8 x 8 + 4 x 48 is the minimum") << "bvh-sweep" << 8U;
        QTest::newRow("binned: the lowest of 4 bins ends at x = 16") << "bvh-binned" << 8U;
    }

    void bvhBuilderProducesExpectedRootSplit()
    {
        QFETCH(const QString, builder);
        QFETCH(const uint, leftCount);
        std::vector<Vec3> corners;
        for (const float x : {0, 1, 2, 3, 4, 5, 6, 7, 17, 30, 34, 64})
            corners.emplace_back(x, 0, 0);
        std::vector<uint32_t> expected(leftCount);
        std::ranges::iota(expected, 0);
        const auto buildLeftTriangles = [&](int binCount) {
            return collectLeftSubtreeTriangles(*buildTestTree(
                makeUnitTriangles(corners), builder.toStdString(), {.leafSize = 1, .binCount = binCount}));
        };
        QCOMPARE(buildLeftTriangles(4), expected);
        // With `binCount` = 2 the only candidate is the midpoint, which distinguishes binned SAH from sweep
        // SAH.
        QCOMPARE(buildLeftTriangles(2).size(), builder == "bvh-binned" ? 10 : leftCount);
    }

    void mortonBuilderSplitsOnFixedGrid()
    {
        // Below the root, Morton codes split at x = 16, and the midpoint of the centroids is x = 10.
        const SharedMesh rowMesh = makeUnitTriangles({{0, 0, 0}, {12, 0, 0}, {20, 0, 0}, {64, 0, 0}});
        for (const auto& [builder, leftCount] : {std::pair{"bvh-morton", 2U}, {"bvh-midpoint", 1U}})
            QCOMPARE(findNodePath(*buildTestTree(rowMesh, builder, {.leafSize = 1}), "/0/0")
                         .back()
                         .collectTriangles()
                         .size(),
                     leftCount);
    }

    void kdBuilderProducesExpectedRootSplit_data()
    {
        QTest::addColumn<int>("axis");
        QTest::addColumn<float>("split");
        QTest::newRow("kd-cycle") << 0 << 0.5f;
        QTest::newRow("kd-midpoint") << 1 << 5.0f;
        QTest::newRow("kd-sah") << 1 << 2.0f;
    }

    void kdBuilderProducesExpectedRootSplit()
    {
        QFETCH(const int, axis);
        QFETCH(const float, split);
        const SharedMesh columnMesh = makeUnitTriangles({{0, 0, 0}, {0, 0.5f, 0}, {0, 1, 0}, {0, 9, 0}});
        const KdNode root = buildTestTree(columnMesh, QTest::currentDataTag(), {.leafSize = 1})
                                ->accelerator.getIf<KdTree>()
                                ->nodes[0];
        QCOMPARE(std::pair(int(root.axis), root.split), std::pair(axis, split));
    }

    void kdSahBuilderFindsMinCostPlane_data()
    {
        QTest::addColumn<SharedMesh>("mesh");
        for (const auto& [meshName, mesh] : makePathologicalMeshes(400))
            QTest::newRow(meshName) << mesh;
        for (uint32_t seed = 0; seed < 12; ++seed)
            QTest::addRow("seed %u", seed) << makeRandomTriangles(10 + 4 * seed * seed, seed);
    }

    void kdSahBuilderFindsMinCostPlane()
    {
        QFETCH(const SharedMesh, mesh);
        double minCost = mesh->triangleCount();
        for (const Vec3 vertex : mesh->positions)
            for (int axis = 0; axis < 3; ++axis)
                minCost = std::min(minCost, computeRootSplitCost(*mesh, axis, vertex[axis]));
        const auto tree = buildTestTree(mesh, "kd-sah", {.maxDepth = 1, .emptyBonus = 0});
        const KdNode root = tree->accelerator.getIf<KdTree>()->nodes[0];
        const double actualCost =
            root.isLeaf() ? mesh->triangleCount() : computeRootSplitCost(*mesh, root.axis, root.split);
        QCOMPARE_LE(actualCost, minCost * (1 + 1e-6));
    }

    void mortonBuilderSortsClusteredPrimitives()
    {
        // The outlier triangle makes the grid cell size 1, so the other Morton codes differ only in their low
        // bits.
        std::vector<Vec3> corners(20'000);
        for (size_t index = 0; index < corners.size(); ++index)
            corners[index] = {index * 37 % 100, 0, 0};
        corners.emplace_back((1 << 20) - 1, 0, 0);
        std::vector<uint32_t> expected(corners.size());
        std::ranges::iota(expected, 0);
        std::ranges::stable_sort(expected, {}, [&](uint32_t index) { return corners[index].x; });
        const auto tree = buildTestTree(makeUnitTriangles(corners), "bvh-morton");
        QVERIFY(std::ranges::equal(tree->accelerator.getIf<Bvh>()->primIndices, expected));
    }

    void buildIsIndependentOfThreadCount_data() { addBuilderRows(); }

    void buildIsIndependentOfThreadCount()
    {
        QFETCH(const std::string, builder);
        const auto makeSmallTriangle = [](uint32_t, Random& random) {
            const Vec3 position = random.samplePoint({Vec3(0), Vec3(60)});
            return Triangle{position, position + random.sampleUnitSphere(),
                            position + random.sampleUnitSphere()};
        };
        const tbb::global_control threadLimit(tbb::global_control::max_allowed_parallelism, 5);
        // The binned SAH builder partitions in parallel only above 65,536 triangles.
        const SharedMesh mesh =
            makeTriangleSoup(builder == "bvh-binned" ? 70'000 : 12'000, makeSmallTriangle);
        const auto buildWithThreadCount = [&](int threadCount) {
            return tbb::task_arena(threadCount).execute([&] {
                return buildTestTree(mesh, builder, {.reinsertionPassCount = builder == "bvh-morton"});
            });
        };
        QVERIFY(buildWithThreadCount(1)->accelerator == buildWithThreadCount(5)->accelerator);
    }

    void computeDepthEqualsDeepestLevel_data()
    {
        QTest::addColumn<std::string>("builder");
        QTest::addColumn<BuildSettings>("settings");
        QTest::newRow("binary") << std::string("bvh-midpoint") << BuildSettings{.leafSize = 1};
        QTest::newRow("one leaf") << std::string("bvh-binned") << BuildSettings{.maxDepth = 0};
        QTest::newRow("wide") << std::string("bvh-binned") << BuildSettings{.branchingFactor = 8};
        QTest::newRow("KD-tree") << std::string("kd-midpoint") << BuildSettings();
        QTest::newRow("octree") << std::string("octree") << BuildSettings();
    }

    void computeDepthEqualsDeepestLevel()
    {
        QFETCH(const std::string, builder);
        QFETCH(const BuildSettings, settings);
        Progress progress;
        const auto tree = buildTestTree(std::make_shared<const Mesh>(generateSample("stadium", 1, progress)),
                                        builder, settings);
        int expected = 0;
        getNodePath(*tree, 0).front().visitDepthFirst([&](const NodeView& node) {
            expected = std::max(expected, node.level);
            return true;
        });
        QCOMPARE(tree->accelerator.computeDepth(), expected);
    }

    void buildBoundsDepthAndDuplicationOnPathologicalMeshes_data()
    {
        // The presets use the same generic builders as the rest, with scalar split searches that are much
        // slower. grid_octree_test.cpp checks the bounds of grids and octrees.
        std::vector<std::string> builders = getSingleLevelBuilderNames();
        std::erase_if(builders, [](const std::string& name) {
            return name == "grid" || name == "octree" || name.ends_with("pbrt") || name.ends_with("bikker") ||
                   name.ends_with("shirley");
        });
        addPathologicalMeshRows(qEnvironmentVariableIsSet("RAYGROVE_SANITIZED") ? 2000 : 100'000, builders);
    }

    void buildBoundsDepthAndDuplicationOnPathologicalMeshes()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const std::string, builder);
        const auto tree = buildTestTree(mesh, builder);
        const double lookaheadFactor = getBuilder(builder).usesSetting("lookahead") ? 1.5 : 1;
        QCOMPARE_LE(tree->depth(),
                    builder.starts_with("kd")
                        ? lookaheadFactor * std::round(8 + 1.3 * std::log2(mesh->triangleCount()))
                        : 64);
        QCOMPARE_LE(computeTreeStatistics(*tree, Progress()).total.referenceCount,
                    getMaxReferenceCount(builder, mesh->triangleCount()));
        const std::vector<Ray> rays = generateTargetedRays(*mesh, 20, 1);
        QVERIFY(traceRays(*tree, rays) == traceRays(*buildTestTree(mesh, "brute"), rays));
    }

    void leafRecordsTerminationReason()
    {
        const auto countLeafReasons = [](const SharedMesh& mesh, const char* builder,
                                         const BuildSettings& settings) {
            return computeTreeStatistics(*buildTestTree(mesh, builder, settings), Progress()).byReason;
        };
        const SharedMesh duplicateMesh = makeUnitTriangles(std::vector(100, Vec3(0)));
        QCOMPARE(
            countLeafReasons(makeRandomTriangles(100), "bvh-median", {.maxDepth = 2})[LeafReason::DepthLimit]
                .leafCount,
            4);
        QCOMPARE(countLeafReasons(makeRandomTriangles(128), "bvh-median", {})[LeafReason::LeafSizeThreshold]
                     .leafCount,
                 32);
        QCOMPARE(countLeafReasons(makeRandomTriangles(100), "bvh-sweep",
                                  {.traversalCost = 1000})[LeafReason::SahTermination]
                     .leafCount,
                 1);
        QCOMPARE(countLeafReasons(duplicateMesh, "bvh-binned", {})[LeafReason::NoValidSplit].referenceCount,
                 100);
        QVERIFY(countLeafReasons(duplicateMesh, "kd-cycle", {.maxDepth = 40})
                    .contains(LeafReason::DuplicationLimit));
    }

    void branchingFactorLimitsChildCount_data()
    {
        QTest::addColumn<uint>("width");
        for (const uint width : {2, 4, 8, 16})
            QTest::addRow("%u-wide", width) << width;
    }

    void branchingFactorLimitsChildCount()
    {
        QFETCH(const uint, width);
        const auto tree =
            buildTestTree(makeRandomTriangles(500), "bvh-binned", {.branchingFactor = int(width)});
        QCOMPARE(
            std::ranges::max(tree->accelerator.getIf<Bvh>()->nodes, {}, &BvhNode::childCount).childCount(),
            width);
    }

    void higherQualityBuildersReduceSahCost()
    {
        const SharedMesh mesh = makeRandomTriangles(3000);
        QCOMPARE_LT(computeSahCost(mesh, "bvh-sweep"), computeSahCost(mesh, "bvh-median"));
        QCOMPARE_LT(computeSahCost(mesh, "bvh-binned"), 1.04 * computeSahCost(mesh, "bvh-sweep"));
        QCOMPARE_LT(computeSahCost(mesh, "bvh-spatial"), computeSahCost(mesh, "bvh-binned"));
        QCOMPARE_LT(computeSahCost(mesh, "bvh-ploc"), computeSahCost(mesh, "bvh-morton"));
        QCOMPARE_LT(computeSahCost(mesh, "bvh-morton", {.reinsertionPassCount = 2}),
                    computeSahCost(mesh, "bvh-morton"));
        QCOMPARE_LT(computeSahCost(mesh, "kd-sah"), computeSahCost(mesh, "kd-midpoint"));
    }

    void runningBuildStopsWhenCancelled_data() { addBuilderRows(getHierarchyBuilderNames()); }

    void runningBuildStopsWhenCancelled()
    {
        QFETCH(const std::string, builder);
        const SharedMesh mesh = makeRandomTriangles(100'000);
        // Retry: under CPU load, the build may complete before the cancel thread is scheduled.
        double fraction = 1;
        for (int attempt = 0; attempt < 200 && fraction > 0.8; ++attempt)
            fraction = cancelRunningBuild(mesh, builder);
        QCOMPARE_GT(fraction, 0);
        QCOMPARE_LE(fraction, 0.8);
    }

    void runningBruteForceStopsWhenCancelled()
    {
        const auto tree = buildTestTree(makeRandomTriangles(100'000), "brute");
        const std::vector<Ray> rays = generateTargetedRays(*tree->mesh, 200'000, 1);
        std::vector<Hit> hits(rays.size(), Hit{-1, 0});
        Progress progress;
        const std::jthread cancelThread([&](const std::stop_token& stopToken) {
            while (std::atomic_ref(hits.front().t).load() == -1 && !stopToken.stop_requested())
                std::this_thread::yield();
            progress.cancel();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, intersectRays(*tree, Query::ClosestHit, rays, hits, progress));
        QCOMPARE(hits.back().t, -1);
    }
};

} // namespace raygrove

int builders_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::BuildersTest>(argc, argv);
}

#include "builders_test.moc"
