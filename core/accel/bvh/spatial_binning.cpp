// SIMD spatial split search. Each lane holds one plane and its two child AABBs, so no bin sweep is needed.
#include "core/accel/bvh/spatial_binning.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/accel/bvh/spatial_binning.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline accel::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

#include "core/geometry/point_block-inl.h"

#include "core/accel/bvh/packed_bounds-inl.h"

struct AabbSoa {
    std::array<VecF32, 3> min, max;

    static HWY_INLINE AabbSoa fromAabb(const Aabb& box)
    {
        return {{splat(box.min.x), splat(box.min.y), splat(box.min.z)},
                {splat(box.max.x), splat(box.max.y), splat(box.max.z)}};
    }

    /// In the lanes of `mask`, clamps the bounds on `axis` to [`low`, `high`].
    HWY_INLINE void clampAxis(Mask mask, int axis, VecF32 low, VecF32 high)
    {
        min[axis] = hn::IfThenElse(mask, Min(Max(low, min[axis]), max[axis]), min[axis]);
        max[axis] = hn::IfThenElse(mask, Max(Min(high, max[axis]), min[axis]), max[axis]);
    }
};

/// The AABB and reference count on one side of each lane's plane.
struct alignas(LaneArray) SideAccumulator {
    AabbSoa bounds;
    VecI32 counts;

    static HWY_INLINE SideAccumulator makeEmpty() { return {AabbSoa::fromAabb({}), hn::Zero(intTag)}; }

    HWY_INLINE void add(Mask mask, const AabbSoa& addedBounds, VecI32 addedCounts)
    {
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            bounds.min[axis] =
                Min(bounds.min[axis], hn::IfThenElse(mask, addedBounds.min[axis], splat(infinity)));
            bounds.max[axis] =
                Max(bounds.max[axis], hn::IfThenElse(mask, addedBounds.max[axis], splat(-infinity)));
        }
        counts += hn::IfThenElseZero(hn::RebindMask(intTag, mask), addedCounts);
    }

    /// Returns half area times reference count; NaN in lanes where the side is empty.
    HWY_INLINE VecF32 computeCosts(bool planar) const
    {
        const VecF32 x = bounds.max[0] - bounds.min[0];
        const VecF32 y = bounds.max[1] - bounds.min[1];
        const VecF32 z = bounds.max[2] - bounds.min[2];
        return (planar ? x + y : x * y + (x + y) * z) * hn::ConvertTo(floatTag, counts);
    }

    HWY_INLINE Aabb getBounds(size_t lane) const
    {
        Aabb box;
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = toArray(floatTag, bounds.min[axis])[lane];
            box.max[axis] = toArray(floatTag, bounds.max[axis])[lane];
        }
        return box;
    }
};

/// Tightens `left` and `right` to the clipped `triangle`, in the lanes of `straddleMask`.
template <int Axis>
HWY_INLINE void clipTriangle(const Triangle& triangle, VecF32 positions, Mask straddleMask, AabbSoa& left,
                             AabbSoa& right)
{
    const auto& [a, b, c] = triangle;
    const int rankA = int(a[Axis] > b[Axis]) + int(a[Axis] > c[Axis]);
    const int rankB = int(a[Axis] <= b[Axis]) + int(b[Axis] > c[Axis]);
    std::array<const Vec3*, 3> sorted;
    sorted[rankA] = &a;
    sorted[rankB] = &b;
    sorted[3 - rankA - rankB] = &c;
    const auto splatVertex = [&](int rank, int axis) HWY_ATTR { return splat((*sorted[rank])[axis]); };

    // A plane intersects the long edge (sorted vertices 0 and 2) and one of the two edges at vertex 1.
    const Mask isBeforeMiddle = positions < splatVertex(1, Axis);
    const auto selectEndpoint = [&](int axis) HWY_ATTR {
        return hn::IfThenElse(isBeforeMiddle, splatVertex(0, axis), splatVertex(2, axis));
    };
    const VecF32 tLongEdge =
        (positions - splatVertex(0, Axis)) / (splatVertex(2, Axis) - splatVertex(0, Axis));
    const VecF32 tShortEdge =
        (positions - splatVertex(1, Axis)) / (selectEndpoint(Axis) - splatVertex(1, Axis));
    HWY_UNROLL(2)
    for (int axisOffset = 1; axisOffset < 3; ++axisOffset) {
        const int axis = (Axis + axisOffset) % 3;
        const VecF32 longEdgePoint =
            splatVertex(0, axis) + tLongEdge * (splatVertex(2, axis) - splatVertex(0, axis));
        const VecF32 shortEdgePoint =
            splatVertex(1, axis) + tShortEdge * (selectEndpoint(axis) - splatVertex(1, axis));
        const VecF32 low = Min(longEdgePoint, shortEdgePoint);
        const VecF32 high = Max(longEdgePoint, shortEdgePoint);
        const VecF32 leftVertex = hn::IfThenElse(isBeforeMiddle, splatVertex(0, axis), splatVertex(1, axis));
        const VecF32 rightVertex = hn::IfThenElse(isBeforeMiddle, splatVertex(1, axis), splatVertex(2, axis));
        left.clampAxis(straddleMask, axis, Min(low, Min(splatVertex(0, axis), leftVertex)),
                       Max(high, Max(splatVertex(0, axis), leftVertex)));
        right.clampAxis(straddleMask, axis, Min(low, Min(splatVertex(2, axis), rightVertex)),
                        Max(high, Max(splatVertex(2, axis), rightVertex)));
    }
}

/// Returns the left and right side of each of `planes`, which must be ascending. `mesh` may be null.
template <int Axis>
[[gnu::flatten]] std::array<SideAccumulator, 2> accumulateSides(std::span<const PrimRef> primRefs,
                                                                const LaneArray& planes, const Mesh* mesh)
{
    const VecF32 positions = load(planes.data());
    SideAccumulator left = SideAccumulator::makeEmpty();
    SideAccumulator right = SideAccumulator::makeEmpty();
    // Most references straddle no plane. Those are merged into a bin for the number of planes that they
    // precede. Consecutive references use different copies of it, which avoids a store-to-load dependency
    // chain.
    constexpr size_t straddlerBin = laneCount + 1;
    std::array<std::array<PackedBounds, 4>, straddlerBin + 1> bins;
    for (auto& copies : bins)
        for (PackedBounds& bin : copies)
            bin = PackedBounds::makeEmpty();
    const auto findSides = [&](const PrimRef& primRef) HWY_ATTR {
        const Mask leftMask = splat(primRef.min[Axis]) < positions;
        return std::array{leftMask, hn::And(leftMask, splat(primRef.max[Axis]) > positions)};
    };
    uint32_t usedBinMask = 0;
    for (size_t first = 0; first < primRefs.size(); first += 64) {
        const std::span batch = primRefs.subspan(first, std::min<size_t>(64, primRefs.size() - first));
        std::array<uint32_t, 64> binIndices;
        uint64_t straddlerBits = 0;
        for (size_t index = 0; index < batch.size(); ++index) {
            const auto [leftMask, straddleMask] = findSides(batch[index]);
            const uint64_t isStraddler = !hn::AllFalse(floatTag, straddleMask);
            binIndices[index] = std::max(hn::CountTrue(floatTag, leftMask), isStraddler * straddlerBin);
            straddlerBits |= isStraddler << index;
        }
        for (size_t index = 0; index < batch.size(); ++index) {
            bins[binIndices[index]][index % 4].addPrimitive(PackedBounds::fromPrimRef(batch[index]));
            usedBinMask |= 1U << binIndices[index];
        }
        for (; straddlerBits; straddlerBits &= straddlerBits - 1) {
            const PrimRef& primRef = batch[std::countr_zero(straddlerBits)];
            const auto [leftMask, straddleMask] = findSides(primRef);
            AabbSoa leftBounds = AabbSoa::fromAabb(primRef.box());
            AabbSoa rightBounds = leftBounds;
            if (mesh)
                clipTriangle<Axis>(mesh->getTriangle(primRef.id), positions, straddleMask, leftBounds,
                                   rightBounds);
            left.add(leftMask, leftBounds, hn::Set(intTag, 1));
            right.add(hn::Or(straddleMask, hn::Not(leftMask)), rightBounds, hn::Set(intTag, 1));
        }
    }
    for (usedBinMask &= ~(1U << straddlerBin); usedBinMask; usedBinMask &= usedBinMask - 1) {
        const size_t precededCount = std::countr_zero(usedBinMask);
        PackedBounds bin = bins[precededCount][0];
        HWY_UNROLL(3)
        for (size_t copy = 1; copy < 4; ++copy)
            bin.merge(bins[precededCount][copy]);
        const Mask rightMask = hn::FirstN(floatTag, laneCount - precededCount);
        const VecI32 counts = hn::Set(intTag, int(bin.lanes()[3]));
        left.add(hn::Not(rightMask), AabbSoa::fromAabb(bin.toAabb()), counts);
        right.add(rightMask, AabbSoa::fromAabb(bin.toAabb()), counts);
    }
    return {left, right};
}

template <int Axis>
SpatialSplit findBestPlaneOnAxis(const BuildRecord& record, const BvhBuildContext& context)
{
    const size_t planeCount = std::min<size_t>((context.settings.binCount + 1) / 2, 3 + record.size() / 4);
    const float step = record.bounds.size()[Axis] / (planeCount + 1);
    const Mesh* mesh = context.input.clipper.mesh();
    SpatialSplit best;
    for (size_t firstPlane = 0; firstPlane < planeCount && step >= 1e-30f; firstPlane += laneCount) {
        context.progress.throwIfCancelled();
        const VecF32 positions =
            splat(record.bounds.min[Axis]) + splat(step) * hn::Iota(floatTag, firstPlane + 1);
        LaneArray planes;
        hn::Store(positions, floatTag, planes.data());
        const auto accumulateChunk = [&](size_t begin, size_t end) HWY_ATTR {
            return accumulateSides<Axis>(record.primRefs.subspan(begin, end - begin), planes, mesh);
        };
        const bool isLarge = record.size() > primRefsPerTask;
        auto [left, right] = accumulateChunk(0, isLarge ? 0 : record.size());
        if (isLarge) {
            for (const auto& [chunkLeft, chunkRight] :
                 parallelMapChunks(record.size(), primRefsPerTask, context.progress, accumulateChunk)) {
                left.add(hn::FirstN(floatTag, laneCount), chunkLeft.bounds, chunkLeft.counts);
                right.add(hn::FirstN(floatTag, laneCount), chunkRight.bounds, chunkRight.counts);
            }
        }
        left.bounds.max[Axis] = Min(left.bounds.max[Axis], positions);
        right.bounds.min[Axis] = Max(right.bounds.min[Axis], positions);

        const auto costs = toArray(floatTag, left.computeCosts(context.input.isPlanar) +
                                                 right.computeCosts(context.input.isPlanar));
        const auto totalCounts = toArray(intTag, left.counts + right.counts);
        size_t bestLane = laneCount;
        for (size_t lane = 0; lane < std::min(laneCount, planeCount - firstPlane); ++lane) {
            if (costs[lane] < best.cost &&
                std::cmp_less_equal(totalCounts[lane], record.size() + record.extraCapacity)) {
                best.cost = costs[lane];
                bestLane = lane;
            }
        }
        if (bestLane < laneCount)
            best = {best.cost,
                    Axis,
                    toArray(floatTag, positions)[bestLane],
                    left.getBounds(bestLane),
                    right.getBounds(bestLane),
                    size_t(toArray(intTag, left.counts)[bestLane]),
                    size_t(toArray(intTag, right.counts)[bestLane])};
    }
    return best;
}

SpatialSplit findBestPlane(int axis, const BuildRecord& record, const BvhBuildContext& context)
{
    return std::array{findBestPlaneOnAxis<0>, findBestPlaneOnAxis<1>, findBestPlaneOnAxis<2>}[axis](record,
                                                                                                    context);
}

} // namespace
} // namespace raygrove::inline accel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline accel {

HWY_EXPORT(findBestPlane);

SpatialSplit findBestSpatialSplit(int axis, const BuildRecord& record, const BvhBuildContext& context)
{
    return HWY_DYNAMIC_DISPATCH(findBestPlane)(axis, record, context);
}

} // namespace raygrove::inline accel
#endif
