#include "core/analysis/probe_rays.h"
#include "core/trace/counted/memory_traffic.h"
#include "tests/support/instanced_scenes.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>
#include <tuple>

namespace raygrove {
namespace {

std::vector<MemoryTraffic> measureTraffic(const Tree& tree, const MemoryModel& model,
                                          std::span<const Ray> rays)
{
    return measureMemoryTraffic(tree, Query::ClosestHit, {}, model, rays, {}, Progress());
}

} // namespace

class MemoryTrafficTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void lineCountFollowsNodeLayout_data()
    {
        QTest::addColumn<NodeOrder>("order");
        QTest::addColumn<int>("nodeSize");
        QTest::addColumn<int>("nodeLineCount");
        // In a complete tree of seven nodes, the ray tests the root, its children and the right child's
        // children.
        QTest::newRow("breadth-first: slots 1, 2, 3, 6, 7") << NodeOrder::BreadthFirst << 32 << 3;
        QTest::newRow("depth-first: slots 0, 1, 4, 5, 6") << NodeOrder::DepthFirst << 32 << 3;
        QTest::newRow("depth-first: bytes 0 to 47 and 96 to 167") << NodeOrder::DepthFirst << 24 << 3;
        QTest::newRow("breadth-first: bytes 40 to 159 and 240 to 319") << NodeOrder::BreadthFirst << 40 << 5;
        QTest::newRow("depth-first: bytes 0 to 79 and 160 to 279") << NodeOrder::DepthFirst << 40 << 5;
        QTest::newRow("depth-first: bytes 0 to 17 and 36 to 62") << NodeOrder::DepthFirst << 9 << 1;
        QTest::newRow("as built: bytes 9 to 35 and 54 to 71") << NodeOrder::AsBuilt << 9 << 2;
        QTest::newRow("shuffled: a line each") << NodeOrder::Shuffled << 64 << 5;
    }

    void lineCountFollowsNodeLayout()
    {
        QFETCH(const NodeOrder, order);
        QFETCH(const int, nodeSize);
        QFETCH(const int, nodeLineCount);
        const auto tree = buildTestTree(makeUnitTriangles({{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {6, 0, 0}}),
                                        "bvh-median", {.leafSize = 1});
        const Ray ray{{4.2f, 0.2f, 1}, 0, {0, 0, -1}};
        const auto traffic = measureTraffic(*tree, {nodeSize, order}, std::array{ray, ray});
        // Triangle 2 is at bytes 72 to 107, in one line, and its reference is in another.
        QCOMPARE(std::tuple(traffic[0].byteCount, traffic[0].lineCount, traffic[0].missCount),
                 std::tuple(5 * nodeSize + 4 + 36, nodeLineCount + 2, nodeLineCount + 2));
        QCOMPARE(std::tuple(traffic[1].lineCount, traffic[1].missCount), std::tuple(nodeLineCount + 2, 0));
    }

    void cacheEvictsLinesInLruOrder_data()
    {
        QTest::addColumn<int>("triangleCount");
        QTest::addColumn<int>("missCount");
        QTest::newRow("63 lines fit in 64") << 112 << 0;
        QTest::newRow("72 lines overflow every set") << 128 << 72;
        QTest::newRow("65 lines overflow one set") << 115 << 9;
    }

    void cacheEvictsLinesInLruOrder()
    {
        QFETCH(const int, triangleCount);
        const auto tree = buildTestTree(makeRandomTriangles(triangleCount), "brute");
        QTEST(
            int(measureTraffic(*tree, {.cacheSize = 4}, generateRandomRays(*tree->mesh, 2, 1))[1].missCount),
            "missCount");
    }

    void byteCountMatchesTraversalStats_data()
    {
        addBuilderRows({"bvh-binned", "bvh-spatial", "kd-sah", "grid", "octree", "tlas"});
    }

    void byteCountMatchesTraversalStats()
    {
        QFETCH(const std::string, builder);
        const auto tree = buildTestTree(
            makeRandomScene({makeRandomTriangles(60), makeRandomTriangles(40, 2)}, 10, 1), builder);
        const std::vector<Ray> rays = generateRandomRays(*tree->mesh, 200, 1);
        std::vector<double> expectedByteCounts;
        for (const Ray& ray : rays) {
            const TraversalStats stats = computeTraversalStats(*tree, ray);
            const uint32_t nodeByteCount = tree->accelerator.hasSplitPlanes()
                                               ? (builder == "grid" ? 8 : 12) * stats.visitedNodeCount
                                               : 32 * stats.boxTestCount;
            expectedByteCounts.push_back(nodeByteCount + 40 * stats.triangleTestCount +
                                         68 * stats.enteredInstanceCount);
        }
        QVERIFY(std::ranges::equal(measureTraffic(*tree, {}, rays), expectedByteCounts, {},
                                   &MemoryTraffic::byteCount));
    }

    void instancesShareTheLinesOfTheirBlas()
    {
        const auto tree = buildTestTree(
            makeInstancedScene(
                {makeUnitTriangles({{0, 0, 0}}), makeUnitTriangles({{0, 0, 0}})}, 3,
                [](size_t index) { return glm::translate(glm::dmat4(1), {0, 0, 2.0 * index}); }),
            "tlas");
        const auto makeRay = [](float z) { return Ray{{0.2f, 0.2f, z + 0.5f}, 0, {0, 0, -1}, 1}; };
        // A ray through all three AABBs that hits no triangle loads the TLAS, and both BLASes once.
        const auto traffic =
            measureTraffic(*tree, {}, std::array{Ray{{0.9f, 0.9f, -1}, 0, {0, 0, 1}}, makeRay(4)});
        // Lines: 3 of TLAS nodes, 1 of TLAS references, 3 of instances, 2 of BLAS nodes, 1 of references and
        // 2 of triangles.
        QCOMPARE(traffic[0].lineCount, 12);
        QCOMPARE(traffic[1].missCount, 0);
    }

    void gridRowsShareLines()
    {
        // A cube of 8 × 8 × 8 cells, in which each row along x fills one line.
        const auto tree =
            buildTestTree(makeUnitTriangles({{0, 0, 0}, {7, 7, 8}}), "grid", {.gridDensity = 256.1f});
        const auto traffic = measureTraffic(
            *tree, {}, std::array{Ray{{-1, 3.5f, 3.5f}, 0, {1, 0, 0}}, Ray{{3.5f, -1, 3.5f}, 0, {0, 1, 0}}});
        QCOMPARE(traffic[0].lineCount, 1);
        QCOMPARE(traffic[1].lineCount, 8);
    }

    void shuffledNodesMissMoreAtEqualBytes()
    {
        const auto tree = buildTestTree(makeRandomTriangles(2000), "bvh-binned");
        const std::vector<Ray> rays = generateRandomRays(*tree->mesh, 200, 1);
        const MemoryTraffic asBuilt = computeMeanTraffic(measureTraffic(*tree, {.cacheSize = 4}, rays));
        const MemoryTraffic shuffled = computeMeanTraffic(
            measureTraffic(*tree, {.nodeOrder = NodeOrder::Shuffled, .cacheSize = 4}, rays));
        QCOMPARE(shuffled.byteCount, asBuilt.byteCount);
        QCOMPARE_GT(shuffled.missCount, 1.1 * asBuilt.missCount);
    }
};

} // namespace raygrove

int memory_traffic_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::MemoryTrafficTest>(argc, argv);
}

#include "memory_traffic_test.moc"
