#include "core/graph/auto_layout.h"

#include <QHash>
#include <cmath>
#include <utility>

namespace raygrove::inline graph {

void layOutGraph(Graph& graph, const std::function<QSizeF(const Node&)>& getNodeSize)
{
    constexpr QSizeF spacing(50, 24);
    // Links through a group can form a cycle. Those that close one are ignored.
    Graph acyclic = graph;
    if (graph.sortTopologically().size() < graph.nodes.size())
        for (const Link& link : std::exchange(acyclic.links, {}))
            if (!acyclic.findUpstreamNodes({link.from.node}).contains(link.to.node))
                acyclic.links.push_back(link);
    QHash<QString, QStringList> sources;
    for (const Link& link : acyclic.links)
        sources[link.to.node] += link.from.node;

    // A node's column follows that of its rightmost source. A node without sources goes in the column before
    // its leftmost consumer.
    QHash<QString, int> columnById;
    for (const Node* node : acyclic.sortTopologically())
        for (const QString& source : sources.value(node->id))
            columnById[node->id] = std::max(columnById.value(node->id), columnById.value(source) + 1);
    for (const Link& link : acyclic.links)
        if (const int previousColumn = columnById.value(link.to.node) - 1; !sources.contains(link.from.node))
            columnById[link.from.node] =
                std::min(columnById.value(link.from.node, previousColumn), previousColumn);
    std::map<int, std::vector<Node*>> columns;
    for (Node& node : graph.nodes)
        columns[columnById.value(node.id)].push_back(&node);

    QHash<QString, double> centerYById;
    double left = 0;
    for (auto& [column, nodes] : columns) {
        std::ranges::stable_sort(nodes, {}, [&](const Node* node) {
            double sum = 0;
            for (const QString& source : sources.value(node->id))
                sum += centerYById.value(source);
            return std::tuple(node->frame, sum / std::max<qsizetype>(sources.value(node->id).size(), 1),
                              node->position.y());
        });
        QSizeF extent(0, 0);
        for (const Node* node : nodes)
            extent = {std::max(extent.width(), getNodeSize(*node).width()),
                      extent.height() + getNodeSize(*node).height() + spacing.height()};
        double top = std::round(-extent.height() / 2);
        for (Node* node : nodes) {
            node->position = {left, top};
            centerYById[node->id] = top + getNodeSize(*node).height() / 2;
            top += getNodeSize(*node).height() + spacing.height();
        }
        left += extent.width() + spacing.width();
    }
}

} // namespace raygrove::inline graph
