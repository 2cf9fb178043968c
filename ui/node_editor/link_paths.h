// The curves of links, which avoid the nodes between their ends.
#pragma once

#include "core/graph/graph.h"

#include <QPainterPath>

namespace raygrove::inline ui {

/// Returns the direct curve, which ignores nodes.
QPainterPath makeLinkPath(QPointF from, QPointF to);

class LinkPathFinder {
public:
    struct Obstacle {
        QString nodeId;
        QRectF rect;
    };

    explicit LinkPathFinder(std::vector<Obstacle> obstacles);

    /// Returns the direct curve if that passes under no node, or if no other path exists. Links from
    /// different outputs pass a node in different lanes.
    QPainterPath findPath(const Link& link, QPointF from, QPointF to);

private:
    /// A horizontal part of a path.
    struct Lane {
        Socket source;
        QRectF rect;
    };

    /// Returns the first y from `y`, in increments of `step`, that no link from another source uses along
    /// `span`.
    double findFreeLane(const Socket& source, const QRectF& span, double y, double step) const;
    /// Returns the waypoints of the shortest path from left to right around `rects`, or none.
    QPolygonF findWaypoints(const Socket& source, QPointF from, QPointF to,
                            const std::vector<QRectF>& rects) const;
    QPainterPath findForwardPath(const Link& link, QPointF from, QPointF to);
    QPainterPath findBackwardPath(const Link& link, QPointF from, QPointF to);

    std::vector<Obstacle> m_obstacles;
    std::vector<Lane> m_lanes;
};

} // namespace raygrove::inline ui
