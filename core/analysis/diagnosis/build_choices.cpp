// Finds the builder or the setting that makes a tree costly, by building it again with each alternative.
#include "core/analysis/diagnosis/diagnosis_context.h"

#include <algorithm>

namespace raygrove::inline analysis {
namespace {

constexpr double minChoiceGain = 0.05;

void trySetting(DiagnosisContext& context, TreeBuild build, const BuildSettingInfo& info, const Text& cause,
                const Text& description)
{
    const Accelerator accelerator = context.buildAccelerator({build});
    const Remedy remedy{Rebuild{build}, description, context.diagnosis.cost,
                        context.domain.computeCost(accelerator, context.progress)};
    if (!(remedy.gain() >= minChoiceGain))
        return;
    const double nodeRatio = double(accelerator.nodeCount()) / context.tree.accelerator.nodeCount();
    const bool isTermination =
        std::ranges::contains(std::array<std::string_view, 4>{"leaf", "depth", "ct", "ci"}, info.key);
    DiagnosticKind kind = DiagnosticKind::BuildSetting;
    Text message = Text::tr("%1 raises the cost.");
    if (isTermination && nodeRatio > 1.2)
        std::tie(kind, message) = std::pair(DiagnosticKind::OversizedLeaves,
                                            Text::tr("Oversized leaves: %1 ends the recursion too early."));
    else if (isTermination && nodeRatio < 0.8)
        std::tie(kind, message) = std::pair(DiagnosticKind::NeedlessDepth,
                                            Text::tr("Needless depth: %1 ends the recursion too late."));
    context.addDiagnostic({kind, message.arg(cause), remedy.gain(), remedy}, remedy.gain());
}

} // namespace

void findCostlySettings(DiagnosisContext& context)
{
    const TreeBuild& ownBuild = *context.findOwnBuild();
    const double referenceCost = context.getReferenceCost();
    for (const BuildSettingInfo& info : getBuildSettingInfos()) {
        const std::optional<double> value = info.getValue(ownBuild.settings);
        if (!value || value == info.getValue(context.referenceBuild.settings) ||
            !ownBuild.builder->usesSetting(info.key))
            continue;
        TreeBuild build = ownBuild;
        std::visit([&](auto member) { build.settings.*member = context.referenceBuild.settings.*member; },
                   info.member);
        const std::optional<double> newValue = info.getValue(build.settings);
        trySetting(context, build, info, Text::tr("%1 = %2").arg(info.label).arg(*value),
                   newValue ? Text::tr("Set %1 to %2").arg(info.label).arg(*newValue)
                            : Text::tr("Set %1 to Automatic").arg(info.label));
    }

    // The automatic max depth can be too low for a scene with a wide range of triangle sizes.
    if (!ownBuild.settings.maxDepth && context.tree.depth() < maxTreeDepth) {
        double limitedCost = 0;
        getNodePath(context.tree, 0).front().visitDepthFirst([&](const NodeView& node) {
            limitedCost += node.reason() == LeafReason::DepthLimit ? context.domain.computeNodeCost(node) : 0;
            return true;
        });
        const BuildSettingInfo& info = *findBuildSetting("depth");
        TreeBuild build = ownBuild;
        const int maxDepth = std::min(context.tree.depth() + 16, maxTreeDepth);
        build.settings.maxDepth = maxDepth;
        if (limitedCost >= 2 * minChoiceGain * context.diagnosis.cost)
            trySetting(context, build, info, Text::tr("%1 = %2").arg(info.label).arg(context.tree.depth()),
                       Text::tr("Set %1 to %2").arg(info.label).arg(maxDepth));
    }

    if (ownBuild.builder == context.referenceBuild.builder)
        return;
    TreeBuild build{context.referenceBuild.builder, ownBuild.settings};
    build.settings.device = nullptr;
    Remedy remedy{Rebuild{build}, Text::tr("Set Builder to %1").arg(build.builder->label),
                  context.diagnosis.cost, referenceCost};
    if (TreeOrigin(build).spec() != TreeOrigin(context.referenceBuild).spec())
        remedy.costAfter = context.domain.computeCost(context.buildAccelerator({build}), context.progress);
    if (remedy.gain() >= minChoiceGain)
        context.addDiagnostic({DiagnosticKind::BuilderChoice,
                               Text::tr("%1 chooses costlier splits than %2 on this scene.")
                                   .arg(ownBuild.builder->label)
                                   .arg(build.builder->label),
                               remedy.gain(), remedy},
                              remedy.gain());
}

} // namespace raygrove::inline analysis
