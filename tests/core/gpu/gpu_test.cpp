#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/refit.h"
#include "core/analysis/probe_rays.h"
#include "core/gpu/gpu.h"
#include "core/render/progressive_renderer.h"
#include "core/scene/motion.h"
#include "core/scene/samples/samples.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>
#include <QString>
#include <algorithm>
#include <numeric>

namespace raygrove {

class GpuTest : public QObject {
    Q_OBJECT

    SharedMesh makeSampleMesh(const char* name, int detail)
    {
        return std::make_shared<const Mesh>(generateSample(name, detail, m_progress));
    }

    static SharedMesh makeDuplicateTriangles(size_t triangleCount, float scale = 1)
    {
        Mesh mesh{.positions = {Vec3(0), {scale, 0, 0}, {0, scale, scale}},
                  .triangles = std::vector<std::array<uint32_t, 3>>(triangleCount, {0, 1, 2})};
        mesh.updateBounds();
        return std::make_shared<const Mesh>(mesh);
    }

    std::vector<SharedMesh> makeTestMeshes()
    {
        return {makeSampleMesh("room", 1),       makeSampleMesh("stadium", 2),
                makeSampleMesh("slivers", 2),    makeDuplicateTriangles(1, 1e-6f),
                makeDuplicateTriangles(2, 1e6f), makeDuplicateTriangles(77)};
    }

    Progress m_progress;

private Q_SLOTS:
    void gpuNameIdentifiesSoftwareRenderer()
    {
        const QString name = QString::fromStdString(getGpuName().toEnglish());
        QVERIFY(!name.isEmpty());
        QCOMPARE(name.contains("llvmpipe"), name.contains("software renderer"));
    }

    void selectGpuKeepsDeviceAfterFirstUse()
    {
        const std::string name = getGpuName().toEnglish();
        QVERIFY(std::ranges::any_of(listGpus(),
                                    [&](const std::string& entry) { return name.starts_with(entry); }));
        QVERIFY(!selectGpu("another device"));
        QCOMPARE(getGpuName().toEnglish(), name);
    }

    void gpuBuildMatchesCpuBuild_data()
    {
        QTest::addColumn<SharedMesh>("mesh");
        for (const SharedMesh& mesh : makeTestMeshes())
            QTest::addRow("%s, %u triangles", mesh->name.c_str(), mesh->triangleCount()) << mesh;
    }

    void gpuBuildMatchesCpuBuild()
    {
        QFETCH(const SharedMesh, mesh);
        for (const BuildSettings& settings :
             {BuildSettings(), {.leafSize = 1}, {.leafSize = 9, .maxDepth = 5}})
            QVERIFY2(Accelerator(buildMortonBvhOnGpu(*mesh, settings, m_progress)) ==
                         getBuilder("bvh-morton")
                             .build(BuildInput::fromMesh(*mesh, m_progress), settings, m_progress),
                     mesh->name.c_str());
    }

    void gpuRefitMatchesCpuRefit()
    {
        const SharedMesh roomMesh = makeSampleMesh("room", 1);
        const Mesh deformedMesh = Motion{roomMesh, MotionKind::Explosion}.evaluateFrame(9, m_progress);
        Bvh cpuBvh = *buildTestTree(roomMesh, "bvh-binned", {.branchingFactor = 8})->accelerator.getIf<Bvh>();
        Bvh gpuBvh = cpuBvh;
        refitBvh(cpuBvh, deformedMesh, findDirtyNodes(cpuBvh, std::vector(roomMesh->triangleCount(), true)),
                 m_progress);
        refitOnGpu(gpuBvh, deformedMesh, m_progress);
        QVERIFY(cpuBvh == gpuBvh);
    }

    void gpuTraceMatchesBruteForceHitsAndCpuStats_data() { gpuBuildMatchesCpuBuild_data(); }

    void gpuTraceMatchesBruteForceHitsAndCpuStats()
    {
        QFETCH(const SharedMesh, mesh);
        std::vector<Ray> rays = generateTargetedRays(*mesh, 1500, 1);
        rays.append_range(generateRandomRays(*mesh, 500, 1));
        const std::vector expected = traceRays(*buildTestTree(mesh, "brute"), rays);
        for (const auto& tree : {buildTestTree(mesh, "bvh-morton"),
                                 buildTestTree(mesh, "bvh-spatial", {.branchingFactor = 6})}) {
            for (const auto& [query, options] : {std::pair(Query::ClosestHit, TraversalOptions()),
                                                 {Query::ClosestHit, {.nearChildFirst = false}},
                                                 {Query::ClosestHit, {.pruneByDistance = false}},
                                                 {Query::AnyHit, {}},
                                                 {Query::ClosestHit, {.stack = StackKind::Stackless}},
                                                 {Query::AnyHit, {.stack = StackKind::Stackless}}}) {
                std::array<std::vector<Hit>, 2> hits{expected, expected};
                std::array<std::vector<TraversalStats>, 2> stats;
                for (const Device device : {Device::Cpu, Device::Gpu}) {
                    const auto deviceIndex = static_cast<size_t>(device);
                    hits[deviceIndex].assign(rays.size(), {-1, 0});
                    stats[deviceIndex].resize(rays.size());
                    traceWithStatsOnDevice(device, *tree, query, options, rays, hits[deviceIndex],
                                           stats[deviceIndex], m_progress);
                }
                QVERIFY2(hits[1] == (query == Query::AnyHit ? hits[0] : expected), mesh->name.c_str());
                QVERIFY2(stats[1] == stats[0], mesh->name.c_str());
            }
        }
    }

    void gpuTraceResumesAfterLoopLimit()
    {
        // The ray intersects only the last of the 100,000 triangles in a single leaf.
        Mesh mesh = *makeDuplicateTriangles(100'000);
        mesh.positions.insert(mesh.positions.end(), {{5, 0, 0}, {6, 0, 0}, {5, 1, 0}});
        mesh.triangles.back() = {3, 4, 5};
        mesh.updateBounds();
        Bvh singleLeafBvh{{BvhNode{mesh.bounds, 0, 100'000, LeafReason::Imported}},
                          BlockVector<uint32_t>(100'000)};
        std::ranges::iota(singleLeafBvh.primIndices, 0);
        Hit hit;
        TraversalStats stats;
        traceOnGpu(importTestTree(std::make_shared<const Mesh>(mesh), singleLeafBvh), Query::ClosestHit, {},
                   std::array{Ray{{5.25f, 0.25f, 2}, 0, {0, 0, -1}}}, {&hit, 1}, {&stats, 1}, m_progress);
        QVERIFY(hit == (Hit{2, 99'999}));
        QCOMPARE(stats.triangleTestCount, 100'000U);

        // The refit must either complete or report an error.
        const QString error = captureErrorMessage([&] { refitOnGpu(singleLeafBvh, mesh, m_progress); });
        QVERIFY(error.contains("did not complete") || singleLeafBvh.nodes[0].box == mesh.bounds);
    }

    void gpuTraceResumesWithStackAndRejectsWideNodes()
    {
        // Every AABB is intersected at the same distance, so the ray visits all nodes over many dispatches.
        const SharedMesh mesh = makeDuplicateTriangles(5000);
        const std::array rays{Ray{{0.25f, 0.25f, 2}, 0, {0, 0, -1}}};
        Hit hit;
        TraversalStats stats;
        const auto tree = buildTestTree(mesh, "bvh-median", {.leafSize = 1, .branchingFactor = 16});
        traceOnGpu(*tree, Query::ClosestHit, {}, rays, {&hit, 1}, {&stats, 1}, m_progress);
        QCOMPARE(hit.triangle, 0U);
        QCOMPARE(stats.triangleTestCount, 5000U);
        QVERIFY(stats == computeTraversalStats(*tree, rays[0]));

        Bvh wideBvh{{BvhNode{mesh->bounds, 1, 5000, LeafReason::Interior}}};
        for (uint32_t triangle = 0; triangle < 5000; ++triangle) {
            wideBvh.nodes.push_back(BvhNode{mesh->bounds, triangle, 1, LeafReason::Imported});
            wideBvh.primIndices.push_back(triangle);
        }
        const Tree wideTree = importTestTree(mesh, wideBvh);
        const auto traceWideTree = [&](StackKind stack) {
            traceOnGpu(wideTree, Query::ClosestHit, {.stack = stack}, rays, {&hit, 1}, {&stats, 1},
                       m_progress);
        };
        VERIFY_CONTAINS(captureErrorMessage([&] { traceWideTree(StackKind::Full); }), "a node with 5000");
        VERIFY_CONTAINS(captureErrorMessage([&] { traceWideTree(StackKind::Short); }), "short stack");
        traceWideTree(StackKind::Stackless);
        QCOMPARE(stats.visitedNodeCount, 5001U);
    }

    void gpuPrimaryHeatmapMatchesCpu_data()
    {
        QTest::addColumn<Camera>("camera");
        QTest::addColumn<HeatmapSettings>("settings");
        QTest::addColumn<bool>("hasBaseline");
        const Camera outside{.automatic = false, .position = {9, 7, 12}};
        Camera orthographic{.automatic = false, .position = {0, 0, 12}, .orthographic = true};
        QTest::newRow("nodes, from inside") << Camera() << HeatmapSettings() << false;
        QTest::newRow("weighted cost, any hit")
            << outside << HeatmapSettings{.counter = Counter::WeightedCost, .anyHit = true} << false;
        QTest::newRow("idle lanes") << outside << HeatmapSettings{Counter::IdleLanes} << false;
        QTest::newRow("difference of stack depths")
            << outside << HeatmapSettings{Counter::MaxStackDepth} << true;
        QTest::newRow("wasted nodes, orthographic")
            << orthographic << HeatmapSettings{Counter::WastedNodes} << false;
        orthographic.clipAxis = 0;
        QTest::newRow("leaves, parallel to a clipping plane")
            << orthographic << HeatmapSettings{Counter::Leaves} << false;
        Camera cutaway = outside;
        cutaway.cutaway = Cutaway::On;
        QTest::newRow("triangles, cutaway") << cutaway << HeatmapSettings{Counter::Triangles} << false;
    }

    void gpuPrimaryHeatmapMatchesCpu()
    {
        QFETCH(const Camera, camera);
        QFETCH(HeatmapSettings, settings);
        QFETCH(const bool, hasBaseline);
        const SharedMesh mesh = makeSampleMesh("room", 1);
        const auto tree = buildTestTree(mesh, "bvh-binned");
        const auto render = [&](Device device) {
            settings.device = device;
            auto renderer = std::make_unique<ProgressiveRenderer>(
                RenderRequest{tree, camera, settings,
                              hasBaseline ? buildTestTree(mesh, "bvh-morton") : nullptr},
                glm::ivec2(61, 43));
            while (!renderer->passes().isDone())
                renderer->refine(Clock::time_point::max(), m_progress);
            return renderer;
        };
        const auto expected = render(Device::Cpu);
        const auto actual = render(Device::Gpu);
        QCOMPARE_GT(std::ranges::count_if(expected->heat(), [](float heat) { return heat > 0; }), 20);
        QVERIFY(std::ranges::equal(actual->heat(), expected->heat(), [](float first, float second) {
            return first == second || (std::isnan(first) && std::isnan(second));
        }));
        QVERIFY(actual->collectComparableHeat() == expected->collectComparableHeat());
        QVERIFY(actual->depths() == expected->depths());
        QVERIFY(*actual->shareHitTriangles() == *expected->shareHitTriangles());
    }

    void gpuHeatmapMatchesCpuAndBounceRaysDiverge()
    {
        const auto tree = buildTestTree(makeSampleMesh("room", 1), "bvh-binned");
        const auto computeMeanIdleLanes = [&](RayKind rayKind, Device device) {
            ProgressiveRenderer renderer({tree,
                                          {},
                                          HeatmapSettings{.counter = Counter::IdleLanes,
                                                          .rayKind = rayKind,
                                                          .traversalOptions = {.stack = StackKind::Stackless},
                                                          .device = device}},
                                         {160, 120});
            while (!renderer.passes().isDone())
                renderer.refine(Clock::now(), m_progress);
            return std::transform_reduce(renderer.heat().begin(), renderer.heat().end(), 0.0, std::plus(),
                                         [](float heat) { return std::isnan(heat) ? 0 : heat; }) /
                   renderer.heat().size();
        };
        QCOMPARE(computeMeanIdleLanes(RayKind::Secondary, Device::Gpu),
                 computeMeanIdleLanes(RayKind::Secondary, Device::Cpu));
        QCOMPARE_GT(computeMeanIdleLanes(RayKind::Secondary, Device::Gpu),
                    1.5 * computeMeanIdleLanes(RayKind::Primary, Device::Gpu));
    }

    void gpuTraceThrowsOnKdTreeOrCancellation()
    {
        Hit hit;
        const std::array rays{Ray{{0, 0, 1}, 0, {0, 0, -1}}};
        VERIFY_CONTAINS(captureErrorMessage([&] {
                            traceOnGpu(*buildTestTree(makeDuplicateTriangles(9), "kd-sah"), Query::AnyHit, {},
                                       rays, {&hit, 1}, {}, m_progress);
                        }),
                        "expected a BVH");
        Progress cancelledProgress;
        cancelledProgress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 traceOnGpu(*buildTestTree(makeDuplicateTriangles(9), "bvh-binned"),
                                            Query::AnyHit, {}, rays, {&hit, 1}, {}, cancelledProgress));
    }
};

} // namespace raygrove

int gpu_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::GpuTest>(argc, argv);
}

#include "gpu_test.moc"
