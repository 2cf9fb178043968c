// The SIMD kernels that split a node, on every instruction set, against values computed without them.
#include "core/accel/bvh/binning.h"
#include "core/geometry/clipping.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>
#include <algorithm>
#include <hwy/targets.h>
#include <ranges>

namespace raygrove {
namespace {

Aabb computeBounds(std::span<const PrimRef> primRefs)
{
    Aabb bounds;
    for (const PrimRef& primRef : primRefs)
        bounds.extend(primRef.box());
    return bounds;
}

float computeCost(std::span<const PrimRef> left, std::span<const PrimRef> right)
{
    return computeHalfArea(computeBounds(left)) * left.size() +
           computeHalfArea(computeBounds(right)) * right.size();
}

/// Partitions a copy of the references at every bin boundary.
float findMinCostByBruteForce(const BuildRecord& record, int binCount)
{
    auto primRefs = std::ranges::to<std::vector>(record.primRefs);
    const Vec3 scale = computeBinSpan(binCount) / record.centroidBounds.size();
    float minCost = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        for (int bin = 1; bin < binCount; ++bin) {
            const std::span<PrimRef> right = std::ranges::partition(primRefs, [&](const PrimRef& primRef) {
                return (primRef.centroid() - record.centroidBounds.min)[axis] * scale[axis] < bin;
            });
            minCost = std::min(minCost, computeCost({primRefs.data(), right.data()}, right));
        }
    }
    return minCost;
}

} // namespace

class SplitKernelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<int64_t>("target");
        for (const int64_t target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << target;
    }
    void init()
    {
        QFETCH_GLOBAL(const int64_t, target);
        hwy::SetSupportedTargetsForTest(target);
    }
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void splitByBinningPartitionsAtMinCostBoundary_data()
    {
        QTest::addColumn<int>("primCount");
        QTest::addColumn<int>("binCount");
        // The counts surround the sizes of a vector, of a word of the bit set, and of a serial split.
        for (const int primCount : {2, 7, 8, 9, 32, 63, 64, 65, 128, 1000})
            QTest::addRow("%d primitives", primCount) << primCount << maxBinCount;
        for (const int primCount : {32'768, 32'769})
            QTest::addRow("%d primitives", primCount) << primCount << 4;
    }

    void splitByBinningPartitionsAtMinCostBoundary()
    {
        QFETCH(const int, primCount);
        QFETCH(const int, binCount);
        Progress progress;
        const SharedMesh mesh = makeRandomTriangles(primCount);
        const BuildInput input = BuildInput::fromMesh(*mesh, progress);
        const BuildSettings settings{.binCount = binCount};
        const BuildRecord record = computeBuildRecord(input.primRefs.span(), progress);
        const float expectedCost = findMinCostByBruteForce(record, computeBinCount(primCount, settings));

        const BinnedSplit split = splitByBinning(record, {input, settings, progress});
        QCOMPARE(split.cost, expectedCost);
        const auto& [left, right] = split.children;
        QCOMPARE(computeCost(left.primRefs, right.primRefs), expectedCost);
        QVERIFY(left.bounds == computeBounds(left.primRefs));
        QVERIFY(right.bounds == computeBounds(right.primRefs));
        QCOMPARE(left.size() + right.size(), record.size());
        std::ranges::sort(record.primRefs, {}, &PrimRef::id);
        QVERIFY(std::ranges::equal(record.primRefs, std::views::iota(0U, mesh->triangleCount()), {},
                                   &PrimRef::id));
    }

    void splitByBinningMapsDenormalCentroidToFirstBin()
    {
        // Halving this sum of bounds rounds up, so the centroid is below the centroid bounds.
        const Aabb denormalBox{Vec3(0), Vec3(3 * std::numeric_limits<float>::denorm_min())};
        std::array primRefs{PrimRef::fromBounds(0, {Vec3(1), Vec3(2)}), PrimRef::fromBounds(1, denormalBox)};
        Progress progress;
        const BinnedSplit split = splitByBinning(computeBuildRecord(primRefs, progress), {{}, {}, progress});
        QCOMPARE(split.cost, 3.0f);
        QCOMPARE(split.children[0].size(), size_t{1});
        QCOMPARE(primRefs[0].id, 1U);
    }

    void clippingKeepsPartInsideBox()
    {
        // The box cuts off all three corners, and leaves a pentagon: the square [1, 4]² without the corner at
        // (4, 4).
        const Triangle triangle{{0, 0, 2}, {6, 0, 2}, {0, 6, 2}};
        const Aabb box{{1, 1, 0}, {4, 4, 5}};
        QCOMPARE(computeClippedArea(triangle, box), 7.0);
        QVERIFY(computeClippedBounds(triangle, box) == Aabb({1, 1, 2}, {4, 4, 2}));
        const auto [below, above] = splitClippedBounds(triangle, box, 0, 3);
        QVERIFY(below == Aabb({1, 1, 2}, {3, 4, 2}));
        QVERIFY(above == Aabb({3, 1, 2}, {4, 3, 2}));
    }

    void clippingReturnsEmptyBoundsOutsideBox()
    {
        const Triangle triangle{{0, 0, 0}, {6, 0, 0}, {0, 6, 0}};
        const Aabb box{{4, 4, -1}, {6, 6, 1}};
        QCOMPARE(computeClippedArea(triangle, box), 0.0);
        QVERIFY(computeClippedBounds(triangle, box).isEmpty());
        QVERIFY(splitClippedBounds(triangle, {Vec3(-1), Vec3(9)}, 1, 7).second.isEmpty());
    }

    void clippingRoundsBoundsOutward()
    {
        // The plane x = 1 crosses the edges at y = ±5/3, and the nearest float to 5/3 is below it.
        const Aabb bounds = computeClippedBounds({{0, 0, 0}, {3, 5, 0}, {3, -5, 0}}, {Vec3(-9), {1, 9, 9}});
        QCOMPARE(double(bounds.max.y), double(std::nextafter(5.0f / 3, infinity)));
        QCOMPARE(double(bounds.min.y), -double(bounds.max.y));
    }
};

} // namespace raygrove

int split_kernels_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::SplitKernelsTest>(argc, argv);
}

#include "split_kernels_test.moc"
