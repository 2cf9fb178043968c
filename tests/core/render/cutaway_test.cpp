#include "core/render/cutaway.h"
#include "core/render/progressive_renderer.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>

namespace raygrove {
namespace {

constexpr uint32_t wallTriangleCount = 12;

/// A closed cube [-10, 10]³, followed by 2,000 small triangles around [-4, 4]³.
SharedMesh makeFurnishedCube()
{
    return makeTriangleSoup(wallTriangleCount + 2000, [](uint32_t index, Random& random) {
        if (index >= wallTriangleCount) {
            const Vec3 center = random.samplePoint({Vec3(-4), Vec3(4)});
            return Triangle{center, center + random.sampleUnitSphere(), center + random.sampleUnitSphere()};
        }
        const auto getCorner = [&](float u, float v) {
            Vec3 corner;
            corner[index / 4] = index & 2 ? 10 : -10;
            corner[(index / 4 + 1) % 3] = u;
            corner[(index / 4 + 2) % 3] = v;
            return corner;
        };
        return Triangle{getCorner(-10, -10), getCorner(10, 10),
                        index & 1 ? getCorner(-10, 10) : getCorner(10, -10)};
    });
}

Hit traceCenterRay(const Camera& camera)
{
    const SharedMesh mesh = makeFurnishedCube();
    return traceRays(*buildTestTree(mesh, "brute"),
                     std::array{Projection(camera, *mesh, {10, 10}).generateRay({5, 5})})[0];
}

} // namespace

class CutawayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wallIsCutAccordingToMode_data()
    {
        QTest::addColumn<Cutaway>("cutaway");
        QTest::addColumn<bool>("showsTopLevels");
        QTest::addColumn<bool>("hitsWall");
        QTest::newRow("automatic, no boxes") << Cutaway::Automatic << false << true;
        QTest::newRow("automatic, top levels") << Cutaway::Automatic << true << false;
        QTest::newRow("on") << Cutaway::On << false << false;
        QTest::newRow("off") << Cutaway::Off << true << true;
    }

    void wallIsCutAccordingToMode()
    {
        QFETCH(const Cutaway, cutaway);
        QFETCH(const bool, showsTopLevels);
        const Hit hit = traceCenterRay({.automatic = false,
                                        .position = {30, 20, -40},
                                        .cutaway = cutaway,
                                        .showsTopLevels = showsTopLevels});
        QVERIFY(hit);
        QTEST(hit.triangle < wallTriangleCount, "hitsWall");
    }

    void automaticCameraLeavesClosedInteriorForTopLevels()
    {
        const SharedMesh mesh = makeFurnishedCube();
        const auto isInside = [&](const Camera& camera) {
            return getMaxComponent(glm::abs(Projection(camera, *mesh, {10, 10}).eye)) < 10;
        };
        QVERIFY(isInside({}));
        QVERIFY(!isInside({.showsTopLevels = true}));
        QVERIFY(isInside({.cutaway = Cutaway::Off, .showsTopLevels = true}));
    }

    void onlySidesFacingTheCameraAreCutAtTheSubject()
    {
        const Aabb region =
            computeCutawayRegion({.cutaway = Cutaway::On, .cutawaySubject = Aabb{{1, 2, 3}, {4, 5, 6}}},
                                 {9, 3, -9}, *makeFurnishedCube())
                .value_or(Aabb());
        QCOMPARE(glm::round(region.min), Vec3(-infinity, -infinity, 3));
        QCOMPARE(glm::round(region.max), Vec3(4, infinity, infinity));
    }

    void clippedGeometryIsDrawnFaintly()
    {
        const auto tree = buildTestTree(makeUnitTriangles({{0, 0, 0}}), "bvh-binned");
        const Camera camera{.automatic = false,
                            .position = {0.3, 0.3, 1},
                            .target = {0.3, 0.3, 0},
                            .cutaway = Cutaway::On,
                            .cutawaySubject = Aabb{{0, 0, -2}, {1, 1, -1}}};
        ProgressiveRenderer renderer({tree, camera, RenderSettings{Shading::Solid, 1}}, {9, 9});
        while (!renderer.passes().isDone())
            renderer.refine(Clock::time_point::max(), Progress());
        QCOMPARE(renderer.colors()[40].a, 0.18f);
        QCOMPARE(renderer.depths()[40], infinity);
    }
};

} // namespace raygrove

int cutaway_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::CutawayTest>(argc, argv);
}

#include "cutaway_test.moc"
