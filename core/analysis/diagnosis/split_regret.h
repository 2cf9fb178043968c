// Attributes a tree's excess SAH cost over the reference builder to its splits.
//
// The regret of a node is the cost of taking its split and building the children with the reference builder,
// minus the cost of building the node itself with that builder. The regrets of all nodes add up to the
// difference between the costs of the two trees. A regret is negative where the tree's split is the better
// one.
#pragma once

#include "core/analysis/sah_domain.h"

namespace raygrove::inline analysis {

struct LevelRegret {
    int level = 0;
    size_t nodeCount = 0;
    double regret = 0;
    double maxRegret = -infinity;
    uint32_t maxRegretNode = 0;
};

struct SplitRegret {
    std::vector<LevelRegret> levels;
    double deeperRegret = 0; ///< The sum over the nodes below `levels`.
    double treeCost = 0, referenceCost = 0;

    double total() const { return treeCost - referenceCost; }
};

/// Measures the first `maxLevelCount` levels, each of which takes about as long as one reference build.
SplitRegret computeSplitRegret(const Mesh& mesh, const Accelerator& accelerator, const SahDomain& domain,
                               int maxLevelCount, Progress& progress);

} // namespace raygrove::inline analysis
