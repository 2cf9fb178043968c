// Extracts and rebuilds subtrees.
#pragma once

#include "core/editing/split_cost.h"

namespace raygrove::inline editing {

/// Returns the subtree rooted at `node` as a standalone tree over the same mesh.
Tree extractSubtree(const Tree& tree, const NodeView& node, const Progress& progress);

/// Splits `node` at `split` and rebuilds both children with the tree's builder, or with an SAH builder for an
/// imported tree. Throws Error if `split` does not partition `node`.
Tree resplitNode(const Tree& tree, const NodeView& node, const Split& split, Progress& progress);

/// Returns a hash of the triangle indices in the subtree of `node`.
std::string computeFingerprint(const NodeView& node);

} // namespace raygrove::inline editing
