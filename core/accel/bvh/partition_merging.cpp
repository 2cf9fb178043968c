#include "core/accel/bvh/partition_merging.h"

namespace raygrove::inline accel {

ChildRecords mergePartitions(const BuildRecord& record, std::span<const ChildRecords> chunks,
                             const Progress& progress)
{
    size_t leftCount = 0;
    for (const ChildRecords& chunk : chunks)
        leftCount += chunk[0].size();
    ChildRecords children{BuildRecord{record.primRefs.first(leftCount)},
                          BuildRecord{record.primRefs.subspan(leftCount)}};
    PrimRef* const boundary = record.primRefs.data() + leftCount;
    std::array<std::vector<std::span<PrimRef>>, 2> misplacedRanges;
    for (const ChildRecords& chunk : chunks) {
        for (int side = 0; side < 2; ++side) {
            children[side].bounds.extend(chunk[side].bounds);
            children[side].centroidBounds.extend(chunk[side].centroidBounds);
            PrimRef* const begin = chunk[side].primRefs.data();
            PrimRef* const end = begin + chunk[side].size();
            PrimRef* const splitPoint = std::clamp(boundary, begin, end);
            if (const auto misplacedRange =
                    side == 0 ? std::span(splitPoint, end) : std::span(begin, splitPoint);
                !misplacedRange.empty())
                misplacedRanges[side].push_back(misplacedRange);
        }
    }
    std::vector<std::pair<std::span<PrimRef>, PrimRef*>> swapRanges;
    for (auto left = misplacedRanges[0].begin(), right = misplacedRanges[1].begin();
         left != misplacedRanges[0].end();) {
        const size_t count = std::min(left->size(), right->size());
        swapRanges.emplace_back(left->first(count), right->data());
        *left = left->subspan(count);
        *right = right->subspan(count);
        left += left->empty();
        right += right->empty();
    }
    parallelFor(swapRanges.size(), 1, progress, [&](size_t index) {
        std::swap_ranges(swapRanges[index].first.begin(), swapRanges[index].first.end(),
                         swapRanges[index].second);
    });
    return children;
}

} // namespace raygrove::inline accel
