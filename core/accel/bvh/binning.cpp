#include "core/accel/bvh/binning.h"

#include "core/accel/bvh/partition_merging.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/accel/bvh/binning.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline accel::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

#include "core/geometry/point_block-inl.h"

#include "core/accel/bvh/packed_bounds-inl.h"

#include "core/accel/bvh/bins-inl.h"

constexpr size_t maxSerialSplitSize = 4 * primRefsPerTask;

HWY_INLINE void accumulateBounds(std::span<PrimRef> primRefs, BuildRecord& record)
{
    PointBlock lower = hn::Set(floatTag4, infinity);
    PointBlock upper = hn::Set(floatTag4, -infinity);
    PointBlock minCentroid = lower;
    PointBlock maxCentroid = upper;
    for (const PrimRef& primRef : primRefs) {
        lower = Min(lower, hn::Load(floatTag4, &primRef.min.x));
        upper = Max(upper, hn::Load(floatTag4, &primRef.max.x));
        const PointBlock doubledCentroid = computeDoubledCentroid(primRef);
        minCentroid = Min(minCentroid, doubledCentroid);
        maxCentroid = Max(maxCentroid, doubledCentroid);
    }
    record.primRefs = primRefs;
    record.bounds = {toVec3(lower), toVec3(upper)};
    record.centroidBounds = {0.5f * toVec3(minCentroid), 0.5f * toVec3(maxCentroid)};
}

BuildRecord makeRecord(std::span<PrimRef> primRefs)
{
    BuildRecord record;
    accumulateBounds(primRefs, record);
    return record;
}

/// Classifies the references into a bit set, and swaps only the pairs that are on the wrong sides. Returns
/// the number on the left.
HWY_INLINE size_t partitionByBin(std::span<PrimRef> primRefs, const BinIndices* binIndices,
                                 const BinBoundary& boundary)
{
    const auto axisMask = hn::Set(intTag8, 255 << 8 * boundary.axis);
    const auto firstRightBin = hn::Set(intTag8, boundary.firstRightBin << 8 * boundary.axis);
    std::array<uint64_t, maxSerialSplitSize / 64 + 1> leftBits;
    size_t leftCount = 0;
    for (size_t first = 0; first <= primRefs.size(); first += 64) {
        const size_t count = std::min<size_t>(64, primRefs.size() - first);
        uint64_t bits = 0;
        for (size_t lane = 0; lane < count; lane += boundsLaneCount) {
            const auto indices = hn::BitCast(intTag8, hn::LoadU(uintTag8, binIndices + first + lane));
            bits |= uint64_t{toBitMask(intTag8, (indices & axisMask) < firstRightBin)} << lane;
        }
        bits &= count < 64 ? ~(UINT64_MAX << count) : UINT64_MAX;
        leftBits[first / 64] = bits;
        leftCount += std::popcount(bits);
    }
    // The bits past the end are clear, which ends the search on the left.
    size_t leftWord = 0;
    size_t rightWord = leftCount / 64;
    uint64_t misplacedLeft = ~leftBits[0];
    uint64_t misplacedRight = leftBits[rightWord] & UINT64_MAX << leftCount % 64;
    for (;; misplacedLeft &= misplacedLeft - 1, misplacedRight &= misplacedRight - 1) {
        while (misplacedLeft == 0)
            misplacedLeft = ~leftBits[++leftWord];
        const size_t left = 64 * leftWord + std::countr_zero(misplacedLeft);
        if (left >= leftCount)
            return leftCount;
        while (misplacedRight == 0)
            misplacedRight = leftBits[++rightWord];
        swapPrimRefs(primRefs[left], primRefs[64 * rightWord + std::countr_zero(misplacedRight)]);
    }
}

HWY_INLINE void partitionRecord(std::span<PrimRef> primRefs, const BinIndices* binIndices,
                                const BinBoundary& boundary, ChildRecords& children)
{
    const size_t leftCount = partitionByBin(primRefs, binIndices, boundary);
    accumulateBounds(primRefs.first(leftCount), children[0]);
    accumulateBounds(primRefs.subspan(leftCount), children[1]);
}

HWY_NOINLINE void fillBinsInParallel(const BuildRecord& record, BinIndices* binIndices, std::span<Bin> bins,
                                     const Progress& progress)
{
    const auto binChunk = [&](size_t begin, size_t end) HWY_ATTR {
        Buffer<Bin> chunkBins(bins.size());
        fillBins(record.primRefs.subspan(begin, end - begin), record.centroidBounds, chunkBins.span(),
                 binIndices + begin);
        return chunkBins;
    };
    std::ranges::fill(bins, Bin::makeEmpty());
    for (const Buffer<Bin>& chunkBins : parallelMapChunks(record.size(), primRefsPerTask, progress, binChunk))
        for (size_t bin = 0; bin < bins.size(); ++bin)
            bins[bin].merge(chunkBins[bin]);
}

HWY_NOINLINE ChildRecords partitionInParallel(const BuildRecord& record, const BinIndices* binIndices,
                                              BinBoundary boundary, const Progress& progress)
{
    const auto partitionChunk = [&](size_t begin, size_t end) HWY_ATTR {
        ChildRecords children;
        partitionRecord(record.primRefs.subspan(begin, end - begin), binIndices + begin, boundary, children);
        return children;
    };
    return mergePartitions(
        record, parallelMapChunks(record.size(), primRefsPerTask, progress, partitionChunk), progress);
}

BinnedSplit splitRecord(const BuildRecord& record, const BvhBuildContext& context)
{
    SmallBuffer<BinIndices, 2048> indexStorage(record.size() + boundsLaneCount);
    BinIndices* const binIndices = indexStorage.data();
    std::array<Bin, maxBinCount> binStorage;
    const std::span bins(binStorage.data(), computeBinCount(record.size(), context.settings));
    const bool isLarge = record.size() > maxSerialSplitSize;
    if (isLarge) [[unlikely]]
        fillBinsInParallel(record, binIndices, bins, context.progress);
    else
        fillBins(record.primRefs, record.centroidBounds, bins, binIndices);
    const BinBoundary boundary = sweepBins(bins, record.size(), context.input.isPlanar);
    BinnedSplit split{boundary.cost, boundary.axis};
    if (boundary.cost == infinity)
        return split;
    if (isLarge) [[unlikely]]
        split.children = partitionInParallel(record, binIndices, boundary, context.progress);
    else
        partitionRecord(record.primRefs, binIndices, boundary, split.children);
    return split;
}

} // namespace
} // namespace raygrove::inline accel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline accel {

HWY_EXPORT(makeRecord);
HWY_EXPORT(splitRecord);

BuildRecord computeRecordBounds(std::span<PrimRef> primRefs)
{
    return HWY_DYNAMIC_DISPATCH(makeRecord)(primRefs);
}

BinnedSplit splitByBinning(const BuildRecord& record, const BvhBuildContext& context)
{
    return HWY_DYNAMIC_DISPATCH(splitRecord)(record, context);
}

} // namespace raygrove::inline accel
#endif
