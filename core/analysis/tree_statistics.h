// Computes node counts and surface-area statistics of a tree in one traversal.
#pragma once

#include "core/accel/sah_model.h"
#include "core/trace/node_path.h"

#include <map>

namespace raygrove::inline analysis {

struct NodeTotals {
    int64_t nodeCount = 0;
    int64_t leafCount = 0;
    int64_t referenceCount = 0;
    double sahCost = 0;
    double overlapSum = 0; ///< Sum of the child overlap ratios of interior nodes.

    std::optional<double> meanOverlap() const
    {
        return nodeCount > leafCount ? std::optional(overlapSum / (nodeCount - leafCount)) : std::nullopt;
    }
};

/// Covers both levels of a two-level BVH. A grid has only its cells, as leaves of level 0 with no termination
/// criterion.
struct TreeStatistics {
    NodeTotals total;
    std::vector<NodeTotals> byLevel;
    std::map<size_t, NodeTotals> byLeafSize;
    std::map<LeafReason, NodeTotals> byReason;
};

/// Returns the half-area of the AABB intersection, summed over all pairs of children of `node`.
double computeOverlapArea(const NodeView& node, bool isPlanar);

TreeStatistics computeTreeStatistics(const TreeStructure& tree, const Progress& progress,
                                     const SahModel& model = reportedSahModel);

/// Estimates the fraction of the root's volume outside all non-empty leaves, from up to 10,000 seeded sample
/// points.
double estimateEmptySpace(const Tree& tree, const Progress& progress);

} // namespace raygrove::inline analysis
