#include "core/analysis/sah_domain.h"

#include "core/editing/subtree_graft.h"

#include <cmath>

namespace raygrove::inline analysis {

double SahDomain::computeHitProbability(const Aabb& box) const
{
    const Aabb clippedBox =
        m_outliers.triangles.empty() ? box : computeIntersection(box, m_outliers.inlierBounds);
    if (clippedBox.isEmpty())
        return 0;
    // fmin() keeps the cost finite for an AABB whose area overflows, such as one with a corner at FLT_MAX.
    return hasArea() ? std::fmin(computeHalfArea(clippedBox, m_isPlanar) / m_area, 1e30) : 1;
}

double SahDomain::computeCost(const Accelerator& accelerator, const Progress& progress) const
{
    double cost = 0;
    if (const auto root = NodeView::fromRoot(accelerator))
        root->visitDepthFirst([&](const NodeView& node) {
            progress.throwIfCancelled();
            cost += computeNodeCost(node);
            return true;
        });
    return cost;
}

std::vector<double> SahDomain::computeSubtreeCosts(const Accelerator& accelerator,
                                                   const Progress& progress) const
{
    std::vector<double> costs(accelerator.nodeCount());
    if (const auto root = NodeView::fromRoot(accelerator))
        visitPostorder(*root, progress, [&](const NodeView& node) {
            costs[node.index] = computeNodeCost(node);
            for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
                costs[node.index] += costs[node.getChild(childIndex).index];
        });
    return costs;
}

} // namespace raygrove::inline analysis
