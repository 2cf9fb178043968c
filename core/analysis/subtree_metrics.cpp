#include "core/analysis/subtree_metrics.h"

#include "core/accel/two_level/two_level_costs.h"
#include "core/analysis/sah_domain.h"
#include "core/analysis/tree_statistics.h"

namespace raygrove::inline analysis {

SubtreeMetrics computeSubtreeMetrics(const Tree& tree, const Progress& progress)
{
    const size_t nodeCount = tree.accelerator.nodeCount();
    SubtreeMetrics perNode{std::vector<uint32_t>(nodeCount), std::vector<float>(nodeCount),
                           std::vector<float>(nodeCount)};
    const bool isPlanar = tree.mesh->planar;
    const SahDomain domain(*tree.mesh);
    const std::vector<double> entryCosts =
        tree.accelerator.hasInstances() ? computeEntryCosts(tree) : std::vector<double>();
    if (const auto root = NodeView::fromRoot(tree.accelerator))
        root->visitDepthFirst([&](const NodeView& node) {
            progress.throwIfCancelled();
            const float area = std::max(node.box.isEmpty() ? 0 : computeHalfArea(node.box, isPlanar), 1e-37f);
            perNode.referenceCounts[node.index] = node.triangles().size() + node.entries().size();
            perNode.sahCosts[node.index] = float(domain.computeNodeCost(node));
            for (const uint32_t entry : node.entries())
                perNode.sahCosts[node.index] += entryCosts[entry];
            perNode.overlapRatios[node.index] =
                tree.accelerator.hasDisjointCells() ? 0 : computeOverlapArea(node, isPlanar) / area;
            return true;
        });
    return {accumulateSubtrees(tree, std::move(perNode.referenceCounts)),
            accumulateSubtrees(tree, std::move(perNode.sahCosts)), std::move(perNode.overlapRatios)};
}

} // namespace raygrove::inline analysis
