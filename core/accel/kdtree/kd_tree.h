// A KD-tree: a recursive subdivision of an AABB by axis-aligned planes.
#pragma once

#include "core/accel/accelerator_traits.h"
#include "core/base/buffer.h"
#include "core/geometry/aabb.h"

#include <utility>

namespace raygrove::inline accel {

struct KdNode {
    float split;
    /// An interior node's children are `first` (below the plane) and `first + 1` (above it). A leaf
    /// references `count` elements of KdTree::primIndices starting at `first`.
    uint32_t first;
    uint32_t count : 26;
    uint32_t axis : 2;
    LeafReason leafReason : 4;

    bool isLeaf() const { return leafReason != LeafReason::Interior; }
    uint32_t childCount() const { return isLeaf() ? 0 : 2; }
    bool operator==(const KdNode&) const = default;
};

struct KdTree {
    static constexpr AcceleratorTraits traits{
        .key = "kd", .hasHierarchy = true, .hasSplitPlanes = true, .hasDisjointCells = true};

    Aabb bounds;
    /// The root is at index 0, and every node precedes its children.
    BlockVector<KdNode> nodes;
    /// Primitive ids. A primitive that straddles a split plane is referenced by both children.
    BlockVector<uint32_t> primIndices;

    bool operator==(const KdTree&) const = default;
};

/// Returns the AABBs of `cell` below and above the plane at `position` on `axis`.
inline std::pair<Aabb, Aabb> splitCell(const Aabb& cell, int axis, float position)
{
    const auto projectOntoPlane = [&](Vec3 corner) {
        return Vec3(axis == 0 ? position : corner.x, axis == 1 ? position : corner.y,
                    axis == 2 ? position : corner.z);
    };
    return {{cell.min, projectOntoPlane(cell.max)}, {projectOntoPlane(cell.min), cell.max}};
}

} // namespace raygrove::inline accel
