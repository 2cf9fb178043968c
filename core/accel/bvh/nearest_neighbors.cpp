// Each lane searches for one cluster. A candidate's key packs its area above its offset, so the search is an
// integer minimum (Benthin et al. 2022).
#include "core/accel/bvh/nearest_neighbors.h"

#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/accel/bvh/nearest_neighbors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline accel::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

/// Returns the nearest neighbors of the `laneCount` clusters that start at index `first`.
HWY_INLINE VecU32 searchLanes(const ClusterArray& clusters, size_t first, int searchRadius, bool isPlanar)
{
    const auto loadRow = [&](size_t row, ptrdiff_t offset)
                             HWY_ATTR { return hn::LoadU(floatTag, clusters.getRow(row) + first + offset); };
    const std::array lower{loadRow(0, 0), loadRow(1, 0), loadRow(2, 0)};
    const std::array upper{loadRow(3, 0), loadRow(4, 0), loadRow(5, 0)};
    const VecU32 indices = hn::Iota(uintTag, first);
    const VecU32 one = hn::Set(uintTag, 1);
    const VecU32 offsetMask = hn::Set(uintTag, 4 * std::bit_ceil(searchRadius + 1U) - 1);
    const bool isNearEnd =
        std::cmp_less(first, searchRadius) || first + laneCount + searchRadius > clusters.count;
    const auto computeKeys = [&](int offset, VecU32 offsetBits) HWY_ATTR {
        const auto computeSize = [&](size_t axis) HWY_ATTR {
            return Max(upper[axis], loadRow(3 + axis, offset)) - Min(lower[axis], loadRow(axis, offset));
        };
        const VecF32 x = computeSize(0);
        const VecF32 y = computeSize(1);
        const VecF32 area = isPlanar ? x + y : x * y + (x + y) * computeSize(2);
        const VecU32 keys = hn::Or(hn::AndNot(offsetMask, hn::BitCast(uintTag, area)), offsetBits);
        if (HWY_LIKELY(!isNearEnd))
            return keys;
        return hn::IfThenElse(indices + hn::Set(uintTag, offset) < hn::Set(uintTag, clusters.count), keys,
                              hn::Set(uintTag, UINT32_MAX));
    };
    // Ties resolve to the shorter offset, then to the pair that starts at an even index, which pairs up a
    // range of identical AABBs in one iteration, then to the preceding cluster.
    VecU32 bestKeys = hn::Set(uintTag, UINT32_MAX);
    VecU32 precedingBits = hn::ShiftLeft<1>(hn::And(indices, one));
    VecU32 followingBits = hn::Or(precedingBits, one);
    for (int offset = 1; offset <= searchRadius; ++offset) {
        precedingBits = hn::Xor(precedingBits, hn::Set(uintTag, 2)) + hn::Set(uintTag, 4);
        followingBits += hn::Set(uintTag, 4);
        bestKeys =
            Min(bestKeys, Min(computeKeys(-offset, precedingBits), computeKeys(offset, followingBits)));
    }
    const VecU32 offsets = hn::ShiftRight<2>(hn::And(bestKeys, offsetMask));
    return hn::IfThenElse(hn::TestBit(bestKeys, one), indices + offsets, indices - offsets);
}

[[gnu::flatten]] void searchRange(const ClusterArray& clusters, size_t begin, size_t end, int searchRadius,
                                  bool isPlanar, uint32_t* neighbors)
{
    for (size_t first = begin; first < end; first += laneCount)
        hn::StoreU(searchLanes(clusters, first, searchRadius, isPlanar), uintTag, neighbors + first);
}

} // namespace
} // namespace raygrove::inline accel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline accel {

HWY_EXPORT(searchRange);

void findNearestNeighbors(const ClusterArray& clusters, size_t begin, size_t end, int searchRadius,
                          bool isPlanar, uint32_t* neighbors)
{
    HWY_DYNAMIC_DISPATCH(searchRange)(clusters, begin, end, searchRadius, isPlanar, neighbors);
}

} // namespace raygrove::inline accel
#endif
