// Corrects one kind of builder bug in a BVH or KD-tree, and leaves the rest of the tree as it is.
#pragma once

#include "core/trace/node_path.h"

namespace raygrove::inline editing {

struct TreeRepair {
    enum class Kind {
        /// Shrinks each AABB of a BVH to its contents. In an invalid tree, it also enlarges them.
        Refit,
        /// Removes the references that a ray never needs.
        RemoveDuplicates,
        /// Replaces each leaf of more than `maxLeafSize` triangles by a subtree.
        SplitLeaves,
        /// Removes the nodes that separate nothing, and merges sibling leaves where that lowers the SAH cost.
        Collapse,
        RebuildSubtree,
    };

    Kind kind = Kind::Refit;
    int maxLeafSize = 8;
    uint32_t node = 0; ///< The root of `RebuildSubtree`.
};

Text getLabel(TreeRepair::Kind kind);

/// Returns the build that a tree is compared with, and that builds the subtrees of a repair: the default SAH
/// builder of the same kind and branching factor.
TreeBuild getReferenceBuild(const Accelerator& accelerator);
/// Builds a subtree with `reference` over the triangles of `node`.
Accelerator buildReferenceSubtree(const Mesh& mesh, TreeBuild reference, const NodeView& node,
                                  Progress& progress);

struct RepairResult {
    /// Has the node indices of the input, and may have unreachable nodes.
    Accelerator accelerator;
    size_t changeCount =
        0; ///< The number of nodes changed, or for `RemoveDuplicates`, of references removed.
};

/// Repairs `accelerator`, which is that of `tree` or the result of an earlier repair. Throws Error unless it
/// is a BVH or a KD-tree.
RepairResult applyRepair(const Tree& tree, Accelerator accelerator, const TreeRepair& repair,
                         Progress& progress);
Tree repairTree(const Tree& tree, const TreeRepair& repair, Progress& progress);

} // namespace raygrove::inline editing
