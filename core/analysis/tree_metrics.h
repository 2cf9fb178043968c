// Measures the per-tree metrics that the Statistics node and parameter sweeps report.
#pragma once

#include "core/analysis/epo.h"
#include "core/analysis/tree_statistics.h"
#include "core/trace/counted/memory_traffic.h"

#include <functional>

namespace raygrove::inline analysis {

/// Number of seeded random rays over which per-ray metrics are averaged; the same for all trees of a mesh.
inline constexpr size_t probeRayCount = 16'384;

struct SummaryStatistics {
    double median = 0, min = 0, max = 0;
};

/// `samples` must not be empty.
SummaryStatistics computeSummaryStatistics(std::vector<double> samples);

inline constexpr int defaultRepeatCount = 5;

struct Workload {
    std::vector<Ray> rays; ///< In mesh-local coordinates.
    Query query = Query::ClosestHit;
};

struct MeasurementOptions {
    bool withEpo = true;
    int repeatCount = defaultRepeatCount; ///< Of each timing.
    SahModel sahModel;                    ///< For the SAH cost and the EPO.
    /// Returns at least one ray. If null, the workload is `probeRayCount` seeded random rays.
    std::function<Workload(const Tree&, Progress&)> makeWorkload;
};

struct TreeMetrics {
    TreeStatistics statistics;
    std::optional<Epo> epo;
    double emptySpace = 0;

    /// `rayCount` is less than `workloadRayCount` if the SAH cost is so high that only a sample was traced.
    size_t rayCount = 0, workloadRayCount = 0;
    double nodesPerRay = 0, trianglesPerRay = 0, testsPerRay = 0, weightedCost = 0;
    std::optional<MemoryTraffic> memoryTraffic;         ///< See measureMeanTraffic(); with the default model.
    SummaryStatistics raysPerSecond;                    ///< Uncollapsed tree, single-threaded.
    std::optional<SummaryStatistics> wideRaysPerSecond; ///< Wide BVH, if the tree has one.
};

/// Returns the mean over the first quarter of the seeded random rays of a tree with `sahCost`, which share a
/// cache.
MemoryTraffic measureMeanTraffic(const Tree& tree, double sahCost, const MemoryModel& model,
                                 const Progress& progress);

/// Holds an ExclusiveCpuLock for each timing, and a SharedCpuLock otherwise, so the
/// caller must hold neither.
TreeMetrics measureTree(const Tree& tree, const MeasurementOptions& options, Progress& progress);

/// Returns warnings about `metrics`: estimated values, build limits reached, and validation errors.
std::vector<Text> collectWarnings(const Tree& tree, const TreeMetrics& metrics);

} // namespace raygrove::inline analysis
