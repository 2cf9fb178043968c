// Finds where two trees over the same triangles differ, and divides the change in SAH cost among those nodes.
#pragma once

#include "core/trace/tree.h"

#include <array>

namespace raygrove::inline analysis {

enum class DifferenceKind {
    Split,     ///< Both nodes are interior, and their children do not correspond.
    Leaf,      ///< Exactly one of the nodes is a leaf.
    Triangles, ///< Both nodes are leaves, with different triangles.
    Bounds,    ///< Only the AABBs differ.
};

/// Two corresponding nodes that differ. Index 0 is the baseline, and index 1 the changed tree.
struct TreeDifference {
    DifferenceKind kind;
    std::array<uint32_t, 2> nodes;
    std::array<uint32_t, 2> referenceCounts;
    /// The SAH cost of each node and its descendants, down to the next corresponding nodes.
    std::array<double, 2> costs;
    /// Of kind `Bounds`: the number of connected nodes whose AABBs differ, all of which `costs` includes.
    uint32_t nodeCount = 1;

    double costChange() const { return costs[1] - costs[0]; }
};

struct TreeDiff {
    std::array<double, 2> costs{};
    /// In descending magnitude of their cost changes, whose sum is the change in `costs`.
    std::vector<TreeDifference> differences;
};

/// Nodes correspond if they have the same triangles, at any level and in any child order. If a tree splits
/// space or duplicates references, they correspond if they have the same AABB. The roots always correspond.
/// Throws Error unless both trees have a single-level hierarchy and the same triangle count.
TreeDiff diffTrees(const Tree& baseline, const Tree& tree, const Progress& progress);

} // namespace raygrove::inline analysis
