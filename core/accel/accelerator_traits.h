// What each kind of accelerator declares about itself and its leaves.
#pragma once

#include <cstdint>
#include <string_view>

namespace raygrove::inline accel {

struct AcceleratorTraits {
    std::string_view key;        ///< "bvh" in a SPEC or a tree file.
    bool hasHierarchy = false;   ///< Has `nodes` and `primIndices`, with the root at index 0.
    bool hasSplitPlanes = false; ///< Children are disjoint cells, and may reference the same primitive.
    bool canRefit = false;       ///< Remains valid for moved primitives once its AABBs are updated.
    /// The nodes are those of a TLAS, whose leaves reference instances rather than triangles.
    bool hasInstances = false;
    /// Nodes are cells that do not overlap, and several may reference the same primitive.
    bool hasDisjointCells = false;
    /// Rays step from leaf to leaf of a regular lattice, and visit no interior node.
    bool isUniform = false;
};

/// The termination criterion that made a node a leaf.
enum class LeafReason : uint8_t {
    Interior,
    LeafSizeThreshold,
    SahTermination,
    DepthLimit,
    DuplicationLimit,
    NoValidSplit,
    Empty,
    Imported,
    Pending, ///< Not yet split at the current step of build playback.
};

} // namespace raygrove::inline accel
