#include "core/figure/diagrams/build_diagrams.h"

#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/planar_triangles.h"
#include "core/qt_support/translation.h"

#include <QPen>
#include <map>

namespace raygrove::inline figure {

DiagramPanel makeBinDiagram(std::shared_ptr<const Mesh> mesh, std::vector<CentroidBin> bins)
{
    return makeCallbackDiagram(
        [mesh = std::move(mesh), bins = std::move(bins)](const Canvas& canvas, const QRectF& area) {
            QPainter& painter = canvas.painter;
            const PlaneTransform transform = makePlaneTransform(*mesh, area.adjusted(40, 16, -16, -130));
            const QRectF boundsRect = transform.mapToWidget(transform.bounds);
            const double baseline = boundsRect.bottom() + 80;
            const double dotSpacing = std::min(8.0, 75.0 / mesh->triangleCount() * 1.5);
            std::map<uint32_t, QColor> colors;
            QLineF bestBoundary;
            for (size_t index = 0; index < bins.size(); ++index) {
                const CentroidBin& bin = bins[index];
                const QColor color = getSeriesColor(index);
                const QRectF column(QPointF(transform.mapToWidget(Vec2(bin.begin)).x(), boundsRect.top()),
                                    QPointF(transform.mapToWidget(Vec2(bin.end)).x(), baseline));
                paintBox(painter, column, canvas.style.grid, 0, 1);
                if (!bin.triangles.empty())
                    paintBox(painter, transform.mapToWidget(bin.box), color, 0.08, 2);
                for (size_t rank = 0; rank < bin.triangles.size(); ++rank) {
                    colors[bin.triangles[rank]] = color;
                    paintDot(painter, {column.center().x(), baseline - 6 - dotSpacing * rank}, color, 3.5);
                }
                paintMarkLabel(canvas, {column.center().x(), baseline + 12},
                               (column.width() > 56 ? "N = " : "") + QString::number(bin.triangles.size()),
                               color);
                if (bin.isBest)
                    bestBoundary = {column.topRight(), column.bottomRight()};
                if (bin.cost)
                    paintLabel(painter, {column.right(), baseline + 32},
                               (column.width() > 70 ? "C = " : "") + formatSignificant(*bin.cost),
                               bin.isBest ? canvas.style.text : canvas.style.secondaryText, 13, bin.isBest);
            }
            painter.setPen(QPen(canvas.style.text, 2, Qt::DashLine));
            if (!bestBoundary.isNull())
                painter.drawLine(bestBoundary);
            paintTriangles(
                canvas, transform, *mesh,
                [&](uint32_t triangle) {
                    return colors.contains(triangle) ? colors[triangle] : canvas.style.secondaryText;
                },
                true);
        });
}

} // namespace raygrove::inline figure
