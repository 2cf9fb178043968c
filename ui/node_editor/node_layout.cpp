#include "ui/node_editor/node_layout.h"

#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "ui/node_editor/link_paths.h"

#include <QLineF>
#include <ranges>

namespace raygrove::inline ui {
namespace {

/// A group with more nodes or links gets direct curves, since it is laid out again on every edit.
constexpr size_t maxRoutedItemCount = 200;

QColor getSocketColor(const SocketType* type)
{
    return type ? QColor(type->color) : QColor(0x808080);
}

/// Inputs and outputs share rows to reduce the node's height.
void addSockets(NodeShape& shape, const Graph& graph, const LinkCounts& linkCounts,
                const std::vector<NodeField>& fields)
{
    const QString& id = shape.node.id;
    std::array<double, 2> rowTops{};
    const auto addSocket = [&](const QString& key, bool isOutput, const Text& label, const SocketType* type) {
        const double rowHeight = isOutput ? socketRowHeight : getInputRowHeight({id, key}, linkCounts);
        const QPointF center(isOutput ? shape.body.width() : 0,
                             nodeHeaderHeight + 2 + rowTops[isOutput] + rowHeight / 2);
        rowTops[isOutput] += rowHeight;
        shape.body.setHeight(std::max(shape.body.height(), nodeHeaderHeight + 8 + rowTops[isOutput]));
        return &shape.sockets.emplace_back(SocketShape{{id, key},
                                                       isOutput,
                                                       false,
                                                       shape.node.position + center,
                                                       label,
                                                       getSocketColor(type),
                                                       isOutput ? 1 : linkCounts.value({id, key}, 1)});
    };
    if (!shape.type) {
        for (const Link& link : graph.links)
            for (const Socket& endpoint : {link.from, link.to})
                if (endpoint.node == id &&
                    !std::ranges::contains(shape.sockets, endpoint, &SocketShape::socket))
                    addSocket(endpoint.key, endpoint == link.from, toText(endpoint.key), nullptr);
        return;
    }
    for (const Output& output : shape.type->outputs)
        addSocket(output.key, true, output.label,
                  output.type ? output.type : resolveOutputType(graph, getRegistry(), {id, output.key}));
    for (const Input& input : listInputRows(*shape.type, fields))
        addSocket(input.key, false, input.label, input.types.empty() ? nullptr : input.types.front())
            ->isMultiple = input.isMultiple;
}

void addFields(NodeShape& shape, const Graph& flat, const LinkCounts& linkCounts,
               const std::vector<NodeField>& fields)
{
    double top = shape.node.position.y() + nodeHeaderHeight + 2;
    for (const SocketShape& socket : shape.sockets)
        top = std::max(top, socket.getSlotCenter(socket.slotCount - 1).y() + socketRowHeight / 2);
    QRectF rowRect(shape.body.left() + 9, top + 1, shape.body.width() - 18, fieldHeight);
    for (const auto& [nodeId, parameter, inputKey, isLabeled] : fields) {
        const Socket input{shape.node.id, inputKey};
        if (!inputKey.isEmpty() && (!shape.node.isCollapsed || linkCounts.contains(input)))
            shape.sockets.push_back({.socket = input,
                                     .center = {shape.body.left(), rowRect.center().y()},
                                     .color = getSocketColor(&numberType())});
        // A muted link, or one from a group input without a source, leaves the field editable.
        const bool isDriven = linkCounts.contains({nodeId, parameter->key}) &&
                              !flat.findSources({nodeId, parameter->key}).empty();
        layOutFields(shape.fields,
                     {.node = nodeId, .parameter = parameter, .isDriven = isDriven, .isLabeled = isLabeled},
                     rowRect);
    }
    if (shape.type->write)
        shape.button = rowRect.adjusted(0, 1, 0, -1);
}

/// Collapses a node to its header, or a reroute node to a point.
void collapseShape(NodeShape& shape, const QRectF& rect)
{
    shape.fields.clear();
    shape.button = {};
    shape.body = rect;
    std::array<int, 2> socketIndices{};
    for (SocketShape& socket : shape.sockets) {
        const auto socketCount = std::ranges::count(shape.sockets, socket.isOutput, &SocketShape::isOutput);
        socket.center.setY(shape.body.top() +
                           shape.body.height() * (socketIndices[socket.isOutput]++ + 0.5) / socketCount);
        socket.label = {};
        socket.isMultiple = false;
        socket.slotCount = 1;
        if (shape.isReroute())
            socket = {
                socket.socket, socket.isOutput, false, shape.node.position, {}, shape.sockets.front().color};
    }
}

NodeShape layOutNode(const Node& node, const Graph& flat, const Graph& graph, const LinkCounts& linkCounts)
{
    const QRectF rect = computeNodeRect(graph, getRegistry(), node, linkCounts);
    NodeShape shape{node, findNodeType(node, getRegistry()), rect};
    const std::vector<NodeField> fields = listNodeFields(graph, getRegistry(), node, linkCounts);
    addSockets(shape, graph, linkCounts, fields);
    if (shape.type)
        addFields(shape, flat, linkCounts, fields);
    if (node.isGroup())
        shape.copyCount = std::ranges::count(graph.nodes, node.definition, &Node::definition);
    if (node.isCollapsed || shape.isReroute())
        collapseShape(shape, rect);
    return shape;
}

/// `shapes` are in z-order, topmost last.
template <class Shape>
const Shape* findTopmostShape(const std::vector<Shape>& shapes, QRectF Shape::* rect, QPointF point)
{
    const auto match =
        std::ranges::find_last_if(shapes, [&](const Shape& shape) { return (shape.*rect).contains(point); });
    return match.empty() ? nullptr : &match.front();
}

} // namespace

GraphLayout::GraphLayout(const Graph& flat, const QString& groupId, const NodeIds& draggedIds)
    : graph(toNestedGraph(flat))
{
    attachInterfaceTypes(graph, getRegistry());
    const LinkCounts linkCounts = countInputLinks(graph);
    QHash<QString, QRectF> frameBounds;
    for (const Node& node : graph.nodes) {
        if (node.parent != groupId)
            continue;
        m_nodeIndices[node.id] = nodes.size();
        nodes.push_back(layOutNode(node, flat, graph, linkCounts));
        frameBounds[node.frame] |= nodes.back().body;
    }
    for (const Node& node : flat.nodes)
        for (const QString& id : node.parent.isEmpty() ? QStringList() : listAncestors(flat, node.id))
            if (m_nodeIndices.contains(id))
                nodes[m_nodeIndices[id]].memberIds += node.id;
    layOutLinks(draggedIds);
    for (const NodeFrame& frame : graph.frames)
        if (frameBounds.contains(frame.id))
            frames.push_back({frame, frameBounds[frame.id].adjusted(-16, -40, 16, 16)});
}

void GraphLayout::layOutLinks(const NodeIds& draggedIds)
{
    NodeIds ignoredIds = draggedIds;
    for (const Link& link : graph.links) {
        if (m_nodeIndices.contains(link.to.node)) {
            links.push_back({link});
            ignoredIds -= {link.from.node, link.to.node};
        }
    }
    std::vector<LinkPathFinder::Obstacle> obstacles;
    for (const NodeShape& shape : nodes)
        if (std::max(nodes.size(), links.size()) <= maxRoutedItemCount && !shape.isReroute() &&
            !ignoredIds.contains(shape.node.id))
            obstacles.push_back(
                {shape.node.id,
                 shape.body.adjusted(0, 0, 0, shape.node.isGroup() ? 2 * groupLayerOffset : 0)});
    LinkPathFinder pathFinder(std::move(obstacles));
    QHash<Socket, int> slotIndices;
    for (auto& [link, path, color] : links) {
        // A link to a nonexistent socket attaches to the header, so that it can still be cut.
        const SocketShape* from = findSocketShape(link.from, true);
        const SocketShape* to = findSocketShape(link.to, false);
        path = pathFinder.findPath(link, from ? from->center : findNodeShape(link.from.node)->body.topRight(),
                                   to ? to->getSlotCenter(std::min(slotIndices[link.to]++, to->slotCount - 1))
                                      : findNodeShape(link.to.node)->body.topLeft());
        color = from && to && !link.isMuted ? from->color : theme().error;
    }
}

const NodeShape* GraphLayout::findNodeShape(const QString& id) const
{
    return m_nodeIndices.contains(id) ? &nodes[m_nodeIndices[id]] : nullptr;
}

const SocketShape* GraphLayout::findSocketShape(const Socket& socket, bool isOutput) const
{
    if (const NodeShape* node = findNodeShape(socket.node))
        for (const SocketShape& shape : node->sockets)
            if (shape.socket == socket && shape.isOutput == isOutput)
                return &shape;
    return nullptr;
}

const NodeShape* GraphLayout::findNode(QPointF point) const
{
    return findTopmostShape(nodes, &NodeShape::body, point);
}

const SocketShape* GraphLayout::findSocket(QPointF point, double maxDistance) const
{
    const SocketShape* nearest = nullptr;
    for (const NodeShape& node : nodes) {
        for (const SocketShape& socket : node.sockets) {
            // A reroute node's center is its drag handle, so its socket hit areas are offset horizontally.
            const QPointF center = socket.getSlotCenter(socket.findNearestSlot(point)) +
                                   QPointF(node.isReroute() * (socket.isOutput ? 13 : -13), 0);
            if (const double distance = QLineF(center, point).length(); distance <= maxDistance) {
                maxDistance = distance;
                nearest = &socket;
            }
        }
    }
    return nearest;
}

const Field* GraphLayout::findField(QPointF point) const
{
    if (const NodeShape* node = findNode(point))
        for (const Field& field : node->fields)
            if (field.rect.contains(point))
                return &field;
    return nullptr;
}

const NodeShape* GraphLayout::findNodeBorder(QPointF point) const
{
    const NodeShape* coveringNode = findNode(point);
    for (const NodeShape& node : nodes | std::views::reverse)
        if (!node.isReroute() && (!coveringNode || coveringNode == &node) &&
            node.body.adjusted(-4, 0, 4, 0).contains(point) &&
            !node.body.adjusted(4, 0, -4, 0).contains(point))
            return &node;
    return nullptr;
}

const FrameShape* GraphLayout::findFrame(QPointF point) const
{
    return findTopmostShape(frames, &FrameShape::rect, point);
}

std::vector<std::pair<Link, QPointF>> GraphLayout::findLinkIntersections(const QPolygonF& polyline) const
{
    const auto findIntersection = [&](const QPolygonF& curve) -> std::optional<QPointF> {
        QPointF point;
        for (qsizetype curveIndex = 1; curveIndex < curve.size(); ++curveIndex)
            for (qsizetype polylineIndex = 1; polylineIndex < polyline.size(); ++polylineIndex)
                if (QLineF(curve[curveIndex - 1], curve[curveIndex])
                        .intersects({polyline[polylineIndex - 1], polyline[polylineIndex]}, &point) ==
                    QLineF::BoundedIntersection)
                    return point;
        return std::nullopt;
    };
    std::vector<std::pair<Link, QPointF>> intersections;
    for (const LinkShape& shape : links)
        if (shape.path.controlPointRect()
                .adjusted(-1, -1, 1, 1)
                .intersects(polyline.boundingRect().adjusted(-1, -1, 1, 1)))
            if (const auto point = findIntersection(shape.path.toSubpathPolygons().value(0)))
                intersections.emplace_back(shape.link, *point);
    return intersections;
}

QRectF GraphLayout::computeBounds(const NodeIds& ids) const
{
    QRectF totalBounds;
    for (const NodeShape& shape : nodes)
        if (ids.empty() || ids.contains(shape.node.id))
            totalBounds |= shape.body;
    for (const FrameShape& shape : frames)
        totalBounds |= ids.empty() ? shape.rect : QRectF();
    for (const LinkShape& shape : links)
        totalBounds |= ids.empty() ? shape.path.boundingRect() : QRectF();
    return totalBounds;
}

} // namespace raygrove::inline ui
