#include "core/render/progressive_renderer.h"
#include "tests/support/appearance.h"
#include "tests/support/run_test.h"
#include "tests/support/textured_mesh.h"
#include "tests/support/trees.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace raygrove {

class MaterialsTest : public QObject {
    Q_OBJECT

    static constexpr int imageWidth = 48;
    const Camera m_frontCamera{
        .automatic = false, .position = {1, 0.5, 2}, .target = {1, 0.5, 0}, .fieldOfView = 20};

    static std::unique_ptr<ProgressiveRenderer>
    renderMesh(const Mesh& mesh, const Camera& camera,
               const std::variant<RenderSettings, HeatmapSettings>& settings,
               const char* builder = "bvh-binned")
    {
        auto renderer = std::make_unique<ProgressiveRenderer>(
            RenderRequest{buildTestTree(std::make_shared<const Mesh>(mesh), builder), camera, settings},
            glm::ivec2(imageWidth));
        while (!renderer->passes().isDone())
            renderer->refine(Clock::time_point::max(), Progress());
        return renderer;
    }

    /// Returns a square ground with the half side length `extent`, and a small triangle just above its
    /// diagonal.
    static Mesh makeGroundScene(float extent, const glm::mat3& rotation)
    {
        Mesh mesh{.positions = {{-extent, 0, -extent},
                                {extent, 0, -extent},
                                {extent, 0, extent},
                                {-extent, 0, extent},
                                {-0.5f, 0.3f, 0},
                                {0.5f, 0.3f, -0.5f},
                                {0.3f, 0.3f, 0.5f}},
                  .triangles = {{0, 1, 2}, {0, 2, 3}, {4, 5, 6}}};
        for (Vec3& position : mesh.positions)
            position = rotation * position;
        mesh.updateBounds();
        return mesh;
    }

private Q_SLOTS:
    void renderShowsTexture_data()
    {
        QTest::addColumn<Shading>("shading");
        QTest::newRow("rendered") << Shading::Rendered;
        QTest::newRow("solid") << Shading::Solid;
    }

    void renderShowsTexture()
    {
        QFETCH(const Shading, shading);
        const auto renderer = renderMesh(makeTexturedRectangle(), m_frontCamera, RenderSettings{shading, 2});
        QString initials;
        for (const int pixel : {0, imageWidth - 1, imageWidth * (imageWidth - 1)}) {
            const Vec3 color = renderer->colors()[pixel];
            initials += classifyColor(color / getMaxComponent(color));
        }
        QCOMPARE(initials, "rgb");
    }

    void minifiedTextureDoesNotAlias()
    {
        // About ten texels per pixel along each axis.
        Texture texture = makeQuadrantTexture();
        TextureImage image = *texture.image;
        generateMipLevels(image);
        texture.image = std::make_shared<const TextureImage>(std::move(image));
        texture.transform = glm::mat3x2(401);
        Mesh mesh = makeTexturedRectangle();
        mesh.objects[0].material.texture = std::make_shared<const Texture>(texture);
        const auto renderer = renderMesh(mesh, m_frontCamera, RenderSettings{Shading::Solid, 1});
        QCOMPARE(std::ranges::count_if(renderer->colors(),
                                       [](const glm::vec4& color) {
                                           return color.r > 0 && color.r == color.g && color.g == color.b;
                                       }),
                 imageWidth * imageWidth);
    }

    void clayRenderEqualsRenderWithDefaultMaterial()
    {
        Mesh mesh = makeTexturedRectangle();
        mesh.objects[0].material.surfaceType = SurfaceType::Mirror;
        const auto clayRenderer =
            renderMesh(mesh, m_frontCamera, RenderSettings{.sampleCount = 2, .clay = true});
        mesh.objects.clear();
        QVERIFY(clayRenderer->colors() ==
                renderMesh(mesh, m_frontCamera, RenderSettings{.sampleCount = 2})->colors());
    }

    void normalsShadingUsesStoredNormals()
    {
        const Vec3 color =
            renderMesh(makeTexturedRectangle(), m_frontCamera, RenderSettings{Shading::Normals, 1})
                ->colors()[0];
        QVERIFY(glm::distance(glm::pow(color, Vec3(1 / 2.2f)), Vec3(0.8f, 0.5f, 0.9f)) < 0.01f);
    }

    void secondaryRaysOfHeatmapIgnoreAttributes()
    {
        const auto generateBounceRay = [&](const Mesh& mesh) {
            const HeatmapSettings settings{.rayKind = RayKind::Secondary};
            return generatePixelRays({buildTestTree(std::make_shared<const Mesh>(mesh), "bvh-binned"),
                                      m_frontCamera, settings},
                                     glm::ivec2(imageWidth), {9, 9}, {9, 9})
                .at(0);
        };
        Mesh mesh = makeTexturedRectangle();
        const Ray ray = generateBounceRay(mesh);
        mesh.attributes = nullptr;
        QCOMPARE(ray.direction, generateBounceRay(mesh).direction);
    }

    void blackMaterialShowsShape()
    {
        Mesh mesh = makeGroundScene(10, glm::mat3(1));
        mesh.objects = {{"", 0, {Vec3(0)}}};
        const auto renderer =
            renderMesh(mesh, {.automatic = false, .position = {0, 3, 2}}, RenderSettings{.sampleCount = 8});
        const auto [darkest, brightest] =
            std::ranges::minmax(renderer->colors(), {}, [](const glm::vec4& color) { return color.g; });
        QCOMPARE_GT(brightest.g, 0.03f);
        QCOMPARE_GT(brightest.g, 2 * darkest.g);
    }

    void shadowIsIndependentOfGroundSize_data()
    {
        QTest::addColumn<float>("tilt");
        QTest::addColumn<Shading>("shading");
        QTest::newRow("level") << 0.0f << Shading::Rendered;
        QTest::newRow("tilted") << 0.4f << Shading::Rendered;
        QTest::newRow("tilted, occlusion") << 0.4f << Shading::Occlusion;
    }

    void shadowIsIndependentOfGroundSize()
    {
        QFETCH(const float, tilt);
        QFETCH(const Shading, shading);
        const glm::mat3 rotation = glm::rotate(glm::mat4(1), tilt, glm::normalize(Vec3(1, 0, 0.7f)));
        const Camera camera{.automatic = false, .position = rotation * Vec3(0, 3, 2)};
        const RenderSettings settings{shading, 16};
        const auto expected = renderMesh(makeGroundScene(10, rotation), camera, settings)->colors();
        const auto actual = renderMesh(makeGroundScene(20000, rotation), camera, settings)->colors();
        int mismatchCount = 0;
        for (size_t pixel = 0; pixel < actual.size(); ++pixel)
            mismatchCount += std::abs(actual[pixel].g - expected[pixel].g) > 0.07f;
        QCOMPARE_LE(mismatchCount, 5);
        QVERIFY(actual == renderMesh(makeGroundScene(20000, rotation), camera, settings, "kd-sah")->colors());
    }
};

} // namespace raygrove

int materials_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::MaterialsTest>(argc, argv);
}

#include "materials_test.moc"
