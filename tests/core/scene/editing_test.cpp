#include "core/scene/compose.h"
#include "core/scene/objects.h"
#include "core/scene/remesh.h"
#include "core/scene/report.h"
#include "core/scene/samples/samples.h"
#include "core/scene/topology.h"
#include "tests/support/files.h"
#include "tests/support/meshes.h"
#include "tests/support/run_test.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace raygrove {

class EditingTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    Mesh m_knot = generateSample("knot", 1, m_progress);

    /// Two objects: a square, and a third face on its diagonal (a non-manifold edge) plus a degenerate face.
    static Mesh makeNonManifoldMesh()
    {
        Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}},
                  .triangles = {{0, 1, 2}, {0, 2, 3}, {0, 2, 4}, {4, 4, 1}},
                  .objects = {{"square", 0}, {"fin", 2}}};
        mesh.updateBounds();
        return mesh;
    }

    std::vector<int64_t> countDefects(const Mesh& mesh)
    {
        std::vector<int64_t> counts;
        std::ranges::transform(computeMeshReport(mesh, m_progress).defects, std::back_inserter(counts),
                               &DefectSummary::count);
        return counts;
    }

private Q_SLOTS:
    void transformAppliesScaleRotationTranslationInOrder()
    {
        const Mesh mesh =
            transformMesh(*makeUnitTriangles({{0, 0, 0}}), {2, 1, 1}, {0, 0, 90}, {1, 0, 5}, m_progress);
        QCOMPARE(mesh.getTriangle(0).b, Vec3(1, 2, 5));
    }

    void removingObjectsPreservesSourceIndices()
    {
        const Mesh mesh = filterObjects(makeNonManifoldMesh(), {.hidden = {"square"}});
        QCOMPARE(mesh.fileIndices, (std::vector<uint32_t>{2, 3}));
        QCOMPARE(mesh.objects.at(0).name, "fin");
        VERIFY_CONTAINS(captureErrorMessage([&] { filterObjects(mesh, {.hidden = {"fin"}}); }),
                        "No triangle is left");
    }

    void scatterWithoutJitterProducesGrid()
    {
        const Mesh mesh = scatterInstances(makeNonManifoldMesh(),
                                           {.instanceCount = 9, .spacing = 2, .jitter = 0}, m_progress);
        QCOMPARE(mesh.triangleCount(), 36U);
        QCOMPARE(mesh.bounds, (Aabb{{0, 0, 0}, {5, 1, 5}}));
        QCOMPARE(mesh.objects.at(17).firstTriangle, 34U);
        QCOMPARE(mesh.objects.at(17).name, "fin / Copy 9");
    }

    void scatterAndSubdivideEnforceTriangleLimit()
    {
        VERIFY_CONTAINS(
            captureErrorMessage([&] { scatterInstances(m_knot, {.instanceCount = 10'000'000}, m_progress); }),
            "limit of 4,000,000,000");
        VERIFY_CONTAINS(captureErrorMessage([&] { subdivideMesh(m_knot, 12, m_progress); }),
                        "limit of 50,000,000");
    }

    void subdivisionPreservesNonManifoldFaces()
    {
        const Mesh mesh = subdivideMesh(makeNonManifoldMesh(), 2, m_progress);
        QCOMPARE(mesh.triangleCount(), 2 * 16 + 2U);
        QCOMPARE(mesh.objects.at(1).firstTriangle, 32U);
        QCOMPARE(mesh.getTriangle(32).c, Vec3(0, 0, 1));

        Mesh disjointMesh = *makeUnitTriangles({{0, 0, 0}, {0, 0, 1}, {0, 0, 2}});
        const Mesh subdividedMesh = subdivideMesh(disjointMesh, 2, m_progress);
        for (uint32_t triangleIndex = 0; triangleIndex < 48; ++triangleIndex)
            QCOMPARE(int(subdividedMesh.getTriangle(triangleIndex).a.z), int(triangleIndex / 16));
    }

    void decimationPreservesClosedSurface()
    {
        const Mesh mesh = decimateMesh(m_knot, 0.5, m_progress);
        QCOMPARE(mesh.triangleCount(), m_knot.triangleCount() / 2);
        QVERIFY(std::abs(mesh.area() / m_knot.area() - 1) < 0.05);
        QCOMPARE(countDefects(mesh).back(), 0);
        QCOMPARE(decimateMesh(makeNonManifoldMesh(), 0, m_progress).objects.back().name, "fin");
    }

    void remeshingReportsProgressAndCanBeCancelled()
    {
        Progress progress;
        subdivideMesh(m_knot, 1, progress);
        QVERIFY(progress.fraction() > 0.5);
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, subdivideMesh(m_knot, 1, progress));
        QVERIFY_THROWS_EXCEPTION(Cancelled, decimateMesh(m_knot, 0.5, progress));
    }

    void meshReportCountsEveryDefectType()
    {
        QCOMPARE(countDefects(m_knot), std::vector<int64_t>(6, 0));
        Mesh mesh = makeNonManifoldMesh();
        mesh.positions.insert(mesh.positions.end(), {{0, 0, 9}, {90, 0, 9}, {90, 1, 9.9f}});
        mesh.triangles.insert(mesh.triangles.end(), {{2, 1, 0}, {5, 6, 7}});
        mesh.positions[6].y = 0.5f;
        mesh.updateBounds();
        // Degenerate faces, duplicate faces, non-manifold edges, slivers, oversized faces and boundary edges.
        QCOMPARE(countDefects(mesh), (std::vector<int64_t>{1, 1, 1, 1, 1, 9}));
        QCOMPARE(computeMeshReport(mesh, m_progress).highlightedMesh.objects.back().name, "Slivers");
    }

    void smoothShadingStopsAtCreases()
    {
        Mesh mesh = makeNonManifoldMesh();
        mesh.positions[3].z = 0.2f;
        computeSmoothNormals(mesh, m_progress);
        const Vec3 normal = glm::unpackSnorm3x10_1x2(mesh.vertexNormals[0]);
        QVERIFY(normal.z > 0.98f && normal.x > 0.05f);
    }
};

} // namespace raygrove

int editing_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::EditingTest>(argc, argv);
}

#include "editing_test.moc"
