#include "core/analysis/statistics.h"
#include "core/accel/encoded_size.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace raygrove::inline analysis {

TreeSummary summarizeTree(const Tree& tree, const MeasurementOptions& options, Progress& progress)
{
    return makeTreeSummary(tree, measureTree(tree, options, progress));
}

TreeSummary makeTreeSummary(const Tree& tree, const TreeMetrics& metrics)
{
    size_t storedTriangleCount = tree.mesh->triangleCount();
    if (const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>()) {
        storedTriangleCount = 0;
        for (const TreeStructure& blas : *twoLevel->blases)
            storedTriangleCount += blas.mesh->triangleCount();
    }
    return {tree.label(),
            tree.origin().spec(),
            tree.accelerator.isUniform() ? 0 : tree.depth(),
            tree.mesh->triangleCount(),
            computeEncodedSize(tree.accelerator),
            tree.origin().buildSeconds(),
            metrics,
            collectWarnings(tree, metrics),
            storedTriangleCount,
            Text::fromLiteral(tree.mesh->name),
            !tree.origin().findBuild()};
}

std::vector<TreeSummary> summarizeTrees(Trees trees, const MeasurementOptions& options, Progress& progress)
{
    std::vector<TreeSummary> summaries;
    for (const auto& [tree, meshLabel] : std::views::zip(trees, makeMeshLabels(trees))) {
        Progress treeProgress(progress, 1.0 / trees.size());
        summaries.emplace_back(summarizeTree(*tree, options, treeProgress)).meshLabel = meshLabel;
    }
    // A tree has the same label on every scene, so only those of one scene are numbered.
    std::map<std::string, std::vector<TreeSummary*>> summariesByScene;
    for (TreeSummary& summary : summaries)
        summariesByScene[summary.meshLabel.toEnglish()].push_back(&summary);
    for (const std::vector<TreeSummary*>& sceneSummaries : summariesByScene | std::views::values) {
        const auto labels = sceneSummaries | std::views::transform(&TreeSummary::label);
        const std::vector<Text> uniqueLabels = makeLabelsUnique(std::ranges::to<std::vector>(labels));
        std::ranges::copy(uniqueLabels, labels.begin());
    }
    return summaries;
}

std::vector<Text> makeLabelsUnique(const std::vector<Text>& labels)
{
    std::vector<Text> unique;
    for (auto label = labels.begin(); label != labels.end(); ++label)
        unique.push_back(
            std::ranges::count(labels, *label) == 1
                ? *label
                : Text::tr("%1 (%2)").arg(*label).arg(std::count(labels.begin(), label + 1, *label)));
    return unique;
}

std::vector<Text> makeMeshLabels(Trees trees)
{
    std::vector<const Mesh*> meshes;
    std::vector<Text> meshNames;
    for (const auto& tree : trees) {
        if (std::ranges::contains(meshes, tree->mesh.get()))
            continue;
        meshes.push_back(tree->mesh.get());
        meshNames.push_back(Text::fromLiteral(tree->mesh->name));
    }
    meshNames = makeLabelsUnique(meshNames);
    std::vector<Text> labels;
    for (const auto& tree : trees)
        labels.push_back(meshNames[std::ranges::find(meshes, tree->mesh.get()) - meshes.begin()]);
    return labels;
}

Text getLabel(LeafReason reason)
{
    switch (reason) {
    case LeafReason::LeafSizeThreshold:
        return Text::tr("Leaf size threshold");
    case LeafReason::SahTermination:
        return Text::tr("SAH termination");
    case LeafReason::DepthLimit:
        return Text::tr("Max depth");
    case LeafReason::DuplicationLimit:
        return Text::tr("Duplication limit");
    case LeafReason::NoValidSplit:
        return Text::tr("No valid split");
    case LeafReason::Empty:
        return Text::tr("Empty");
    case LeafReason::Imported:
        return Text::tr("Imported");
    case LeafReason::Pending:
        return Text::tr("Not split yet");
    case LeafReason::Interior:
        break;
    }
    return {};
}

} // namespace raygrove::inline analysis
