#include "core/base/error.h"
#include "core/render/progressive_renderer.h"
#include "core/render/surface_interaction.h"
#include "core/scene/samples/samples.h"
#include "core/scene/samples/shape_builder.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <tbb/task_arena.h>

#include <QObject>
#include <algorithm>
#include <numeric>
#include <ranges>

namespace raygrove {
namespace {

constexpr glm::ivec2 imageSize{48, 32};

std::unique_ptr<ProgressiveRenderer> renderToCompletion(const RenderRequest& request)
{
    auto renderer = std::make_unique<ProgressiveRenderer>(request, imageSize);
    while (!renderer->passes().isDone())
        renderer->refine(Clock::time_point::max(), Progress());
    return renderer;
}

/// Returns the mean of the green channel over the pixels covered by `mesh`.
float computeMeanBrightness(const Mesh& mesh)
{
    const auto renderer = renderToCompletion({buildTestTree(std::make_shared<const Mesh>(mesh), "bvh-binned"),
                                              {},
                                              RenderSettings{.sampleCount = 8}});
    const glm::vec4 sum = std::accumulate(renderer->colors().begin(), renderer->colors().end(), glm::vec4(0));
    return sum.g / sum.a;
}

} // namespace

class ProgressiveRendererTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    SharedMesh m_roomMesh = std::make_shared<const Mesh>(generateSample("room", 1, m_progress));

private Q_SLOTS:
    void refineRendersCoarsePassThenAllSamples()
    {
        ProgressiveRenderer renderer(
            {buildTestTree(m_roomMesh, "bvh-binned"), {}, RenderSettings{.sampleCount = 3}}, imageSize);
        renderer.refine(Clock::time_point::max(), m_progress);
        QVERIFY(renderer.passes().hasCoarseImage());
        QCOMPARE(renderer.passes().completedSampleCount(), 0);
        QCOMPARE(renderer.colors()[imageSize.x * 16 + 24].a, 1.0f);
        renderer.refine(Clock::time_point::max(), m_progress);
        QCOMPARE(renderer.passes().completedSampleCount(), 3);
        QVERIFY(std::ranges::any_of(renderer.colors(),
                                    [](glm::vec4 color) { return color.a > 0 && color.a < 1; }));
    }

    void advanceTakesEachSampleOnceInOrderDespiteDeadlinesAndErrors()
    {
        constexpr int sampleCount = 18;
        constexpr int convergedSampleCount = 6;
        TilePasses passes({2 * tileSize, tileSize}, sampleCount, 2 * tileSize);
        std::array<std::vector<int>, 2> samplesByTile;
        std::vector<size_t> filteredSampleCounts;
        std::atomic<int> callCount = 0;
        const auto processTile = [&](const Tile& tile) {
            if (++callCount % 5 == 0)
                throw Cancelled();
            std::vector<int>& samples = samplesByTile[tile.origin.x / tileSize];
            if (tile.stride == 1)
                samples.push_back(tile.sampleIndex);
            return tile.origin.x > 0 && samples.size() == convergedSampleCount ? TileStatus::Converged
                                                                               : TileStatus::NeedsSamples;
        };
        for (int step = 0; !passes.isDone(); ++step) {
            const double previousFraction = passes.fraction();
            try {
                passes.advance(step % 2 ? Clock::time_point::max() : Clock::time_point::min(), processTile,
                               [&](glm::ivec2) { filteredSampleCounts.push_back(samplesByTile[0].size()); });
            } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the next step retries
            }
            QCOMPARE_GE(passes.fraction(), previousFraction);
        }
        QVERIFY(std::ranges::equal(samplesByTile[0], std::views::iota(0, sampleCount)));
        QVERIFY(std::ranges::equal(samplesByTile[1], std::views::iota(0, convergedSampleCount)));
        QCOMPARE(filteredSampleCounts, (std::vector<size_t>{1, 4, 16, sampleCount}));
    }

    void imageIsIndependentOfTreeAndThreadCount()
    {
        const RenderSettings settings{.sampleCount = 4, .selfCheck = true};
        const auto singleThreadRenderer = tbb::task_arena(1).execute(
            [&] { return renderToCompletion({buildTestTree(m_roomMesh, "bvh-morton"), {}, settings}); });
        QVERIFY(singleThreadRenderer->colors() ==
                renderToCompletion({buildTestTree(m_roomMesh, "kd-sah"), {}, settings})->colors());
    }

    void hemisphereSamplesAreCosineDistributed()
    {
        const Triangle floor{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
        const auto interaction =
            SurfaceInteraction::fromHitGeometry({floor, glm::ivec3(0), {0.2f, 1, 0.2f}, {0, -1, 0}, 1});
        DVec3 mean(0);
        DVec3 meanSquare(0);
        constexpr int gridSize = 200;
        for (int index = 0; index < gridSize * gridSize; ++index) {
            const DVec3 direction = interaction.sampleCosineHemisphere(
                (Vec2(index % gridSize, index / gridSize) + 0.5f) / float(gridSize));
            mean += direction / double(gridSize * gridSize);
            meanSquare += direction * direction / double(gridSize * gridSize);
        }
        QCOMPARE_LT(glm::length(mean - DVec3(0, 2.0 / 3, 0)), 2e-3);
        QCOMPARE_LT(glm::length(meanSquare - DVec3(0.25, 0.5, 0.25)), 2e-3);
    }

    void lightingIsScaleInvariant()
    {
        const float expectedBrightness = computeMeanBrightness(*makeRandomTriangles(300));
        QVERIFY(expectedBrightness > 0.1f && expectedBrightness < 0.8f);
        for (const float scale : {1e-6f, 1e6f})
            QVERIFY(std::abs(computeMeanBrightness(*makeRandomTriangles(300, 1, scale)) -
                             expectedBrightness) < 0.01f);
    }

    void closedMeshIsLitFromInteriorViewpoint()
    {
        ShapeBuilder shapes(defaultDetail, m_progress);
        shapes.addBox({0, 0, 0}, {6, 3, 6});
        shapes.addEllipsoid({1, -1, 1}, DVec3(0.4), 8);
        Mesh mesh = std::move(shapes).build({});
        mesh.viewpoints.clear();
        QVERIFY(analyzeSceneLayout(mesh).isClosedInterior);
        QVERIFY(computeMeanBrightness(mesh) > 0.15f);
    }

    void heatmapMatchesPerPixelTraversalStats()
    {
        const auto bvh = buildTestTree(m_roomMesh, "bvh-binned");
        const auto kdTree = buildTestTree(m_roomMesh, "kd-sah");
        const auto renderer = renderToCompletion({bvh, {}, HeatmapSettings{}});
        const Ray ray = renderer->projection().generateRay({24.5f, 16.5f});
        const size_t pixelIndex = imageSize.x * 16 + 24;
        QCOMPARE(renderer->heat()[pixelIndex], computeTraversalStats(*bvh, ray).visitedNodeCount);
        QCOMPARE(
            renderToCompletion({bvh, {}, HeatmapSettings{Counter::Triangles}, kdTree})->heat()[pixelIndex],
            float(computeTraversalStats(*bvh, ray).triangleTestCount) -
                computeTraversalStats(*kdTree, ray).triangleTestCount);
    }

    void secondaryRaysDependOnSurfaceType()
    {
        // With brute force and one triangle, the intersection test count equals the ray count.
        const auto countTriangleTests = [](SurfaceType surface, std::optional<RayKind> rayKind) {
            Mesh mesh = *makeUnitTriangles({{0, 0, 0}});
            mesh.objects.push_back({"", 0, {.surfaceType = surface}});
            const Camera camera{false, {0.25, 0.25, 1}, {0.25, 0.25, 0}, 5};
            const float heat = renderToCompletion({buildTestTree(std::make_shared<const Mesh>(mesh), "brute"),
                                                   camera, HeatmapSettings{Counter::Triangles, rayKind}})
                                   ->heat()[0];
            return std::isnan(heat) ? 0 : int(heat);
        };
        QCOMPARE(countTriangleTests(SurfaceType::Diffuse, RayKind::Shadow), 1);
        QCOMPARE(countTriangleTests(SurfaceType::Diffuse, std::nullopt), 3);
        QCOMPARE(countTriangleTests(SurfaceType::Mirror, RayKind::Shadow), 0);
        QCOMPARE(countTriangleTests(SurfaceType::Glass, RayKind::Secondary), 1);
    }

    void memoryHeatmapCountsReadsOfOneLeaf_data()
    {
        QTest::addColumn<Counter>("counter");
        QTest::addColumn<int>("nodeSize");
        QTest::addColumn<float>("expected");
        QTest::newRow("a node, a reference and a triangle") << Counter::Bytes << 32 << 72.0f;
        QTest::newRow("larger node") << Counter::Bytes << 128 << 168.0f;
        QTest::newRow("a line each") << Counter::CacheLines << 32 << 3.0f;
        QTest::newRow("two lines for the node") << Counter::CacheLines << 128 << 4.0f;
        QTest::newRow("a tile shares the misses") << Counter::CacheMisses << 32 << 3.0f / 64;
    }

    void memoryHeatmapCountsReadsOfOneLeaf()
    {
        QFETCH(const Counter, counter);
        QFETCH(const int, nodeSize);
        QFETCH(const float, expected);
        const auto renderer =
            renderToCompletion({buildTestTree(makeUnitTriangles({{0, 0, 0}}), "bvh-binned"),
                                Camera{false, {0.25, 0.25, 1}, {0.25, 0.25, 0}, 5},
                                HeatmapSettings{.counter = counter, .memoryModel = {nodeSize}}});
        QCOMPARE(std::ranges::count(renderer->heat(), expected), imageSize.x * imageSize.y);
    }

    void selfCheckDetectsMissingTriangles()
    {
        Bvh bvh = (*buildTestTree(m_roomMesh, "bvh-binned")->accelerator.getIf<Bvh>());
        std::ranges::fill(bvh.primIndices, 0);
        const auto tree = std::make_shared<const Tree>(importTestTree(m_roomMesh, bvh));
        QVERIFY_THROWS_EXCEPTION(Error, renderToCompletion({tree, {}, RenderSettings{.selfCheck = true}}));
    }
};

} // namespace raygrove

int progressive_renderer_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ProgressiveRendererTest>(argc, argv);
}

#include "progressive_renderer_test.moc"
