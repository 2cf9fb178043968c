#include "core/figure/diagrams/plane_transform.h"

#include "core/figure/charts/axis.h"

#include <QPen>
#include <QSizeF>

namespace raygrove::inline figure {

PlaneTransform::PlaneTransform(const Aabb& region, const QRectF& area)
    : bounds(region), scale(std::max(std::min(area.width() / std::max(bounds.size().x, 1e-20f),
                                              area.height() / std::max(bounds.size().y, 1e-20f)),
                                     1e-20)),
      m_origin(area.center() + QPointF(-bounds.center().x, bounds.center().y) * scale)
{
}

QPolygonF PlaneTransform::mapToWidget(std::span<const Vec2> points) const
{
    QPolygonF polygon;
    for (const Vec2 point : points)
        polygon += mapToWidget(point);
    return polygon;
}

DVec3 PlaneTransform::mapFromWidget(QPointF position) const
{
    const DVec3 point = DVec3(position.x() - m_origin.x(), m_origin.y() - position.y(), 0) / scale;
    const double stepsPerUnit = 1 / computeNiceStep(1e-3 * std::max(getMaxComponent(bounds.size()), 1e-20f));
    return glm::round(glm::clamp(point, DVec3(bounds.min), DVec3(bounds.max)) * stepsPerUnit) / stepsPerUnit;
}

void paintLabel(QPainter& painter, QPointF center, const QString& text, const QColor& color, int pixelSize,
                bool bold)
{
    QFont font = painter.font();
    font.setPixelSize(pixelSize);
    font.setBold(bold);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(QRectF(center - QPointF(300, 20), QSizeF(600, 40)), Qt::AlignCenter, text);
}

void paintDraggablePoint(const Canvas& canvas, QPointF center, const QColor& color, EventMapper mapToEvent)
{
    canvas.painter.setPen(Qt::NoPen);
    canvas.painter.setBrush(color);
    canvas.painter.drawEllipse(center, 3, 3);
    canvas.addDragHandle(center, color, std::move(mapToEvent));
}

void paintArrow(QPainter& painter, const QLineF& line, const QColor& color, double width)
{
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(line);
    for (const double angleOffset : {155, -155})
        painter.drawLine(QLineF::fromPolar(6 + 3 * width, line.angle() + angleOffset).translated(line.p2()));
}

void addRayHandles(const Canvas& canvas, const PlaneTransform& transform, events::RayOwner owner, Vec2 origin,
                   Vec2 tip)
{
    const auto makeEvent = [owner](DVec3 from, DVec3 to) {
        return events::RayMoved{owner, from, from == to ? DVec3(1, 0, 0) : to - from};
    };
    const DVec3 from = transform.mapFromWidget(transform.mapToWidget(origin));
    const DVec3 to = transform.mapFromWidget(transform.mapToWidget(tip));
    canvas.addDragHandle(transform.mapToWidget(from), marks::ray,
                         [=](QPointF pointer) { return makeEvent(transform.mapFromWidget(pointer), to); });
    canvas.addDragHandle(transform.mapToWidget(to), marks::ray,
                         [=](QPointF pointer) { return makeEvent(from, transform.mapFromWidget(pointer)); });
}

QColor applyOpacity(QColor color, double opacity)
{
    color.setAlphaF(opacity);
    return color;
}

} // namespace raygrove::inline figure
