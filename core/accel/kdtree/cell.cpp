#include "core/accel/kdtree/cell.h"
#include "core/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/accel/kdtree/cell.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline accel::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

/// The lanes of one SIMD vector of primitives that are only below, only above, or on both sides of a plane.
struct PlaneClassification {
    std::array<uint16_t, 2> sideMasks;
    uint16_t straddleMask;
};

HWY_INLINE PlaneClassification classifyVector(const KdPrimitivesSoa& primitives, size_t first,
                                              const KdPlane& plane)
{
    const VecF32 lower = hn::LoadU(floatTag, primitives.getLowerBounds(plane.axis).data() + first);
    const VecF32 upper = hn::LoadU(floatTag, primitives.getUpperBounds(plane.axis).data() + first);
    const VecF32 position = splat(plane.position);
    const uint16_t below = toBitMask(upper <= position);
    const uint16_t above = toBitMask(lower >= position);
    const uint16_t belowOnly = plane.isPlanarBelow ? below : below & ~above;
    return {{belowOnly, uint16_t(above & ~belowOnly)},
            uint16_t(toBitMask(hn::And(lower < position, position < upper)))};
}

HWY_NOINLINE void addStraddler(const PrimRef& primRef, const Aabb& cell, const KdPlane& plane,
                               const KdBuildContext& context, std::array<KdCell, 2>& children)
{
    context.progress.throwIfCancelled();
    // The clipped primitive is convex, so a face of the cell that it does not touch has no effect on it.
    const Aabb clipBox{glm::mix(Vec3(-infinity), cell.min, glm::lessThanEqual(primRef.min, cell.min)),
                       glm::mix(Vec3(infinity), cell.max, glm::greaterThanEqual(primRef.max, cell.max))};
    auto [below, above] =
        context.input.clipper.split(PrimRef::fromBounds(primRef.id, clipBox), plane.axis, plane.position);
    below = computeIntersection(below, primRef.box());
    above = computeIntersection(above, primRef.box());
    if (below.isEmpty() && above.isEmpty()) // Rounding must not drop a primitive.
        std::tie(below, above) = splitCell(primRef.box(), plane.axis, plane.position);
    if (!below.isEmpty())
        children[0].primitives.setPrimitive(children[0].primitives.count++, primRef.id, below);
    if (!above.isEmpty())
        children[1].primitives.setPrimitive(children[1].primitives.count++, primRef.id, above);
}

/// Copies `RowCount` rows, from `firstRow` on, of the primitives that are only on `side`. `destination` may
/// be `source`.
template <size_t RowCount>
HWY_INLINE void copySideRows(std::span<const PlaneClassification> vectors, size_t side, size_t firstRow,
                             KdPrimitivesSoa::RowView source, KdPrimitivesSoa::RowView destination)
{
    for (const PlaneClassification& vector : vectors) {
        const uint32_t mask = vector.sideMasks[side];
        HWY_UNROLL(7)
        for (size_t row = firstRow; row < firstRow + RowCount; ++row)
            hn::StoreU(compressLanes(hn::LoadU(floatTag, source[row]), mask), floatTag, destination[row]);
        source.data += laneCount;
        destination.data += std::popcount(mask);
    }
}

/// Moves the `sideCounts` primitives that are on one side only to `children`, with room for the others. The
/// larger child takes over the storage of `primitives`, and is compacted in place after the smaller is
/// copied.
HWY_INLINE void distributePrimitives(KdPrimitivesSoa primitives, std::span<const PlaneClassification> vectors,
                                     std::array<size_t, 2> sideCounts, const Progress& progress,
                                     std::array<KdCell, 2>& children)
{
    const size_t largerSide = sideCounts[1] > sideCounts[0];
    const size_t smallerSide = 1 - largerSide;
    children[smallerSide].primitives = KdPrimitivesSoa(primitives.count - sideCounts[largerSide]);
    const KdPrimitivesSoa::RowView rows = primitives.rows();
    const KdPrimitivesSoa::RowView smallerRows = children[smallerSide].primitives.rows();
    const auto copyRows = [&]<size_t RowCount>(size_t firstRow) HWY_ATTR {
        copySideRows<RowCount>(vectors, smallerSide, firstRow, rows, smallerRows);
        copySideRows<RowCount>(vectors, largerSide, firstRow, rows, rows);
    };
    if (primitives.count > 2 * primRefsPerTask) [[unlikely]]
        parallelFor(KdPrimitivesSoa::rowCount, 1, progress,
                    [&](size_t row) HWY_ATTR { copyRows.operator()<1>(row); });
    else
        copyRows.operator()<KdPrimitivesSoa::rowCount>(0);
    children[largerSide].primitives = std::move(primitives);
    children[0].primitives.count = sideCounts[0];
    children[1].primitives.count = sideCounts[1];
}

std::optional<std::array<KdCell, 2>> partitionPrimitives(KdCell& cell, const KdPlane& plane,
                                                         const KdBuildContext& context)
{
    const size_t primCount = cell.size();
    const size_t vectorCount = (primCount + laneCount - 1) / laneCount;
    SmallBuffer<PlaneClassification, 256> vectorStorage(vectorCount);
    const std::span vectors(vectorStorage.data(), vectorCount);
    std::array<size_t, 2> sideCounts{};
    for (size_t index = 0; index < vectorCount; ++index) {
        const PlaneClassification vector = classifyVector(cell.primitives, index * laneCount, plane);
        vectors[index] = vector;
        sideCounts[0] += std::popcount(vector.sideMasks[0]);
        sideCounts[1] += std::popcount(vector.sideMasks[1]);
    }
    const size_t straddlerCount = primCount - sideCounts[0] - sideCounts[1];
    std::optional<std::array<KdCell, 2>> result; // A single return value is constructed in place.
    if (primCount + straddlerCount > cell.referenceBudget)
        return result;
    std::array<KdCell, 2>& children = result.emplace();

    SmallBuffer<PrimRef, 32> straddlerStorage(straddlerCount);
    PrimRef* const straddlers = straddlerStorage.data();
    for (size_t index = 0, count = 0; count < straddlerCount; ++index)
        for (uint32_t bits = vectors[index].straddleMask; bits; bits &= bits - 1)
            straddlers[count++] = cell.primitives.getPrimRef(index * laneCount + std::countr_zero(bits));
    distributePrimitives(std::exchange(cell.primitives, {}), vectors, sideCounts, context.progress, children);
    std::tie(children[0].box, children[1].box) = splitCell(cell.box, plane.axis, plane.position);
    for (const PrimRef& straddler : std::span(straddlers, straddlerCount))
        addStraddler(straddler, cell.box, plane, context, children);
    for (KdCell& child : children) {
        child.depth = cell.depth + 1;
        child.primitives.padWithNaN(laneCount);
        child.referenceBudget =
            cell.referenceBudget * child.size() / (children[0].size() + children[1].size());
    }
    return result;
}

} // namespace
} // namespace raygrove::inline accel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline accel {

HWY_EXPORT(partitionPrimitives);

std::optional<std::array<KdCell, 2>> partitionCell(KdCell& cell, const KdPlane& plane,
                                                   const KdBuildContext& context)
{
    return HWY_DYNAMIC_DISPATCH(partitionPrimitives)(cell, plane, context);
}

KdPrimitivesSoa::KdPrimitivesSoa(const KdPrimitivesSoa& other) : KdPrimitivesSoa(other.count)
{
    count = other.count;
    for (size_t row = 0; row < rowCount; ++row)
        std::copy_n(other.getRow(row), count + maxLaneCount, getRow(row));
}

} // namespace raygrove::inline accel
#endif
