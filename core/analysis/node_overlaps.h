// Finds the nodes of a BVH that a triangle overlaps, for EPO.
#pragma once

#include "core/accel/bvh/bvh.h"
#include "core/geometry/triangle.h"

namespace raygrove::inline analysis {

struct NodeOverlap {
    double area; ///< Of the triangle inside the node's AABB; 0 if they only touch.
    uint32_t node;
    uint32_t parent; ///< The index of the parent's `NodeOverlap`.
};

struct OverlapSearch {
    const Bvh& bvh;
    bool hasDisjointCells;
    std::vector<NodeOverlap> storage;

    /// Returns the nodes whose AABB and whose ancestors' AABBs intersect that of `triangle`, parents first.
    /// It omits the descendants of a node that contains no area of `triangle`. The result is valid until the
    /// next call.
    std::span<const NodeOverlap> findOverlaps(const Triangle& triangle);
};

} // namespace raygrove::inline analysis
