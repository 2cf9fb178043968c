// The phases that divide one node among tasks, on inputs large enough to need several, against serial
// references.
#include "core/accel/bvh/nearest_neighbors.h"
#include "core/accel/validation/validation.h"
#include "core/base/sorting.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>
#include <algorithm>
#include <random>
#include <ranges>
#include <utility>

namespace raygrove {
namespace {

/// Returns unit triangles whose corners are 0 to `count` - 1 on x, in a scrambled order, with a `gap` before
/// x = `gapIndex`.
SharedMesh makeRowWithGap(uint32_t count, uint32_t gapIndex, float gap)
{
    std::vector<Vec3> corners;
    corners.reserve(count);
    for (uint64_t index = 0; index < count; ++index) {
        const uint32_t x = index * 7919 % count;
        corners.emplace_back(x + (x < gapIndex ? 0 : gap), 0, 0);
    }
    return makeUnitTriangles(corners);
}

} // namespace

class ParallelPhasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sortByHighBitsEqualsStableSort_data()
    {
        QTest::addColumn<int>("count");
        for (const int count : {0, 1, 256, 257, 100'000})
            QTest::addRow("%d keys", count) << count;
    }

    void sortByHighBitsEqualsStableSort()
    {
        QFETCH(const int, count);
        std::mt19937_64 generator(count);
        Buffer<uint64_t> keys(count);
        // The mask leaves few distinct values in each digit, so that many keys tie.
        std::ranges::generate(keys.span(), [&] { return generator() & 0xc038'0601'ffff'ffff; });
        auto expected = std::ranges::to<std::vector>(keys.span());
        std::ranges::stable_sort(expected, {}, [](uint64_t key) { return key >> (64 - sortedBitCount); });
        sortByHighBits(keys, Progress());
        QVERIFY(std::ranges::equal(keys.span(), expected));
    }

    void findNearestNeighborsMinimizesUnionArea_data()
    {
        QTest::addColumn<int>("searchRadius");
        for (const int searchRadius : {1, 14, 16, 256})
            QTest::addRow("radius %d", searchRadius) << searchRadius;
    }

    void findNearestNeighborsMinimizesUnionArea()
    {
        QFETCH(const int, searchRadius);
        constexpr int count = 301;
        const SharedMesh mesh = makeRandomTriangles(count);
        ClusterArray clusters(count, searchRadius);
        clusters.count = count;
        for (int index = 0; index < count; ++index)
            clusters.setCluster(index, index, mesh->getTriangle(index).bounds());
        std::vector<uint32_t> neighbors(count + maxLaneCount);
        findNearestNeighbors(clusters, 0, count, searchRadius, false, neighbors.data());
        for (int index = 0; index < count; ++index) {
            const auto computeUnionArea = [&](uint32_t other) {
                return computeHalfArea(
                    computeUnion(mesh->getTriangle(index).bounds(), mesh->getTriangle(other).bounds()));
            };
            float minArea = infinity;
            for (int other = std::max(0, index - searchRadius);
                 other < std::min(count, index + searchRadius + 1); ++other)
                if (other != index)
                    minArea = std::min(minArea, computeUnionArea(other));
            QCOMPARE_LT(neighbors[index], uint32_t{count});
            QVERIFY(std::cmp_not_equal(neighbors[index], index));
            QCOMPARE_LE(std::abs(int(neighbors[index]) - index), searchRadius);
            QCOMPARE_LE(computeUnionArea(neighbors[index]), minArea * 1.0003f);
        }
    }

    void largeRootSplitsAtGap_data()
    {
        QTest::addColumn<QString>("builder");
        for (const char* builder : {"bvh-sweep", "bvh-binned", "bvh-spatial", "kd-sah", "kd-binned"})
            QTest::newRow(builder) << builder;
    }

    void largeRootSplitsAtGap()
    {
        QFETCH(const QString, builder);
        const auto tree =
            buildTestTree(makeRowWithGap(70'000, 30'001, 1e6f), builder.toStdString(), {.maxDepth = 1});
        QVERIFY(validateTree(*tree, Progress()).isValid());
        const auto* bvh = tree->accelerator.getIf<Bvh>();
        QCOMPARE(bvh ? uint32_t{bvh->nodes[1].count}
                     : uint32_t{tree->accelerator.getIf<KdTree>()->nodes[1].count},
                 30'001U);
    }

    void largeSpatialSplitCoversEveryTriangle()
    {
        // Every hundredth triangle spans the scene on x, so the children of any object split overlap.
        const auto makeSliver = [](uint32_t index, Random& random) {
            const Vec3 start = random.samplePoint({Vec3(0), Vec3(1000, 1, 1)});
            const bool isLong = index % 100 == 0;
            return Triangle{isLong ? start * Vec3(0, 1, 1) : start, start + Vec3(0, 0.1f, 0),
                            isLong ? Vec3(1000, start.y, start.z) : start + Vec3(0.1f, 0, 0)};
        };
        const auto tree = buildTestTree(makeTriangleSoup(20'000, makeSliver), "bvh-spatial", {.maxDepth = 2});
        QCOMPARE_GT(tree->accelerator.getIf<Bvh>()->primIndices.size(), size_t{20'000});
        QVERIFY(validateTree(*tree, Progress()).isValid());
    }
};

} // namespace raygrove

int parallel_phases_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ParallelPhasesTest>(argc, argv);
}

#include "parallel_phases_test.moc"
