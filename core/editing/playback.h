// Reconstructs intermediate build states, and the split candidates that the builder evaluated.
#pragma once

#include "core/editing/split_cost.h"

namespace raygrove::inline editing {

/// Keeps the first `splitCount` splits in breadth-first order. Nodes not yet split become leaves.
Tree truncateTree(const Tree& tree, size_t splitCount, const Progress& progress);

struct SplitCandidate {
    Split split;
    double cost;
    bool isSelected = false;
};

/// Returns the candidates for `TreeOrigin::lastSplitNode()`, if set. For a builder that does not evaluate the
/// SAH, the selected split is the only candidate.
std::vector<SplitCandidate> computeSplitCandidates(const Tree& tree, const Progress& progress);

} // namespace raygrove::inline editing
