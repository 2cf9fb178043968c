// Sweep SAH builder: evaluates every partition of the sorted centroids on all three axes (MacDonald and Booth
// 1990).
#include "core/accel/bvh/binning.h"
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/top_down.h"
#include "core/base/parallel.h"

#include <numeric>
#include <utility>

namespace raygrove::inline accel {
namespace {

constexpr size_t referencesPerSweep = 4096;

struct SweepSplit {
    float cost = infinity;
    size_t leftCount = 0;
};

/// Evaluates the split before each reference in [`begin`, `end`) of `sorted`. `left` and `right` bound the
/// references before and after that range.
SweepSplit sweepRange(std::span<const PrimRef> sorted, size_t begin, size_t end, Aabb left, Aabb right,
                      const BvhBuildContext& context)
{
    std::array<float, referencesPerSweep> rightCosts;
    for (size_t first = end; first-- > begin;) {
        right.extend(sorted[first].box());
        rightCosts[first - begin] = context.computeArea(right) * (sorted.size() - first);
    }
    SweepSplit best;
    for (size_t leftCount = begin; leftCount < end; left.extend(sorted[leftCount++].box()))
        if (const float cost = context.computeArea(left) * leftCount + rightCosts[leftCount - begin];
            leftCount > 0 && cost < best.cost)
            best = {cost, leftCount};
    return best;
}

SweepSplit findBestSweepSplit(std::span<PrimRef> sorted, const BvhBuildContext& context)
{
    if (sorted.size() <= referencesPerSweep)
        return sweepRange(sorted, 0, sorted.size(), {}, {}, context);
    const auto mapChunks = [&](const auto& body) {
        return parallelMapChunks(sorted.size(), referencesPerSweep, context.progress, body);
    };
    const std::vector<Aabb> boxes = mapChunks([&](size_t begin, size_t end) {
        return computeRecordBounds(sorted.subspan(begin, end - begin)).bounds;
    });
    std::vector<Aabb> leftBoxes(boxes.size());
    std::vector<Aabb> rightBoxes(boxes.size());
    std::exclusive_scan(boxes.begin(), boxes.end(), leftBoxes.begin(), Aabb(), computeUnion);
    std::exclusive_scan(boxes.rbegin(), boxes.rend(), rightBoxes.rbegin(), Aabb(), computeUnion);
    return std::ranges::min(mapChunks([&](size_t begin, size_t end) {
                                const size_t chunk = begin / referencesPerSweep;
                                return sweepRange(sorted, begin, end, leftBoxes[chunk], rightBoxes[chunk],
                                                  context);
                            }),
                            {}, &SweepSplit::cost);
}

/// Moves the references whose `key` is set in `isLeft` to the front, keeping the order of each side.
void partitionStably(std::span<PrimRef> primRefs, std::span<const uint8_t> isLeft, const Progress& progress)
{
    SmallBuffer<PrimRef, 256> storage(primRefs.size());
    PrimRef* const copy = storage.data();
    const auto copyRange = [&](size_t begin, size_t end) {
        size_t leftCount = 0;
        for (size_t index = begin; index < end; ++index)
            leftCount += isLeft[(copy[index] = primRefs[index]).key];
        return leftCount;
    };
    const auto scatterRange = [&](size_t begin, size_t end, size_t left, size_t totalLeftCount) {
        for (size_t index = begin; index < end; ++index) {
            const size_t isLeftSide = isLeft[copy[index].key];
            primRefs[isLeftSide ? left : totalLeftCount + index - left] = copy[index];
            left += isLeftSide;
        }
    };
    if (primRefs.size() <= referencesPerSweep)
        return scatterRange(0, primRefs.size(), 0, copyRange(0, primRefs.size()));
    std::vector<size_t> leftOffsets =
        parallelMapChunks(primRefs.size(), referencesPerSweep, progress, copyRange);
    size_t leftCount = 0;
    for (size_t& offset : leftOffsets)
        leftCount += std::exchange(offset, leftCount);
    parallelForChunks(primRefs.size(), referencesPerSweep, progress, [&](size_t begin, size_t end) {
        scatterRange(begin, end, leftOffsets[begin / referencesPerSweep], leftCount);
    });
}

} // namespace

Bvh buildSweepBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    // The references are sorted once per axis. A BuildRecord has the same index range in all three arrays.
    // `key` is the index into `isLeft`.
    parallelFor(input.primRefs.size(), primRefsPerTask, progress,
                [&](uint32_t index) { input.primRefs[index].key = index; });
    std::array<Buffer<PrimRef>, 3> sorted{input.copyPrimRefs(progress), input.copyPrimRefs(progress),
                                          std::move(input.primRefs)};
    for (int axis = 0; axis < 3; ++axis) {

        parallelSort(sorted[axis].span(), [&](const PrimRef& a, const PrimRef& b) {
            progress.throwIfCancelled();
            return std::pair(a.centroid()[axis], a.id) < std::pair(b.centroid()[axis], b.id);
        });
    }
    std::vector<uint8_t> isLeft(sorted[0].size());

    const auto splitRecord = [&](const BuildRecord& record, const BvhBuildContext& context) -> SplitResult {
        const auto getSortedRange = [&](int axis) {
            return sorted[axis].span().subspan(record.primRefs.data() - sorted[0].data(), record.size());
        };
        const std::array splits{findBestSweepSplit(getSortedRange(0), context),
                                findBestSweepSplit(getSortedRange(1), context),
                                findBestSweepSplit(getSortedRange(2), context)};
        const int bestAxis = std::ranges::min_element(splits, {}, &SweepSplit::cost) - splits.begin();
        if (context.shouldCreateLeaf(record, splits[bestAxis].cost))
            return LeafReason::SahTermination;
        // If `maxLeafSize` forces a split of identical AABBs, every candidate ties, and the first would make
        // a chain.
        const bool isTie =
            splits[bestAxis].cost >= (1 - 1e-6f) * context.computeArea(record.bounds) * record.size();
        const size_t leftCount = isTie ? record.size() / 2 : splits[bestAxis].leftCount;
        parallelFor(record.size(), primRefsPerTask, progress,
                    [&](size_t index) { isLeft[getSortedRange(bestAxis)[index].key] = index < leftCount; });
        for (const int axis : {(bestAxis + 1) % 3, (bestAxis + 2) % 3})
            partitionStably(getSortedRange(axis), isLeft, progress);
        return splitRecordAt(record, leftCount, progress);
    };
    return buildTopDown(computeBuildRecord(sorted[0].span(), progress), {input, settings, progress},
                        splitRecord);
}

} // namespace raygrove::inline accel
