#include "core/nodes/sequences/reevaluation.h"

#include "core/graph/input_collection.h"
#include "core/nodes/registry.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline nodes {
namespace {

NodeState computeNodeState(const Node& node, const std::vector<const Link*>& links,
                           const EvaluatedNode& context, Progress& progress)
{
    const auto inputs = collectInputs(node, links, context.graph, getRegistry(), context.states);
    if (!inputs)
        throw Error(Text::tr("An upstream node has failed or is still being evaluated."));
    if (inputs->type->isTimed && !node.isMuted)
        throw Error(Text::tr("A node that measures time cannot be part of this sequence."));
    NodeState state{.status = NodeState::Status::Done, .inputs = *inputs};
    Progress nodeProgress(progress, 0);
    state.outputs = node.isMuted ? getPassThroughValues(*inputs)
                                 : inputs->type->compute({NodeArguments(*inputs), nodeProgress,
                                                          [&](const QString& path) { state.files += path; }});
    return state;
}

} // namespace

NodeInputs reevaluateNode(EvaluatedNode& node, NodeIds changedIds, Progress& progress)
{
    const QStringList upstreamIds = node.graph.findUpstreamNodes({node.id});
    changedIds += node.id;
    for (const Node* current : node.graph.sortTopologically()) {
        if (!upstreamIds.contains(current->id))
            continue;
        std::vector<const Link*> links;
        bool isAffected = changedIds.contains(current->id) || !node.states.contains(current->id);
        for (const Link& link : node.graph.links) {
            if (link.to.node == current->id) {
                links.push_back(&link);
                isAffected = isAffected || changedIds.contains(link.from.node);
            }
        }
        if (!isAffected)
            continue;
        changedIds += current->id;
        try {
            const NodeState state = computeNodeState(*current, links, node, progress);
            node.states[current->id] = state;
        } catch (const Error& error) {
            throw Error(Text::tr("%1: %2").arg(getNodeTitle(*current, getRegistry())).arg(error.message()));
        }
    }
    return node.states[node.id].inputs.value_or(NodeInputs());
}

} // namespace raygrove::inline nodes
