#include "core/graph/group_edits.h"

#include "core/base/error.h"
#include "core/graph/edits.h"
#include "core/graph/node_placement.h"
#include "core/qt_support/translation.h"

#include <ranges>

namespace raygrove::inline graph {
namespace {

/// The point of a group node that replaces the center of its members, and the reverse.
constexpr QPointF groupAnchor(defaultNodeWidth / 2, 40);

/// The input of the group node for `socket` of the group input node `inputNodeId`.
Input makeGroupInput(const Graph& nested, const Registry& registry, const QString& inputNodeId,
                     const GroupSocket& socket)
{
    std::optional<Input> result;
    for (const Link& link : nested.links) {
        const NodeType* type = link.from == Socket{inputNodeId, socket.key}
                                   ? findNodeType(nested.at(link.to.node), registry)
                                   : nullptr;
        if (const std::optional<Input> input = type ? type->findInput(link.to.key) : std::nullopt) {
            result = result.value_or(*input);
            result->isMultiple &= input->isMultiple;
            result->isOptional &= input->isOptional;
        }
    }
    Input input = result.value_or(Input{.label = toText(socket.key), .isOptional = true});
    input.key = socket.key;
    input.label = socket.label.isEmpty() ? input.label : toText(socket.label);
    return input;
}

Output makeGroupOutput(const Graph& nested, const Registry& registry, const QString& outputNodeId,
                       const GroupSocket& socket)
{
    Output output{socket.key, toText(socket.label.isEmpty() ? socket.key : socket.label)};
    for (const Socket& source : nested.findSources({outputNodeId, socket.key})) {
        output.type = resolveOutputType(nested, registry, source);
        const NodeType* type = findNodeType(nested.at(source.node), registry);
        if (const Output* declaration = type ? type->findOutput(source.key) : nullptr;
            declaration && socket.label.isEmpty())
            output.label = declaration->label;
    }
    return output;
}

/// Returns the title of the nearest node upstream of `input` that does more than display its inputs.
std::optional<Text> findDistinctLabel(const Graph& nested, const Registry& registry, const Socket& input)
{
    for (const Socket& source : nested.findSources(input))
        for (const QString& id : nested.findUpstreamNodes({source.node}))
            if (const Node& node = nested.at(id);
                !node.label.isEmpty() || (node.type != "viewer" && node.type != "reroute"))
                return getNodeTitle(node, registry);
    return std::nullopt;
}

/// The groups among the members of `groupId` must have their types already.
void attachGroupTypes(Graph& nested, const Registry& registry, const QString& groupId)
{
    const GroupDefinition& definition = getGroupDefinition(nested, groupId);
    NodeType groupType = *registry.find("group");
    groupType.label = getGroupTitle(definition);
    NodeType inputType{.key = "group_input",
                       .label = Text::tr("Group Input"),
                       .help = Text::tr("The inputs of the group. Link the blank socket to add one."),
                       .category = groupType.category};
    NodeType outputType{.key = "group_output",
                        .label = Text::tr("Group Output"),
                        .help = Text::tr("The outputs of the group. Link the blank socket to add one."),
                        .category = groupType.category};
    Node& inputNode = nested.at(findInterfaceNode(nested, groupId, false));
    for (const GroupSocket& socket : definition.inputs) {
        const Input& input =
            groupType.inputs.emplace_back(makeGroupInput(nested, registry, inputNode.id, socket));
        inputType.outputs.push_back(
            {input.key, input.label, input.types.empty() ? nullptr : input.types.front()});
    }
    inputType.outputs.push_back({extensionSocketKey.toString()});
    inputNode.interfaceType = std::make_shared<const NodeType>(std::move(inputType));

    Node& outputNode = nested.at(findInterfaceNode(nested, groupId, true));
    for (const GroupSocket& socket : definition.outputs) {
        Output output = makeGroupOutput(nested, registry, outputNode.id, socket);
        if (std::ranges::contains(groupType.outputs, output.label, &Output::label) && socket.label.isEmpty())
            output.label =
                findDistinctLabel(nested, registry, {outputNode.id, socket.key}).value_or(output.label);
        groupType.outputs.push_back(output);
        outputType.inputs.push_back(
            {output.key, output.label,
             output.type ? std::vector{output.type} : std::vector<const SocketType*>(), true});
    }
    outputType.inputs.push_back({.key = extensionSocketKey.toString(), .isOptional = true});
    outputNode.interfaceType = std::make_shared<const NodeType>(std::move(outputType));
    nested.at(groupId).interfaceType = std::make_shared<const NodeType>(std::move(groupType));
}

/// Reroutes the links that cross the boundary of the new group `groupId` through its sockets.
void linkThroughGroupSockets(Graph& nested, const QString& groupId, const NodeIds& memberIds)
{
    const QString inputNodeId = findInterfaceNode(nested, groupId, false);
    const QString outputNodeId = findInterfaceNode(nested, groupId, true);
    const auto isMember = [&](const Socket& socket) { return memberIds.contains(socket.node); };
    const std::vector<Link> oldLinks = std::exchange(nested.links, {});
    // Inputs with the same links share a socket. A multi-input that is fed only from outside stays one
    // socket.
    std::vector<std::pair<std::vector<Link>, QString>> inputKeys;
    QHash<Socket, QString> outputKeys;
    for (Link link : oldLinks) {
        if (isMember(link.from) && !isMember(link.to)) {
            if (!outputKeys.contains(link.from)) {
                outputKeys[link.from] = addGroupSocket(nested, groupId, true, link.from.key);
                nested.links.push_back({link.from, {outputNodeId, outputKeys[link.from]}});
            }
            link.from = {groupId, outputKeys[link.from]};
        } else if (!isMember(link.from) && isMember(link.to)) {
            std::vector<Link> outerLinks;
            for (const Link& other : oldLinks)
                if (other.to == link.to)
                    outerLinks.push_back({other.from, {}, other.isMuted});
            if (std::ranges::any_of(outerLinks, isMember, &Link::from))
                outerLinks = {{link.from, {}, link.isMuted}};
            else if (std::ranges::contains(nested.links, link.to, &Link::to))
                continue;
            auto entry = std::ranges::find(inputKeys, outerLinks, &decltype(inputKeys)::value_type::first);
            if (entry == inputKeys.end()) {
                entry =
                    inputKeys.emplace(entry, outerLinks, addGroupSocket(nested, groupId, false, link.to.key));
                for (const Link& outerLink : outerLinks)
                    nested.links.push_back({outerLink.from, {groupId, entry->second}, outerLink.isMuted});
            }
            link = {{inputNodeId, entry->second}, link.to};
        }
        nested.links.push_back(link);
    }
}

/// Appends `link`, or the links that replace it once the sockets of the group `groupId` are removed.
void appendUngroupedLinks(std::vector<Link>& links, const Graph& nested, const QString& groupId,
                          const Link& link, size_t depth = 0)
{
    const Node& source = nested.at(link.from.node);
    if (source.id != groupId && !(source.isGroupInput() && source.parent == groupId))
        return links.push_back(link);
    const Socket input{source.id == groupId ? findInterfaceNode(nested, groupId, true) : groupId,
                       link.from.key};
    // Muted links can form a cycle.
    for (const Link& previous : nested.links)
        if (previous.to == input && depth < maxGroupDepth)
            appendUngroupedLinks(links, nested, groupId,
                                 {previous.from, link.to, link.isMuted || previous.isMuted}, depth + 1);
}

/// Applies `moveMembers`, after which the group `groupId`, which may be empty, exposes the same parameters.
void keepExposedParameters(Graph& nested, const QString& groupId, const std::function<void()>& moveMembers)
{
    const std::vector<Socket> parameters =
        groupId.isEmpty() ? std::vector<Socket>() : listExposedParameters(nested, groupId);
    moveMembers();
    assignLocalIds(nested);
    if (parameters.empty())
        return;
    const std::vector<GroupParameter> previous =
        std::exchange(getGroupDefinition(nested, groupId).parameters, {});
    for (const auto& [parameter, entry] : std::views::zip(parameters, previous)) {
        exposeParameter(nested, groupId, parameter);
        getGroupDefinition(nested, groupId).parameters.back().key = entry.key;
    }
}

} // namespace

void attachInterfaceTypes(Graph& nested, const Registry& registry)
{
    std::multimap<qsizetype, QString, std::greater<>> idsByDepth;
    for (const Node& node : nested.nodes)
        if (node.isGroup())
            idsByDepth.emplace(listAncestors(nested, node.id).size(), node.id);
    for (const QString& id : idsByDepth | std::views::values)
        attachGroupTypes(nested, registry, id);
}

Text getGroupTitle(const GroupDefinition& definition)
{
    for (const Text& title :
         {Text::tr("Group"), Text::tr("Views"), Text::tr("Report"), Text::tr("Analysis"), Text::tr("Plots")})
        if (definition.name.toStdString() == title.toEnglish())
            return title;
    return toText(definition.name);
}

Text describeLinkedCopies(const Graph& graph, const QString& id)
{
    const Node* node = findAnyNode(graph, id);
    if (!node || !node->isGroup())
        return {};
    const auto count = std::ranges::count(graph.nodes, node->definition, &Node::definition) +
                       std::ranges::count(graph.hierarchy.nodes, node->definition, &Node::definition);
    return count > 1 ? Text::tr("One of %1 linked copies. An edit inside it changes all of them.").arg(count)
                     : Text();
}

QString groupNodes(Graph& nested, const Registry& registry, NodeIds ids)
{
    ids.removeIf([&](const QString& id) {
        return nested.at(id).type == "group_input" || nested.at(id).type == "group_output";
    });
    if (ids.empty())
        throw Error(Text::tr("Select at least one node to group, other than Group Input and Group Output."));
    checkNodeLimit(nested, 3);
    const QRectF bounds = computeNodeBounds(nested, registry, ids);
    Node group{.id = makeUniqueId(nested, "group"),
               .type = "group",
               .position = (bounds.center() - groupAnchor).toPoint(),
               .parent = nested.at(*ids.begin()).parent,
               .definition = addGroupDefinition(nested, {"group", "Group"})};
    keepExposedParameters(nested, group.parent, [&] {
        for (Node& node : nested.nodes) {
            if (!ids.contains(node.id))
                continue;
            node.parent = group.id;
            // A frame with other nodes stays outside.
            if (!node.frame.isEmpty() && std::ranges::any_of(nested.nodes, [&](const Node& other) {
                    return other.frame == node.frame && !ids.contains(other.id);
                }))
                group.frame = std::exchange(node.frame, {});
        }
        nested.nodes.push_back(group);
        for (const auto& [type, x] :
             {std::pair{"group_input", bounds.left() - defaultNodeWidth - columnSpacing},
              {"group_output", bounds.right() + columnSpacing}})
            nested.nodes.push_back({.id = makeUniqueId(nested, type),
                                    .type = type,
                                    .position = {x, group.position.y()},
                                    .parent = group.id,
                                    .localId = type});
    });
    linkThroughGroupSockets(nested, group.id, ids);
    attachInterfaceTypes(nested, registry);
    moveToFreeSpace(nested, registry, {group.id});
    return group.id;
}

NodeIds ungroupNodes(Graph& nested, const Registry& registry, const QString& groupId)
{
    const Node group = nested.at(groupId);
    const QString outputNodeId = findInterfaceNode(nested, groupId, true);
    std::vector<Link> links;
    for (const Link& link : nested.links)
        if (link.to.node != groupId && link.to.node != outputNodeId)
            appendUngroupedLinks(links, nested, groupId, link);
    nested.links = std::move(links);

    NodeIds ids;
    for (const Node& node : nested.nodes)
        if (node.parent == groupId && !node.isInterface())
            ids += node.id;
    const QPointF offset =
        (group.position + groupAnchor - computeNodeBounds(nested, registry, ids).center()).toPoint();
    keepExposedParameters(nested, group.parent, [&] {
        for (Node& node : nested.nodes) {
            if (!ids.contains(node.id))
                continue;
            node.parent = group.parent;
            node.localId.clear();
            node.position += offset;
            node.frame = node.frame.isEmpty() ? group.frame : node.frame;
            node.isMuted |= group.isMuted;
        }
        removeNodes(nested, {groupId});
    });
    moveToFreeSpace(nested, registry, ids);
    return ids;
}

void unlinkGroup(Graph& nested, const QString& groupId)
{
    nested.at(groupId).definition = addGroupDefinition(nested, getGroupDefinition(nested, groupId));
}

void addNestedLink(Graph& nested, const Registry& registry, Link link)
{
    const Link original = link;
    if (link.from.key == extensionSocketKey && link.to.key == extensionSocketKey)
        throw Error(Text::tr("Two blank sockets cannot be linked; expected a typed socket at one end."));
    if (const Node& node = nested.at(link.from.node);
        node.isGroupInput() && link.from.key == extensionSocketKey) {
        link.from.key = addGroupSocket(nested, node.parent, false, link.to.key);
        // As in Blender, an input for a number has a field, which applies while the input is not linked.
        const Socket parameter = resolveParameter(nested, link.to);
        if (const NodeType* type = registry.find(nested.at(parameter.node).type);
            type && type->findParameter(parameter.key))
            exposeParameter(nested, node.parent, parameter);
    }
    if (const Node& node = nested.at(link.to.node); node.isGroupOutput() && link.to.key == extensionSocketKey)
        link.to.key = addGroupSocket(nested, node.parent, true, link.from.key);
    if (link != original)
        attachInterfaceTypes(nested, registry);
    addLink(nested, registry, link);
}

QString exposeParameter(Graph& nested, const QString& groupId, const Socket& parameter)
{
    const QStringList ancestorIds = listAncestors(nested, parameter.node);
    const qsizetype index = ancestorIds.indexOf(groupId);
    if (index < 0)
        throw Error(
            Text::tr("Node \"%1\" is not in group \"%2\".").arg(toText(parameter.node)).arg(toText(groupId)));
    const QString memberId = index == 0 ? parameter.node : ancestorIds[index - 1];
    const Socket target{nested.at(memberId).localId,
                        index == 0 ? parameter.key : exposeParameter(nested, memberId, parameter)};
    std::vector<GroupParameter>& parameters = getGroupDefinition(nested, groupId).parameters;
    if (const auto match = std::ranges::find(parameters, target, &GroupParameter::target);
        match != parameters.end())
        return match->key;
    if (std::ssize(parameters) >= maxGroupSocketCount)
        throw Error(Text::tr("Group \"%1\" would expose more than %2 parameters.")
                        .arg(toText(getGroupDefinition(nested, groupId).name))
                        .arg(maxGroupSocketCount));
    parameters.push_back({makeUniqueKey(parameter.key,
                                        [&](const QString& key) {
                                            return std::ranges::contains(parameters, key,
                                                                         &GroupParameter::key);
                                        }),
                          target});
    return parameters.back().key;
}

std::vector<Socket> listExposedParameters(const Graph& graph, const QString& groupId)
{
    std::vector<Socket> parameters;
    for (const GroupParameter& parameter : getGroupDefinition(graph, groupId).parameters)
        parameters.push_back(resolveParameter(graph, {groupId, parameter.key}));
    return parameters;
}

} // namespace raygrove::inline graph
