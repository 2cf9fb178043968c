// raygrove-bench: compares Raygrove's performance with baselines. See docs/performance.md for the
// methodology.
#include "core/io/mesh/mesh_file.h"
#include "core/qt_support/cpu_info.h"
#include "core/render/framing/automatic_camera.h"
#include "core/scene/samples/samples.h"
#include "core/scene/samples/shape_builder.h"
#include "tests/benchmarks/cases.h"

#include <CLI/CLI.hpp>
#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/info.h>

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <clocale>
#include <cmath>
#include <format>
#include <iostream>
#include <map>
#include <numbers>
#include <print>

namespace raygrove {

Measurement compareTimings(const BenchmarkVariant& raygroveVariant,
                           const std::vector<BenchmarkVariant>& baselines, double itemCount)
{
    const auto measureSeconds = [](const BenchmarkVariant& variant) {
        variant.setUp();
        QElapsedTimer timer;
        timer.start();
        variant.run();
        return timer.nsecsElapsed() * 1e-9;
    };
    QElapsedTimer totalTimer;
    totalTimer.start();
    double raygroveMinSeconds = infinity;
    std::vector<double> baselineMinSeconds(baselines.size(), infinity);
    std::array<double, 2> minSecondsByRobustness{infinity, infinity};
    constexpr int minIterationCount = 5;
    for (int iteration = 0; iteration < minIterationCount || totalTimer.elapsed() < 1500; ++iteration) {
        raygroveMinSeconds = std::min(raygroveMinSeconds, measureSeconds(raygroveVariant));
        // After the first iteration, skip baselines that take 1.3x or more of the minimum time among those
        // with the same `isRobust`.
        for (size_t baselineIndex = 0; baselineIndex < baselines.size(); ++baselineIndex) {
            double& minSeconds = minSecondsByRobustness[baselines[baselineIndex].isRobust];
            if (iteration == 0 || baselineMinSeconds[baselineIndex] < 1.3 * minSeconds)
                baselineMinSeconds[baselineIndex] =
                    std::min(baselineMinSeconds[baselineIndex], measureSeconds(baselines[baselineIndex]));
            minSeconds = std::min(minSeconds, baselineMinSeconds[baselineIndex]);
        }
    }
    const size_t fastestIndex = std::ranges::min_element(baselineMinSeconds) - baselineMinSeconds.begin();
    return {raygroveMinSeconds, baselineMinSeconds[fastestIndex], itemCount, baselines[fastestIndex].name,
            minSecondsByRobustness[1] < infinity ? std::optional(minSecondsByRobustness[1]) : std::nullopt};
}

namespace {

using BenchmarkCases = std::vector<std::pair<std::string, std::function<Measurement(const BenchmarkInput&)>>>;

BenchmarkCases listBenchmarkCases()
{
    return {
        {"camera", [](const BenchmarkInput& input) { return benchmarkPrimaryRays(input, traceBuilder); }},
        {"shadow", benchmarkShadowRays},
        {"bounce", benchmarkBounceRays},
        {"heatmap", benchmarkHeatmap},
        {"kd-camera", [](const BenchmarkInput& input) { return benchmarkPrimaryRays(input, "kd-sah"); }},
        {"tlas-camera", benchmarkInstancedPrimaryRays},
        {"build-binned", [](const BenchmarkInput& input) { return benchmarkBuild(input, "bvh-binned"); }},
        {"build-morton", [](const BenchmarkInput& input) { return benchmarkBuild(input, "bvh-morton"); }},
        {"build-ploc", [](const BenchmarkInput& input) { return benchmarkBuild(input, "bvh-ploc"); }},
        {"build-spatial", [](const BenchmarkInput& input) { return benchmarkBuild(input, "bvh-spatial"); }},
        {"build-kd", [](const BenchmarkInput& input) { return benchmarkBuild(input, "kd-sah"); }},
        {"load", [](const BenchmarkInput& input) { return benchmarkLoad(input, {}); }},
        {"load-ply", [](const BenchmarkInput& input) { return benchmarkLoad(input, "ply"); }},
        {"load-stl", [](const BenchmarkInput& input) { return benchmarkLoad(input, "stl"); }},
        {"gpu-build", benchmarkGpuBuild},
        {"gpu-trace", benchmarkGpuTrace}};
}

/// Returns a torus displaced at two frequencies, with approximately `triangleCount` triangles.
Mesh makeTorus(double triangleCount, Progress& progress)
{
    ShapeBuilder shapes(defaultDetail, progress);
    const int segmentCount = std::clamp(std::sqrt(triangleCount / 4), 3.0, 3000.0);
    shapes.addParametricSurface(2 * segmentCount, segmentCount, [](double u, double v) {
        const double majorAngle = 2 * std::numbers::pi * u;
        const double minorAngle = 2 * std::numbers::pi * v;
        const double tubeRadius = 0.4 + 0.04 * std::sin(9 * majorAngle) * std::sin(7 * minorAngle) +
                                  0.005 * std::sin(83 * majorAngle) * std::sin(59 * minorAngle);
        const double radialDistance = 1 + tubeRadius * std::cos(minorAngle);
        return DVec3(radialDistance * std::cos(majorAngle), tubeRadius * std::sin(minorAngle),
                     radialDistance * std::sin(majorAngle));
    });
    Mesh mesh = std::move(shapes).build({});
    mesh.viewpoints.clear();
    return mesh;
}

BenchmarkInput loadBenchmarkInput(QString path)
{
    const bool isInterior = path.startsWith("inside:");
    path = path.section(':', isInterior);
    Progress progress;
    if (path.startsWith("torus:"))
        return {path, std::make_shared<const Mesh>(makeTorus(path.section(':', 1).toDouble(), progress))};
    if (!path.startsWith("sample:")) {
        Mesh mesh = readMesh(path, progress);
        mesh.viewpoints.clear();
        const SceneLayout layout = analyzeSceneLayout(mesh);
        const GeneratedViewpoints& viewpoints = layout.getViewpoints(layout.up);
        mesh.viewpoints = isInterior ? viewpoints.interior : std::vector{viewpoints.exterior};
        return {path, std::make_shared<const Mesh>(std::move(mesh))};
    }
    const int detail =
        path.contains('=') ? std::clamp(path.section('=', 1).toInt(), minDetail, maxDetail) : defaultDetail;
    return {path, std::make_shared<const Mesh>(
                      generateSample(path.section(':', 1, 1).toStdString(), detail, progress))};
}

void runBenchmarks(const std::vector<std::string>& meshPaths, const BenchmarkCases& cases, bool printJson)
{
    QJsonArray rows;
    std::map<std::string, std::array<double, 2>> logSums;
    const auto formatRatio = [](double ratio) {
        return std::isnan(ratio) ? "" : std::format("{:.2f}", ratio);
    };
    const std::string cpuName = describeCpu().toEnglish();
    if (!printJson)
        std::print("{}\n{:28}{:>10}  {:15}{:>10}{:>10}{:>7}{:>8}  {}\n", cpuName, "mesh", "triangles", "case",
                   "test M/s", "base M/s", "ratio", "robust", "fastest baseline");
    for (const std::string& meshPath : meshPaths) {
        const BenchmarkInput input = loadBenchmarkInput(QString::fromStdString(meshPath));
        for (const auto& [name, runBenchmark] : cases) {
            const Measurement result = runBenchmark(input);
            const double ratio = result.baselineSeconds / result.raygroveSeconds;
            const double robustRatio = result.robustBaselineSeconds.value_or(NAN) / result.raygroveSeconds;
            logSums[name][0] += std::log(ratio);
            logSums[name][1] += std::log(robustRatio);
            rows.append(QJsonObject{
                {"mesh", input.path},
                {"case", name.c_str()},
                {"ratio", ratio},
                {"robust_ratio", result.robustBaselineSeconds ? QJsonValue(robustRatio) : QJsonValue()},
                {"our_seconds", result.raygroveSeconds},
                {"peer_seconds", result.baselineSeconds},
                {"items", result.itemCount},
                {"peer_mode", result.baselineMode.c_str()},
                {"processor", cpuName.c_str()}});
            if (!printJson)
                std::print("{:28}{:10}  {:15}{:10.2f}{:10.2f}{:7.2f}{:>8}  {}\n",
                           QFileInfo(input.path).fileName().toStdString(), input.mesh->triangleCount(), name,
                           result.itemCount / result.raygroveSeconds / 1e6,
                           result.itemCount / result.baselineSeconds / 1e6, ratio, formatRatio(robustRatio),
                           result.baselineMode);
        }
    }
    if (printJson)
        std::print("{}", QJsonDocument(rows).toJson().toStdString());
    else
        for (const auto& [name, sums] : logSums)
            std::print("{:40}{:15}{:27.2f}{:>8}\n", "geometric mean", name,
                       std::exp(sums[0] / meshPaths.size()),
                       formatRatio(std::exp(sums[1] / meshPaths.size())));
}

} // namespace
} // namespace raygrove

int main(int argc, char** argv)
try {
    raygrove::BenchmarkCases cases = raygrove::listBenchmarkCases();
    std::vector<std::string> meshPaths{"sample:room", "sample:knot:detail=4", "sample:stadium",
                                       "sample:terrain:detail=9"};
    std::vector<std::string> selectedCases;
    bool printJson = false;
    CLI::App app("Benchmarks Raygrove against baselines. Ratio = baseline time / Raygrove time.");
    app.add_option(
        "MESH", meshPaths,
        "Mesh files, inside:FILE for an interior viewpoint, torus:TRIANGLES, or sample:NAME[:detail=N]");
    app.add_option("--case", selectedCases,
                   "Run only this case; repeatable. GPU cases run only when selected")
        ->allow_extra_args(false)
        ->check(CLI::IsMember(cases));
    app.add_flag("--json", printJson, "Print JSON");
    bool isWindowBenchmark = false;
    app.add_flag("--window", isWindowBenchmark,
                 "Measure GUI latency on the last MESH instead; requires a display");
    bool includeEdits = false;
    app.add_flag("--edits", includeEdits, "Also measure memory usage over 1,200 edits; takes minutes")
        ->needs("--window");
    int threadCount = tbb::info::default_concurrency();
    app.add_option("--threads", threadCount, "Thread count for Raygrove and the baselines")
        ->check(CLI::Range(1, 4096));
    bool limitToAvx2 = false;
    app.add_flag("--avx2", limitToAvx2, "Disable AVX-512 in Raygrove and the baselines");
    CLI11_PARSE(app, argc, argv);
    const tbb::global_control threadLimit(tbb::global_control::max_allowed_parallelism, threadCount);
    if (limitToAvx2)
        hwy::DisableTargets(HWY_AVX2 - 1);
    if (isWindowBenchmark) {
        raygrove::benchmarkWindow(argv, QString::fromStdString(meshPaths.back()), includeEdits);
        return 0;
    }
    const QCoreApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // NOLINT(concurrency-mt-unsafe): no other thread runs yet
    std::erase_if(cases, [&](const auto& entry) {
        return selectedCases.empty() ? entry.first.starts_with("gpu")
                                     : !std::ranges::contains(selectedCases, entry.first);
    });
    raygrove::runBenchmarks(meshPaths, cases, printJson);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "raygrove-bench: " << error.what() << '\n';
    return 2;
}
