// Tests denoising and adaptive sampling, on synthetic features and on renders.
#include "core/render/progressive_renderer.h"
#include "core/render/sampling.h"
#include "core/scene/samples/samples.h"
#include "core/teaching/fault_injection.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <tbb/task_arena.h>

#include <QObject>
#include <algorithm>
#include <set>

namespace raygrove {
namespace {

using ColorImage = std::vector<glm::vec4>;

std::unique_ptr<ProgressiveRenderer> renderWithSettings(const std::shared_ptr<const Tree>& tree,
                                                        const RenderSettings& settings,
                                                        glm::ivec2 size = {40, 32},
                                                        Clock::time_point deadline = Clock::time_point::max())
{
    // A narrow view of the room's furniture and floor, with about as much detail per pixel as a large image.
    const Camera camera{
        .automatic = false, .position = {3, 3, 4}, .target = {0, 0.2, 0}, .fieldOfView = 6, .up = UpAxis::Y};
    auto renderer = std::make_unique<ProgressiveRenderer>(RenderRequest{tree, camera, settings}, size);
    while (!renderer->passes().isDone())
        renderer->refine(deadline, Progress());
    return renderer;
}

double computeRmse(const ColorImage& actual, const ColorImage& expected)
{
    double sum = 0;
    for (size_t index = 0; index < actual.size(); ++index)
        sum += glm::dot(actual[index] - expected[index], actual[index] - expected[index]);
    return std::sqrt(sum / actual.size());
}

/// Denoises an image of two blocks, lit only indirectly, whose features `getFeatures(x, y)` gives.
std::pair<ColorImage, ColorImage>
denoiseSyntheticImage(const std::function<PixelFeatures(int, int)>& getFeatures)
{
    const Projection projection({}, *makeUnitTriangles({{0, 0, 0}}), {2 * denoiserBlockSize, 24});
    std::vector<PixelFeatures> features;
    ColorImage input;
    for (int y = 0; y < projection.size.y; ++y) {
        for (int x = 0; x < projection.size.x; ++x) {
            features.push_back(getFeatures(x, y));
            input.emplace_back(features.back().indirectRadiance, 1);
        }
    }
    ColorImage output(input.size());
    for (const int x : {0, denoiserBlockSize})
        denoiseBlock(projection, {x, 0}, input, features, output);
    return {input, output};
}

/// A pixel whose samples have a variance of 0.25.
PixelFeatures makeFeatures(float irradiance, float sampleCount = 8)
{
    return {.albedo = Vec3(1),
            .normal = {0, 0, 1},
            .indirectRadiance = Vec3(irradiance),
            .squaredIrradiance = irradiance * irradiance + 0.25f,
            .depth = 1,
            .coverage = 1,
            .sampleCount = sampleCount};
}

} // namespace

class FilmTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    SharedMesh m_roomMesh = std::make_shared<const Mesh>(generateSample("room", 1, m_progress));
    std::shared_ptr<const Tree> m_tree = buildTestTree(m_roomMesh, "bvh-binned");

private Q_SLOTS:
    void samplePixelAreaIsStratified()
    {
        QVERIFY(samplePixelArea(0) == Vec2(0.5f));
        for (const glm::ivec2 gridSize : {glm::ivec2(16, 1), {4, 4}, {2, 8}, {1, 16}}) {
            std::set<int> cells;
            for (uint32_t sampleIndex = 16; sampleIndex < 32; ++sampleIndex) {
                const glm::ivec2 cell = samplePixelArea(sampleIndex) * Vec2(gridSize);
                cells.insert(cell.y * gridSize.x + cell.x);
            }
            QCOMPARE(cells.size(), 16U);
        }
    }

    void denoiseBlockPreservesEdges_data()
    {
        QTest::addColumn<QString>("guide");
        QTest::addColumn<bool>("isPreserved");
        for (const char* guide : {"normal", "depth", "albedo", "sample count", "coverage"})
            QTest::newRow(guide) << guide << true;
        QTest::newRow("no guide") << "" << false;
    }

    void denoiseBlockPreservesEdges()
    {
        QFETCH(const QString, guide);
        QFETCH(const bool, isPreserved);
        // The radiance steps from 0.4 to 0.5, which the variance alone would explain.
        const auto [input, output] = denoiseSyntheticImage([&](int x, int) {
            PixelFeatures pixel = makeFeatures(x < 30 ? 0.4f : 0.5f, guide == "sample count" ? 4096 : 8);
            if (x < 30) {
                pixel.normal = guide == "normal" ? Vec3(1, 0, 0) : pixel.normal;
                pixel.depth = guide == "depth" ? 2 : 1;
                pixel.albedo = Vec3(guide == "albedo" ? 0.8f : 1);
            }
            return x < 30 && guide == "coverage" ? PixelFeatures() : pixel;
        });
        QCOMPARE(computeRmse(output, input) < 1e-4, isPreserved);
    }

    void denoiseBlockFiltersPixelsWhoseTwoSamplesAgree()
    {
        const auto [input, output] = denoiseSyntheticImage([](int x, int y) {
            PixelFeatures pixel = makeFeatures(Random(x, y).uniformFloat(0.3f, 0.7f), 2);
            pixel.squaredIrradiance = pixel.indirectRadiance.x * pixel.indirectRadiance.x;
            return pixel;
        });
        const ColorImage expected(input.size(), {0.5f, 0.5f, 0.5f, 1});
        QCOMPARE_LT(computeRmse(output, expected), 0.25 * computeRmse(input, expected));
    }

    void denoiseBlockIsIndependentOfBlockBoundaries()
    {
        // The noise has a period of 32 columns, so the boundary at 64 must equal the interior at 32.
        const auto [input, output] = denoiseSyntheticImage(
            [](int x, int y) { return makeFeatures(Random(x % 32, y).uniformFloat(0.3f, 0.7f)); });
        const auto row = std::span(output).subspan(size_t{12} * 2 * denoiserBlockSize);
        QVERIFY(std::ranges::equal(row.subspan(16, 32), row.subspan(48, 32)));
        const ColorImage expected(input.size(), {0.5f, 0.5f, 0.5f, 1});
        QCOMPARE_LT(computeRmse(output, expected), 0.25 * computeRmse(input, expected));
    }

    void denoisingReducesRenderError_data()
    {
        QTest::addColumn<Shading>("shading");
        QTest::newRow("rendered") << Shading::Rendered;
        QTest::newRow("occlusion") << Shading::Occlusion;
    }

    void denoisingReducesRenderError()
    {
        QFETCH(const Shading, shading);
        const auto render = [&](int sampleCount, bool denoise) {
            return renderWithSettings(m_tree, {.shading = shading,
                                               .sampleCount = sampleCount,
                                               .denoise = denoise,
                                               .adaptiveSampling = false})
                ->colors();
        };
        const ColorImage expected = render(96, false);
        QCOMPARE_LT(computeRmse(render(4, true), expected), 0.8 * computeRmse(render(4, false), expected));
    }

    void adaptiveSamplingTracesFewerRaysForSimilarImage()
    {
        const auto uniform = renderWithSettings(m_tree, {.adaptiveSampling = false});
        const auto adaptive = renderWithSettings(m_tree, {});
        QCOMPARE_LT(adaptive->tracedRayCount(), 0.5 * uniform->tracedRayCount());
        const auto minimal = renderWithSettings(m_tree, {.sampleCount = 8});
        QCOMPARE_LT(computeRmse(adaptive->colors(), uniform->colors()),
                    0.8 * computeRmse(minimal->colors(), uniform->colors()));
    }

    void imageIsIndependentOfThreadCountAndTimeSlices()
    {
        const RenderSettings settings{.sampleCount = 13};
        const auto sliced = tbb::task_arena(1).execute(
            [&] { return renderWithSettings(m_tree, settings, {70, 20}, Clock::time_point::min()); });
        QVERIFY(sliced->colors() == renderWithSettings(m_tree, settings, {70, 20})->colors());
    }

    void emptyImageCompletesEarly()
    {
        const Camera camera{.automatic = false, .position = {0, 0, 100}, .target = {0, 0, 200}};
        ProgressiveRenderer renderer({m_tree, camera, RenderSettings()}, {16, 16});
        while (!renderer.passes().isDone())
            renderer.refine(Clock::time_point::max(), m_progress);
        QCOMPARE(renderer.tracedRayCount(), uint64_t{raysPerTile + 8 * 16 * 16});
    }

    void faultyTreeIsNeitherDenoisedNorStoppedEarly_data()
    {
        QTest::addColumn<std::shared_ptr<const Tree>>("tree");
        Bvh bvh = *m_tree->accelerator.getIf<Bvh>();
        bvh.primIndices[0] = bvh.primIndices[1];
        QTest::newRow("invalid") << std::make_shared<const Tree>(importTestTree(m_roomMesh, bvh));
        QTest::newRow("injected fault")
            << std::make_shared<const Tree>(injectFaults(*m_tree, NoShadowOffset, m_progress));
    }

    void faultyTreeIsNeitherDenoisedNorStoppedEarly()
    {
        QFETCH(const std::shared_ptr<const Tree>, tree);
        QVERIFY(renderWithSettings(tree, {.sampleCount = 12}, {16, 16})->colors() ==
                renderWithSettings(tree, {.sampleCount = 12, .denoise = false, .adaptiveSampling = false},
                                   {16, 16})
                    ->colors());
    }
};

} // namespace raygrove

int film_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::FilmTest>(argc, argv);
}

#include "film_test.moc"
