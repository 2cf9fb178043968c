#include "core/graph/graph.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"

#include <QHash>
#include <utility>

namespace raygrove::inline graph {

const Node* Graph::find(const QString& id) const
{
    const auto match = std::ranges::find(nodes, id, &Node::id);
    return match == nodes.end() ? nullptr : &*match;
}

Node* Graph::find(const QString& id)
{
    return const_cast<Node*>(std::as_const(*this).find(id));
}

const Node& Graph::at(const QString& id) const
{
    if (const Node* node = find(id))
        return *node;
    throw Error(Text::tr("The graph has no node with id \"%1\".").arg(toText(id)));
}

Node& Graph::at(const QString& id)
{
    return const_cast<Node&>(std::as_const(*this).at(id));
}

std::vector<Socket> Graph::findSources(const Socket& input) const
{
    std::vector<Socket> sources;
    for (const Link& link : links)
        if (link.to == input)
            sources.push_back(link.from);
    return sources;
}

QStringList Graph::findUpstreamNodes(const QStringList& ids) const
{
    QHash<QString, QStringList> sources;
    for (const Link& link : links)
        sources[link.to.node] += link.from.node;
    QStringList upstreamIds = ids;
    NodeIds visited(ids.begin(), ids.end());
    for (qsizetype index = 0; index < upstreamIds.size(); ++index) {
        for (const QString& source : sources.value(upstreamIds[index])) {
            if (!visited.contains(source))
                upstreamIds += source;
            visited += source;
        }
    }
    return upstreamIds;
}

std::vector<const Node*> Graph::sortTopologically() const
{
    QHash<QString, int> inDegrees;
    QHash<QString, QStringList> consumers;
    for (const Link& link : links) {
        ++inDegrees[link.to.node];
        consumers[link.from.node] += link.to.node;
    }
    QHash<QString, const Node*> nodesById;
    std::vector<const Node*> order;
    for (const Node& node : nodes) {
        nodesById[node.id] = &node;
        if (!inDegrees.contains(node.id))
            order.push_back(&node);
    }
    for (size_t index = 0; index < order.size(); ++index)
        for (const QString& consumer : consumers.value(order[index]->id))
            if (--inDegrees[consumer] == 0)
                order.push_back(nodesById[consumer]);
    return order;
}

const NodeType* findNodeType(const Node& node, const Registry& registry)
{
    return node.interfaceType ? node.interfaceType.get() : registry.find(node.type);
}

Text getNodeTitle(const Node& node, const Registry& registry)
{
    if (!node.label.isEmpty())
        return toText(node.label);
    const NodeType* type = findNodeType(node, registry);
    if (const QString name = node.parameters[nameParameterKey].toString().trimmed();
        !name.isEmpty() && type && type->findParameter(nameParameterKey))
        return toText(name);
    return type ? type->label : toText(node.type);
}

} // namespace raygrove::inline graph
