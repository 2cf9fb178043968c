#include "core/figure/diagrams/slab_diagram.h"

#include "core/figure/charts/axis.h"
#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/plane_transform.h"
#include "core/geometry/watertight.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QPen>

#include <tuple>

namespace raygrove::inline figure {

namespace {

constexpr std::array<QRgb, 3> intervalColors{marks::axes[0], marks::axes[1], marks::hit};

Text getIntervalName(size_t row)
{
    return std::array{Text::tr("x slab"), Text::tr("y slab"), Text::tr("Overlap, t ≥ 0")}[row];
}

/// Converts `t` computed from a clamped inverse direction (|t| > 1e20) to infinity for display.
double toDisplayDistance(float t)
{
    return std::abs(t) > 1e20f ? t * double(infinity) : t;
}

QString formatSlabDistance(float t)
{
    return formatSignificant(toDisplayDistance(t)).replace("inf", "∞");
}

} // namespace

SlabDiagram::SlabDiagram(const Aabb& box, const Ray& ray, bool showsResult)
    : m_box(box), m_ray(ray), m_showsResult(showsResult)
{
    const Vec3 invDirection = glm::clamp(1.0f / ray.direction, -1e38f, 1e38f); // Finite, as in traversal.
    m_intervals[2] = {0, infinity};
    for (int axis = 0; axis < 2; ++axis) {
        const Vec2 planeDistances =
            (Vec2(box.min[axis], box.max[axis]) - ray.origin[axis]) * invDirection[axis];
        m_intervals[axis] =
            invDirection[axis] < 0 ? Vec2(planeDistances.y, planeDistances.x) : planeDistances;
        m_intervals[2] = {std::max(m_intervals[2].x, m_intervals[axis].x),
                          std::min(m_intervals[2].y, m_intervals[axis].y)};
    }
}

Table SlabDiagram::toTable() const
{
    Table table{
        Text::tr("Slab Test"),
        {{"label", Text::tr("Interval"),
          Text::tr("The slab, or intersection of slabs, that bounds the t interval.")},
         {"entry", Text::tr("Entry"), Text::tr("Ray parameter t, in units of the direction's length.")},
         {"exit", Text::tr("Exit"), Text::tr("Ray parameter t, in units of the direction's length.")}}};
    for (size_t row = 0; row < 3; ++row)
        table.rows.push_back({getIntervalName(row), toDisplayDistance(m_intervals[row].x),
                              toDisplayDistance(m_intervals[row].y)});
    return table;
}

void SlabDiagram::paintIntervals(const Canvas& canvas, const QRectF& area, float tMax) const
{
    QPainter& painter = canvas.painter;
    const Axis axis{-0.5 * tMax, tMax};
    const auto mapToX = [&](double t) {
        return area.left() + area.width() * std::clamp(axis.normalize(t), 0.0, 1.0);
    };
    for (const double tick : axis.computeTicks(area.width() / 60)) {
        painter.setPen(QPen(tick == 0 ? canvas.style.secondaryText : canvas.style.grid, 1));
        painter.drawLine(QLineF(mapToX(tick), area.top(), mapToX(tick), area.top() + 72));
        paintLabel(painter, {mapToX(tick), area.top() + 81}, (tick == 0 ? "t = " : "") + formatNumber(tick),
                   canvas.style.secondaryText);
    }
    for (size_t row = 0; row < (m_showsResult ? 3U : 2U); ++row) {
        const Vec2 interval = m_intervals[row];
        const double y = area.top() + 12 + 24 * row;
        if (interval.x <= interval.y)
            painter.fillRect(
                QRectF(QPointF(mapToX(interval.x), y - 7), QPointF(mapToX(interval.y) + 1, y + 7)),
                QColor(intervalColors[row]));
        paintMarkLabel(canvas, {area.left() - 58, y}, localize(getIntervalName(row)), intervalColors[row],
                       12);
        if (interval.x > interval.y)
            continue;
        // The label of a short bar is beside it.
        constexpr double labelWidth = 84;
        const double left = mapToX(interval.x);
        const double right = mapToX(interval.y);
        const QString label =
            QString("[%1, %2]").arg(formatSlabDistance(interval.x), formatSlabDistance(interval.y));
        if (right - left >= labelWidth)
            paintLabel(painter, {(left + right) / 2, y}, label, Qt::black, 11, true);
        else
            paintMarkLabel(
                canvas,
                {right + labelWidth < area.right() ? right + labelWidth / 2 : left - labelWidth / 2, y},
                label, intervalColors[row], 11);
    }
    if (!m_showsResult)
        return;
    const auto formatDistance = [](float t) { return toText(formatSlabDistance(t)); };
    const Vec2 overlap = m_intervals[2];
    paintMarkLabel(canvas, {area.center().x() - 55, area.top() + 106},
                   localize((overlap.x <= overlap.y ? Text::tr("Hit: t_enter = %1 ≤ t_exit = %2.")
                                                    : Text::tr("Miss: t_enter = %1 > t_exit = %2."))
                                .arg(formatDistance(overlap.x))
                                .arg(formatDistance(overlap.y))),
                   canvas.style.text, 14);
}

TooltipProvider SlabDiagram::paint(const Canvas& canvas, const QRectF& area) const
{
    QPainter& painter = canvas.painter;
    const PlaneTransform transform(drawingBounds, area.adjusted(16, 16, -16, -146));
    const QRectF boundsRect = transform.mapToWidget(drawingBounds);
    for (int axis = 0; axis < 2; ++axis) {
        Aabb slab = drawingBounds;
        std::tie(slab.min[axis], slab.max[axis]) = std::pair(m_box.min[axis], m_box.max[axis]);
        painter.fillRect(transform.mapToWidget(slab) & boundsRect, applyOpacity(intervalColors[axis], 0.16));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(canvas.style.grid, 1));
    painter.drawRect(boundsRect);
    painter.setPen(QPen(canvas.style.text, 2));
    painter.drawRect(transform.mapToWidget(m_box) & boundsRect);

    const float tMax = glm::length(drawingBounds.size()) / glm::length(m_ray.direction);
    const auto computeRaySegment = [&](Vec2 interval) {
        interval = glm::clamp(interval, -tMax, tMax);
        return interval.x < interval.y ? clipLine({transform.mapToWidget(m_ray.at(interval.x)),
                                                   transform.mapToWidget(m_ray.at(interval.y))},
                                                  boundsRect)
                                       : std::nullopt;
    };
    for (size_t row = 0; row < (m_showsResult ? 3U : 2U); ++row) {
        painter.setPen(QPen(QColor(intervalColors[row]), row == 2 ? 7 : 3.5, Qt::SolidLine, Qt::FlatCap));
        if (const auto line = computeRaySegment(m_intervals[row]))
            painter.drawLine(
                line->translated(QLineF::fromPolar(std::array{7, -7, 0}[row], line->angle() + 90).p2()));
    }
    painter.setPen(QPen(applyOpacity(marks::ray, 0.5), 1, Qt::DashLine));
    if (const auto backwardSegment = computeRaySegment({-tMax, 0}))
        painter.drawLine(*backwardSegment);
    if (const auto forwardSegment = computeRaySegment({0, tMax}))
        paintArrow(painter, *forwardSegment, marks::ray, 2);

    for (int end = 0; end < 2 && m_showsResult; ++end) {
        const QPointF point = transform.mapToWidget(m_ray.at(std::clamp(m_intervals[2][end], -tMax, tMax)));
        if (!boundsRect.contains(point))
            continue;
        paintDot(painter, point, marks::hit, 5);
        paintMarkLabel(canvas, point + (end == 0 ? QPointF(30, 22) : QPointF(-26, -24)),
                       end == 0 ? "t_enter" : "t_exit", marks::hit, 15);
    }

    const std::array corners{transform.mapToWidget(m_box.min), transform.mapToWidget(m_box.max)};
    for (size_t index = 0; index < corners.size(); ++index)
        canvas.addDragHandle(corners[index], canvas.style.text, [transform, corners, index](QPointF pointer) {
            events::SlabBoxMoved event{
                {transform.mapFromWidget(corners[0]), transform.mapFromWidget(corners[1])}};
            event.corners[index] = transform.mapFromWidget(pointer);
            return event;
        });
    addRayHandles(canvas, transform, events::RayOwner::SlabTest, m_ray.origin, m_ray.at(1));
    paintIntervals(canvas, {area.left() + 130, boundsRect.bottom() + 14, area.width() - 160, 116}, tMax);
    return {};
}

} // namespace raygrove::inline figure
