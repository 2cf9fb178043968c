#include "core/graph/edit_propagation.h"

#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "core/graph/link_routing.h"
#include "core/graph/node_placement.h"

#include <ranges>
#include <set>

namespace raygrove::inline graph {
namespace {

/// The direct contents of a group.
struct GroupContents {
    std::vector<Node> nodes;
    std::vector<Link> links;
    std::vector<NodeFrame> frames;

    bool operator==(const GroupContents&) const = default;
};

GroupContents collectContents(const Graph& nested, const QString& groupId)
{
    GroupContents contents;
    NodeIds ids;
    for (const Node& node : nested.nodes) {
        if (node.parent != groupId)
            continue;
        contents.nodes.emplace_back(node).interfaceType.reset();
        ids += {node.id, node.frame};
    }
    std::ranges::copy_if(nested.links, std::back_inserter(contents.links),
                         [&](const Link& link) { return ids.contains(link.to.node); });
    std::ranges::copy_if(nested.frames, std::back_inserter(contents.frames),
                         [&](const NodeFrame& frame) { return ids.contains(frame.id); });
    return contents;
}

/// Returns the members of `groupId` at all depths, each after its parent.
std::vector<Node> listDescendants(const Graph& nested, const QString& groupId)
{
    std::vector<Node> nodes;
    for (QStringList groupIds{groupId}; !groupIds.empty(); groupIds.removeFirst()) {
        for (const Node& node : nested.nodes) {
            if (node.parent != groupIds.front())
                continue;
            nodes.push_back(node);
            if (node.isGroup())
                groupIds += node.id;
        }
    }
    return nodes;
}

std::vector<NodeFrame> listFrames(const Graph& nested, const std::vector<Node>& nodes)
{
    std::vector<NodeFrame> frames = nested.frames;
    std::erase_if(frames, [&](const NodeFrame& frame) {
        return !std::ranges::contains(nodes, frame.id, &Node::frame);
    });
    return frames;
}

/// Makes another linked copy equal to the one that was edited.
class GroupMirror {
public:
    GroupMirror(const Graph& previous, Graph& nested, const Registry& registry, const QString& sourceId)
        : m_previous(previous), m_graph(nested), m_registry(registry), m_sourceId(sourceId),
          m_sourceNodes(listDescendants(nested, sourceId)),
          m_exposedParameters(listExposedParameters(nested, sourceId))
    {
    }

    void updateCopy(const QString& targetId)
    {
        const std::vector<Node> targetNodes = listDescendants(m_graph, targetId);
        const QHash<QString, QString> frameIds = copyFrames(targetNodes);
        QHash<QString, QString> ids = matchPreviousMembers(targetId);
        NodeIds unmatchedIds;
        for (const Node& node : targetNodes)
            unmatchedIds += node.id;
        const NodeIds targetIds = unmatchedIds;
        ids.removeIf([&](const auto& entry) { return !targetIds.contains(entry.value()); });
        unmatchedIds -= NodeIds(ids.begin(), ids.end());
        ids[m_sourceId] = targetId;
        for (const Node& node : m_sourceNodes) {
            // The copies of an inner group have been updated already.
            if (const Node* member = findMember(m_graph, ids[node.parent], node.localId);
                member && !ids.contains(node.id) && unmatchedIds.remove(member->id))
                ids[node.id] = member->id;
            const bool isNew = !ids.contains(node.id);
            checkNodeLimit(m_graph, isNew);
            Node copy = node;
            copy.id = ids[node.id] = isNew ? makeUniqueId(m_graph, node.id) : ids.value(node.id);
            copy.parent = ids[node.parent];
            copy.frame = frameIds.value(node.frame);
            if (!isNew)
                copy.parameters = mergeParameters(node, m_graph.at(copy.id));
            (isNew ? m_graph.nodes.emplace_back() : m_graph.at(copy.id)) = copy;
        }
        std::erase_if(m_graph.nodes, [&](const Node& node) { return unmatchedIds.contains(node.id); });
        ids.remove(m_sourceId);
        copyLinks(ids, targetIds);
    }

private:
    /// Maps the source's members to those of `targetId` as they corresponded before the edit, so that a
    /// member that enters or leaves an inner group keeps its id and its own parameters.
    QHash<QString, QString> matchPreviousMembers(const QString& targetId) const
    {
        QHash<QString, QString> ids{{m_sourceId, targetId}};
        for (const Node& node : listDescendants(m_previous, m_sourceId))
            if (const Node* member = findMember(m_previous, ids.value(node.parent), node.localId))
                ids[node.id] = member->id;
        ids.removeIf(
            [&](const auto& entry) { return !std::ranges::contains(m_sourceNodes, entry.key(), &Node::id); });
        return ids;
    }

    /// Returns the map from the source's frame ids to the target's.
    QHash<QString, QString> copyFrames(const std::vector<Node>& targetNodes)
    {
        const std::vector<NodeFrame> targetFrames = listFrames(m_graph, targetNodes);
        QHash<QString, QString> ids;
        for (const auto& [index, frame] : std::views::enumerate(listFrames(m_graph, m_sourceNodes))) {
            if (index < std::ssize(targetFrames))
                std::ranges::find(m_graph.frames, ids[frame.id] = targetFrames[index].id, &NodeFrame::id)
                    ->label = frame.label;
            else
                m_graph.frames.push_back({ids[frame.id] = makeUniqueId(m_graph, "frame"), frame.label});
        }
        return ids;
    }

    /// Replaces the links into `targetIds` by the source's, with their nodes mapped by `ids`.
    void copyLinks(const QHash<QString, QString>& ids, const NodeIds& targetIds)
    {
        const auto isInTarget = [&](const Link& link) { return targetIds.contains(link.to.node); };
        std::vector<Link> links;
        for (const Link& link : m_graph.links)
            if (ids.contains(link.to.node))
                links.push_back(
                    {{ids[link.from.node], link.from.key}, {ids[link.to.node], link.to.key}, link.isMuted});
        // The order of the links matters only within one input.
        const auto sortByInput = [](std::vector<Link> unsorted) {
            std::ranges::stable_sort(unsorted, {},
                                     [](const Link& link) { return std::tie(link.to.node, link.to.key); });
            return unsorted;
        };
        if (sortByInput(links) !=
            sortByInput(m_graph.links | std::views::filter(isInTarget) | std::ranges::to<std::vector>())) {
            std::erase_if(m_graph.links, isInTarget);
            m_graph.links.append_range(links);
        }
    }

    /// Copies the parameters that the edit changed, except those that each copy has for itself.
    QJsonObject mergeParameters(const Node& source, const Node& target) const
    {
        const Node* previous = m_previous.find(source.id);
        const NodeType* type = m_registry.find(source.type);
        QJsonObject parameters = target.parameters;
        for (const QString& key : source.parameters.keys()) {
            const Parameter* parameter = type ? type->findParameter(key) : nullptr;
            const bool isOwn =
                std::ranges::contains(m_exposedParameters, Socket{source.id, key}) ||
                (parameter && (parameter->isNavigation || (type->renameOutput && key == nameParameterKey)));
            const bool isChanged = !previous || previous->parameters[key] != source.parameters[key];
            // Another node type can have other parameters, or other values for the same key.
            const bool isInvalid =
                target.type != source.type && parameter && !parameter->acceptsValue(parameters.value(key));
            if (isInvalid || (isChanged && !isOwn))
                parameters[key] = source.parameters[key];
        }
        return parameters;
    }

    const Graph& m_previous;
    Graph& m_graph;
    const Registry& m_registry;
    QString m_sourceId;
    std::vector<Node> m_sourceNodes;
    std::vector<Socket> m_exposedParameters;
};

/// Returns the edited groups that have linked copies. Inner groups come first, and among groups of one depth,
/// those whose links or node types changed.
QStringList findEditedGroups(const Graph& previous, const Graph& nested)
{
    std::set<std::tuple<qsizetype, bool, QString>> rankedIds;
    for (const Node& node : nested.nodes) {
        if (!node.isGroup() || !previous.find(node.id))
            continue;
        QStringList ids = QStringList{node.id} + listAncestors(nested, node.id);
        ids.removeIf([&](const QString& id) {
            return !previous.find(id) ||
                   std::ranges::count(nested.nodes, nested.at(id).definition, &Node::definition) < 2;
        });
        if (ids.empty())
            continue;
        const GroupContents before = collectContents(previous, node.id);
        const GroupContents after = collectContents(nested, node.id);
        const bool hasSameStructure =
            before.links == after.links &&
            std::ranges::equal(before.nodes, after.nodes, {}, &Node::type, &Node::type);
        for (const QString& id : before == after ? QStringList() : ids)
            rankedIds.emplace(-listAncestors(nested, id).size(), hasSameStructure, id);
    }
    return rankedIds | std::views::elements<2> | std::ranges::to<QStringList>();
}

void updateLinkedCopies(const Graph& previous, Graph& nested, const Registry& registry)
{
    validateNesting(nested);
    assignLocalIds(nested);
    QSet<QString> updatedDefinitions;
    for (const QString& id : findEditedGroups(previous, nested)) {
        const QString definition = nested.find(id) ? nested.at(id).definition : QString();
        if (definition.isEmpty() || updatedDefinitions.contains(definition))
            continue;
        updatedDefinitions += definition;
        GroupMirror mirror(previous, nested, registry, id);
        for (const Node& node : std::vector(nested.nodes))
            if (node.definition == definition && node.id != id)
                mirror.updateCopy(node.id);
        removeEmptyFrames(nested);
    }
}

/// Returns the innermost group that has members both upstream and downstream of node `id`. Outside that
/// group, the node would need a link back into it.
QString findEnclosingGroup(const Graph& flat, const QString& id)
{
    if (flat.hierarchy.nodes.empty())
        return {};
    const auto findGroupsUpstream = [&](const Graph& graph) {
        QStringList groupIds;
        for (const QString& otherId : graph.findUpstreamNodes({id}).mid(1))
            groupIds += listAncestors(flat, otherId);
        return groupIds;
    };
    Graph reversed{.links = flat.links};
    for (Link& link : reversed.links)
        std::swap(link.from, link.to);
    const QStringList downstreamGroupIds = findGroupsUpstream(reversed);
    // The nearest node's innermost group comes first.
    for (const QString& groupId : findGroupsUpstream(flat))
        if (downstreamGroupIds.contains(groupId))
            return groupId;
    return {};
}

/// Repeats the edit in linked copies, makes room for it, and returns the flat form.
Graph finishEdit(const Graph& previous, Graph nested, const Registry& registry, bool straightensNewLinks)
{
    updateLinkedCopies(previous, nested, registry);
    removeDanglingLinks(nested);
    attachInterfaceTypes(nested, registry);
    // Copies can need different room, since their exposed parameters differ.
    if (const Graph edited = nested; makeRoom(previous, nested, registry, straightensNewLinks))
        updateLinkedCopies(edited, nested, registry);
    return toFlatGraph(std::move(nested));
}

} // namespace

void editFlatGraph(Graph& flat, const Registry& registry, const GraphEdit& edit)
{
    Graph previous = toNestedGraph(flat);
    attachInterfaceTypes(previous, registry);
    edit(flat);
    NodeIds previousIds;
    for (const Node& node : previous.nodes)
        previousIds += node.id;
    QStringList addedIds;
    for (const Node* node : flat.sortTopologically())
        if (!previousIds.contains(node->id) && node->parent.isEmpty())
            addedIds += node->id;
    for (const QString& id : std::as_const(addedIds))
        flat.at(id).parent = findEnclosingGroup(flat, id);
    Graph nested = toNestedGraph(flat);
    attachInterfaceTypes(nested, registry);
    moveNearLinks(nested, registry, addedIds);
    flat = finishEdit(previous, std::move(nested), registry, true);
}

void editNestedGraph(Graph& flat, const Registry& registry, const GraphEdit& edit)
{
    Graph previous = toNestedGraph(flat);
    attachInterfaceTypes(previous, registry);
    Graph nested = previous;
    edit(nested);
    flat = finishEdit(previous, std::move(nested), registry, false);
}

} // namespace raygrove::inline graph
