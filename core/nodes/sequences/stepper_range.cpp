#include "core/nodes/sequences/stepper_range.h"

#include "core/figure/selection.h"
#include "core/nodes/sockets.h"
#include "core/scene/motion.h"

namespace raygrove::inline nodes {

namespace {

/// Returns the length of the longest traversal among the trees upstream of `viewerId`, or among all trees if
/// the selection has none of those.
size_t countVisibleEvents(const Selection& selection, const Graph& graph, const NodeStates& states,
                          const QString& viewerId)
{
    size_t eventCount = 0;
    for (const QString& id : graph.findUpstreamNodes({viewerId}))
        for (const Value& output : states.value(id).outputs)
            for (const auto& [tree, events] : std::views::zip(selection.trees, selection.traversals))
                if (output.type == &sockets::tree && output.as<Tree>() == tree)
                    eventCount = std::max(eventCount, events.size());
    return eventCount > 0 ? eventCount : selection.stepCount();
}

} // namespace

std::optional<StepperRange> findStepperRange(const Graph& graph, const NodeStates& states,
                                             const Socket& stepper, const QString& viewerId)
{
    const NodeState state = states.value(stepper.node);
    if (!state.inputs)
        return std::nullopt;
    const Parameter* parameter = state.inputs->type->findParameter(stepper.key);
    if (!parameter)
        return std::nullopt;
    const auto findTree = [&] {
        return state.inputs->values.contains("tree") ? state.inputs->findInput<Tree>("tree") : nullptr;
    };
    double last = parameter->maximum;
    const QString name = state.inputs->type->key + '.' + stepper.key;
    if (name == "selection.step" && !state.outputs.empty() && state.outputs[0].type == &sockets::selection)
        last = countVisibleEvents(*state.outputs[0].as<Selection>(), graph, states, viewerId) - 1.0;
    else if (const auto motion = name == "update.frame" ? state.inputs->findInput<Motion>("motion") : nullptr)
        last = motion->lastFrame;
    else if (const auto tree = findTree(); tree && name == "playback.splits")
        last = std::ceil(tree->accelerator.nodeCount() / 2.0);
    else if (tree && stepper.key == "level")
        last = tree->depth();
    const double minimum = std::max(parameter->minimum, -1e9);
    StepperRange range{int(minimum), int(std::clamp(last, minimum, std::min(parameter->maximum, 1e9)))};
    range.current =
        std::clamp(state.inputs->parameters[stepper.key].toInt(range.last), range.first, range.last);
    return range;
}

} // namespace raygrove::inline nodes
