// Benchmarks each update strategy over the frames of an animation.
#pragma once

#include "core/analysis/statistics.h"
#include "core/editing/tree_update.h"

namespace raygrove::inline analysis {

struct UpdateCost {
    Text label; ///< Names the tree and the strategy.
    int frame = 0;
    double updateSeconds = 0;
    size_t writtenNodeCount = 0;
    double sahCost = 0, testsPerRay = 0;
};

/// Returns one entry per tree, frame and strategy that keeps the tree valid. Each timing holds an
/// ExclusiveCpuLock.
std::vector<UpdateCost> measureUpdateCosts(Trees trees, const Motion& motion, int rebuildPeriod,
                                           Progress& progress);

} // namespace raygrove::inline analysis
