// Builds and benchmarks trees over a grid of build settings.
#pragma once

#include "core/analysis/statistics.h"

namespace raygrove::inline analysis {

struct SweepAxis {
    std::string key; ///< A build setting key, or "triangles".
    Text label, help;
    std::vector<double> values;
};

enum class SweepObjective {
    WeightedCost,
    Throughput,
    WideThroughput,
    BuildTime,
    Memory,
    SahCost,
    Epo,
    TestsPerRay
};

struct SweepOptions {
    std::vector<SweepAxis> axes; ///< One or two axes.
    MeasurementOptions measurement;
    SweepObjective objective = SweepObjective::WeightedCost; ///< Selects each tree's best result.
};

/// The key and the value of each axis.
using SweepConfiguration = std::vector<std::pair<std::string, double>>;

struct SweepResult {
    Text treeLabel, meshLabel; ///< Unique among the swept trees and meshes.
    SweepConfiguration configuration;
    TreeSummary summary;
    std::optional<SummaryStatistics> buildSeconds; ///< Unset for an imported tree without a build time.
    bool isBest = false;
};

/// Returns one result per tree and configuration. An imported tree is measured once, and has that result in
/// every configuration of its own triangle count. Builds are never cached, and every timing acquires an
/// ExclusiveCpuLock, so the caller must not hold a SharedCpuLock.
std::vector<SweepResult> runSweep(Trees trees, const SweepOptions& options, Progress& progress);

} // namespace raygrove::inline analysis
