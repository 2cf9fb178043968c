// A KD-tree node under construction, and its candidate split planes.
#pragma once

#include "core/accel/build_input.h"
#include "core/accel/build_settings.h"
#include "core/accel/kdtree/kd_tree.h"
#include "core/base/buffer.h"

#include <bit>
#include <span>

namespace raygrove::inline accel {

/// A cell's primitives with their clipped AABBs, in SoA layout. The seven rows are min x, max x, min y, max
/// y, min z, max z and the id.
class KdPrimitivesSoa {
public:
    static constexpr size_t rowCount = 7;

    struct RowView {
        float* data;
        size_t stride;

        float* operator[](size_t row) const { return data + row * stride; }
    };

    KdPrimitivesSoa() = default;
    /// Each row starts at a multiple of 32 bytes.
    explicit KdPrimitivesSoa(size_t capacity)
        : m_stride((capacity + 7) / 8 * 8 + maxLaneCount), m_rows(rowCount * m_stride)
    {
    }

    KdPrimitivesSoa(const KdPrimitivesSoa& other);
    KdPrimitivesSoa(KdPrimitivesSoa&&) = default;
    KdPrimitivesSoa& operator=(const KdPrimitivesSoa&) = delete;
    KdPrimitivesSoa& operator=(KdPrimitivesSoa&&) = default;
    ~KdPrimitivesSoa() = default;

    RowView rows() const { return {m_rows.data(), m_stride}; }
    float* getRow(size_t index) const { return rows()[index]; }
    std::span<const float> getLowerBounds(int axis) const { return {getRow(2 * axis), count}; }
    std::span<const float> getUpperBounds(int axis) const { return {getRow(2 * axis + 1), count}; }

    uint32_t getId(size_t index) const { return std::bit_cast<uint32_t>(getRow(6)[index]); }
    PrimRef getPrimRef(size_t index) const
    {
        return PrimRef::fromBounds(getId(index), {{getRow(0)[index], getRow(2)[index], getRow(4)[index]},
                                                  {getRow(1)[index], getRow(3)[index], getRow(5)[index]}});
    }
    void setPrimitive(size_t index, uint32_t id, const Aabb& box) const
    {
        std::tie(getRow(0)[index], getRow(2)[index], getRow(4)[index]) =
            std::tie(box.min.x, box.min.y, box.min.z);
        std::tie(getRow(1)[index], getRow(3)[index], getRow(5)[index]) =
            std::tie(box.max.x, box.max.y, box.max.z);
        getRow(6)[index] = std::bit_cast<float>(id);
    }

    /// Pads the rows of bounds with `paddingCount` NaNs, so that SIMD loops can read past `count` and all
    /// comparisons there are false.
    void padWithNaN(size_t paddingCount) const
    {
        float* const first = getRow(0) + count;
#pragma GCC unroll 6
        for (size_t index = 0; index < 6; ++index)
            std::fill_n(first + index * m_stride, paddingCount, std::numeric_limits<float>::quiet_NaN());
    }

    size_t count = 0;

private:
    size_t m_stride = 0;
    Buffer<float> m_rows;
};

struct KdCell {
    Aabb box;
    KdPrimitivesSoa primitives;
    int depth = 0;
    double referenceBudget = 0;    ///< Maximum total reference count of the subtree's leaves.
    int badSplitCount = 0;         ///< The number of ancestors whose plane has `KdPlane::isBad` set.
    bool isBelowLookahead = false; ///< Whether an ancestor's plane has `KdPlane::isLookahead` set.

    size_t size() const { return primitives.count; }
};

struct KdPlane {
    int axis = 0;
    float position = 0;
    bool isPlanarBelow = true; ///< Whether primitives coplanar with the plane go to the lower child.
    bool isBad = false;        ///< Set by a builder that tolerates a few splits which cost more than a leaf.
    bool isLookahead = false;  ///< The split pays only together with those below it.
};

/// A split plane, or the termination criterion that makes the cell a leaf.
using KdSplitDecision = std::variant<KdPlane, LeafReason>;

/// The inputs that all calls to a split function share.
struct KdBuildContext {
    BuildInput& input;
    const BuildSettings& settings;
    Progress& progress;

    int axisCount() const { return input.isPlanar ? 2 : 3; }
};

/// Moves the primitives of `cell` to its two children. Returns nullopt, and leaves `cell` unmodified, if
/// their references would exceed `cell.referenceBudget`.
std::optional<std::array<KdCell, 2>> partitionCell(KdCell& cell, const KdPlane& plane,
                                                   const KdBuildContext& context);

} // namespace raygrove::inline accel
