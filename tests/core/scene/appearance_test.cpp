#include "core/scene/compose.h"
#include "core/scene/motion.h"
#include "core/scene/remesh.h"
#include "tests/support/appearance.h"
#include "tests/support/meshes.h"
#include "tests/support/run_test.h"
#include "tests/support/textured_mesh.h"

#include <set>

namespace raygrove {

class AppearanceTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    Mesh m_rectangle = makeTexturedRectangle();

private Q_SLOTS:
    void sampleInterpolatesLinearColors_data()
    {
        QTest::addColumn<WrapMode>("wrapMode");
        QTest::addColumn<float>("u");
        QTest::addColumn<float>("expectedGreen");
        QTest::newRow("between texels") << WrapMode::Repeat << 0.375f << 0.25f;
        QTest::newRow("repeat at the border") << WrapMode::Repeat << -3.0f << 0.5f;
        QTest::newRow("repeat below zero") << WrapMode::Repeat << -1e-9f << 0.5f;
        QTest::newRow("mirror") << WrapMode::MirroredRepeat << 1.375f << 0.75f;
        QTest::newRow("clamp") << WrapMode::ClampToEdge << 1e30f << 1.0f;
        QTest::newRow("NaN") << WrapMode::Repeat << NAN << 0.5f;
    }

    void sampleInterpolatesLinearColors()
    {
        QFETCH(const WrapMode, wrapMode);
        QFETCH(const float, u);
        Texture texture = makeQuadrantTexture();
        texture.wrapModes[0] = wrapMode;
        QTEST(texture.sample({u, 0.25f}).g, "expectedGreen");
    }

    void sampleSelectsMipLevelByFootprint_data()
    {
        QTest::addColumn<float>("footprintArea");
        QTest::addColumn<float>("scale");
        QTest::addColumn<float>("expectedGreen");
        QTest::newRow("three texels") << 3.0f / 16 << 1.0f << 1.0f;
        QTest::newRow("four texels") << 4.0f / 16 << 1.0f << 0.25f;
        QTest::newRow("scaled by the transform") << 1.0f / 16 << 2.0f << 0.25f;
        QTest::newRow("whole image") << 1.0f << 1.0f << 0.0625f;
        QTest::newRow("infinite") << infinity << 1.0f << 0.0625f;
        QTest::newRow("NaN") << NAN << 1.0f << 1.0f;
    }

    void sampleSelectsMipLevelByFootprint()
    {
        QFETCH(const float, footprintArea);
        QFETCH(const float, scale);
        TextureImage image{{4, 4}, std::vector<uint32_t>(16)};
        image.texels[0] = 0xffffff;
        generateMipLevels(image);
        QCOMPARE(image.byteCount(), (16 + 4 + 1) * sizeof(uint32_t));
        const Texture texture{.image = std::make_shared<const TextureImage>(std::move(image)),
                              .transform = glm::mat3x2(scale),
                              .isBilinear = false};
        QFETCH(const float, expectedGreen);
        QCOMPARE_LT(std::abs(texture.sample({0.1f, 0.1f}, footprintArea).g - expectedGreen), 0.003f);
    }

    void generateMipLevelsPreservesUniformColorAtOddSize()
    {
        std::vector<uint32_t> actual;
        std::vector<uint32_t> expected;
        for (uint32_t code = 0; code < 256; ++code) {
            expected.push_back(code << 16 | (255 - code) << 8 | code / 2);
            TextureImage image{{5, 3}, std::vector(15, expected.back())};
            generateMipLevels(image);
            actual.push_back(image.mipLevels.at(2).texels.at(0));
        }
        QVERIFY(actual == expected);
    }

    void transformMeshMirrorsAttributes()
    {
        const Mesh mesh = transformMesh(m_rectangle, {-1, 1, 1}, {}, {2, 0, 0}, m_progress);
        QCOMPARE(classifyQuadrants(mesh), "grwb");
        QVERIFY(glm::distance(unpackNormal(mesh.attributes->normals[4]), Vec3(-0.6f, 0, 0.8f)) < 0.01f);
    }

    void joinAndFilterKeepAttributes()
    {
        const SharedMesh plainMesh = makeUnitTriangles({{5, 0, 0}});
        const Mesh joinedMesh =
            flattenInstances(std::array{MeshInstance{plainMesh.get()}, MeshInstance{&m_rectangle},
                                        MeshInstance{plainMesh.get()}},
                             m_progress);
        QCOMPARE(classifyQuadrants(joinedMesh), "rgbw");
        QCOMPARE(joinedMesh.attributes->normals.size(), 12);
        QCOMPARE(sampleMeshColor(joinedMesh, {5.2f, 0.2f}), Material().color);
        QCOMPARE(classifyQuadrants(filterTriangles(joinedMesh, {false, false, true, true})).front(), 'r');
    }

    void evaluateFrameKeepsAttributes()
    {
        const Motion motion{std::make_shared<const Mesh>(m_rectangle), MotionKind::Wave};
        QCOMPARE(classifyQuadrants(motion.evaluateFrame(0, m_progress)), "rgbw");
    }

    void subdivideMeshInterpolatesCoordinates()
    {
        // Two levels make a regular 4 x 4 grid in texture space, whose triangles have equal areas.
        const Mesh mesh = subdivideMesh(m_rectangle, 2, m_progress);
        const std::vector<Vec2>& coordinates = mesh.attributes->textureCoordinates;
        QCOMPARE(coordinates.size(), 96);
        for (size_t corner = 0; corner < coordinates.size(); corner += 3)
            QCOMPARE(glm::determinant(glm::mat2(coordinates[corner + 1] - coordinates[corner],
                                                coordinates[corner + 2] - coordinates[corner])),
                     -1.0f / 16);
        QCOMPARE(classifyQuadrants(mesh), "rgbw");
    }

    void decimateMeshKeepsCoordinatesOfRemainingVertices()
    {
        const Mesh source = subdivideMesh(m_rectangle, 3, m_progress);
        const Mesh mesh = decimateMesh(source, 0.25, m_progress);
        QCOMPARE_LE(mesh.triangleCount(), 32);
        const auto listCorners = [](const Mesh& input) {
            std::set<std::array<float, 4>> corners;
            for (size_t corner = 0; const Vec2 coordinates : input.attributes->textureCoordinates) {
                const Vec3 position = input.positions[input.triangles[corner / 3][corner % 3]];
                corners.insert({position.x, position.y, coordinates.x, coordinates.y});
                ++corner;
            }
            return corners;
        };
        QVERIFY(std::ranges::includes(listCorners(source), listCorners(mesh)));
    }
};

} // namespace raygrove

int appearance_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::AppearanceTest>(argc, argv);
}

#include "appearance_test.moc"
