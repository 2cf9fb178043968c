// Selects the subtrees in which a cost is concentrated.
#pragma once

#include "core/trace/tree.h"

namespace raygrove::inline analysis {

struct SubtreeScore {
    uint32_t node;
    int level;
    double cost; ///< Of the node and its descendants.
};

/// Returns the roots of at most `maxCount` disjoint subtrees, in descending order of cost. A subtree always
/// costs as much as its descendants, so candidates are selected by cost times level: this prefers a deep
/// subtree that has most of its parent's cost, and a parent whose cost is divided among its children.
std::vector<uint32_t> selectDisjointSubtrees(const Tree& tree, std::vector<SubtreeScore> candidates,
                                             size_t maxCount);

} // namespace raygrove::inline analysis
