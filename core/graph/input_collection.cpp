#include "core/graph/input_collection.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"

#include <QFileInfo>
#include <cmath>

namespace raygrove::inline graph {
namespace {

void addValue(NodeInputs& inputs, const Input& input, const Value& value)
{
    if (!input.acceptsType(value.type))
        throw Error(Text::tr("Input \"%1\" expects type %2, got %3.")
                        .arg(input.label)
                        .arg(input.types.front()->label)
                        .arg(value.type->label));
    if (const Parameter* linkedParameter = inputs.type->findParameter(input.key)) {
        const double number = *value.as<double>();
        inputs.parameters[input.key] =
            linkedParameter->kind == Parameter::Kind::Integer ? std::round(number) : number;
        return;
    }
    std::vector<Value>& values = inputs.values[input.key];
    if (!values.empty() && !input.isMultiple)
        throw Error(Text::tr("Input \"%1\" accepts only one link.").arg(input.label));
    values.push_back(value);
}

Text describeSource(const Node& node, const Registry& registry)
{
    const QString fileName = QFileInfo(node.parameters["path"].toString()).fileName();
    return fileName.isEmpty() ? getNodeTitle(node, registry) : toText(fileName);
}

} // namespace

const Value* findOutputValue(const Socket& output, const Graph& graph, const Registry& registry,
                             const NodeStates& states)
{
    const auto state = states.find(output.node);
    if (state == states.end() || state->outputs.empty())
        return nullptr;
    const std::optional<NodeInputs>& inputs = state->inputs;
    const NodeType* type = inputs ? inputs->type : registry.find(graph.at(output.node).type);
    const Output* declaration = type->findOutput(output.key);
    return declaration ? &state->outputs[declaration - type->outputs.data()] : nullptr;
}

std::expected<NodeInputs, NodeState::Status> collectInputs(const Node& node,
                                                           const std::vector<const Link*>& links,
                                                           const Graph& graph, const Registry& registry,
                                                           const NodeStates& states)
{
    using Status = NodeState::Status;
    const NodeType* type = registry.find(node.type);
    if (!type)
        throw Error(
            Text::tr("Node type \"%1\" is unknown to this version of Raygrove. The node is preserved on "
                     "save.")
                .arg(toText(node.type)));
    NodeInputs inputs{type, type->applyDefaults(node.parameters)};
    std::optional<Status> pendingStatus;
    for (const Link* link : links) {
        const Input input = type->findInput(link->to.key).value_or(Input());
        const Status sourceStatus = states[link->from.node].status;
        const Value* value = findOutputValue(link->from, graph, registry, states);
        if (input.key.isEmpty() || (!value && sourceStatus == Status::Done))
            throw Error(Text::tr("The link from \"%1\" to \"%2\" references a socket that does not exist.")
                            .arg(toText(link->from.key))
                            .arg(toText(link->to.key)));
        if (const NodeState& state = states[link->from.node];
            !node.isMuted && isPassedAsFailure(state, input))
            inputs.values[input.key].push_back(
                {.summary = describeSource(graph.at(link->from.node), registry), .error = state.errorCause});
        else if (!value)
            pendingStatus = sourceStatus == Status::Failed || sourceStatus == Status::Blocked
                                ? Status::Blocked
                                : pendingStatus.value_or(Status::Waiting);
        else if (value->type)
            addValue(inputs, input, *value);
    }
    if (pendingStatus)
        return std::unexpected(*pendingStatus);
    for (const Input& input : type->inputs)
        if (inputs.values[input.key].empty() && !input.isOptional && !node.isMuted)
            throw Error(Text::tr("Input \"%1\" is not connected.").arg(input.label));
    for (const Parameter& parameter : type->parameters)
        parameter.validateValue(inputs.parameters.value(parameter.key));
    return inputs;
}

std::vector<Value> getPassThroughValues(const NodeInputs& inputs)
{
    std::vector<Value> values;
    for (const Output& output : inputs.type->outputs) {
        const Input* input = inputs.type->findPassThroughInput(output);
        values.push_back(input && !inputs.values.at(input->key).empty() ? inputs.values.at(input->key).front()
                                                                        : Value{});
    }
    return values;
}

} // namespace raygrove::inline graph
