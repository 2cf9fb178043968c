#include "core/figure/diagrams/build_diagrams.h"

#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/planar_triangles.h"
#include "core/qt_support/translation.h"

#include <QPen>
#include <algorithm>

namespace raygrove::inline figure {
namespace {

void paintZOrderCurve(const Canvas& canvas, const PlaneTransform& transform, const MortonCodes& codes,
                      bool showsCurve)
{
    const uint32_t resolution = 1U << codes.bitsPerAxis;
    const Vec3 cellSize = codes.grid.size() / float(resolution);
    QPolygonF curve(qsizetype{resolution} * resolution);
    for (uint32_t index = 0; index < resolution * resolution; ++index) {
        const glm::uvec2 cell(index % resolution, index / resolution);
        const Vec3 corner = codes.grid.min + cellSize * Vec3(cell, 0);
        const QRectF rect = transform.mapToWidget(Aabb{corner, corner + cellSize});
        paintBox(canvas.painter, rect, canvas.style.grid, 0, 1);
        curve[encodeMorton2d(cell)] = rect.center();
    }
    canvas.painter.setPen(QPen(QColor(marks::selected), codes.bitsPerAxis > 2 ? 1.6 : 2.6));
    if (showsCurve)
        canvas.painter.drawPolyline(curve);
}

/// Draws the low `bitCount` bits of `value`. Even bits have `colors[1]`, and odd bits `colors[0]`.
void paintBits(QPainter& painter, QPointF center, uint32_t value, int bitCount, std::array<QRgb, 2> colors)
{
    for (int bit = 0; bit < bitCount; ++bit)
        paintLabel(painter, center + QPointF(9 * ((bitCount - 1) / 2.0 - bit), 0),
                   QString::number(value >> bit & 1), colors[1 - bit % 2], 13, true);
}

void paintMortonList(const Canvas& canvas, const QRectF& area, const Mesh& mesh, MortonCodes codes,
                     bool showsCodes)
{
    QPainter& painter = canvas.painter;
    const QRgb xColor = getMarkTextColor(marks::axes[0], canvas.style).rgb();
    const QRgb yColor = getMarkTextColor(marks::axes[1], canvas.style).rgb();
    const double rowHeight = std::clamp(area.height() / (codes.cells.size() + 1), 15.0, 26.0);
    QPointF position(area.left(),
                     area.center().y() - std::min(rowHeight * codes.cells.size(), area.height()) / 2);
    paintLabel(painter, position + QPointF(62, 0), "x", xColor, 13, true);
    paintLabel(painter, position + QPointF(108, 0), "y", yColor, 13, true);
    paintLabel(painter, position + QPointF(186, 0), localize(Text::tr("Morton code")), canvas.style.text, 12,
               true);
    if (showsCodes)
        std::ranges::stable_sort(codes.cells, {}, &MortonCell::code);
    for (const auto& [triangle, cell, code] : codes.cells) {
        position.ry() += rowHeight;
        if (position.y() > area.bottom())
            break;
        paintLabel(painter, position + QPointF(18, 0), formatTriangleName(mesh, triangle), canvas.style.text,
                   12, true);
        paintBits(painter, position + QPointF(62, 0), cell.x, codes.bitsPerAxis, {xColor, xColor});
        paintBits(painter, position + QPointF(108, 0), cell.y, codes.bitsPerAxis, {yColor, yColor});
        if (!showsCodes)
            continue;
        paintBits(painter, position + QPointF(172, 0), code, 2 * codes.bitsPerAxis, {xColor, yColor});
        paintLabel(painter, position + QPointF(228, 0), QString::number(code), canvas.style.secondaryText,
                   12);
    }
}

} // namespace

DiagramPanel makeMortonDiagram(std::shared_ptr<const Mesh> mesh, MortonCodes codes, bool showsCodes)
{
    return makeCallbackDiagram([=, mesh = std::move(mesh), codes = std::move(codes)](const Canvas& canvas,
                                                                                     const QRectF& area) {
        constexpr double listWidth = 256;
        const PlaneTransform transform(computeUnion(mesh->bounds, codes.grid),
                                       area.adjusted(16, 16, -16 - listWidth, -16));
        paintZOrderCurve(canvas, transform, codes, showsCodes);
        paintTriangles(canvas, transform, *mesh, [&](uint32_t) { return canvas.style.secondaryText; }, true);
        paintMortonList(canvas,
                        {transform.mapToWidget(transform.bounds).right() + 16, area.top() + 16, listWidth,
                         area.height() - 32},
                        *mesh, codes, showsCodes);
    });
}

} // namespace raygrove::inline figure
