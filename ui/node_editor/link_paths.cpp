#include "ui/node_editor/link_paths.h"

#include <QLineF>
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace raygrove::inline ui {
namespace {

constexpr double laneSpacing = 4;
/// Keeps links clear of a node's outline and sockets.
constexpr QMarginsF obstacleMargins(6, 2, 6, 2);
/// Bounds the time for one link, which is cubic in the nodes that it avoids.
constexpr size_t maxAvoidedNodeCount = 16;

double computeHandleLength(QPointF from, QPointF to)
{
    return std::min(std::abs(to.x() - from.x()) * 0.45, 160.0);
}

/// A cubic curve from left to right with horizontal tangents. It is monotonic in x and y.
struct LinkCurve {
    QPointF from, to;

    QPointF computePoint(double t) const
    {
        const double s = 1 - t;
        return from + (to - from) * t * t * (3 - 2 * t) +
               QPointF(3 * s * t * (s - t) * computeHandleLength(from, to), 0);
    }

    bool intersects(const QRectF& rect) const { return intersects(rect, 0, from, 1, to); }

    /// The ends of each part of a monotonic curve are corners of its bounding box.
    bool intersects(const QRectF& rect, double begin, QPointF first, double end, QPointF last) const
    {
        if (last.x() <= rect.left() || first.x() >= rect.right() ||
            std::max(first.y(), last.y()) <= rect.top() || std::min(first.y(), last.y()) >= rect.bottom())
            return false;
        const double t = (begin + end) / 2;
        const QPointF middle = computePoint(t);
        return rect.contains(middle) || (last - first).manhattanLength() < 1 ||
               intersects(rect, begin, first, t, middle) || intersects(rect, t, middle, end, last);
    }

    /// The length, plus penalties for a waypoint and for sharp bends.
    double computeCost() const
    {
        const QPointF delta = to - from;
        return QLineF(from, to).length() + 5 + 0.1 * delta.y() * delta.y() / (delta.x() + 5);
    }
};

QRectF makeLaneRect(double left, double right, double y)
{
    return {QPointF(left, y - laneSpacing / 2), QPointF(right, y + laneSpacing / 2)};
}

bool intersectsPath(const QRectF& rect, const QPolygonF& waypoints)
{
    for (qsizetype index = 1; index < waypoints.size(); ++index)
        if (LinkCurve{waypoints[index - 1], waypoints[index]}.intersects(rect))
            return true;
    return false;
}

} // namespace

QPainterPath makeLinkPath(QPointF from, QPointF to)
{
    const QPointF handle(std::max(computeHandleLength(from, to), 18.0), 0);
    QPainterPath path(from);
    path.cubicTo(from + handle, to - handle, to);
    return path;
}

LinkPathFinder::LinkPathFinder(std::vector<Obstacle> obstacles) : m_obstacles(std::move(obstacles))
{
    for (Obstacle& obstacle : m_obstacles)
        obstacle.rect += obstacleMargins;
}

QPainterPath LinkPathFinder::findPath(const Link& link, QPointF from, QPointF to)
{
    return to.x() < from.x() ? findBackwardPath(link, from, to) : findForwardPath(link, from, to);
}

double LinkPathFinder::findFreeLane(const Socket& source, const QRectF& span, double y, double step) const
{
    while (std::ranges::any_of(m_lanes, [&](const Lane& lane) {
        return lane.rect.intersects(makeLaneRect(span.left(), span.right(), y)) && lane.source != source;
    }))
        y += step;
    return y;
}

QPolygonF LinkPathFinder::findWaypoints(const Socket& source, QPointF from, QPointF to,
                                        const std::vector<QRectF>& rects) const
{
    QPolygonF points{from, to};
    for (const QRectF& rect : rects)
        for (const double y : {findFreeLane(source, rect, rect.top() - 3, -laneSpacing),
                               findFreeLane(source, rect, rect.bottom() + 3, laneSpacing)})
            for (const double x : {rect.left(), rect.right()})
                if (x > from.x() && x < to.x())
                    points += QPointF(x, y);
    std::ranges::stable_sort(points, {}, [](QPointF point) { return point.x(); });

    // Every edge leads right, so one pass in this order finds the shortest paths.
    std::vector costs(points.size(), std::numeric_limits<double>::infinity());
    std::vector<qsizetype> predecessors(points.size(), -1);
    costs[0] = 0;
    for (qsizetype end = 1; end < points.size(); ++end) {
        for (qsizetype begin = 0; points[begin].x() < points[end].x(); ++begin) {
            const LinkCurve curve{points[begin], points[end]};
            if (const double cost = costs[begin] + curve.computeCost();
                cost < costs[end] &&
                std::ranges::none_of(rects, [&](const QRectF& rect) { return curve.intersects(rect); })) {
                costs[end] = cost;
                predecessors[end] = begin;
            }
        }
    }
    QPolygonF waypoints;
    for (qsizetype index = points.size() - 1; index >= 0 && predecessors.back() >= 0;
         index = predecessors[index])
        waypoints.prepend(points[index]);
    return waypoints;
}

QPainterPath LinkPathFinder::findForwardPath(const Link& link, QPointF from, QPointF to)
{
    // Only the nodes that an earlier candidate has hit are searched.
    std::vector<QRectF> rects;
    QPolygonF waypoints{from, to};
    for (;;) {
        const size_t previousCount = rects.size();
        for (const auto& [nodeId, rect] : m_obstacles)
            if (intersectsPath(rect, waypoints) && nodeId != link.from.node && nodeId != link.to.node)
                rects.push_back(rect);
        if (rects.size() == previousCount || rects.size() > maxAvoidedNodeCount)
            break;
        waypoints = findWaypoints(link.from, from, to, rects);
    }
    if (waypoints.size() <= 2 || rects.size() > maxAvoidedNodeCount)
        return makeLinkPath(from, to);
    QPainterPath path(from);
    for (qsizetype index = 1; index < waypoints.size(); ++index) {
        const QPointF begin = waypoints[index - 1];
        const QPointF end = waypoints[index];
        const QPointF handle(computeHandleLength(begin, end), 0);
        path.cubicTo(begin + handle, end - handle, end);
        if (begin.y() == end.y())
            m_lanes.push_back({link.from, makeLaneRect(begin.x(), end.x(), end.y())});
    }
    return path;
}

QPainterPath LinkPathFinder::findBackwardPath(const Link& link, QPointF from, QPointF to)
{
    constexpr QPointF handle(28, 0);
    const QRectF span = makeLaneRect(to.x() - handle.x(), from.x() + handle.x(), 0);
    std::optional<double> bestY;
    double bestCost = std::numeric_limits<double>::infinity();
    const auto tryLane = [&](double y) {
        double cost = std::abs(y - from.y()) + std::abs(y - to.y());
        if (cost >= bestCost)
            return;
        for (const QRectF& part :
             {span.translated(0, y),
              QRectF(from + handle / 2, QPointF(from.x(), y) + handle * 0.75).normalized(),
              QRectF(to - handle / 2, QPointF(to.x(), y) - handle * 0.75).normalized()})
            cost += 1000.0 * std::ranges::count_if(m_obstacles, [&](const Obstacle& obstacle) {
                        return obstacle.rect.intersects(part);
                    });
        if (cost < bestCost) {
            bestCost = cost;
            bestY = y;
        }
    };
    for (const Obstacle& obstacle : m_obstacles) {
        if (obstacle.rect.right() > span.left() && obstacle.rect.left() < span.right()) {
            tryLane(findFreeLane(link.from, span, obstacle.rect.bottom() + 5, laneSpacing));
            tryLane(findFreeLane(link.from, span, obstacle.rect.top() - 5, -laneSpacing));
        }
    }
    if (!bestY)
        return makeLinkPath(from, to);
    const QPointF laneBegin(from.x(), *bestY);
    const QPointF laneEnd(to.x(), *bestY);
    m_lanes.push_back({link.from, span.translated(0, *bestY)});
    QPainterPath path(from);
    path.cubicTo(from + handle, laneBegin + handle, laneBegin);
    path.lineTo(laneEnd);
    path.cubicTo(laneEnd - handle, to - handle, to);
    return path;
}

} // namespace raygrove::inline ui
