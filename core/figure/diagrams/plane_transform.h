// Maps a rectangle of the xy plane into a panel, and provides drawing helpers for the 2D diagrams.
#pragma once

#include "core/figure/diagram.h"

#include <QString>

namespace raygrove::inline figure {

/// The region of the xy plane that contains drawings and their rays.
inline const Aabb drawingBounds{{0, 0, 0}, {8, 5, 0}};

class PlaneTransform {
public:
    PlaneTransform(const Aabb& region, const QRectF& area);

    QPointF mapToWidget(Vec2 point) const
    {
        return {m_origin.x() + point.x * scale, m_origin.y() - point.y * scale};
    }
    QRectF mapToWidget(const Aabb& box) const
    {
        return QRectF(mapToWidget(box.min), mapToWidget(box.max)).normalized();
    }
    QPolygonF mapToWidget(std::span<const Vec2> points) const;

    /// Clamps the result to `bounds` and quantizes it to about 1/1000 of their extent.
    DVec3 mapFromWidget(QPointF position) const;

    Aabb bounds;
    double scale; ///< Figure units per world unit.

private:
    QPointF m_origin;
};

/// Draws `text` centered at `center`, in the typeface of the font of `painter`.
void paintLabel(QPainter& painter, QPointF center, const QString& text, const QColor& color,
                int pixelSize = 11, bool bold = false);

/// Draws a point that is part of the figure, and adds a drag handle on it.
void paintDraggablePoint(const Canvas& canvas, QPointF center, const QColor& color, EventMapper mapToEvent);

void paintArrow(QPainter& painter, const QLineF& line, const QColor& color, double width);

/// Adds drag handles at `origin` and `tip` that emit `events::RayMoved`.
void addRayHandles(const Canvas& canvas, const PlaneTransform& transform, events::RayOwner owner, Vec2 origin,
                   Vec2 tip);

QColor applyOpacity(QColor color, double opacity);

} // namespace raygrove::inline figure
