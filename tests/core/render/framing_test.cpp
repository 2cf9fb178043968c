#include "core/render/framing/automatic_camera.h"
#include "core/render/lighting.h"
#include "core/render/projection.h"
#include "core/scene/motion.h"
#include "core/scene/samples/samples.h"
#include "core/trace/trace.h"
#include "tests/support/run_test.h"

#include <QSize>
#include <ranges>
#include <tbb/global_control.h>

namespace raygrove {
namespace {

using TriangleList = std::vector<Triangle>;

/// Tessellates `evaluatePoint(u, v)` over [0, 1] x [0, 1].
TriangleList makeSurface(int segmentCount, const auto& evaluatePoint)
{
    const auto getVertex = [&](int row, int column) {
        return Vec3(evaluatePoint(float(row) / segmentCount, float(column) / segmentCount));
    };
    TriangleList triangles;
    for (int row = 0; row < segmentCount; ++row) {
        for (int column = 0; column < segmentCount; ++column) {
            triangles.push_back(
                {getVertex(row, column), getVertex(row + 1, column), getVertex(row + 1, column + 1)});
            triangles.push_back(
                {getVertex(row, column), getVertex(row + 1, column + 1), getVertex(row, column + 1)});
        }
    }
    return triangles;
}

TriangleList makeBall(Vec3 center, float radius, int segmentCount = 24)
{
    return makeSurface(segmentCount, [&](float u, float v) {
        const float azimuth = glm::radians(360 * u);
        const float polarAngle = glm::radians(180 * v);
        return center + radius * Vec3(std::sin(polarAngle) * std::cos(azimuth), std::cos(polarAngle),
                                      std::sin(polarAngle) * std::sin(azimuth));
    });
}

TriangleList makeGround(float halfWidth, float height, int segmentCount)
{
    return makeSurface(segmentCount, [&](float u, float v) {
        return Vec3(halfWidth * (2 * v - 1), height, halfWidth * (2 * u - 1));
    });
}

/// The faces are numbered -x, +x, -y, +y, -z, +z.
TriangleList makeCuboid(const Aabb& box, int openFace = -1)
{
    TriangleList triangles;
    for (int face = 0; face < 6; ++face) {
        if (face == openFace)
            continue;
        triangles.append_range(makeSurface(1, [&](float u, float v) {
            Vec3 fraction(face % 2);
            fraction[(face / 2 + 1) % 3] = face % 2 ? u : v;
            fraction[(face / 2 + 2) % 3] = face % 2 ? v : u;
            return glm::mix(box.min, box.max, fraction);
        }));
    }
    return triangles;
}

Mesh makeSceneMesh(std::initializer_list<TriangleList> parts, UpAxis up = UpAxis::Y)
{
    Mesh mesh;
    for (const Triangle& triangle : parts | std::views::join) {
        const uint32_t firstVertex = mesh.positions.size();
        for (const Vec3 vertex : {triangle.a, triangle.b, triangle.c})
            mesh.positions.push_back(up == UpAxis::Z ? Vec3(vertex.x, -vertex.z, vertex.y) : vertex);
        mesh.triangles.push_back({firstVertex, firstVertex + 1, firstVertex + 2});
    }
    mesh.updateBounds();
    return mesh;
}

/// The fraction of the automatic camera's pixels that show one of the first `subjectTriangleCount` triangles.
double measureSubjectCoverage(const Mesh& mesh, size_t subjectTriangleCount)
{
    const glm::ivec2 size(40, 25);
    const Projection projection({}, mesh, size);
    std::vector<Ray> rays;
    for (int row = 0; row < size.y; ++row)
        for (int column = 0; column < size.x; ++column)
            rays.push_back(projection.generateRay(Vec2(column, row) + 0.5f));
    std::vector<Hit> hits(rays.size());
    intersectRays(makeBruteForceTree(std::make_shared<const Mesh>(mesh), Progress()), Query::ClosestHit, rays,
                  hits, Progress());
    return double(std::ranges::count_if(
               hits, [&](const Hit& hit) { return hit.triangle < subjectTriangleCount; })) /
           hits.size();
}

TriangleList makeFurniture()
{
    TriangleList triangles;
    for (const float x : {-2.5f, 0.0f, 2.5f})
        for (const float z : {-1.5f, 1.5f})
            triangles.append_range(makeBall({x, 0.6f, z}, 0.6f, 12));
    return triangles;
}

const Aabb roomBounds{{-4, 0, -3}, {4, 3, 3}};

} // namespace

class FramingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void subjectBoundsExcludeBackdrop_data()
    {
        QTest::addColumn<TriangleList>("backdrop");
        QTest::newRow("none") << TriangleList();
        QTest::newRow("ground quad") << makeGround(1000, -1, 1);
        QTest::newRow("ground with most of the triangles") << makeGround(50, -1, 60);
        QTest::newRow("ground that cuts the model") << makeGround(20, -0.8f, 10);
        QTest::newRow("ground slab") << makeCuboid({{-30, -1.2f, -30}, {30, -1, 30}});
        QTest::newRow("uneven ground") << makeSurface(
            20, [](float u, float v) { return Vec3(60 * u - 30, std::sin(9 * u + 7 * v) - 2, 60 * v - 30); });
        QTest::newRow("small object within a diagonal") << makeBall({3.5f, 0, 0}, 0.1f, 3);
        QTest::newRow("distant object with most of the triangles") << makeBall({0, -9, 0}, 0.1f, 30);
        QTest::newRow("studio") << makeCuboid({{-8, -1, -8}, {8, 9, 8}}, 5);
        QTest::newRow("sky box") << makeCuboid({{-200, -1, -200}, {200, 200, 200}});
        QTest::newRow("sky dome with most of the triangles") << makeBall({}, 300, 32);
        QTest::newRow("stray triangle") << TriangleList{{{700, 0, 9}, {700.1f, 0, 9}, {700, 0.1f, 9.1f}}};
    }

    void subjectBoundsExcludeBackdrop()
    {
        QFETCH(const TriangleList, backdrop);
        const TriangleList ball = makeBall({}, 1);
        const Mesh mesh = makeSceneMesh({ball, backdrop});
        const SceneLayout layout = getSceneLayout(mesh);
        QCOMPARE_LT(glm::distance(layout.subjectBounds.min, Vec3(-1)), 0.05f);
        QCOMPARE_LT(glm::distance(layout.subjectBounds.max, Vec3(1)), 0.05f);
        QVERIFY(!layout.isClosedInterior);
        QCOMPARE_GT(measureSubjectCoverage(mesh, ball.size()), 0.1);
    }

    void closedRoomIsViewedFromInside_data()
    {
        QTest::addColumn<UpAxis>("up");
        QTest::newRow("y up") << UpAxis::Y;
        QTest::newRow("z up") << UpAxis::Z;
    }

    void closedRoomIsViewedFromInside()
    {
        QFETCH(const UpAxis, up);
        const TriangleList furniture = makeFurniture();
        const Mesh mesh = makeSceneMesh({furniture, makeCuboid(roomBounds)}, up);
        const SceneLayout layout = getSceneLayout(mesh);
        QVERIFY(layout.isClosedInterior);
        QCOMPARE(layout.up, up);
        QCOMPARE(layout.subjectBounds, mesh.bounds);
        QCOMPARE_GT(measureSubjectCoverage(mesh, furniture.size()), 0.05);
        const Vec3 exteriorEye = layout.getViewpoints(up).exterior.position;
        QVERIFY(!contains(mesh.bounds, {exteriorEye, exteriorEye}));
    }

    void openBoxIsViewedThroughItsOpening_data()
    {
        QTest::addColumn<int>("openFace");
        for (const int face : {0, 1, 4, 5})
            QTest::addRow("face %d", face) << face;
    }

    void openBoxIsViewedThroughItsOpening()
    {
        QFETCH(const int, openFace);
        const Mesh mesh = makeSceneMesh({makeBall({2, 1, 3}, 1), makeCuboid({Vec3(0), Vec3(5)}, openFace)});
        DVec3 expectedDirection(0);
        expectedDirection[openFace / 2] = openFace % 2 ? -1 : 1;
        const Camera camera = resolveCamera({}, mesh);
        QCOMPARE_GT(glm::dot(computeCameraBasis(camera).forward, expectedDirection), 0.999);
        QCOMPARE(camera.up, UpAxis::Y);
    }

    void solidIsViewedFromOutside_data()
    {
        QTest::addColumn<TriangleList>("details");
        TriangleList rivets;
        for (const float x : {-3.0f, 0.0f, 3.0f})
            rivets.append_range(makeBall({x, 1, -3}, 0.2f, 12));
        QTest::newRow("no details") << TriangleList();
        QTest::newRow("half-embedded rivets") << rivets;
    }

    void solidIsViewedFromOutside()
    {
        QFETCH(const TriangleList, details);
        const Vec3 eye = resolveCamera({}, makeSceneMesh({details, makeCuboid(roomBounds)})).position;
        QVERIFY(!contains(roomBounds, {eye, eye}));
    }

    void detailInRoundShellIsViewedFromOutside()
    {
        TriangleList shell = makeBall({}, 3, 12);
        for (Triangle& triangle : shell)
            if (glm::dot(triangle.normal(), triangle.a) < 0)
                std::swap(triangle.a, triangle.b);
        const Mesh mesh = makeSceneMesh({makeBall({0.9f, 0, 0}, 0.8f), makeBall({-0.9f, 0, 0}, 0.8f), shell});
        QVERIFY(getSceneLayout(mesh).isClosedInterior);
        QCOMPARE_GT(glm::length(resolveCamera({}, mesh).position), 3);
    }

    void exteriorViewFillsImageOfAnyShape_data()
    {
        QTest::addColumn<Vec3>("halfSize");
        QTest::addColumn<QSize>("size");
        for (const QSize size : {QSize(900, 300), QSize(400, 300), QSize(200, 500)}) {
            QTest::addRow("wide, %d", size.width()) << Vec3(4, 1, 1) << size;
            QTest::addRow("tall, %d", size.width()) << Vec3(1, 3, 1) << size;
        }
    }

    void exteriorViewFillsImageOfAnyShape()
    {
        QFETCH(const Vec3, halfSize);
        QFETCH(const QSize, size);
        const Mesh mesh = makeSceneMesh({makeCuboid({-halfSize, halfSize})});
        const Projection projection({}, mesh, {size.width(), size.height()});
        float maxOffset = 0;
        for (const Vec3 vertex : mesh.positions) {
            const Vec2 offset =
                glm::abs(projection.toPixel(projection.toView(vertex)) / projection.principalPoint - 1.0f);
            maxOffset = std::max({maxOffset, offset.x, offset.y});
        }
        QCOMPARE_LT(maxOffset, 1);
        QCOMPARE_GT(maxOffset, 0.85f);
    }

    void lightEntersOpenBox()
    {
        const auto mesh = std::make_shared<const Mesh>(
            makeSceneMesh({makeBall({2, 1, 3}, 1), makeCuboid({Vec3(0), Vec3(5)}, 5)}));
        const Tree tree = makeBruteForceTree(mesh, Progress());
        const Lighting lighting(tree, Projection({}, *mesh, {10, 10}), Progress());
        const Vec3 backWallPoint(2.5f, 3, 0.01f);
        Hit hit;
        intersectRays(tree, Query::AnyHit,
                      std::array{Ray{backWallPoint, 0, lighting.lightPosition - backWallPoint, 1}}, {&hit, 1},
                      Progress());
        QVERIFY(!hit);
    }

    void backdropIsNotTakenForFloor()
    {
        const TriangleList backdrop =
            makeSurface(1, [](float u, float v) { return Vec3(5 * u - 2.5f, 2 * v - 1, -1); });
        QCOMPARE(
            resolveUpAxis(makeSceneMesh({makeBall({-1.2f, 0, 0}, 1), makeBall({1.2f, 0, 0}, 1), backdrop})),
            UpAxis::Y);
    }

    void waveDisplacesAlongGivenUpAxis()
    {
        const auto restMesh = std::make_shared<const Mesh>(makeSceneMesh({makeGround(1, 0, 8)}, UpAxis::Z));
        const Motion motion{.restMesh = restMesh, .kind = MotionKind::Wave, .up = UpAxis::Z};
        const Vec3 size = motion.evaluateFrame(5, Progress()).bounds.size();
        QCOMPARE(size.y, 2.0f);
        QCOMPARE_GT(size.z, 0.1f);
    }

    void upAxisIsEstimatedOnlyIfUndeclaredAndAutomatic()
    {
        Mesh mesh =
            makeSceneMesh({makeBall({0, 2, 0}, 1), makeCuboid({{-1, 0, -0.5f}, {1, 1, 0.5f}})}, UpAxis::Z);
        QCOMPARE(resolveCamera({}, mesh).up, UpAxis::Z);
        QCOMPARE(resolveCamera({.automatic = false}, mesh).up, UpAxis::Y);
        mesh.hasDeclaredUpAxis = true;
        QCOMPARE(analyzeSceneLayout(mesh).up, UpAxis::Y);
    }

    void fileCameraIsUsedIfItShowsTheScene_data()
    {
        QTest::addColumn<Viewpoint>("viewpoint");
        QTest::addColumn<bool>("isUsed");
        QTest::newRow("facing the model") << Viewpoint{{0, 0, -5}, {0, 0, 0}} << true;
        QTest::newRow("near") << Viewpoint{{0, 0, 3}, {0, 0, 0}} << true;
        QTest::newRow("close-up of a small part") << Viewpoint{{0, 0, 1.4}, {0, 0, 0}, 20} << false;
        QTest::newRow("cropping the model") << Viewpoint{{0, 0, 6}, {0, 0, 0}, 12} << false;
        QTest::newRow("facing away") << Viewpoint{{0, 0, 5}, {0, 0, 9}} << false;
        QTest::newRow("inside the model") << Viewpoint{{0, 0, 0.5}, {0, 0, 0}} << false;
        QTest::newRow("far away") << Viewpoint{{0, 0, 500}, {0, 0, 0}} << false;
        QTest::newRow("no direction") << Viewpoint{{0, 0, 5}, {0, 0, 5}} << false;
    }

    void fileCameraIsUsedIfItShowsTheScene()
    {
        QFETCH(const Viewpoint, viewpoint);
        QFETCH(const bool, isUsed);
        Mesh mesh = makeSceneMesh({makeBall({}, 1)});
        mesh.viewpoints = {viewpoint};
        QCOMPARE(resolveCamera({}, mesh).position == viewpoint.position, isUsed);
    }

    void sampleSceneKeepsItsCamera_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<int>("detail");
        for (const SampleScene& sample : getSampleScenes())
            for (const int detail : {minDetail, defaultDetail})
                QTest::addRow("%s, detail %d", std::string(sample.name).c_str(), detail)
                    << QByteArray(sample.name.data(), sample.name.size()) << detail;
    }

    void sampleSceneKeepsItsCamera()
    {
        QFETCH(const QByteArray, name);
        QFETCH(const int, detail);
        Progress progress;
        const Mesh mesh = generateSample(name.toStdString(), detail, progress);
        QCOMPARE(resolveCamera({}, mesh).position, mesh.viewpoints.at(0).position);
    }

    void cameraOfSimplifiedMeshIsIndependentOfThreadCount()
    {
        const Mesh mesh = makeSceneMesh({makeBall({1, 1, 0}, 0.8f, 200), makeCuboid(roomBounds)});
        const Camera camera = resolveCamera({}, mesh);
        QVERIFY(getSceneLayout(mesh).isClosedInterior);
        QCOMPARE_GT(glm::distance(camera.position, DVec3(1, 1, 0)), 0.8);
        const tbb::global_control singleThread(tbb::global_control::max_allowed_parallelism, 1);
        QCOMPARE(analyzeSceneLayout(mesh).getViewpoints(UpAxis::Y).interior.at(0).position, camera.position);
    }

    void animationFramesShareTheRestPoseCamera()
    {
        const auto restMesh = std::make_shared<const Mesh>(makeSceneMesh({makeBall({}, 1)}));
        const Camera restCamera = resolveCamera({}, *restMesh);
        const Motion motion{restMesh, MotionKind::Explosion, {}, 1, 4};
        QCOMPARE(resolveCamera({}, motion.evaluateFrame(3, Progress())), restCamera);
    }

    void degenerateMeshGetsFiniteCamera_data()
    {
        QTest::addColumn<TriangleList>("triangles");
        QTest::newRow("point") << TriangleList(5, {Vec3(1), Vec3(1), Vec3(1)});
        QTest::newRow("line") << TriangleList(5, {Vec3(0), Vec3(1), Vec3(2)});
        QTest::newRow("flat") << makeGround(1, 0, 3);
        QTest::newRow("tiny") << makeBall({}, 1e-25f, 4);
        QTest::newRow("huge") << makeBall({}, 1e17f, 4);
    }

    void degenerateMeshGetsFiniteCamera()
    {
        QFETCH(const TriangleList, triangles);
        QCOMPARE_LT(
            std::abs(glm::length(computeCameraBasis(resolveCamera({}, makeSceneMesh({triangles}))).forward) -
                     1),
            1e-9);
    }
};

} // namespace raygrove

int framing_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::FramingTest>(argc, argv);
}

#include "framing_test.moc"
