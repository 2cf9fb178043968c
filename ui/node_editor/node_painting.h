// Paints a node graph. The painter uses scene coordinates.
#pragma once

#include "ui/node_editor/node_layout.h"

namespace raygrove::inline ui {

/// Bounds the sockets, the outline and a group's layers around `NodeShape::body`.
inline constexpr QMarginsF nodePaintMargins(10, 10, 10, 10);

/// Nodes and links outside `visibleRect` are culled.
void paintGraph(QPainter& painter, const GraphLayout& layout, const Document& document,
                const QRectF& visibleRect, std::optional<QPointF> pointer);
void paintLink(QPainter& painter, const QPainterPath& path, const QColor& color, bool isMuted = false);

/// The text below a node.
struct NodeMessage {
    QString text;
    bool isError = false;

    bool operator==(const NodeMessage&) const = default;
};

/// What a node shows, apart from its geometry, selection and hover state.
struct NodeAppearance {
    Node node; ///< Without `interfaceType`, which each layout allocates anew.
    QString status;
    std::vector<std::tuple<QJsonValue, QString, bool>> fields; ///< Value, text and `Field::isDriven`.
    NodeMessage message;
    std::vector<std::pair<Text, QColor>> sockets;

    bool operator==(const NodeAppearance&) const = default;
};

NodeAppearance getNodeAppearance(const NodeShape& shape, const GraphLayout& layout, const Document& document);

/// Returns the node's error or notes. A node that fails only because it is new has a hint instead.
NodeMessage getNodeMessage(const NodeShape& shape, const GraphLayout& layout, const Document& document);

/// Returns the summary of the first output with a warning, or else the node's error message, if any.
QString getNodeErrorText(const NodeState& state);

} // namespace raygrove::inline ui
