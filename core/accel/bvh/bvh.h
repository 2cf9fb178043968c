// A bounding volume hierarchy (BVH) in the layout that the builders produce.
#pragma once

#include "core/accel/accelerator_traits.h"
#include "core/base/buffer.h"
#include "core/geometry/aabb.h"

namespace raygrove::inline accel {

struct BvhNode {
    Aabb box;
    /// Start of a range of `count` elements: children in Bvh::nodes for an interior node, or references in
    /// Bvh::primIndices for a leaf.
    uint32_t first;
    uint32_t count : 28;
    LeafReason leafReason : 4;

    bool isLeaf() const { return leafReason != LeafReason::Interior; }
    uint32_t childCount() const { return isLeaf() ? 0 : count; }
    bool operator==(const BvhNode&) const = default;
};

struct Bvh {
    static constexpr AcceleratorTraits traits{.key = "bvh", .hasHierarchy = true, .canRefit = true};

    /// The root is at index 0, and every node precedes its children.
    BlockVector<BvhNode> nodes;
    /// Primitive ids. Only spatial splits and pre-splitting produce duplicates.
    BlockVector<uint32_t> primIndices;

    /// If nonzero, every child AABB is on a grid over its parent's, with this many bits per coordinate.
    int quantizationBitCount = 0;

    bool operator==(const Bvh&) const = default;
};

} // namespace raygrove::inline accel
