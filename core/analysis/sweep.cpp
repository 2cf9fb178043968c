#include "core/analysis/sweep.h"

#include "core/base/benchmark_lock.h"
#include "core/base/error.h"
#include "core/scene/remesh.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace raygrove::inline analysis {
namespace {

Mesh resampleMesh(const Mesh& mesh, double targetTriangleCount, Progress& progress)
{
    const int subdivisionCount =
        std::max(0, static_cast<int>(std::ceil(std::log2(targetTriangleCount / mesh.triangleCount()) / 2)));
    const Mesh subdividedMesh = subdivisionCount > 0 ? subdivideMesh(mesh, subdivisionCount, progress) : mesh;
    return decimateMesh(subdividedMesh, targetTriangleCount / subdividedMesh.triangleCount(), progress);
}

/// Returns the value to minimize.
double evaluateObjective(const SweepResult& result, SweepObjective objective)
{
    const TreeMetrics& metrics = result.summary.metrics;
    switch (objective) {
    case SweepObjective::WeightedCost:
        return metrics.weightedCost;
    case SweepObjective::Throughput:
        return -metrics.raysPerSecond.median;
    case SweepObjective::WideThroughput:
        return metrics.wideRaysPerSecond ? -metrics.wideRaysPerSecond->median : 0;
    case SweepObjective::BuildTime:
        return result.buildSeconds ? result.buildSeconds->median : 0;
    case SweepObjective::Memory:
        return result.summary.acceleratorByteCount;
    case SweepObjective::SahCost:
        return metrics.statistics.total.sahCost;
    case SweepObjective::Epo:
        return metrics.epo ? metrics.epo->value : 0;
    case SweepObjective::TestsPerRay:
        return metrics.testsPerRay;
    }
    std::unreachable();
}

class SweepRunner {
public:
    SweepRunner(const SweepOptions& options, Progress& progress) : m_options(options), m_progress(progress, 0)
    {
    }

    SweepResult measureConfiguration(const Tree& original, const SweepConfiguration& configuration)
    {
        TreeBuild build = *original.origin().findBuild();
        std::shared_ptr<const Mesh> mesh = original.mesh;
        for (const auto& [key, value] : configuration) {
            if (const BuildSettingInfo* info = findBuildSetting(key))
                info->setValue(build.settings, value);
            if (key == "triangles") {
                const SharedCpuLock cpuLock(m_progress);
                auto& cached = m_meshes[{original.mesh.get(), value}];
                mesh = cached =
                    cached ? cached
                           : std::make_shared<const Mesh>(resampleMesh(*original.mesh, value, m_progress));
            }
        }

        std::vector<double> buildSeconds;
        const auto runTimedBuild = [&] {
            const ExclusiveCpuLock cpuLock(m_progress);
            Tree tree = Tree::fromBuilder(mesh, *build.builder, build.settings, m_progress);
            buildSeconds.push_back(tree.origin().buildSeconds().value_or(0));
            return tree;
        };
        for (int repeat = 1; repeat < m_options.measurement.repeatCount; ++repeat)
            runTimedBuild();
        const Tree tree = runTimedBuild();
        return {.configuration = configuration,
                .summary = summarizeTree(tree, m_options.measurement, m_progress),
                .buildSeconds = computeSummaryStatistics(buildSeconds)};
    }

    std::vector<SweepResult> measureImportedTree(const Tree& tree,
                                                 std::vector<SweepConfiguration> configurations)
    {
        const TreeSummary summary = summarizeTree(tree, m_options.measurement, m_progress);
        const auto buildSeconds = summary.buildSeconds.transform(
            [](double seconds) { return SummaryStatistics{seconds, seconds, seconds}; });
        std::vector<SweepResult> results;
        for (SweepConfiguration& configuration : configurations) {
            for (auto& [key, value] : configuration)
                value = key == "triangles" ? summary.triangleCount : value;
            if (!std::ranges::contains(results, configuration, &SweepResult::configuration))
                results.push_back(
                    {.configuration = configuration, .summary = summary, .buildSeconds = buildSeconds});
        }
        return results;
    }

private:
    const SweepOptions& m_options;
    Progress m_progress;
    std::map<std::pair<const Mesh*, double>, std::shared_ptr<const Mesh>> m_meshes;
};

/// Returns the mesh labels and the tree labels, both indexed like `trees`.
std::pair<std::vector<Text>, std::vector<Text>> makeSweepLabels(Trees trees)
{
    const std::vector<Text> meshLabels = makeMeshLabels(trees);
    const bool hasOneMesh = std::ranges::count(meshLabels, meshLabels.front()) == std::ssize(trees);
    std::vector<Text> treeLabels;
    treeLabels.reserve(trees.size());
    for (size_t index = 0; index < trees.size(); ++index)
        treeLabels.push_back(hasOneMesh
                                 ? trees[index]->label()
                                 : Text::tr("%1: %2").arg(meshLabels[index]).arg(trees[index]->label()));
    return {meshLabels, makeLabelsUnique(treeLabels)};
}

std::vector<SweepConfiguration> enumerateConfigurations(const SweepOptions& options)
{
    std::vector<SweepConfiguration> configurations(1);
    for (const SweepAxis& axis : options.axes) {
        std::vector<SweepConfiguration> extended;
        for (const double value : axis.values)
            for (const SweepConfiguration& prefix : configurations)
                extended.emplace_back(prefix).emplace_back(axis.key, value);
        configurations = std::move(extended);
    }
    return configurations;
}

} // namespace

std::vector<SweepResult> runSweep(Trees trees, const SweepOptions& options, Progress& progress)
{
    const std::vector<SweepConfiguration> configurations = enumerateConfigurations(options);
    const auto [meshLabels, treeLabels] = makeSweepLabels(trees);
    SweepRunner runner(options, progress);
    std::vector<SweepResult> results;
    for (size_t treeIndex = 0; treeIndex < trees.size(); ++treeIndex) {
        const Tree& tree = *trees[treeIndex];
        std::vector<SweepResult> treeResults;
        if (tree.origin().findBuild()) {
            for (const SweepConfiguration& configuration : configurations) {
                treeResults.push_back(runner.measureConfiguration(tree, configuration));
                progress.advance(1.0 / configurations.size() / trees.size());
            }
            std::ranges::min_element(treeResults, {}, [&](const SweepResult& result) {
                return evaluateObjective(result, options.objective);
            })->isBest = true;
        } else {
            treeResults = runner.measureImportedTree(tree, configurations);
            progress.advance(1.0 / trees.size());
        }
        for (SweepResult& result : treeResults) {
            result.treeLabel = treeLabels[treeIndex];
            result.meshLabel = meshLabels[treeIndex];
            results.push_back(std::move(result));
        }
    }
    return results;
}

} // namespace raygrove::inline analysis
