#include "core/analysis/two_level/instance_causes.h"

#include "core/accel/two_level/two_level_builder.h"
#include "core/analysis/tree_statistics.h"
#include "core/analysis/two_level/instance_metrics.h"
#include "core/scene/instances.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace raygrove::inline analysis {
namespace {

class InstanceDiagnoser {
public:
    InstanceDiagnoser(const Tree& tree, Progress& progress)
        : m_tree(tree), m_twoLevel(*tree.accelerator.getIf<TwoLevelBvh>()), m_progress(progress, 0),
          m_metrics(measureTwoLevelTree(tree, progress))
    {
    }

    Diagnosis diagnose() &&
    {
        std::optional<Remedy> rebraiding = measureRebraiding();
        const auto needsSplit = [&](const InstanceMetrics& instance) {
            return getBlas(instance).partsAreaRatio < 0.4 && instance.overlappedEntryCount > 0 &&
                   instance.entryCount == 1;
        };
        const auto canMerge = [&](const InstanceMetrics& instance) {
            return getBlas(instance).instanceCount == 1 && instance.overlap > 0.5;
        };
        addFinding(DiagnosticKind::SplitMeshes, needsSplit,
                   Text::tr("Instances whose meshes have distant parts, so that their AABBs enclose other "
                            "instances: %1. The costliest is %2."),
                   Text::tr("Split each of these meshes into its parts."), [&] { return rebraiding; });
        addFinding(
            DiagnosticKind::LooseInstances,
            [](const InstanceMetrics& instance) { return instance.emptyFraction > 0.5; },
            Text::tr("Instances rotated so that most rays through the world-space AABB miss the oriented "
                     "box: %1. The costliest is %2."),
            Text::tr("Split these meshes into shorter pieces."), [&] { return rebraiding; });
        addFinding(
            DiagnosticKind::MergeMeshes, canMerge,
            Text::tr("%1 meshes are used only once and overlap others, so a ray traverses several BLASes for "
                     "one region. The costliest is instance %2."),
            Text::tr("Merge these meshes into one."), [&] { return measureFlattening(); }, 2);
        addFinding(
            DiagnosticKind::OverlappingInstances,
            [&](const InstanceMetrics& instance) { return instance.overlap > 0.5 && !canMerge(instance); },
            Text::tr("Instances that overlap others by more than half of their AABB's area, so that a ray "
                     "enters several for one region: %1. The costliest is %2."),
            Text::tr("Merge neighboring instances into one mesh, or move them apart."),
            [&] { return rebraiding; });
        std::ranges::stable_sort(m_diagnostics, std::greater(), [](const Diagnostic& diagnostic) {
            return diagnostic.remedy ? diagnostic.remedy->gain() : 0;
        });

        Diagnosis diagnosis{.cost = m_metrics.sahCost, .isComplete = true};
        for (const ValidationError& error : m_tree.validation.errors | std::views::take(100))
            diagnosis.diagnostics.push_back(
                {.kind = DiagnosticKind::ValidationError, .message = error.message, .node = error.node});
        diagnosis.diagnostics.append_range(m_diagnostics);
        return diagnosis;
    }

private:
    static constexpr double minCostFraction = 0.005;
    static constexpr double minGain = 0.01;

    const BlasMetrics& getBlas(const InstanceMetrics& instance) const
    {
        return m_metrics.blases[m_twoLevel.instancing->instances[instance.index].prototype];
    }

    /// `pattern` takes the number of affected instances, and the costliest of them.
    void addFinding(DiagnosticKind kind, const auto& isAffected, const Text& pattern, const Text& advice,
                    const auto& measureRemedy, size_t minInstanceCount = 1)
    {
        auto affected = m_metrics.instances | std::views::filter(isAffected) | std::ranges::to<std::vector>();
        const double costFraction = std::ranges::fold_left(
            affected | std::views::transform(&InstanceMetrics::sahFraction), 0.0, std::plus());
        if (affected.size() < minInstanceCount || costFraction < minCostFraction)
            return;
        std::ranges::stable_sort(affected, std::greater(), &InstanceMetrics::sahFraction);
        Diagnostic diagnostic{.kind = kind,
                              .message =
                                  pattern.arg(Text::fromCount(affected.size()))
                                      .arg(describeInstance(*m_twoLevel.instancing, affected.front().index)),
                              .costFraction = costFraction,
                              .remedy = measureRemedy(),
                              .node = affected.front().tlasLeaf,
                              .advice = advice};
        for (const InstanceMetrics& instance : affected | std::views::take(8))
            for (std::string& name : listInstanceObjects(m_tree, instance.index))
                if (!name.empty() && !std::ranges::contains(diagnostic.objects, name))
                    diagnostic.objects.push_back(std::move(name));
        m_diagnostics.push_back(std::move(diagnostic));
    }

    std::optional<Remedy> makeRemedy(const TreeBuild& build, Accelerator accelerator, Text description) const
    {
        const Remedy remedy{
            Rebuild{build}, std::move(description), m_metrics.sahCost,
            computeTreeStatistics({m_tree.mesh, std::move(accelerator)}, m_progress).total.sahCost};
        return remedy.gain() >= minGain ? std::optional(remedy) : std::nullopt;
    }

    /// A tree that was imported or modified has no build to repeat with another setting.
    std::optional<Remedy> measureRebraiding()
    {
        if (m_tree.origin().spec().empty() || !m_tree.origin().findBuild())
            return std::nullopt;
        TreeBuild build = *m_tree.origin().findBuild();
        // A scene of few instances can afford many entries for each.
        const int factor = std::clamp<int>(4096 / m_metrics.instances.size(), 4, 64);
        if (factor <= std::exchange(build.settings.rebraidFactor, factor))
            return std::nullopt;
        TwoLevelBvh rebraided = m_twoLevel;
        rebuildTlas(rebraided, build.settings, m_progress);
        return makeRemedy(build, std::move(rebraided),
                          Text::tr("Rebraid into at most %1 times as many entries").arg(factor));
    }

    std::optional<Remedy> measureFlattening()
    {
        if (!m_tree.mesh->isFlattened())
            return std::nullopt;
        const TreeBuild* ownBuild = m_tree.origin().findBuild();
        const TreeBuild build = makeBlasBuild(ownBuild ? ownBuild->settings : BuildSettings());
        return makeRemedy(build, build.builder->buildForMesh(*m_tree.mesh, build.settings, m_progress),
                          Text::tr("Merge all meshes into one BVH"));
    }

    const Tree& m_tree;
    const TwoLevelBvh& m_twoLevel;
    Progress m_progress; ///< Only for cancellation.
    TwoLevelMetrics m_metrics;
    std::vector<Diagnostic> m_diagnostics;
};

} // namespace

Diagnosis diagnoseTwoLevelTree(const Tree& tree, Progress& progress)
{
    return InstanceDiagnoser(tree, progress).diagnose();
}

} // namespace raygrove::inline analysis
