
#include "core/teaching/build_steps.h"
#include "core/teaching/ray_steps.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <cmath>
#include <numbers>

namespace raygrove {

class IllustrationsTest : public QObject {
    Q_OBJECT

    /// Each triangle is the lower left half of the unit square at one of `corners`.
    static std::shared_ptr<const Mesh> makePlanarMesh(const std::vector<Vec2>& corners)
    {
        Mesh mesh{.objects = {{"Triangles", 0}}, .planar = true};
        for (const Vec2 corner : corners) {
            const uint32_t first = mesh.positions.size();
            for (const Vec2 offset : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)})
                mesh.positions.emplace_back(corner + offset, 0);
            mesh.triangles.push_back({first, first + 1, first + 2});
        }
        mesh.updateBounds();
        return std::make_shared<const Mesh>(std::move(mesh));
    }

    static Tree buildMedianTree(const std::vector<Vec2>& corners)
    {
        return *buildTestTree(makePlanarMesh(corners), "bvh-median", {.leafSize = 1});
    }

private Q_SLOTS:
    void solveRayPlaneReturnsBarycentrics()
    {
        const Triangle triangle{{0, 0, 0}, {4, 0, 0}, {0, 2, 0}};
        const RayPlaneSolution inside = solveRayPlane(triangle, {{1, 1, 6}, 0, {0, 0, -2}});
        QCOMPARE(inside.t, 3.0);
        QCOMPARE(inside.u, 0.25);
        QCOMPARE(inside.v, 0.5);
        QVERIFY(inside.isHit());
        QVERIFY(!solveRayPlane(triangle, {{3, 1, 6}, 0, {0, 0, -2}}).isHit());
        QVERIFY(!solveRayPlane(triangle, {{1, 1, 6}, 0, {1, 0, 0}}).isHit());
    }

    void fillCentroidBinsCountsAndCostsEachBoundary()
    {
        const auto mesh = makePlanarMesh({{0, 0}, {1, 0}, {4, 0}, {9, 0}});
        const std::vector bins = fillCentroidBins(*mesh, 3, 4);
        QCOMPARE(bins[0].triangles, (std::vector<uint32_t>{0, 1}));
        QCOMPARE(bins[2].triangles, std::vector<uint32_t>{3});
        QCOMPARE(bins[0].cost.value_or(0), 1 + (3.0 * 2 + 7.0 * 2) / 11);
        QCOMPARE(bins[1].cost.value_or(0), 1 + (6.0 * 3 + 2.0 * 1) / 11);
        QVERIFY(!bins[2].cost && !bins[2].isBest);
        QVERIFY(!fillCentroidBins(*mesh, 3, 3)[0].cost);
    }

    void computeMortonCodesInterleavesXFirst()
    {
        const MortonCodes codes =
            computeMortonCodes(*makePlanarMesh({{0, 0}, {8, 8}, {2.5, 5.5}, {7.5, 0}}), 3);
        QCOMPARE(codes.cells[1].code, 0b111111U);
        QCOMPARE(codes.cells[2].code, 0b011001U);
        QCOMPARE(codes.cells[3].code, 0b101010U);
    }

    void flattenDepthFirstLinksPastEachSubtree()
    {
        const std::vector nodes = flattenDepthFirst(buildMedianTree({{0, 0}, {2, 0}, {4, 0}, {6, 0}}));
        std::vector<uint32_t> escapeLinks;
        escapeLinks.reserve(nodes.size());
        for (const FlatNode& node : nodes)
            escapeLinks.push_back(node.escape);
        QCOMPARE(escapeLinks, (std::vector<uint32_t>{7, 4, 3, 4, 7, 6, 7}));
        QCOMPARE(nodes[0].children, (std::vector<uint32_t>{1, 4}));
        QCOMPARE(nodes[5].triangles, std::vector<uint32_t>{2});
    }

    void traceSecondaryRaysObeysReflectionAndSnellsLaw()
    {
        // The primary ray meets the edge x = 0 at (0, 0.1), 45° from its normal.
        const std::vector rays = traceSecondaryRays(buildMedianTree({{0, 0}, {-3, 0}}),
                                                    {{-1, -0.9, 0}, 0, {1, 1, 0}}, {-5, 0.1, 0}, 1.5f);
        QCOMPARE(rays.size(), 5U);
        QCOMPARE(rays[1].hit.triangle, 1U);
        QCOMPARE_LT(glm::distance(rays[2].ray.direction, glm::normalize(Vec3(-1, 1, 0))), 1e-5f);
        QCOMPARE(rays[3].ray.direction.y, std::sqrt(0.5f) / 1.5f);
        QVERIFY(!rays[4].hit);
    }

    void transformToObjectPreservesT()
    {
        const PlanarInstance instance{{3, 1}, std::numbers::pi_v<float> / 2, 0.5f};
        const Ray ray = instance.transformToObject({{3, 2, 0}, 0, {1, 0, 0}});
        QCOMPARE_LT(glm::distance(ray.at(2), Vec3(2, -4, 0)), 1e-5f);
        QCOMPARE_LT(glm::distance(instance.transformToWorld(ray.at(2)), Vec3(5, 2, 0)), 1e-5f);
    }
};

} // namespace raygrove

int illustrations_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::IllustrationsTest>(argc, argv);
}

#include "illustrations_test.moc"
