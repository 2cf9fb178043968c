#include "core/graph/hierarchy.h"

#include "core/base/error.h"
#include "core/graph/edits.h"
#include "core/graph/link_routing.h"
#include "core/qt_support/translation.h"

#include <QHash>
#include <utility>

namespace raygrove::inline graph {
namespace {

/// Removes the definitions that no group uses, and the exposed parameters of removed members.
void pruneDefinitions(Graph& nested)
{
    std::erase_if(nested.hierarchy.definitions, [&](const GroupDefinition& definition) {
        return !std::ranges::contains(nested.nodes, definition.id, &Node::definition);
    });
    for (GroupDefinition& definition : nested.hierarchy.definitions) {
        const QString groupId = std::ranges::find(nested.nodes, definition.id, &Node::definition)->id;
        std::vector<GroupParameter> parameters = definition.parameters;
        std::erase_if(parameters, [&](const GroupParameter& parameter) {
            return nested.at(resolveParameter(nested, {groupId, parameter.key}).node).isGroup();
        });
        definition.parameters = std::move(parameters);
    }
}

} // namespace

Graph toNestedGraph(const Graph& flat)
{
    if (flat.hierarchy == Hierarchy())
        return flat;
    Graph nested{flat.nodes, flat.hierarchy.links, flat.frames, {flat.hierarchy.definitions}};
    for (Node& node : nested.nodes)
        node.isMuted = node.isMuted && !flat.hierarchy.mutedIds.contains(node.id);
    nested.nodes.append_range(flat.hierarchy.nodes);
    assignLocalIds(nested);
    routeLinks(nested, flat.links);
    return nested;
}

Graph toFlatGraph(Graph nested)
{
    validateNesting(nested);
    checkNodeLimit(nested, 0);
    assignLocalIds(nested);
    pruneDefinitions(nested);
    removeDanglingLinks(nested);
    Graph flat{{}, resolveLinks(nested), nested.frames, {nested.hierarchy.definitions}};
    NodeIds mutedIds;
    for (const Node& node : nested.nodes)
        if (node.isGroup() && node.isMuted)
            mutedIds += node.id;
    mutedIds = addDescendants(nested, mutedIds);
    for (Node& node : nested.nodes) {
        node.interfaceType.reset();
        const bool computes = !node.isGroup() && !node.isInterface();
        if (computes && mutedIds.contains(node.id) && !std::exchange(node.isMuted, true))
            flat.hierarchy.mutedIds += node.id;
        (computes ? flat.nodes : flat.hierarchy.nodes).push_back(std::move(node));
    }
    if (!flat.hierarchy.nodes.empty() || std::ranges::any_of(nested.links, &Link::isMuted))
        flat.hierarchy.links = std::move(nested.links);
    if (flat.sortTopologically().size() < flat.nodes.size())
        throw Error(Text::tr("the links form a cycle"));
    return flat;
}

void validateNesting(const Graph& nested)
{
    for (const Node& node : nested.nodes) {
        const QStringList ancestorIds = node.isGroup() ? listAncestors(nested, node.id) : QStringList();
        for (const QString& id : ancestorIds)
            if (nested.at(id).definition == node.definition)
                throw Error(Text::tr("Group \"%1\" would contain itself.")
                                .arg(toText(getGroupDefinition(nested, id).name)));
        if (ancestorIds.size() >= maxGroupDepth)
            throw Error(Text::tr("Groups are nested more than %1 levels deep.").arg(maxGroupDepth));
    }
}

void assignLocalIds(Graph& nested)
{
    QSet<std::pair<QString, QString>> usedIds;
    std::vector<Node*> unassignedNodes;
    for (Node& node : nested.nodes) {
        if (node.parent.isEmpty())
            node.localId.clear();
        else if (node.localId.isEmpty() || usedIds.contains({node.parent, node.localId}))
            unassignedNodes.push_back(&node);
        else
            usedIds.insert({node.parent, node.localId});
    }
    for (Node* node : unassignedNodes) {
        // A slash separates the local ids in a file's member paths.
        node->localId = makeUniqueKey(QString(node->id).replace('/', '_'), [&](const QString& id) {
            return usedIds.contains({node->parent, id});
        });
        usedIds.insert({node->parent, node->localId});
    }
}

QString findInterfaceNode(const Graph& nested, const QString& groupId, bool isOutput)
{
    for (const Node& node : nested.nodes)
        if (node.parent == groupId && (isOutput ? node.isGroupOutput() : node.isGroupInput()))
            return node.id;
    return {};
}

QString addGroupSocket(Graph& nested, const QString& groupId, bool isOutput, const QString& keyPrefix)
{
    GroupDefinition& definition = getGroupDefinition(nested, groupId);
    std::vector<GroupSocket>& sockets = isOutput ? definition.outputs : definition.inputs;
    if (std::ssize(sockets) >= maxGroupSocketCount)
        throw Error(Text::tr("Group \"%1\" would have more than %2 inputs or outputs.")
                        .arg(toText(definition.name))
                        .arg(maxGroupSocketCount));
    sockets.push_back({makeUniqueKey(keyPrefix, [&](const QString& key) {
        return std::ranges::contains(sockets, key, &GroupSocket::key);
    })});
    return sockets.back().key;
}

const Node* findAnyNode(const Graph& graph, const QString& id)
{
    const auto match = std::ranges::find(graph.hierarchy.nodes, id, &Node::id);
    return match == graph.hierarchy.nodes.end() ? graph.find(id) : &*match;
}

const Node* findMember(const Graph& graph, const QString& groupId, const QString& localId)
{
    for (const std::vector<Node>* nodes : {&graph.nodes, &graph.hierarchy.nodes})
        for (const Node& node : *nodes)
            if (node.parent == groupId && node.localId == localId)
                return &node;
    return nullptr;
}

QStringList listAncestors(const Graph& graph, const QString& id)
{
    QStringList ids;
    for (const Node* node = findAnyNode(graph, id); node && !node->parent.isEmpty();
         node = findAnyNode(graph, node->parent))
        ids += node->parent;
    return ids;
}

NodeIds addDescendants(const Graph& graph, const NodeIds& ids)
{
    NodeIds result = ids;
    for (qsizetype previousCount = 0; std::exchange(previousCount, result.size()) != result.size();)
        for (const std::vector<Node>* nodes : {&graph.nodes, &graph.hierarchy.nodes})
            for (const Node& node : *nodes)
                if (!node.parent.isEmpty() && result.contains(node.parent))
                    result += node.id;
    return result;
}

const GroupDefinition& getGroupDefinition(const Graph& graph, const QString& groupId)
{
    const std::vector<GroupDefinition>& definitions = graph.hierarchy.definitions;
    const Node* node = findAnyNode(graph, groupId);
    const auto match =
        std::ranges::find(definitions, node ? node->definition : QString(), &GroupDefinition::id);
    if (match == definitions.end())
        throw Error(Text::tr("Node \"%1\" is not a group.").arg(toText(groupId)));
    return *match;
}

GroupDefinition& getGroupDefinition(Graph& graph, const QString& groupId)
{
    return const_cast<GroupDefinition&>(getGroupDefinition(std::as_const(graph), groupId));
}

QString addGroupDefinition(Graph& graph, GroupDefinition definition)
{
    std::vector<GroupDefinition>& definitions = graph.hierarchy.definitions;
    definition.id = makeUniqueKey(definition.id, [&](const QString& id) {
        return std::ranges::contains(definitions, id, &GroupDefinition::id);
    });
    return definitions.emplace_back(std::move(definition)).id;
}

Socket resolveParameter(const Graph& graph, Socket parameter)
{
    for (const Node* node = findAnyNode(graph, parameter.node); node && node->isGroup();) {
        const std::vector<GroupParameter>& parameters = getGroupDefinition(graph, node->id).parameters;
        const auto match = std::ranges::find(parameters, parameter.key, &GroupParameter::key);
        node = match == parameters.end() ? nullptr : findMember(graph, node->id, match->target.node);
        if (node)
            parameter = {node->id, match->target.key};
    }
    return parameter;
}

} // namespace raygrove::inline graph
