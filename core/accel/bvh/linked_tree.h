// A binary tree with parent and child links, for bottom-up construction and reinsertion.
#pragma once

#include "core/accel/bvh/top_down.h"

namespace raygrove::inline accel {

inline constexpr uint32_t nullLink = UINT32_MAX;

struct LinkedNode {
    Aabb box;
    uint32_t parent = nullLink;
    std::array<uint32_t, 2> children{nullLink, nullLink};
    uint32_t primCount = 0; ///< Primitive reference count of the subtree.
    uint32_t firstPrim = 0; ///< For a leaf, the offset into LinkedTree::primIndices.
    /// If a node with children is a leaf, flattenTree() merges its subtree.
    LeafReason leafReason = LeafReason::Interior;

    bool isLeaf() const { return leafReason != LeafReason::Interior; }
};

struct LinkedTree {
    BlockVector<LinkedNode> nodes;
    BlockVector<uint32_t> primIndices;
    uint32_t root = 0;

    /// Sets `left` and `right` as the children of `parent`, and updates its AABB and `primCount`.
    void linkChildren(uint32_t parent, uint32_t left, uint32_t right);
};

/// Converts `tree` to a Bvh. Subtrees within `settings.leafSize`, or at the max depth, become leaves.
Bvh flattenTree(const LinkedTree& tree, const BuildSettings& settings, Progress& progress);

} // namespace raygrove::inline accel
