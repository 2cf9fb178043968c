// Geometry of a graph's nodes, sockets, links and frames in scene coordinates.
#pragma once

#include "core/graph/node_placement.h"
#include "ui/controls/field.h"

#include <QPainterPath>

#include <QPolygonF>
#include <QSizeF>

namespace raygrove::inline ui {

/// As in Blender, a group looks like a stack of nodes. This is how far each layer extends below the previous
/// one.
inline constexpr double groupLayerOffset = 3.5;

struct SocketShape {
    Socket socket;
    bool isOutput = false;
    bool isMultiple = false;
    QPointF center;
    Text label; ///< Empty if the socket is unlabeled or labeled by a field.
    QColor color;
    int slotCount = 1; ///< A multi-input has a slot for each link, from top to bottom.

    QPointF getSlotCenter(int index) const
    {
        return center + QPointF(0, (index - (slotCount - 1) / 2.0) * linkSlotSpacing);
    }
    int findNearestSlot(QPointF point) const
    {
        return std::clamp(qRound((point.y() - getSlotCenter(0).y()) / linkSlotSpacing), 0, slotCount - 1);
    }
};

struct NodeShape {
    Node node;
    const NodeType* type = nullptr; ///< Null if the node type is not registered.
    QRectF body;
    std::vector<SocketShape> sockets;
    std::vector<Field> fields;
    QRectF button; ///< The Write File button; empty if the node writes no file.

    QStringList memberIds;   ///< For a group, its computing nodes at all depths.
    qsizetype copyCount = 1; ///< For a group, the number of nodes with its definition.

    bool isReroute() const { return node.type == "reroute"; }
    QRectF header() const { return {body.topLeft(), QSizeF(body.width(), nodeHeaderHeight)}; }
};

struct LinkShape {
    Link link;
    QPainterPath path;
    QColor color;
};

struct FrameShape {
    NodeFrame frame;
    QRectF rect;
};

struct GraphLayout {
    GraphLayout() = default;
    /// Lays out the members of the group `groupId` of the flat graph `flat`, or its top level. Links do not
    /// avoid those of `draggedIds` that have no links, so that they can be dropped on one.
    explicit GraphLayout(const Graph& flat, const QString& groupId = {}, const NodeIds& draggedIds = {});

    const NodeShape* findNodeShape(const QString& id) const;
    const SocketShape* findSocketShape(const Socket& socket, bool isOutput) const;

    /// Hit tests; each returns the topmost shape at `point` (for sockets, the nearest), or null.
    const NodeShape* findNode(QPointF point) const;
    const SocketShape* findSocket(QPointF point, double maxDistance) const;
    const Field* findField(QPointF point) const;
    const FrameShape* findFrame(QPointF point) const;
    /// Returns the node whose left or right border is at `point`.
    const NodeShape* findNodeBorder(QPointF point) const;

    /// Returns the links that `polyline` intersects, each with one intersection point.
    std::vector<std::pair<Link, QPointF>> findLinkIntersections(const QPolygonF& polyline) const;
    /// Returns the bounding rectangle of the nodes in `ids`, or of the entire graph if `ids` is empty.
    QRectF computeBounds(const NodeIds& ids = {}) const;

    Graph graph; ///< The nested form of the whole graph, with interface types.
    std::vector<NodeShape> nodes;
    std::vector<LinkShape> links;
    std::vector<FrameShape> frames;

private:
    void layOutLinks(const NodeIds& draggedIds);

    QHash<QString, size_t> m_nodeIndices;
};

} // namespace raygrove::inline ui
