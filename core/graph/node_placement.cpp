#include "core/graph/node_placement.h"

#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace raygrove::inline graph {
namespace {

constexpr double rowSpacing = 14;
constexpr double minLinkLength = 30;
/// Width over height of the node editor in the default workspace.
constexpr double editorAspectRatio = 5;

bool overlapsHorizontally(const QRectF& a, const QRectF& b)
{
    return a.right() + rowSpacing > b.left() && b.right() + rowSpacing > a.left();
}

/// Returns the nearest offsets, downward and upward, that move `rects` clear of `obstacles`.
std::array<double, 2> findFreeOffsets(const std::vector<QRectF>& rects, const std::vector<QRectF>& obstacles)
{
    // The open intervals of offsets at which a pair is too close.
    std::vector<std::pair<double, double>> intervals;
    for (const QRectF& rect : rects)
        for (const QRectF& obstacle : obstacles)
            if (overlapsHorizontally(rect, obstacle))
                intervals.emplace_back(obstacle.top() - rowSpacing - rect.bottom(),
                                       obstacle.bottom() + rowSpacing - rect.top());
    double down = 0;
    std::ranges::sort(intervals);
    for (const auto& [begin, end] : intervals)
        down = begin < down ? std::max(down, end) : down;
    double up = 0;
    std::ranges::sort(intervals, std::greater(), &std::pair<double, double>::second);
    for (const auto& [begin, end] : intervals)
        up = end > up ? std::min(up, begin) : up;
    return {down, up};
}

/// Moves the direct members of one group, or the top-level nodes.
class SiblingLayout {
public:
    /// The nodes `ignoredIds` are treated as absent. The nodes `floatingIds` are being placed, and are not
    /// obstacles.
    SiblingLayout(Graph& nested, const Registry& registry, const QString& parent,
                  const NodeIds& ignoredIds = {}, NodeIds floatingIds = {})
        : m_graph(nested), m_floatingIds(std::move(floatingIds))
    {
        const LinkCounts linkCounts = countInputLinks(nested);
        for (Node& node : nested.nodes) {
            if (node.parent == parent && !ignoredIds.contains(node.id)) {
                m_nodes.push_back(&node);
                m_rects[node.id] = computeNodeRect(nested, registry, node, linkCounts);
            }
        }
    }

    /// Returns how far the consumer of `link` must move right. A link that closes a cycle through a group has
    /// to run backward.
    double computeShift(const Link& link) const
    {
        if (!m_rects.contains(link.from.node) || !m_rects.contains(link.to.node))
            return 0;
        const double length = m_rects[link.to.node].left() - m_rects[link.from.node].right();
        return length >= minLinkLength || m_graph.findUpstreamNodes({link.from.node}).contains(link.to.node)
                   ? 0
                   : columnSpacing - length;
    }

    /// Moves the consumer of `link` right as needed, with its column and all later ones. The nodes upstream
    /// of the link stay, so no other link becomes shorter.
    void straightenLink(const Link& link)
    {
        const double shift = computeShift(link);
        if (shift == 0)
            return;
        const QStringList upstreamIds = m_graph.findUpstreamNodes({link.from.node});
        const double left = m_rects[link.to.node].left();
        NodeIds movedIds;
        for (Node* node : m_nodes) {
            if (m_rects[node->id].left() >= left && !upstreamIds.contains(node->id)) {
                moveNode(*node, {shift, 0});
                movedIds += node->id;
            }
        }
        NodeIds overlappingIds;
        for (const QString& id : movedIds - m_floatingIds)
            for (const QString& otherId : upstreamIds)
                if (!m_floatingIds.contains(otherId) && m_rects.value(otherId).intersects(m_rects.value(id)))
                    overlappingIds += {id, otherId};
        pushNodesDown(overlappingIds);
    }

    /// Moves down the nodes that the nodes `ids` reach into from above, and those below them in turn.
    void pushNodesDown(const NodeIds& ids)
    {
        std::vector<Node*> nodes = m_nodes;
        std::erase_if(nodes, [&](const Node* node) { return m_floatingIds.contains(node->id); });
        std::ranges::stable_sort(nodes, {}, [&](const Node* node) { return m_rects[node->id].top(); });
        std::vector<QRectF> pushingRects;
        for (Node* node : nodes) {
            const QRectF rect = m_rects[node->id];
            double shift = 0;
            for (const QRectF& upper : pushingRects)
                if (overlapsHorizontally(upper, rect))
                    shift = std::max(shift, upper.bottom() + rowSpacing - rect.top());
            moveNode(*node, {0, shift});
            if (shift > 0 || ids.contains(node->id))
                pushingRects.push_back(m_rects[node->id]);
        }
    }

    void moveFloatingNodes(QPointF offset)
    {
        for (Node* node : m_nodes)
            if (m_floatingIds.contains(node->id))
                moveNode(*node, offset);
    }

    /// Moves the floating nodes up or down to the nearest free space. If `keepsGraphCompact` is set, they go
    /// to a later column instead where the view would otherwise have to zoom out further.
    void moveFloatingNodesToFreeSpace(bool keepsGraphCompact)
    {
        std::vector<QRectF> rects;
        std::vector<QRectF> obstacles;
        QRectF bounds;
        QRectF obstacleBounds;
        for (const Node* node : m_nodes) {
            const bool isFloating = m_floatingIds.contains(node->id);
            (isFloating ? rects : obstacles).push_back(m_rects[node->id]);
            (isFloating ? bounds : obstacleBounds) |= m_rects[node->id];
        }
        std::set<double> shifts{0};
        for (const QRectF& obstacle : obstacles)
            if (keepsGraphCompact && obstacle.right() > bounds.left())
                shifts.insert(obstacle.right() + columnSpacing - bounds.left());
        QPointF bestOffset;
        double bestCost = std::numeric_limits<double>::infinity();
        for (const double shift : shifts) {
            std::vector<QRectF> shiftedRects = rects;
            for (QRectF& rect : shiftedRects)
                rect.translate(shift, 0);
            for (const double verticalShift : findFreeOffsets(shiftedRects, obstacles)) {
                const QPointF offset(shift, verticalShift);
                const QRectF total = obstacleBounds | bounds.translated(offset);
                const double extent = std::max(total.width(), editorAspectRatio * total.height());
                if (const double cost = offset.manhattanLength() + (keepsGraphCompact ? 2 * extent : 0);
                    cost < bestCost) {
                    bestCost = cost;
                    bestOffset = offset;
                }
            }
        }
        moveFloatingNodes(bestOffset);
    }

private:
    void moveNode(Node& node, QPointF offset)
    {
        node.position += offset;
        m_rects[node.id].translate(offset);
    }

    const Graph& m_graph;
    NodeIds m_floatingIds;
    std::vector<Node*> m_nodes;
    QHash<QString, QRectF> m_rects;
};

void positionNodes(Graph& nested, const Registry& registry, const NodeIds& ids, const NodeIds& ignoredIds,
                   bool keepsGraphCompact)
{
    SiblingLayout layout(nested, registry, nested.at(*ids.begin()).parent, ignoredIds, ids);
    for (const Link& link : nested.links)
        if (ids.contains(link.to.node) && !ids.contains(link.from.node))
            layout.moveFloatingNodes({layout.computeShift(link), 0});
    for (const Link& link : nested.links)
        if (ids.contains(link.to.node) != ids.contains(link.from.node))
            layout.straightenLink(link);
    layout.moveFloatingNodesToFreeSpace(keepsGraphCompact);
}

bool hasConsumers(const Graph& nested, const QString& id)
{
    return std::ranges::any_of(nested.links, [&](const Link& link) { return link.from.node == id; });
}

/// Returns the nodes that are larger than in `previous`, other than by being resized, and by how much.
QHash<QString, QSizeF> findGrownNodes(const Graph& previous, const Graph& nested, const Registry& registry)
{
    const LinkCounts previousCounts = countInputLinks(previous);
    const LinkCounts linkCounts = countInputLinks(nested);
    QHash<QString, const Node*> previousNodes;
    for (const Node& node : previous.nodes)
        previousNodes[node.id] = &node;
    QHash<QString, QSizeF> growths;
    for (const Node& node : nested.nodes) {
        const Node* previousNode = previousNodes.value(node.id);
        if (!previousNode || previousNode->width != node.width)
            continue;
        const QSizeF growth = computeNodeRect(nested, registry, node, linkCounts).size() -
                              computeNodeRect(previous, registry, *previousNode, previousCounts).size();
        if (growth.width() > 0 || growth.height() > 0)
            growths[node.id] = growth;
    }
    return growths;
}

} // namespace

void moveToFreeSpace(Graph& nested, const Registry& registry, const NodeIds& ids)
{
    if (!ids.empty())
        positionNodes(nested, registry, ids, {}, false);
}

void moveNearLinks(Graph& nested, const Registry& registry, const QStringList& ids)
{
    NodeIds unplacedIds(ids.begin(), ids.end());
    for (const QString& id : ids) {
        unplacedIds.remove(id);
        NodeIds sourceIds;
        NodeIds consumerIds;
        for (const Link& link : nested.links) {
            if (link.to.node == id && !unplacedIds.contains(link.from.node))
                sourceIds += link.from.node;
            if (link.from.node == id && !unplacedIds.contains(link.to.node))
                consumerIds += link.to.node;
        }
        const QRectF bounds =
            computeNodeBounds(nested, registry, sourceIds.empty() ? consumerIds : sourceIds);
        if (!sourceIds.empty())
            nested.at(id).position = {bounds.right() + columnSpacing, bounds.top()};
        else if (!consumerIds.empty())
            nested.at(id).position =
                bounds.topLeft() -
                QPointF(computeNodeBounds(nested, registry, {id}).width() + columnSpacing, 0);
        positionNodes(nested, registry, {id}, unplacedIds, !sourceIds.empty() && !hasConsumers(nested, id));
    }
}

bool makeRoom(const Graph& previous, Graph& nested, const Registry& registry, bool straightensNewLinks)
{
    const QHash<QString, QSizeF> growths = findGrownNodes(previous, nested, registry);
    QSet<std::pair<Socket, Socket>> previousLinks;
    for (const Link& link : previous.links)
        previousLinks.insert({link.from, link.to});
    // By group, the links that may have become too short.
    std::map<QString, std::vector<Link>> affectedLinks;
    for (const QString& id : growths.keys())
        affectedLinks.try_emplace(nested.at(id).parent);
    for (const Link& link : nested.links)
        if (growths.value(link.from.node).width() > 0 ||
            (straightensNewLinks && !previousLinks.contains({link.from, link.to})))
            affectedLinks[nested.at(link.to.node).parent].push_back(link);
    for (const auto& [parent, links] : affectedLinks) {
        // A node without consumers, such as the preview Viewer, moves alone.
        NodeIds sinkIds;
        const SiblingLayout initialLayout(nested, registry, parent);
        for (const Link& link : links)
            if (initialLayout.computeShift(link) > 0 && !hasConsumers(nested, link.to.node))
                sinkIds += link.to.node;
        for (const Node& node : nested.nodes)
            if (sinkIds.contains(node.id))
                positionNodes(nested, registry, {node.id}, {}, true);

        SiblingLayout layout(nested, registry, parent);
        for (const Link& link : links)
            layout.straightenLink(link);
        layout.pushNodesDown({growths.keyBegin(), growths.keyEnd()});
    }
    return !affectedLinks.empty();
}

} // namespace raygrove::inline graph
