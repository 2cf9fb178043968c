#include "core/nodes/sequences/sequences.h"

#include "core/analysis/tree_statistics.h"
#include "core/figure/animation/frame_footer.h"
#include "core/figure/page/panel_lists.h"
#include "core/figure/scene/box_overlay.h"
#include "core/graph/hierarchy.h"
#include "core/graph/parameter_name.h"
#include "core/nodes/registry.h"
#include "core/nodes/sequences/reevaluation.h"
#include "core/nodes/sequences/sequence_nodes.h"
#include "core/nodes/sweep_values.h"
#include "core/qt_support/translation.h"
#include "core/scene/motion.h"

#include <numbers>

namespace raygrove::inline nodes {
namespace {

constexpr int defaultMaxSplitFrameCount = 64;

/// Each frame sets one parameter of some nodes, evaluates the graph again, and then edits the view.
struct FrameRecipe {
    int64_t frameCount = 0;
    double frameRate = 1;
    QStringList nodeIds;
    QString parameterKey;
    std::function<QJsonValue(int index)> getValue = [](int index) { return index; };
    std::function<void(View&, int index)> editView;
};

std::vector<ScenePanel*> listScenes(View& view)
{
    std::vector<ScenePanel*> scenes;
    for (Panel& panel : view.panels)
        if (auto* scene = std::get_if<ScenePanel>(&panel))
            scenes.push_back(scene);
    return scenes;
}

/// Returns the scenes that show AABBs or, if none does, every scene.
std::vector<ScenePanel*> listBoxScenes(View& view)
{
    std::vector<ScenePanel*> scenes = listScenes(view);
    if (std::ranges::any_of(scenes, [](const ScenePanel* scene) { return scene->boxes.has_value(); }))
        std::erase_if(scenes, [](const ScenePanel* scene) { return !scene->boxes; });
    return scenes;
}

/// Returns the trees of `scenes`, and those that are linked to the nodes `ids`, without duplicates.
std::vector<std::shared_ptr<const Tree>> collectShownTrees(const std::vector<ScenePanel*>& scenes,
                                                           const EvaluatedNode& node, const QStringList& ids)
{
    std::vector<std::shared_ptr<const Tree>> trees;
    const auto addTree = [&](const std::shared_ptr<const Tree>& tree) {
        if (tree && !std::ranges::contains(trees, tree))
            trees.push_back(tree);
    };
    for (const ScenePanel* scene : scenes)
        addTree(scene->request.tree);
    for (const QString& id : ids)
        addTree(node.states[id].inputs.value_or(NodeInputs()).findInput<Tree>("tree"));
    return trees;
}

QStringList findTreeDiagramNodes(const EvaluatedNode& node)
{
    return findActiveUpstreamNodes(node.graph, node.id, {"flat_view", "tree_diagram"});
}

FrameRecipe makeTurntableRecipe(View view, int frameCount)
{
    if (listScenes(view).empty())
        throw Error(Text::tr("A turntable needs a 3D view, but the figure has none."));
    return {.frameCount = frameCount, .frameRate = 12, .editView = [frameCount](View& frame, int index) {
                for (ScenePanel* scene : listScenes(frame))
                    scene->request.camera =
                        orbitCamera(resolveCamera(scene->request.camera, *scene->request.tree->mesh),
                                    2 * std::numbers::pi * index / frameCount, 0);
            }};
}

FrameRecipe makeLevelsRecipe(View view, const EvaluatedNode& node)
{
    FrameRecipe recipe{.nodeIds = findTreeDiagramNodes(node), .parameterKey = "level"};
    for (const auto& tree : collectShownTrees(listBoxScenes(view), node, recipe.nodeIds))
        recipe.frameCount = std::max<int64_t>(recipe.frameCount, std::min(tree->depth(), maxTreeDepth) + 1);
    recipe.editView = [](View& frame, int level) {
        for (ScenePanel* scene : listBoxScenes(frame))
            showOnlyLevel(*scene, level);
        setFrameFooter(frame, Text::tr("Level %1").arg(level));
    };
    return recipe;
}

FrameRecipe makeStepsRecipe(View view, const EvaluatedNode& node)
{
    if (!view.selection || !view.selection->ray)
        throw Error(Text::tr(
            "Traversal steps need a ray. Pick one in a viewport, link a Selection that has one to the "
            "Export node, or pass --origin and --direction."));
    auto trees = collectShownTrees(listScenes(view), node, findTreeDiagramNodes(node));
    Selection selection = *view.selection;
    selection.stepIndex.reset();
    std::erase_if(trees, [&](const auto& tree) { return selection.getTraversalSteps(*tree).empty(); });
    size_t stepCount = 0;
    for (const auto& tree : trees)
        stepCount = std::max(stepCount, selection.getTraversalSteps(*tree).size());
    // A 2D View has a caption that explains the step.
    const bool describesSteps = findActiveUpstreamNodes(node.graph, node.id, {"flat_view"}).empty();
    const auto steppedSelection = std::make_shared<const Selection>(std::move(selection));
    return {.frameCount = int64_t(stepCount), .frameRate = 2, .editView = [=](View& frame, int index) {
                const auto frameSelection = std::make_shared<Selection>(*steppedSelection);
                frameSelection->stepIndex = index;
                frame.selection = frameSelection;
                setFrameFooter(frame, Text::tr("Step %1 of %2").arg(index + 1).arg(stepCount), trees,
                               describesSteps);
            }};
}

FrameRecipe makeSplitsRecipe(View view, const EvaluatedNode& node, int maxFrameCount,
                             const Progress& progress)
{
    FrameRecipe recipe{.frameRate = 3,
                       .nodeIds = findActiveUpstreamNodes(node.graph, node.id, {"playback"}),
                       .parameterKey = "splits"};
    int lastLevel = 0;
    for (const auto& tree : collectShownTrees(listBoxScenes(view), node, recipe.nodeIds)) {
        const NodeTotals total = computeTreeStatistics(*tree, progress).total;
        recipe.frameCount = std::max(recipe.frameCount, total.nodeCount - total.leafCount + 1);
        if (const std::vector<NodeView> splits = listFirstSplits(*tree, maxFrameCount - 1); !splits.empty())
            lastLevel = std::max(lastLevel, splits.back().level + 1);
    }
    recipe.editView = [lastLevel](View& frame, int index) {
        for (ScenePanel* scene : listBoxScenes(frame)) {
            BoxSettings boxes = scene->boxes.value_or(BoxSettings());
            boxes.firstLevel = 0;
            boxes.lastLevel = lastLevel;
            boxes.splitCount = index;
            scene->boxes = boxes;
        }
        frame.selection.reset();
        setFrameFooter(frame, Text::tr("Split %1").arg(index));
    };
    return recipe;
}

FrameRecipe makeMotionRecipe(const EvaluatedNode& node)
{
    FrameRecipe recipe{.frameRate = 12,
                       .nodeIds = findActiveUpstreamNodes(node.graph, node.id, {"update"}),
                       .parameterKey = "frame"};
    for (const QString& id : std::as_const(recipe.nodeIds))
        if (const auto motion = node.states[id].inputs.value_or(NodeInputs()).findInput<Motion>("motion"))
            recipe.frameCount = std::max<int64_t>(recipe.frameCount, motion->lastFrame + 1);
    recipe.editView = [](View& frame, int index) { setFrameFooter(frame, Text::tr("Frame %1").arg(index)); };
    return recipe;
}

FrameRecipe makeParameterRecipe(const EvaluatedNode& node, const QString& variation)
{
    const QString target = resolveVariation(node.graph, variation).section('=', 0, 0).trimmed();
    const auto [nodeName, parameterKey] = parseParameterName(target);
    FrameRecipe recipe{.parameterKey = parameterKey};
    const Parameter* parameter = nullptr;
    for (const QString& id : node.graph.findUpstreamNodes({node.id})) {
        const Node& candidate = node.graph.at(id);
        const NodeInputs inputs = node.states[id].inputs.value_or(NodeInputs());
        const Parameter* declaration =
            inputs.type ? inputs.type->findParameter(recipe.parameterKey) : nullptr;
        if (id != node.id && !candidate.isMuted && declaration && declaration->isEnabled(inputs.parameters) &&
            (declaration->isNumber() || declaration->kind == Parameter::Kind::Choice ||
             declaration->kind == Parameter::Kind::Boolean) &&
            (nodeName.isEmpty() || nodeName == id || nodeName == candidate.label)) {
            parameter = declaration;
            recipe.nodeIds += id;
        }
    }
    if (!parameter || !variation.contains('='))
        throw Error(
            Text::tr(
                "\"%1\" does not specify values for a number or a choice of a node in this figure. Expected "
                "a form such as leaf=1..32*2, bvh.bins=2,4,8 or rule=median,binned.")
                .arg(toText(variation)));
    QJsonArray values;
    if (parameter->isNumber())
        std::ranges::copy(parseSweepValues(*parameter, variation), std::back_inserter(values));
    else
        for (const QString& item : variation.section('=', 1).split(','))
            values.append(parameter->parseValue(item.trimmed()));
    recipe.frameCount = values.size();
    recipe.getValue = [values](int index) { return values[index]; };
    recipe.editView = [values, parameter](View& frame, int index) {
        const auto choice = std::ranges::find(parameter->choices, values[index].toString(), &Choice::key);
        const Text value =
            choice == parameter->choices.end() ? toText(values[index].toVariant().toString()) : choice->label;
        setFrameFooter(frame, Text::tr("%1: %2").arg(parameter->label).arg(value));
    };
    return recipe;
}

FrameRecipe makeRecipe(const SequenceSettings& settings, const View& view, const EvaluatedNode& node,
                       const Progress& progress)
{
    switch (settings.kind) {
    case SequenceKind::Turntable:
        return makeTurntableRecipe(view, settings.turntableFrameCount);
    case SequenceKind::Levels:
        return makeLevelsRecipe(view, node);
    case SequenceKind::Steps:
        return makeStepsRecipe(view, node);
    case SequenceKind::Splits:
        return makeSplitsRecipe(view, node, settings.maxFrameCount.value_or(defaultMaxSplitFrameCount),
                                progress);
    case SequenceKind::Motion:
        return makeMotionRecipe(node);
    case SequenceKind::Parameter:
        return makeParameterRecipe(node, settings.variation);
    }
    std::unreachable();
}

} // namespace

QString resolveVariation(const Graph& graph, const QString& variation)
{
    const QString target = variation.section('=', 0, 0).trimmed();
    const Socket parameter = parseParameterName(target);
    const Socket resolved = resolveParameter(graph, parameter);
    return resolved == parameter ? variation
                                 : resolved.node + '.' + resolved.key + '=' + variation.section('=', 1);
}

GraphSequence makeSequence(const SequenceSettings& settings, const EvaluatedNode& exportNode,
                           const ViewFactory& makeView, Progress& progress)
{
    Progress preparationProgress(progress, 0);
    EvaluatedNode node = exportNode;
    NodeIds changedIds;
    if (settings.kind == SequenceKind::Splits)
        changedIds = addPlaybackNodes(node.graph, node.id);
    if (settings.kind == SequenceKind::Motion)
        changedIds = addMotionNodes(node.graph, node.id);
    const View view = makeView(reevaluateNode(node, changedIds, preparationProgress), preparationProgress);
    const FrameRecipe recipe = makeRecipe(settings, view, node, preparationProgress);
    if (recipe.frameCount == 0)
        throw Error(
            Text::tr("The sequence has 0 frames, because the figure shows no tree that it applies to."));

    // A link to the parameter's socket would override each frame's value.
    std::erase_if(node.graph.links, [&](const Link& link) {
        return link.to.key == recipe.parameterKey && recipe.nodeIds.contains(link.to.node);
    });
    const auto makeFrame = [=](int index, Progress& frameProgress) {
        View frame = view;
        if (!recipe.nodeIds.empty()) {
            EvaluatedNode frameNode = node;
            for (const QString& id : recipe.nodeIds)
                frameNode.graph.at(id).parameters[recipe.parameterKey] = recipe.getValue(index);
            frame = makeView(
                reevaluateNode(frameNode, {recipe.nodeIds.begin(), recipe.nodeIds.end()}, frameProgress),
                frameProgress);
        }
        recipe.editView(frame, index);
        return frame;
    };
    const int64_t frameCount = std::min<int64_t>(
        recipe.frameCount,
        settings.maxFrameCount.value_or(settings.kind == SequenceKind::Splits ? defaultMaxSplitFrameCount
                                                                              : recipe.frameCount));
    const Sequence sequence{int(frameCount), settings.frameRate.value_or(recipe.frameRate), makeFrame};
    const bool hasConstantHeat = settings.kind != SequenceKind::Turntable && recipe.nodeIds.empty();
    return {hasConstantHeat ? sequence : lockHeatScales(sequence, preparationProgress), recipe.frameCount};
}

} // namespace raygrove::inline nodes
