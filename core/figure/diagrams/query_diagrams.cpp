#include "core/figure/diagrams/query_diagrams.h"

#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/planar_triangles.h"
#include "core/figure/scene/legends.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QPen>
#include <cmath>
#include <ranges>

namespace raygrove::inline figure {

DiagramPanel makeDiagram(RangeQuery query)
{
    return makeCallbackDiagram([query = std::move(query)](const Canvas& canvas, const QRectF& area) {
        QPainter& painter = canvas.painter;
        const PlaneTransform transform(drawingBounds, area.adjusted(12, 12, -12, -30));
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(canvas.style.grid, 0.8));
        getNodePath(query.tree, 0).front().visitDepthFirst([&](const NodeView& node) {
            if (node.isLeaf())
                painter.drawRect(transform.mapToWidget(node.box));
            return true;
        });
        painter.setPen(QPen(applyOpacity(marks::children[0], 0.7), 0.8));
        painter.setBrush(applyOpacity(marks::children[0], 0.14));
        for (const Aabb& leaf : query.visitedLeaves)
            painter.drawRect(transform.mapToWidget(leaf));

        const std::array<QColor, 3> colors{canvas.style.secondaryText, marks::children[0], marks::selected};
        painter.setPen(Qt::NoPen);
        for (size_t pointIndex = 0; pointIndex < query.pointStatuses.size(); ++pointIndex) {
            const auto status = static_cast<size_t>(query.pointStatuses[pointIndex]);
            painter.setBrush(colors[status]);
            painter.drawEllipse(transform.mapToWidget(query.tree.mesh->positions[pointIndex]),
                                status > 0 ? 2.4 : 1.4, status > 0 ? 2.4 : 1.4);
        }
        QPolygonF circle;
        for (int degrees = 0; degrees <= 360; degrees += 3)
            circle += transform.mapToWidget(query.center +
                                            query.radius * Vec2(std::cos(glm::radians(1.0 * degrees)),
                                                                std::sin(glm::radians(1.0 * degrees))));
        painter.save();
        painter.setClipRect(transform.mapToWidget(drawingBounds), Qt::IntersectClip);
        painter.setPen(QPen(colors[2], 2));
        painter.drawPolyline(circle);
        painter.restore();
        paintDraggablePoint(canvas, transform.mapToWidget(query.center), canvas.style.text,
                            [transform](QPointF pointer) {
                                return events::QueryCenterMoved{transform.mapFromWidget(pointer)};
                            });
        const auto skippedCount = std::ranges::count(query.pointStatuses, RangeQuery::PointStatus::Skipped);
        const auto foundCount = std::ranges::count(query.pointStatuses, RangeQuery::PointStatus::Found);
        const auto addCount = [](const Text& label, int64_t count) {
            return Text::tr("%1: %2").arg(label).arg(count);
        };
        paintLegendEntries(
            canvas, area,
            {{addCount(Text::tr("Culled"), skippedCount), colors[0]},
             {addCount(Text::tr("Tested"), std::ssize(query.pointStatuses) - skippedCount), colors[1]},
             {addCount(Text::tr("Found"), foundCount), colors[2]}});
    });
}

DiagramPanel makeDiagram(LidarScan scan, std::shared_ptr<const Mesh> mesh)
{
    // Sort by ascending cost, so that the highest-cost points are drawn last.
    const auto getCost = [](const LidarScan::LidarReturn& lidarReturn) {
        return lidarReturn.stats.testCount();
    };
    std::ranges::stable_sort(scan.returns, {}, getCost);
    const uint32_t scaleMax =
        scan.returns.empty() ? 1 : std::max(getCost(scan.returns[scan.returns.size() * 99 / 100]), 1U);
    const bool isYUp = scan.up == UpAxis::Y && !mesh->planar;
    return makeCallbackDiagram([=, returns = std::move(scan.returns), sensor = scan.sensorPosition,
                                mesh = std::move(mesh)](const Canvas& canvas, const QRectF& area) {
        const auto projectTopDown = [&](Vec3 point) { return Vec3(point.x, isYUp ? -point.z : point.y, 0); };
        Aabb groundBounds;
        for (const Vec3 point : {mesh->bounds.min, mesh->bounds.max, sensor})
            groundBounds.extend(projectTopDown(point));
        const PlaneTransform transform(groundBounds, area.adjusted(14, 14, -14, -46));
        QPainter& painter = canvas.painter;
        for (size_t index = 0; index < returns.size(); index += 1 + returns.size() / 50'000)
            painter.fillRect(
                QRectF(transform.mapToWidget(projectTopDown(returns[index].point)) - QPointF(1, 1),
                       QSizeF(2, 2)),
                QColor(sampleViridis(double(getCost(returns[index])) / scaleMax)));
        paintDraggablePoint(canvas, transform.mapToWidget(projectTopDown(sensor)), marks::ray,
                            [=, offset = mesh->offset](QPointF pointer) {
                                const DVec3 point = transform.mapFromWidget(pointer);
                                return events::SensorMoved{offset +
                                                           (isYUp ? DVec3(point.x, sensor.y, -point.y)
                                                                  : DVec3(point.x, point.y, sensor.z))};
                            });
        const QRectF bar(area.center().x() - 80, area.bottom() - 16, 160, 8);
        paintViridis(painter, bar);
        paintLabel(painter, bar.center() - QPointF(0, 14), localize(Text::tr("Tests per ray")),
                   canvas.style.text);
        paintLabel(painter, bar.center() - QPointF(90, 0), "0", canvas.style.text);
        paintLabel(painter, bar.center() + QPointF(102, 0), "≥" + formatNumber(scaleMax), canvas.style.text);
    });
}

DiagramPanel makeDiagram(BoundingVolumes volumes, std::shared_ptr<const Mesh> mesh)
{
    return makeCallbackDiagram(
        [volumes = std::move(volumes), mesh = std::move(mesh)](const Canvas& canvas, const QRectF& area) {
            Aabb visibleBounds = drawingBounds;
            for (const BoundingVolume& volume : volumes)
                for (const Vec2 point : volume.outline)
                    visibleBounds.extend(Vec3(point, 0));
            const PlaneTransform transform(visibleBounds, area.adjusted(12, 12, -12, -52));
            paintTriangles(canvas, transform, *mesh, [&](uint32_t) { return canvas.style.secondaryText; });
            std::vector<std::pair<Text, QColor>> entries;
            std::vector<std::pair<Text, QColor>> perimeters;
            canvas.painter.setBrush(Qt::NoBrush);
            for (size_t kind = 0; kind < 3; ++kind) {
                canvas.painter.setPen(QPen(getSeriesColor(kind), 2.2));
                canvas.painter.drawPolygon(transform.mapToWidget(volumes[kind].outline));
                entries.emplace_back(volumes[kind].label, getSeriesColor(kind));
                perimeters.emplace_back(Text::tr("%1: %2")
                                            .arg(Text::tr("Perimeter"))
                                            .arg(toText(formatSignificant(volumes[kind].perimeter))),
                                        getSeriesColor(kind));
            }
            paintLegendEntries(canvas, area.adjusted(0, 0, 0, -20), entries);
            paintLegendEntries(canvas, area, perimeters);
        });
}

} // namespace raygrove::inline figure
