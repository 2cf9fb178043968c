// Computes per-node metrics, accumulated over each node's subtree.
#pragma once

#include "core/trace/node_path.h"

namespace raygrove::inline analysis {

struct SubtreeMetrics {
    std::vector<uint32_t> referenceCounts;
    std::vector<float> sahCosts;
    std::vector<float> overlapRatios; ///< Child overlap area divided by the node's area; not accumulated.
};

SubtreeMetrics computeSubtreeMetrics(const Tree& tree, const Progress& progress);

/// Adds each node's entry in `values` to the entries of all its ancestors.
template <class Number>
std::vector<Number> accumulateSubtrees(const Tree& tree, std::vector<Number> values)
{
    const std::vector<uint32_t>& parents = getParentIndices(tree);
    for (size_t node = parents.size(); node-- > 1;)
        values[parents[node]] += values[node];
    return values;
}

} // namespace raygrove::inline analysis
