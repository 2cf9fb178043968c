#include "core/analysis/update_costs.h"

#include "core/analysis/probe_rays.h"
#include "core/base/benchmark_lock.h"
#include "core/trace/trace.h"

#include <chrono>
#include <numeric>

namespace raygrove::inline analysis {
namespace {

double computeMeanTestCount(const Tree& tree, const Progress& progress)
{
    const std::vector<Ray> rays = generateRandomRays(*tree.mesh, 1000, 1);
    std::vector<Hit> hits(rays.size());
    std::vector<TraversalStats> stats(rays.size());
    traceWithStats(tree, Query::ClosestHit, {}, rays, hits, stats, progress);
    return std::transform_reduce(stats.begin(), stats.end(), 0.0, std::plus(),
                                 std::mem_fn(&TraversalStats::testCount)) /
           rays.size();
}

} // namespace

std::vector<UpdateCost> measureUpdateCosts(Trees trees, const Motion& motion, int rebuildPeriod,
                                           Progress& progress)
{
    std::vector<UpdateCost> costs;
    Progress unweightedProgress(progress, 0);
    for (const auto& tree : trees) {
        std::vector strategies{UpdateStrategy::Rebuild};
        const auto* twoLevel = tree->accelerator.getIf<TwoLevelBvh>();
        if (tree->accelerator.canRefit() && (!twoLevel || motion.moveInstances(*twoLevel->instancing, 0)))
            strategies = {UpdateStrategy::RefitAll, UpdateStrategy::RefitPaths,
                          UpdateStrategy::PeriodicRebuild, UpdateStrategy::Rebuild};
        for (const UpdateStrategy strategy : strategies) {
            TreeUpdater updater(*tree, motion, strategy, rebuildPeriod);
            for (int frame = 1; frame <= motion.lastFrame; ++frame) {
                const auto mesh = std::make_shared<const Mesh>(motion.evaluateFrame(frame, progress));
                const ExclusiveCpuLock cpuLock(progress);
                const auto start = std::chrono::steady_clock::now();
                const size_t writtenNodeCount = updater.update(*mesh, frame, unweightedProgress);
                const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
                const Tree updated = updater.makeUpdatedTree(mesh, progress);
                costs.push_back({updated.label(), frame, elapsed.count(), writtenNodeCount,
                                 computeTreeStatistics(updated, progress).total.sahCost,
                                 computeMeanTestCount(updated, progress)});
                progress.advance(1.0 / motion.lastFrame / strategies.size() / trees.size());
            }
        }
    }
    return costs;
}

} // namespace raygrove::inline analysis
