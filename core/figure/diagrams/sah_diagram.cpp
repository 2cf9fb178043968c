#include "core/figure/diagrams/build_diagrams.h"

#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/planar_triangles.h"
#include "core/qt_support/translation.h"

#include <QPen>
#include <algorithm>

namespace raygrove::inline figure {
namespace {

/// Plots the cost against the plane's position, from zero up, with the cost of a leaf for comparison.
void paintSahCurve(const Canvas& canvas, const QRectF& area, const PlaneTransform& transform,
                   const SplitCostAnalysis& analysis, const Split& split)
{
    constexpr int sampleCount = 200;
    QPainter& painter = canvas.painter;
    const double maxCost = 1.25 * analysis.leafCost();
    const auto mapToPlot = [&](float position, double cost) {
        const double fraction =
            (position - transform.bounds.min[split.axis]) / transform.bounds.size()[split.axis];
        return QPointF(area.left() + area.width() * fraction,
                       area.bottom() - area.height() * std::min(cost / maxCost, 1.0));
    };
    for (const double cost : {0.0, analysis.leafCost() / 2, analysis.leafCost()}) {
        const double y = mapToPlot(0, cost).y();
        painter.setPen(QPen(canvas.style.grid, 1));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        paintLabel(painter, {area.left() - 16, y}, formatSignificant(cost), canvas.style.secondaryText);
    }
    paintLabel(painter, {area.center().x(), mapToPlot(0, analysis.leafCost()).y() - 8},
               localize(Text::tr("Cost as a leaf")), canvas.style.secondaryText);
    QPolygonF curve;
    for (int sample = 0; sample <= sampleCount; ++sample) {
        const float position = std::lerp(analysis.box.min[split.axis], analysis.box.max[split.axis],
                                         float(sample) / sampleCount);
        curve += mapToPlot(position, analysis.evaluateSplit({split.axis, position}).cost());
    }
    painter.setPen(QPen(canvas.style.text, 1.6));
    painter.drawPolyline(curve);
    const double cost = analysis.evaluateSplit(split).cost();
    paintDot(painter, mapToPlot(split.position, cost), canvas.style.text, 5);
    paintMarkLabel(canvas, mapToPlot(split.position, cost) + QPointF(0, 17), "C = " + formatSignificant(cost),
                   canvas.style.text);
}

} // namespace

DiagramPanel makeSahDiagram(std::shared_ptr<const Mesh> mesh,
                            std::shared_ptr<const SplitCostAnalysis> analysis, Split split, bool showsCosts)
{
    return makeCallbackDiagram([=, mesh = std::move(mesh),
                                analysis = std::move(analysis)](const Canvas& canvas, const QRectF& area) {
        QPainter& painter = canvas.painter;
        const PlaneTransform transform = makePlaneTransform(*mesh, area.adjusted(40, 34, -16, -130));
        const QRectF boundsRect = transform.mapToWidget(transform.bounds);
        const SplitCost cost = analysis->evaluateSplit(split);
        const auto formatPerimeter = [](const Aabb& box) {
            return formatSignificant(2 * computeHalfArea(box, true));
        };
        paintOuterOutline(painter, transform.mapToWidget(analysis->box), marks::selected, 3);
        paintMarkLabel(
            canvas, {boundsRect.center().x(), boundsRect.top() - 14},
            QString("S = %1   N = %2").arg(formatPerimeter(analysis->box)).arg(analysis->primRefs().size()),
            marks::selected, 14);
        for (int side = 0; side < 2; ++side) {
            if (cost.triangleCounts[side] == 0)
                continue;
            const QRectF box = transform.mapToWidget(cost.boxes[side]);
            paintBox(painter, box, marks::children[side], 0.1, 2);
            paintMarkLabel(canvas, {box.center().x(), box.bottom() + 14}, QString("AB"[side]),
                           marks::children[side], 14);
            paintMarkLabel(
                canvas, {side == 0 ? boundsRect.left() + 85 : boundsRect.right() - 85, boundsRect.top() - 14},
                QString("S_%1 = %2   N_%1 = %3")
                    .arg("AB"[side])
                    .arg(formatPerimeter(cost.boxes[side]))
                    .arg(cost.triangleCounts[side]),
                marks::children[side], 14);
        }
        const auto sides = analysis->partitionTriangles(split);
        paintTriangles(
            canvas, transform, *mesh,
            [&](uint32_t triangle) {
                const bool isInB = std::ranges::contains(sides[1], triangle);
                return std::ranges::contains(sides[0], triangle) != isInB ? QColor(marks::children[isInB])
                                                                          : canvas.style.secondaryText;
            },
            true);

        Aabb plane = transform.bounds;
        plane.min[split.axis] = plane.max[split.axis] = split.position;
        const QLineF line(transform.mapToWidget(plane.min), transform.mapToWidget(plane.max));
        painter.setPen(QPen(canvas.style.text, 2, Qt::DashLine));
        painter.drawLine(line);
        canvas.addDragHandle(
            line.p1(), canvas.style.text, [transform, split, offset = mesh->offset](QPointF pointer) {
                return events::SplitPlaneMoved{(transform.mapFromWidget(pointer) + offset)[split.axis]};
            });
        if (showsCosts)
            paintSahCurve(canvas, {boundsRect.left(), boundsRect.bottom() + 10, boundsRect.width(), 105},
                          transform, *analysis, split);
    });
}

} // namespace raygrove::inline figure
