// Benchmark cases. Each interleaves runs of Raygrove and a baseline in one process, using all threads.
#pragma once

#include "core/trace/tree.h"

#include <QString>

namespace raygrove {

/// SBVH, because Embree also uses spatial splits at RTC_BUILD_QUALITY_HIGH.
inline constexpr std::string_view traceBuilder = "bvh-spatial";

struct BenchmarkInput {
    QString path; ///< A mesh file path, or sample:NAME:detail=N.
    std::shared_ptr<const Mesh> mesh;
};

struct Measurement {
    double raygroveSeconds = 0, baselineSeconds = 0;
    double itemCount = 0; ///< Number of rays or triangles.
    std::string baselineMode;
    std::optional<double> robustBaselineSeconds; ///< Min time of the watertight baselines, if any.
};

struct BenchmarkVariant {
    std::string name;
    std::function<void()> run;
    std::function<void()> setUp = [] {}; ///< Excluded from the timing.
    bool isRobust = false;
};

/// Interleaves runs of `raygroveVariant` and `baselines` for at least 1.5 s. Returns the minimum times of
/// `raygroveVariant` and of the fastest baseline.
Measurement compareTimings(const BenchmarkVariant& raygroveVariant,
                           const std::vector<BenchmarkVariant>& baselines, double itemCount);

Measurement benchmarkPrimaryRays(const BenchmarkInput& input, std::string_view builder,
                                 const BuildSettings& settings = {});
/// Traces the instances of `input`, or a grid of 64 instances of it if it has none.
Measurement benchmarkInstancedPrimaryRays(BenchmarkInput input);
Measurement benchmarkHeatmap(const BenchmarkInput& input);
Measurement benchmarkShadowRays(const BenchmarkInput& input);
Measurement benchmarkBounceRays(const BenchmarkInput& input);
Measurement benchmarkBuild(const BenchmarkInput& input, std::string_view builder);

Measurement benchmarkGpuBuild(const BenchmarkInput& input);
Measurement benchmarkGpuTrace(const BenchmarkInput& input);

/// If `extension` is empty, loads `input.path`, or a temporary OBJ file for a sample scene.
Measurement benchmarkLoad(const BenchmarkInput& input, const QString& extension);

/// Measures GUI latency on `meshPath`, a file or sample:NAME, and prints the results; there is no baseline.
void benchmarkWindow(char** argv, const QString& meshPath, bool includeEdits);

} // namespace raygrove
