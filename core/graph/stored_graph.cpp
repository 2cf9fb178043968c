#include "core/graph/stored_graph.h"

#include "core/base/error.h"
#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "core/qt_support/translation.h"

#include <QHash>
#include <ranges>

namespace raygrove::inline graph {
namespace {

constexpr qsizetype maxExpandedByteCount = 64 << 20;

/// Returns the direct members of `groupId`, under their local ids. A group node takes the index of its first
/// member, so that most graphs need no `StoredGraph::order`.
Graph extractMembers(const Graph& nested, const QString& groupId)
{
    Graph result{.frames = nested.frames};
    QHash<QString, QString> localIds;
    const NodeIds descendantIds = addDescendants(nested, {groupId});
    for (const Node& node : nested.nodes) {
        if (!groupId.isEmpty() && !descendantIds.contains(node.id))
            continue;
        const QStringList path = QStringList{node.id} + listAncestors(nested, node.id) << QString();
        const qsizetype index = path.indexOf(groupId, 1);
        if (index < 0 || localIds.contains(path[index - 1]))
            continue;
        Node& member = result.nodes.emplace_back(nested.at(path[index - 1]));
        member.id = localIds[path[index - 1]] = groupId.isEmpty() ? member.id : member.localId;
    }
    for (const Link& link : nested.links)
        if (localIds.contains(link.to.node))
            result.links.push_back({{localIds[link.from.node], link.from.key},
                                    {localIds[link.to.node], link.to.key},
                                    link.isMuted});
    removeEmptyFrames(result);
    return result;
}

const StoredGroup* findStoredGroup(const StoredGraph& stored, const QString& definition)
{
    const auto match = std::ranges::find(stored.groups, definition,
                                         [](const StoredGroup& group) { return group.definition.id; });
    return match == stored.groups.end() ? nullptr : &*match;
}

void collectOverrides(QJsonObject& members, const Graph& nested, const StoredGraph& stored, const Node& group,
                      const QString& pathPrefix, const std::vector<Socket>& exposedParameters)
{
    const Graph& contents = findStoredGroup(stored, group.definition)->contents;
    for (const Node& node : nested.nodes) {
        const Node* prototype = node.parent == group.id ? contents.find(node.localId) : nullptr;
        if (!prototype || node.isInterface())
            continue;
        QJsonObject member;
        QJsonObject parameters;
        for (const QString& key : node.parameters.keys())
            if (node.parameters[key] != prototype->parameters[key] &&
                !std::ranges::contains(exposedParameters, Socket{node.id, key}))
                parameters[key] = node.parameters[key];
        if (node.id != node.localId)
            member["id"] = node.id;
        if (!parameters.empty())
            member["parameters"] = parameters;
        if (!member.empty())
            members[pathPrefix + node.localId] = member;
        if (node.isGroup())
            collectOverrides(members, nested, stored, node, pathPrefix + node.localId + '/',
                             exposedParameters);
    }
}

QStringList listComputingIds(const Graph& nested)
{
    QStringList ids;
    for (const Node& node : nested.nodes)
        if (!node.isGroup() && !node.isInterface())
            ids += node.id;
    return ids;
}

class GroupExpander {
public:
    explicit GroupExpander(const StoredGraph& stored) : m_stored(stored)
    {
        m_graph.frames = stored.root.frames;
        m_graph.links = stored.root.links;
        for (const NodeFrame& frame : stored.root.frames)
            m_usedIds += frame.id;
        for (const Node& node : stored.root.nodes)
            m_usedIds += node.id;
        for (const StoredGroup& group : stored.groups)
            m_graph.hierarchy.definitions.push_back(group.definition);
    }

    Graph expand()
    {
        for (const Node& node : m_stored.root.nodes)
            for (const QJsonValue member :
                 node.isGroup() ? node.unknownFields["members"].toObject() : QJsonObject())
                reserveId(member["id"].toString());
        for (Node node : m_stored.root.nodes) {
            m_members = node.isGroup() ? node.unknownFields.take("members").toObject() : QJsonObject();
            addMember(node, {});
            if (!m_members.empty())
                throw Error(
                    Text::tr(
                        "node \"%1\": field \"members\" names \"%2\", which group \"%3\" does not contain")
                        .arg(toText(node.id))
                        .arg(toText(m_members.begin().key()))
                        .arg(toText(node.definition)));
        }
        QHash<QString, qsizetype> indices;
        for (const QString& id : m_stored.order)
            indices.insert(id, indices.size());
        std::ranges::stable_sort(m_graph.nodes, {}, [&](const Node& node) {
            return indices.value(node.id, m_stored.order.size());
        });
        return std::move(m_graph);
    }

private:
    void reserveId(const QString& id)
    {
        if (!id.isEmpty() && m_usedIds.contains(id))
            throw Error(Text::tr("duplicate node id \"%1\"").arg(toText(id)));
        m_usedIds += id;
    }

    QString allocateId(const QString& prefix)
    {
        return *m_usedIds.insert(
            makeUniqueKey(prefix, [&](const QString& id) { return m_usedIds.contains(id); }));
    }

    void addMember(Node node, const QString& pathPrefix)
    {
        checkNodeLimit(m_graph, 1);
        const QJsonObject exposedValues = node.isGroup() ? std::exchange(node.parameters, {}) : QJsonObject();
        m_graph.nodes.push_back(node);
        if (!node.isGroup())
            return;
        const StoredGroup* group = findStoredGroup(m_stored, node.definition);
        if (!group)
            throw Error(Text::tr("node \"%1\" references unknown group \"%2\"")
                            .arg(toText(node.id))
                            .arg(toText(node.definition)));
        if (m_openDefinitions.contains(node.definition) || m_openDefinitions.size() >= maxGroupDepth)
            validateNesting(m_graph);
        m_byteCount += group->byteCount;
        if (m_byteCount > maxExpandedByteCount ||
            m_graph.links.size() + group->contents.links.size() > maxGraphLinkCount)
            throw Error(Text::tr("the groups expand to more than %1 links or %2 MiB")
                            .arg(Text::fromCount(maxGraphLinkCount))
                            .arg(maxExpandedByteCount >> 20));
        m_openDefinitions += node.definition;
        addContents(group->contents, node.id, pathPrefix);
        m_openDefinitions.removeLast();
        for (const QString& key : exposedValues.keys()) {
            const Socket parameter = resolveParameter(m_graph, {node.id, key});
            if (m_graph.at(parameter.node).isGroup())
                throw Error(Text::tr("group \"%1\" exposes no parameter \"%2\"")
                                .arg(toText(node.definition))
                                .arg(toText(key)));
            m_graph.at(parameter.node).parameters[parameter.key] = exposedValues[key];
        }
    }

    void addContents(const Graph& contents, const QString& groupId, const QString& pathPrefix)
    {
        QHash<QString, QString> frameIds;
        for (const NodeFrame& frame : contents.frames)
            if (!frameIds.contains(frame.id) && std::ranges::contains(contents.nodes, frame.id, &Node::frame))
                m_graph.frames.push_back({frameIds[frame.id] = allocateId(frame.id), frame.label});
        QHash<QString, QString> ids;
        for (Node node : contents.nodes) {
            const QJsonObject member = m_members.take(pathPrefix + node.id).toObject();
            node.localId = node.id;
            node.parent = groupId;
            node.frame = frameIds.value(node.frame);
            // An interface node must not take the id of a member that is expanded later.
            node.id = ids[node.localId] =
                member["id"].toString().isEmpty()
                    ? allocateId(node.isInterface() ? groupId + '/' + node.type : node.id)
                    : member["id"].toString();
            const QJsonObject parameters = member["parameters"].toObject();
            for (const QString& key : parameters.keys())
                node.parameters[key] = parameters[key];
            addMember(node, pathPrefix + node.localId + '/');
        }
        for (const Link& link : contents.links)
            m_graph.links.push_back(
                {{ids[link.from.node], link.from.key}, {ids[link.to.node], link.to.key}, link.isMuted});
    }

    const StoredGraph& m_stored;
    Graph m_graph;
    NodeIds m_usedIds;
    QJsonObject m_members; ///< The remaining ones of the top-level group that is being expanded.
    QStringList m_openDefinitions;
    qsizetype m_byteCount = 0;
};

} // namespace

StoredGraph toStoredGraph(const Graph& nested)
{
    if (nested.hierarchy.definitions.empty())
        return {nested};
    StoredGraph stored{extractMembers(nested, {})};
    for (const GroupDefinition& definition : nested.hierarchy.definitions) {
        // The copy to store is chosen by id, since saving does not preserve the order of group nodes.
        auto copies = nested.nodes |
                      std::views::filter([&](const Node& node) { return node.definition == definition.id; });
        if (const auto group = std::ranges::min_element(copies, {}, &Node::id); group != copies.end())
            stored.groups.push_back({definition, extractMembers(nested, group->id)});
    }
    for (Node& node : stored.root.nodes) {
        if (!node.isGroup())
            continue;
        for (const GroupParameter& parameter : getGroupDefinition(nested, node.id).parameters)
            if (const Socket target = resolveParameter(nested, {node.id, parameter.key});
                nested.at(target.node).parameters.contains(target.key))
                node.parameters[parameter.key] = nested.at(target.node).parameters[target.key];
        QJsonObject members;
        collectOverrides(members, nested, stored, node, {}, listExposedParameters(nested, node.id));
        if (!members.empty())
            node.unknownFields["members"] = members;
    }
    // The order matters: the first Viewer or Export node is the default one, and trees are listed in it.
    if (QStringList order = listComputingIds(nested); order != listComputingIds(expandStoredGraph(stored)))
        stored.order = std::move(order);
    return stored;
}

Graph expandStoredGraph(const StoredGraph& stored)
{
    return GroupExpander(stored).expand();
}

} // namespace raygrove::inline graph
