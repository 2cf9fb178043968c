// The structure and counts of grids and octrees. exactness_test.cpp compares their hits with brute force.
#include "core/accel/encoded_size.h"
#include "core/accel/node_view.h"
#include "core/accel/validation/validation.h"
#include "core/analysis/tree_statistics.h"
#include "core/trace/counted/recording.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

namespace raygrove {

class GridOctreeTest : public QObject {
    Q_OBJECT

    /// Two triangles in opposite corners of a 4 × 4 × 4 cube, and a wall in the plane x = 2.5 that spans
    /// several unit cells.
    SharedMesh m_mesh = makeTriangleSoup(3, [](uint32_t index, Random&) {
        return std::array<Triangle, 3>{{{{0, 0, 0}, {0.2f, 0, 0}, {0, 0.2f, 0}},
                                        {{4, 4, 4}, {3.8f, 4, 4}, {4, 3.8f, 4}},
                                        {{2.5f, 0.1f, 2.1f}, {2.5f, 1.7f, 2.1f}, {2.5f, 0.1f, 3.7f}}}}[index];
    });
    std::shared_ptr<const Tree> m_grid = buildTestTree(m_mesh, "grid", {.gridDensity = 21.5f});

private Q_SLOTS:
    void gridReferencesOnlyOverlappedCells()
    {
        const Grid& grid = *m_grid->accelerator.getIf<Grid>();
        QCOMPARE(grid.resolution(), glm::ivec3(4));
        // The wall's AABB overlaps 4 cells, but its hypotenuse cuts off one of them.
        QCOMPARE(std::ranges::count(grid.primIndices, 2U), 3);
        QCOMPARE(grid.primIndices.size(), 5U);
    }

    void ddaVisitsTheCellsAlongTheRay()
    {
        // y = 0.5 + 0.28 (x + 1) crosses y = 1 at x = 0.79; the ray passes above the wall's hypotenuse.
        const Ray ray{{-1, 0.5f, 3.5f}, 0, {1, 0.28f, 0}};
        QStringList cells;
        QString axes;
        for (const TraversalEvent& event : recordTraversal(*m_grid, ray, Query::ClosestHit, {})) {
            if (event.kind == TraversalEvent::Enter)
                cells += QString::fromStdString(describeEvent(event, *m_grid).toEnglish()).mid(11, 9);
            if (event.gridStep)
                axes += "xyz"[event.gridStep->axis];
        }
        QCOMPARE(cells, QStringList({"(0, 0, 3)", "(0, 1, 3)", "(1, 1, 3)", "(2, 1, 3)", "(3, 1, 3)"}));
        QCOMPARE(axes, "yxxx");
        const TraversalStats stats = computeTraversalStats(*m_grid, ray);
        QCOMPARE(stats.boxTestCount, 1U);
        QCOMPARE(stats.planeTestCount, 4U);
        QCOMPARE(stats.triangleTestCount, 0U);
    }

    void ddaStopsAfterTheCellOfTheHit()
    {
        const Ray ray{{5, 0.5f, 2.5f}, 0, {-1, 0, 0}};
        QCOMPARE(computeTraversalStats(*m_grid, ray).visitedNodeCount, 2U);
        QCOMPARE(computeTraversalStats(*m_grid, ray, {.earlyExit = false}).visitedNodeCount, 4U);
    }

    void mailboxSkipsRepeatedTests_data() { addBuilderRows({"grid", "octree"}); }

    void mailboxSkipsRepeatedTests()
    {
        QFETCH(const std::string, builder);
        const SharedMesh mesh = makeTriangleSoup(4, [&](uint32_t index, Random&) {
            return index < 2 ? m_mesh->getTriangle(index)
                             : Triangle{{2.5f, 0, 1}, {2.5f, 4, 1}, {2.5f, 0, 1.5f}};
        });
        const auto tree = buildTestTree(mesh, builder, {.leafSize = 1, .maxDepth = 2, .gridDensity = 16.1f});
        const Ray ray{{2.8f, -1, 1.2f}, 0, {0, 1, 0}};
        QCOMPARE_GE(computeTraversalStats(*tree, ray).triangleTestCount, 4U);
        QCOMPARE(computeTraversalStats(*tree, ray, {.mailbox = true}).triangleTestCount, 2U);
    }

    void gridStatisticsCountCellsAndNoInteriorNode()
    {
        const TreeStatistics statistics = computeTreeStatistics(*m_grid, Progress());
        QCOMPARE(statistics.total.sahCost, (64.0 + 5) / 16);
        QCOMPARE(statistics.total.nodeCount, 64);
        QCOMPARE(statistics.byLevel.size(), 1U);
        QCOMPARE(computeEncodedSize(m_grid->accelerator), 8U * 64 + 4 * 5);
    }

    void octreeKeepsOccupiedOctants()
    {
        const auto tree = buildTestTree(m_mesh, "octree", {.leafSize = 1});
        const Octree& octree = *tree->accelerator.getIf<Octree>();
        QCOMPARE(octree.nodes.size(), 4U);
        QVERIFY(octree.nodes[2].box == Aabb({2, 0, 2}, {4, 2, 4}));
        QVERIFY(octree.primIndices == BlockVector<uint32_t>({0, 2, 1}));
    }

    void referencesAreBounded_data()
    {
        QTest::addColumn<SharedMesh>("mesh");
        QTest::addColumn<std::string>("builder");
        for (const auto& [name, mesh] : makePathologicalMeshes(500))
            for (const std::string builder : {"grid", "octree"})
                QTest::addRow("%s, %s", name, builder.c_str()) << mesh << builder;
    }

    void referencesAreBounded()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const std::string, builder);
        const auto tree = buildTestTree(mesh, builder, {.leafSize = 1, .maxDepth = 40});
        const auto* grid = tree->accelerator.getIf<Grid>();
        const auto& references = grid ? grid->primIndices : tree->accelerator.getIf<Octree>()->primIndices;
        QCOMPARE_LE(references.size(),
                    grid ? 32U * mesh->triangleCount() : 16U * mesh->triangleCount() + 4096);
        QVERIFY(validateTree(*tree, Progress()).isValid());
    }
};

} // namespace raygrove

int grid_octree_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::GridOctreeTest>(argc, argv);
}

#include "grid_octree_test.moc"
