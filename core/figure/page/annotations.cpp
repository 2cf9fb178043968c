#include "core/figure/page/annotations.h"

#include "core/figure/page/text_block.h"

#include <QFontMetricsF>
#include <QPainterPath>
#include <QPen>

namespace raygrove::inline figure {
namespace {

QPointF mapFromNormalized(const QRectF& area, QPointF point)
{
    return area.topLeft() + QPointF(area.width() * point.x(), area.height() * point.y());
}

/// Clamps to [0, 1], and rounds to three decimals.
glm::dvec2 mapToNormalized(const QRectF& area, QPointF point)
{
    const glm::dvec2 position((point.x() - area.left()) / area.width(),
                              (point.y() - area.top()) / area.height());
    return glm::round(glm::clamp(position, 0.0, 1.0) * 1000.0) / 1000.0;
}

/// Draws an arrow with an outline in `contrastColor`, so that it is visible on any image.
void paintOutlinedArrow(QPainter& painter, const QLineF& line, const QColor& color,
                        const QColor& contrastColor)
{
    constexpr double shaftRadius = 0.7;
    constexpr double headRadius = 3.2;
    const double length = line.length();
    const double neck = std::max(length - 8, 0.0);
    const QPolygonF shape({{0, -shaftRadius},
                           {neck, -shaftRadius},
                           {neck, -headRadius},
                           {length, 0},
                           {neck, headRadius},
                           {neck, shaftRadius},
                           {0, shaftRadius}});
    QPainterPath path;
    path.addPolygon(QTransform::fromTranslate(line.x1(), line.y1()).rotate(-line.angle()).map(shape));
    path.closeSubpath();
    painter.strokePath(path, QPen(contrastColor, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(path, color);
}

/// Returns the rectangle of the label, which is as close to `center` as `panelArea` allows.
QRectF layOutLabel(const QString& text, const QFont& font, QPointF center, const QRectF& panelArea,
                   double padding)
{
    const QStringList lines = wrapText(text, font, panelArea.width() - 2 * padding);
    double width = 0;
    for (const QString& line : lines)
        width = std::max(width, QFontMetricsF(font).horizontalAdvance(line) + 1);
    QRectF rect(
        {}, QSizeF(width + 2 * padding, lines.size() * textLineHeight + padding).boundedTo(panelArea.size()));
    rect.moveCenter(center);
    rect.moveTo(std::max(std::min(rect.left(), panelArea.right() - rect.width()), panelArea.left()),
                std::max(std::min(rect.top(), panelArea.bottom() - rect.height()), panelArea.top()));
    return rect;
}

} // namespace

QRect computeInsetRect(const Inset& inset, const QRect& panelRect)
{
    using enum InsetCorner;
    const int side = std::max(qRound(inset.size * std::min(panelRect.width(), panelRect.height())), 1);
    const bool isRight = inset.corner == Automatic ? inset.center.x < 0.5f
                                                   : inset.corner == TopRight || inset.corner == BottomRight;
    const bool isTop = inset.corner == TopLeft || inset.corner == TopRight;
    return {isRight ? panelRect.right() + 1 - side : panelRect.left(),
            isTop ? panelRect.top() : panelRect.bottom() + 1 - side, side, side};
}

void paintInsetFrames(const Canvas& canvas, const Inset& inset, size_t panelIndex, const QRectF& panelArea,
                      const QRectF& insetArea)
{
    QRectF source({}, insetArea.size() / inset.zoom);
    source.moveCenter(mapFromNormalized(panelArea, {inset.center.x, inset.center.y}));
    canvas.painter.setPen(QPen(QColor(marks::selected), 1.4, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    canvas.painter.setBrush(Qt::NoBrush);
    canvas.painter.drawRect(source & panelArea);
    canvas.painter.drawRect(insetArea.adjusted(0.4, 0.4, -0.4, -0.4));
    canvas.hitRegions.handles.push_back(
        {source,
         [=](QPointF point) { return events::InsetMoved{mapToNormalized(panelArea, point), panelIndex}; }});
}

void paintAnnotation(const Canvas& canvas, const Annotation& annotation, const QString& text,
                     size_t annotationIndex, const QRectF& panelArea)
{
    constexpr double padding = 3;
    QPainter& painter = canvas.painter;
    const QColor color(annotation.color);
    const QColor contrastColor = color.lightness() > 160 ? Qt::black : Qt::white;
    const auto makeMapper = [&](bool isTip) {
        return [=, panelIndex = annotation.panelIndex](QPointF point) {
            return events::AnnotationMoved{mapToNormalized(panelArea, point), panelIndex, annotationIndex,
                                           isTip};
        };
    };
    painter.setFont(canvas.style.makeFont());
    const QRectF labelRect = layOutLabel(
        text, painter.font(), mapFromNormalized(panelArea, annotation.position), panelArea, padding);
    canvas.hitRegions.handles.push_back({labelRect.adjusted(-4, -4, 4, 4), makeMapper(false)});
    if (annotation.arrowTip) {
        const QPointF tip = mapFromNormalized(panelArea, *annotation.arrowTip);
        paintOutlinedArrow(painter, {labelRect.center(), tip}, color, contrastColor);
        canvas.hitRegions.handles.push_back({QRectF(tip - QPointF(8, 8), QSizeF(16, 16)), makeMapper(true)});
    }
    if (text.isEmpty())
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(contrastColor);
    painter.drawRoundedRect(labelRect, 2, 2);
    painter.setPen(color);
    paintTextBlock(painter, labelRect.adjusted(padding, padding / 2, -padding, 0), Qt::AlignHCenter, text);
}

} // namespace raygrove::inline figure
