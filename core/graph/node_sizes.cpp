#include "core/graph/group_edits.h"
#include "core/graph/node_placement.h"

namespace raygrove::inline graph {
namespace {

constexpr double fieldRowHeight = 20;
constexpr double labeledNodeWidth = 210;

/// Returns the key of the input of group `groupId` that is linked to `parameter` inside it, if any.
QString findGroupInputKey(const Graph& nested, const QString& groupId, const Socket& parameter)
{
    for (const Socket& source : nested.findSources(parameter))
        if (const Node& node = nested.at(source.node); node.isGroupInput())
            return node.parent == groupId ? source.key
                                          : findGroupInputKey(nested, groupId, {node.parent, source.key});
    return {};
}

} // namespace

LinkCounts countInputLinks(const Graph& graph)
{
    LinkCounts counts;
    for (const Link& link : graph.links)
        ++counts[link.to];
    return counts;
}

std::vector<NodeField> listNodeFields(const Graph& nested, const Registry& registry, const Node& node,
                                      const LinkCounts& linkCounts)
{
    std::vector<NodeField> fields;
    const auto addField = [&](const Node& owner, const Parameter& parameter, bool isVisible) {
        const Socket socket{owner.id, parameter.key};
        if (!linkCounts.contains(socket) && !(isVisible && parameter.isEnabled(owner.parameters)))
            return;
        const QString key = node.isGroup() ? findGroupInputKey(nested, node.id, socket) : parameter.key;
        const bool hasInput =
            parameter.isNumber() && !std::ranges::contains(fields, key, &NodeField::inputKey);
        fields.push_back({owner.id, &parameter, hasInput ? key : QString()});
    };
    if (node.isGroup()) {
        for (const Socket& socket : listExposedParameters(nested, node.id))
            if (const NodeType* type = registry.find(nested.at(socket.node).type);
                type && type->findParameter(socket.key))
                addField(nested.at(socket.node), *type->findParameter(socket.key), true);
    } else if (const NodeType* type = registry.find(node.type)) {
        for (const Parameter& parameter : type->parameters)
            addField(node, parameter, parameter.isVisibleOnNode);
    }
    for (NodeField& field : fields)
        field.isLabeled =
            field.parameter->kind == Parameter::Kind::Choice &&
            std::ranges::count(fields, field.parameter->defaultValue,
                               [](const NodeField& other) { return other.parameter->defaultValue; }) > 1;
    return fields;
}

std::vector<Input> listInputRows(const NodeType& type, const std::vector<NodeField>& fields)
{
    std::vector<Input> inputs = type.inputs;
    std::erase_if(inputs, [&](const Input& input) {
        return std::ranges::contains(fields, input.key, &NodeField::inputKey);
    });
    return inputs;
}

double getInputRowHeight(const Socket& input, const LinkCounts& linkCounts)
{
    return socketRowHeight + linkSlotSpacing * std::max(linkCounts.value(input) - 1, 0);
}

QRectF computeNodeRect(const Graph& nested, const Registry& registry, const Node& node,
                       const LinkCounts& linkCounts)
{
    if (node.type == "reroute")
        return {node.position - QPointF(7, 7), QSizeF(14, 14)};
    const std::vector<NodeField> fields = listNodeFields(nested, registry, node, linkCounts);
    const double naturalWidth =
        std::ranges::any_of(fields, &NodeField::isLabeled) ? labeledNodeWidth : defaultNodeWidth;
    const double width = node.width > 0 ? std::clamp(node.width, minNodeWidth, maxNodeWidth) : naturalWidth;
    const NodeType* type = findNodeType(node, registry);
    if (node.isCollapsed || !type)
        return {node.position, QSizeF(width, nodeHeaderHeight)};
    double inputHeight = 0;
    for (const Input& input : listInputRows(*type, fields))
        inputHeight += getInputRowHeight({node.id, input.key}, linkCounts);
    int fieldRowCount = type->write ? 1 : 0;
    for (const NodeField& field : fields)
        fieldRowCount += field.parameter->kind == Parameter::Kind::Vector ? 3 : 1;
    return {node.position, QSizeF(width, nodeHeaderHeight + 8 +
                                             std::max(inputHeight, socketRowHeight * type->outputs.size()) +
                                             fieldRowHeight * fieldRowCount)};
}

QRectF computeNodeBounds(const Graph& nested, const Registry& registry, const NodeIds& ids)
{
    const LinkCounts linkCounts = countInputLinks(nested);
    QRectF bounds;
    for (const Node& node : nested.nodes)
        if (ids.contains(node.id))
            bounds |= computeNodeRect(nested, registry, node, linkCounts);
    return bounds;
}

} // namespace raygrove::inline graph
