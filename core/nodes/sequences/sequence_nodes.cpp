#include "core/nodes/sequences/sequence_nodes.h"

#include "core/graph/edits.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {
namespace {

/// Inserts a node of `type` into the links by which a tree reaches a node upstream of `id` that `isConsumer`
/// accepts. The links from one tree share a node. Returns the ids of the new nodes and of those consumers.
NodeIds insertTreeFilters(Graph& graph, const QString& id, const QString& type,
                          const std::function<bool(const NodeType&)>& isConsumer)
{
    if (!findActiveUpstreamNodes(graph, id, {type}).empty())
        return {};
    const QStringList upstreamIds = graph.findUpstreamNodes({id});
    QHash<QString, QString> filterIds;
    NodeIds changedIds;
    for (size_t index = 0, linkCount = graph.links.size(); index < linkCount; ++index) {
        const Link link = graph.links[index];
        const NodeType* consumer =
            upstreamIds.contains(link.to.node) ? getRegistry().find(graph.at(link.to.node).type) : nullptr;
        if (!consumer || !isConsumer(*consumer) ||
            resolveOutputType(graph, getRegistry(), link.from) != &sockets::tree)
            continue;
        QString& filterId = filterIds[link.from.node];
        if (filterId.isEmpty()) {
            filterId = addNode(graph, *getRegistry().find(type));
            graph.links.push_back({link.from, {filterId, "tree"}});
        }
        graph.links[index].from = {filterId, "tree"};
        changedIds += {filterId, link.to.node};
    }
    return changedIds;
}

Socket findMeshSource(const Graph& graph, const QString& treeId)
{
    for (const QString& id : graph.findUpstreamNodes({treeId}))
        if (const std::vector<Socket> sources = graph.findSources({id, "mesh"}); !sources.empty())
            return sources.front();
    throw Error(Text::tr("A tree file with an embedded mesh cannot be animated. Link a mesh to its node."));
}

} // namespace

QStringList findActiveUpstreamNodes(const Graph& graph, const QString& id, const QStringList& types)
{
    QStringList ids = graph.findUpstreamNodes({id});
    ids.removeIf([&](const QString& candidate) {
        return graph.at(candidate).isMuted || !types.contains(graph.at(candidate).type);
    });
    return ids;
}

NodeIds addMotionNodes(Graph& graph, const QString& id, const QJsonObject& animateParameters)
{
    const NodeIds changedIds = insertTreeFilters(graph, id, "update", [](const NodeType& type) {
        return !type.findOutput("tree") && type.key != "reroute";
    });
    for (const QString& updateId : findActiveUpstreamNodes(graph, id, {"update"})) {
        if (!changedIds.contains(updateId))
            continue;
        const Socket mesh = findMeshSource(graph, updateId);
        const QString animateId = addNode(graph, *getRegistry().find("animate"), animateParameters);
        graph.links.push_back({mesh, {animateId, "mesh"}});
        graph.links.push_back({{animateId, "motion"}, {updateId, "motion"}});
    }
    return changedIds;
}

NodeIds addPlaybackNodes(Graph& graph, const QString& id)
{
    return insertTreeFilters(graph, id, "playback", [](const NodeType& type) {
        return type.key == "flat_view" || type.key == "tree_diagram" || type.key == "icicle";
    });
}

} // namespace raygrove::inline nodes
