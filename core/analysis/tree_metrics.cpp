#include "core/analysis/tree_metrics.h"

#include "core/analysis/probe_rays.h"
#include "core/base/benchmark_lock.h"
#include "core/trace/trace.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

namespace raygrove::inline analysis {
namespace {

SummaryStatistics measureRaysPerSecond(size_t rayCount, int repeatCount, const Progress& progress,
                                       const auto& traceRays)
{
    std::vector<double> rates;
    for (int repeat = 0; repeat < repeatCount; ++repeat) {
        const ExclusiveCpuLock cpuLock(progress);
        const auto start = std::chrono::steady_clock::now();
        traceRays();
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        rates.push_back(rayCount / std::max(elapsed.count(), 1e-9));
    }
    return computeSummaryStatistics(std::move(rates));
}

/// The SAH cost is an upper bound on the expected traversal cost per ray.
size_t computeProbeRayCount(double sahCost, size_t rayCount = probeRayCount)
{
    const double affordableCount = 2e7 / (sahCost + 1) * std::max(1.0, double(rayCount) / probeRayCount);
    return static_cast<size_t>(std::min<double>(std::max(affordableCount, 16.0), rayCount));
}

/// Keeps `rayCount` evenly spaced rays.
void subsampleRays(std::vector<Ray>& rays, size_t rayCount)
{
    for (size_t index = 0; index < rayCount; ++index)
        rays[index] = rays[index * rays.size() / rayCount];
    rays.resize(rayCount);
}

void averageTraversalStats(const Tree& tree, Query query, std::span<const Ray> rays, TreeMetrics& metrics,
                           const Progress& progress)
{
    std::vector<Hit> hits(rays.size());
    std::vector<TraversalStats> stats(rays.size());
    traceWithStats(tree, query, {}, rays, hits, stats, progress);
    for (const TraversalStats& rayStats : stats) {
        metrics.nodesPerRay += double(rayStats.visitedNodeCount) / rays.size();
        metrics.trianglesPerRay += double(rayStats.triangleTestCount) / rays.size();
        metrics.testsPerRay += double(rayStats.testCount()) / rays.size();
        metrics.weightedCost += double(rayStats.computeWeightedCost(defaultTestWeights)) / rays.size();
    }
}

} // namespace

SummaryStatistics computeSummaryStatistics(std::vector<double> samples)
{
    std::ranges::sort(samples);
    return {std::midpoint(samples[(samples.size() - 1) / 2], samples[samples.size() / 2]), samples.front(),
            samples.back()};
}

MemoryTraffic measureMeanTraffic(const Tree& tree, double sahCost, const MemoryModel& model,
                                 const Progress& progress)
{
    const std::vector<Ray> rays = generateRandomRays(*tree.mesh, computeProbeRayCount(sahCost) / 4, 1);
    return computeMeanTraffic(measureMemoryTraffic(tree, Query::ClosestHit, {}, model, rays, {}, progress));
}

TreeMetrics measureTree(const Tree& tree, const MeasurementOptions& options, Progress& progress)
{
    TreeMetrics metrics;
    Workload workload;
    auto& [rays, query] = workload;
    {
        const SharedCpuLock cpuLock(progress);
        metrics.statistics = computeTreeStatistics(tree, progress, options.sahModel);
        metrics.emptySpace = estimateEmptySpace(tree, progress);
        if (options.withEpo && !tree.accelerator.hasInstances())
            metrics.epo = computeEpo(tree, progress, false, options.sahModel);

        // The rays must not depend on the cost constants.
        const bool hasUnitCosts =
            options.sahModel.traversalCost == 1 && options.sahModel.intersectionCost == 1;
        const double unitCost = hasUnitCosts ? metrics.statistics.total.sahCost
                                             : computeTreeStatistics(tree, progress).total.sahCost;
        if (Progress workloadProgress(progress, 0); options.makeWorkload)
            workload = options.makeWorkload(tree, workloadProgress);
        else
            rays = generateRandomRays(*tree.mesh, computeProbeRayCount(unitCost), 1);
        metrics.workloadRayCount = options.makeWorkload ? rays.size() : probeRayCount;
        metrics.rayCount = computeProbeRayCount(unitCost, metrics.workloadRayCount);
        subsampleRays(rays, metrics.rayCount);

        averageTraversalStats(tree, query, rays, metrics, progress);

        metrics.memoryTraffic =
            options.makeWorkload
                ? computeMeanTraffic(measureMemoryTraffic(tree, query, {}, {}, rays, {}, progress))
                : measureMeanTraffic(tree, unitCost, {}, progress);
    }
    std::vector<Hit> hits(rays.size());
    metrics.raysPerSecond = measureRaysPerSecond(rays.size(), options.repeatCount, progress, [&] {
        traceWithStats(tree, query, {}, rays, hits, {}, progress);
    });
    if (!tree.needsGenericTraversal())
        metrics.wideRaysPerSecond = measureRaysPerSecond(rays.size(), options.repeatCount, progress, [&] {
            intersectRays(tree, query, rays, hits, progress);
        });
    return metrics;
}

std::vector<Text> collectWarnings(const Tree& tree, const TreeMetrics& metrics)
{
    std::vector<Text> warnings;
    if (metrics.epo && metrics.epo->sampledFraction < 1)
        warnings.push_back(Text::tr("the EPO is estimated from %1% of the triangles.")
                               .arg(std::ceil(100 * metrics.epo->sampledFraction)));
    // Brute-force traversal statistics are identical for all rays.
    if (metrics.rayCount < metrics.workloadRayCount && tree.accelerator.hasHierarchy())
        warnings.push_back(Text::tr("per-ray metrics are estimated from %1 of %2 rays.")
                               .arg(Text::fromCount(metrics.rayCount))
                               .arg(Text::fromCount(metrics.workloadRayCount)));
    if (const auto* grid = tree.accelerator.getIf<Grid>())
        warnings.push_back(
            (std::ranges::any_of(
                 grid->nodes,
                 [](const KdNode& node) { return node.leafReason == LeafReason::DuplicationLimit; })
                 ? Text::tr("its nodes are %1 × %2 × %3 cells; the duplication limit lowered the density.")
                 : Text::tr("its nodes are %1 × %2 × %3 cells."))
                .arg(grid->resolution().x)
                .arg(grid->resolution().y)
                .arg(grid->resolution().z));
    if (!tree.validation.isValid())
        warnings.push_back(tree.validation.errors.front().message);
    for (const auto& [reason, totals] : metrics.statistics.byReason) {
        // A KD-tree's default limits end a few branches in most scenes, to no measurable effect.
        if (totals.sahCost < 0.01 * metrics.statistics.total.sahCost)
            continue;
        if (reason == LeafReason::DepthLimit)
            warnings.push_back((totals.leafCount == 1
                                    ? Text::tr("1 leaf was terminated at the max depth.")
                                    : Text::tr("%1 leaves were terminated at the max depth."))
                                   .arg(Text::fromCount(totals.leafCount)));
        if (reason == LeafReason::DuplicationLimit)
            warnings.push_back((totals.leafCount == 1
                                    ? Text::tr("1 leaf was terminated at the duplication limit.")
                                    : Text::tr("%1 leaves were terminated at the duplication limit."))
                                   .arg(Text::fromCount(totals.leafCount)));
    }
    return warnings;
}

} // namespace raygrove::inline analysis
