#include "core/analysis/ray_costs.h"

#include "core/analysis/ranking.h"

namespace raygrove::inline analysis {

std::vector<RayCost> rankRaysByCost(const Tree& tree, const RaySet& raySet, size_t maxRayCount,
                                    const Progress& progress)
{
    std::vector<Hit> hits(raySet.rays.size());
    std::vector<TraversalStats> stats(raySet.rays.size());
    traceWithStatsOnDevice(raySet.device, tree, raySet.query, raySet.traversalOptions, raySet.rays, hits,
                           stats, progress);
    std::vector<double> costs(stats.size());
    std::ranges::transform(stats, costs.begin(), [](const TraversalStats& rayStats) {
        return 1.0 + rayStats.visitedNodeCount + rayStats.triangleTestCount;
    });

    std::vector<RayCost> rayCosts;
    for (const uint32_t index : findTopIndices(costs, maxRayCount))
        rayCosts.push_back({index, hits[index], stats[index]});
    return rayCosts;
}

TriangleTestCounts countTriangleTests(const Tree& tree, const RaySet& raySet, const Progress& progress)
{
    TriangleTestCounts counts;
    countNodeVisits(tree, raySet.rays, raySet.query, raySet.traversalOptions, progress, &counts);
    return counts;
}

} // namespace raygrove::inline analysis
