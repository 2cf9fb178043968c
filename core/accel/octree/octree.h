// A sparse octree, which is a quadtree for a 2D mesh.
#pragma once

#include "core/accel/bvh/bvh.h"

namespace raygrove::inline accel {

/// Has the node layout and the traversals of a BVH. A node's AABB is its cell, and its children are the
/// octants that hold a primitive.
struct Octree : Bvh {
    static constexpr AcceleratorTraits traits{
        .key = "octree", .hasHierarchy = true, .hasDisjointCells = true};

    bool operator==(const Octree&) const = default;
};

} // namespace raygrove::inline accel
