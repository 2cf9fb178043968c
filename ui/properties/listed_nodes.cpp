#include "ui/properties/listed_nodes.h"

#include "core/graph/hierarchy.h"
#include "core/nodes/registry.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"

namespace raygrove::inline ui {
namespace {

constexpr size_t maxSectionCount = 40;

} // namespace

std::vector<const Node*> findInspectedTreeNodes(const Graph& graph)
{
    const Node* selection = graph.find(findFirstNodeByType(graph, "selection"));
    const std::vector<Socket> sources =
        selection ? graph.findSources({selection->id, "trees"}) : std::vector<Socket>();
    std::vector<const Node*> nodes;
    if (!selection || sources.empty())
        return nodes;
    const size_t index = std::min<size_t>(selection->parameters["tree"].toInt(), sources.size() - 1);
    for (const QString& id : graph.findUpstreamNodes({sources[index].node}))
        if (const NodeType* type = getRegistry().find(graph.at(id).type); type && type->findOutput("tree"))
            nodes.push_back(&graph.at(id));
    return nodes;
}

std::vector<const Node*> listWithMembers(const Graph& flat, const QStringList& ids)
{
    std::vector<const Node*> nodes;
    for (const QString& id : ids.mid(0, maxSectionCount)) {
        const Node* node = findAnyNode(flat, id);
        const NodeIds memberIds = addDescendants(flat, {id});
        node = node && node->isInterface() ? findAnyNode(flat, node->parent) : node;
        if (node && !std::ranges::contains(nodes, node))
            nodes.push_back(node);
        for (const Node& member : flat.nodes)
            if (memberIds.contains(member.id) && nodes.size() < maxSectionCount &&
                !std::ranges::contains(nodes, &member))
                nodes.push_back(&member);
    }
    return nodes;
}

QStringList listInGraphOrder(const Graph& flat, const NodeIds& ids)
{
    QStringList orderedIds;
    for (const std::vector<Node>* candidates : {&flat.nodes, &flat.hierarchy.nodes})
        for (const Node& node : *candidates)
            if (ids.contains(node.id))
                orderedIds += node.id;
    return orderedIds;
}

std::vector<const Node*> listNodesOfTypes(const Graph& flat, const QStringList& types)
{
    std::vector<const Node*> nodes;
    for (const Node& node : flat.nodes)
        if (const NodeType* type = getRegistry().find(node.type);
            type && (types.empty() ? type->category != &categories::output : types.contains(node.type)))
            nodes.push_back(&node);
    nodes.resize(std::min(nodes.size(), maxSectionCount));
    return nodes;
}

} // namespace raygrove::inline ui
