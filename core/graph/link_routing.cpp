#include "core/graph/link_routing.h"

#include "core/base/error.h"
#include "core/graph/hierarchy.h"
#include "core/qt_support/translation.h"

#include <QHash>
#include <set>

namespace raygrove::inline graph {
namespace {

QHash<QString, const Node*> indexNodes(const Graph& graph)
{
    QHash<QString, const Node*> nodes;
    for (const Node& node : graph.nodes)
        nodes[node.id] = &node;
    return nodes;
}

using SourcesByInput = QHash<Socket, std::vector<Socket>>;

SourcesByInput indexSources(const std::vector<Link>& links)
{
    SourcesByInput sources;
    for (const Link& link : links)
        if (!link.isMuted)
            sources[link.to].push_back(link.from);
    return sources;
}

class LinkResolver {
public:
    explicit LinkResolver(const Graph& nested)
        : m_nodes(indexNodes(nested)), m_sources(indexSources(nested.links))
    {
        for (const Node& node : nested.nodes)
            if (node.isGroupOutput())
                m_outputNodeIds[node.parent] = node.id;
    }

    bool computes(const QString& id) const { return !m_nodes[id]->isGroup() && !m_nodes[id]->isInterface(); }

    void appendSources(std::vector<Socket>& sources, const Socket& output, size_t depth = 0)
    {
        // A group that passes its input through can double the links, or close a cycle with no computing
        // node.
        if (depth > maxGraphNodeCount)
            throw Error(Text::tr("the links form a cycle"));
        m_linkCount += computes(output.node);
        if (m_linkCount > maxGraphLinkCount || ++m_stepCount > 4 * maxGroupDepth * maxGraphLinkCount)
            throw Error(
                Text::tr("The groups expand to more than %1 links.").arg(Text::fromCount(maxGraphLinkCount)));
        if (computes(output.node))
            return sources.push_back(output);
        const Node& node = *m_nodes.value(output.node);
        for (const Socket& source :
             m_sources.value({node.isGroup() ? m_outputNodeIds.value(node.id) : node.parent, output.key}))
            appendSources(sources, source, depth + 1);
    }

private:
    QHash<QString, const Node*> m_nodes;
    SourcesByInput m_sources;
    QHash<QString, QString> m_outputNodeIds; ///< By group id.
    size_t m_linkCount = 0, m_stepCount = 0;
};

class LinkRouter {
public:
    LinkRouter(Graph& nested, const std::vector<Link>& flatLinks)
        : m_graph(nested), m_expectedSources(indexSources(flatLinks))
    {
    }

    bool isExpected(const Socket& input, const std::vector<Socket>& sources) const
    {
        return m_expectedSources.value(input) == sources;
    }

    void relinkInput(Socket input)
    {
        const std::vector<Socket> sources = m_expectedSources.value(input);
        // Relinking outside a group leaves its contents, and so its linked copies, unchanged.
        while (const Link* link = findOnlyLink(input)) {
            const Node& node = m_graph.at(link->from.node);
            if (!node.isGroupInput() || !expectsOnly(link->from, sources) ||
                std::ranges::any_of(sources, [&](const Socket& source) {
                    return listAncestors(m_graph, source.node).contains(node.parent);
                }))
                break;
            input = {node.parent, link->from.key};
        }
        const bool replacesMutedLink = sources.size() == 1 && m_graph.findSources(input).size() == 1;
        // The new links take the index of the old ones, which keeps the order of the file's lines.
        auto index = std::ranges::find(m_graph.links, input, &Link::to) - m_graph.links.begin();
        std::erase_if(m_graph.links, [&](const Link& link) {
            return link.to == input && (!link.isMuted || replacesMutedLink);
        });
        for (const Socket& source : sources) {
            const Socket output = routeOutput(source, m_graph.at(input.node).parent);
            m_graph.links.insert(m_graph.links.begin() + index++, {output, input});
        }
    }

private:
    /// Returns null unless `input` has exactly one link, which is not muted.
    const Link* findOnlyLink(const Socket& input) const
    {
        const auto link = std::ranges::find(m_graph.links, input, &Link::to);
        return std::ranges::count(m_graph.links, input, &Link::to) == 1 && !link->isMuted ? &*link : nullptr;
    }

    /// Whether every consumer of the group input `output` has no other link, and expects `sources`.
    bool expectsOnly(const Socket& output, const std::vector<Socket>& sources) const
    {
        return std::ranges::all_of(m_graph.links, [&](const Link& link) {
            if (link.from != output || link.isMuted)
                return true;
            const Node& node = m_graph.at(link.to.node);
            return findOnlyLink(link.to) && !node.isGroupOutput() &&
                   (node.isGroup()
                        ? expectsOnly({findInterfaceNode(m_graph, node.id, false), link.to.key}, sources)
                        : isExpected(link.to, sources));
        });
    }

    /// Returns the key of an input of node `nodeId`, a group or group output node, that only `from` feeds.
    QString linkToGroupSocket(const Socket& from, const QString& nodeId, const QString& groupId)
    {
        for (const Link& link : m_graph.links)
            if (link.from == from && link.to.node == nodeId && findOnlyLink(link.to))
                return link.to.key;
        QString key = addGroupSocket(m_graph, groupId, nodeId != groupId, from.key);
        m_graph.links.push_back({from, {nodeId, key}});
        return key;
    }

    /// Returns an output in the group `groupId` that carries only `source`.
    Socket routeOutput(const Socket& source, const QString& groupId)
    {
        const QStringList ancestorIds = listAncestors(m_graph, source.node) << QString();
        const qsizetype index = ancestorIds.indexOf(groupId);
        if (index == 0)
            return source;
        if (index < 0)
            return {findInterfaceNode(m_graph, groupId, false),
                    linkToGroupSocket(routeOutput(source, m_graph.at(groupId).parent), groupId, groupId)};
        const QString& childId = ancestorIds[index - 1];
        return {childId, linkToGroupSocket(routeOutput(source, childId),
                                           findInterfaceNode(m_graph, childId, true), childId)};
    }

    Graph& m_graph;
    SourcesByInput m_expectedSources;
};

/// Where a new member takes over from a member's output for all consumers outside the group, it also takes
/// over the group's output, whose other linked copies have consumers of their own.
void redirectGroupOutputs(Graph& nested, const std::vector<Link>& flatLinks)
{
    const auto nodes = indexNodes(nested);
    NodeIds linkedIds;
    for (const Link& link : nested.links)
        linkedIds += {link.from.node, link.to.node};
    for (Link& link : nested.links) {
        const Node* outputNode = nodes[link.to.node];
        if (!outputNode->isGroupOutput())
            continue;
        const auto leavesGroup = [&](const Link& flatLink) {
            return !listAncestors(nested, flatLink.to.node).contains(outputNode->parent);
        };
        NodeIds insertedIds;
        bool isStillUsed = false;
        for (const Link& flatLink : flatLinks) {
            if (flatLink.from != link.from)
                continue;
            isStillUsed = isStillUsed || leavesGroup(flatLink);
            if (!linkedIds.contains(flatLink.to.node) &&
                nodes[flatLink.to.node]->parent == outputNode->parent)
                insertedIds += flatLink.to.node;
        }
        for (const Link& flatLink : flatLinks)
            if (!isStillUsed && insertedIds.contains(flatLink.from.node) &&
                flatLink.from.key == link.from.key && leavesGroup(flatLink))
                link.from = flatLink.from;
    }
}

/// The definition id, whether the socket is an output, and its key.
using GroupSocketIds = std::set<std::tuple<QString, bool, QString>>;

/// Returns the group sockets that have a consumer in at least one linked copy.
GroupSocketIds findConsumedSockets(const Graph& nested)
{
    const auto nodes = indexNodes(nested);
    GroupSocketIds ids;
    for (const Link& link : nested.links)
        if (const Node* node = nodes[link.from.node]; node && (node->isGroup() || node->isGroupInput()))
            ids.emplace((node->isGroup() ? node : nodes[node->parent])->definition, node->isGroup(),
                        link.from.key);
    return ids;
}

} // namespace

std::vector<Socket> resolveOutput(const Graph& nested, const Socket& output)
{
    std::vector<Socket> sources;
    LinkResolver(nested).appendSources(sources, output);
    return sources;
}

std::vector<Link> resolveLinks(const Graph& nested)
{
    LinkResolver resolver(nested);
    std::vector<Link> links;
    for (const Link& link : nested.links) {
        std::vector<Socket> sources;
        if (!link.isMuted && resolver.computes(link.to.node))
            resolver.appendSources(sources, link.from);
        for (const Socket& source : sources)
            links.push_back({source, link.to});
    }
    return links;
}

void routeLinks(Graph& nested, const std::vector<Link>& flatLinks)
{
    const GroupSocketIds consumedSockets = findConsumedSockets(nested);
    removeDanglingLinks(nested);
    redirectGroupOutputs(nested, flatLinks);
    const std::vector<Link> resolvedLinks = resolveLinks(nested);
    SourcesByInput resolvedSources = indexSources(resolvedLinks);
    LinkRouter router(nested, flatLinks);
    for (const std::vector<Link>* links : {&flatLinks, &resolvedLinks}) {
        for (const Link& link : *links) {
            if (router.isExpected(link.to, resolvedSources.value(link.to)))
                continue;
            router.relinkInput(link.to);
            resolvedSources = indexSources(resolveLinks(nested));
        }
    }

    // Remove the sockets that have lost their last consumer. Each pass can leave the next group's unused.
    for (size_t previousCount = 0;
         std::exchange(previousCount, nested.links.size()) != nested.links.size();) {
        const GroupSocketIds remainingSockets = findConsumedSockets(nested);
        for (GroupDefinition& definition : nested.hierarchy.definitions)
            for (const bool isOutput : {false, true})
                std::erase_if(isOutput ? definition.outputs : definition.inputs,
                              [&](const GroupSocket& socket) {
                                  const std::tuple id(definition.id, isOutput, socket.key);
                                  return consumedSockets.contains(id) && !remainingSockets.contains(id);
                              });
        removeDanglingLinks(nested);
    }
}

void removeDanglingLinks(Graph& nested)
{
    const auto nodes = indexNodes(nested);
    GroupSocketIds socketIds;
    for (const GroupDefinition& definition : nested.hierarchy.definitions)
        for (const bool isOutput : {false, true})
            for (const GroupSocket& socket : isOutput ? definition.outputs : definition.inputs)
                socketIds.emplace(definition.id, isOutput, socket.key);
    const auto exists = [&](const Socket& socket, bool isOutput) {
        const Node* node = nodes[socket.node];
        if (node && node->isInterface())
            return node->isGroupInput() == isOutput &&
                   socketIds.contains({nodes[node->parent]->definition, !isOutput, socket.key});
        return node && (!node->isGroup() || socketIds.contains({node->definition, isOutput, socket.key}));
    };
    std::erase_if(nested.links,
                  [&](const Link& link) { return !exists(link.from, true) || !exists(link.to, false); });
}

} // namespace raygrove::inline graph
