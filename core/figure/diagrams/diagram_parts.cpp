#include "core/figure/diagrams/diagram_parts.h"

#include "core/qt_support/translation.h"

#include <QFontMetricsF>
#include <QPen>
#include <QRegularExpression>

namespace raygrove::inline figure {
namespace {

class CallbackDiagram : public Diagram {
public:
    explicit CallbackDiagram(PaintFunction paintFunction) : m_paintFunction(std::move(paintFunction)) {}

    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override
    {
        m_paintFunction(canvas, area);
        return {};
    }

private:
    PaintFunction m_paintFunction;
};

} // namespace

DiagramPanel makeCallbackDiagram(PaintFunction paintFunction)
{
    return std::make_shared<CallbackDiagram>(std::move(paintFunction));
}

void paintMarkLabel(const Canvas& canvas, QPointF center, const QString& text, const QColor& color,
                    int pixelSize)
{
    static const QRegularExpression runPattern("_([A-Za-z0-9]+)|.[^_]*");
    struct Run {
        QString text;
        QFont font;
        QPointF offset;
    };
    std::vector<Run> runs;
    double width = 0;
    for (const QRegularExpressionMatch& match : runPattern.globalMatch(text)) {
        const bool isSubscript = match.hasCaptured(1);
        runs.push_back({match.captured(int(isSubscript)),
                        canvas.style.makeFont(isSubscript ? qRound(0.78 * pixelSize) : pixelSize, true),
                        {width, (isSubscript ? 0.56 : 0.36) * pixelSize}});
        width += QFontMetricsF(runs.back().font).horizontalAdvance(runs.back().text);
    }
    QPainter& painter = canvas.painter;
    const QPointF left = center - QPointF(width / 2, 0);
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(applyOpacity(canvas.style.background, 0.8 * canvas.style.background.alphaF()));
    painter.drawRoundedRect(QRectF(left.x() - 2, left.y() - 0.6 * pixelSize, width + 4, 1.3 * pixelSize), 3,
                            3);
    painter.setPen(getMarkTextColor(color, canvas.style));
    for (const Run& run : runs) {
        painter.setFont(run.font);
        painter.drawText(left + run.offset, run.text);
    }
    painter.restore();
}

void paintLegendEntries(const Canvas& canvas, const QRectF& area,
                        const std::vector<std::pair<Text, QColor>>& entries)
{
    const double step = std::min(area.width() / entries.size(), 190.0);
    for (size_t index = 0; index < entries.size(); ++index)
        paintMarkLabel(canvas,
                       {area.center().x() + step * (index - (entries.size() - 1) / 2.0), area.bottom() - 14},
                       localize(entries[index].first), entries[index].second, step < 130 ? 11 : 12);
}

QString formatSignificant(double value)
{
    return std::abs(value) >= 100 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
}

QString formatTriangleName(const Mesh& mesh, uint32_t triangle)
{
    return 'T' + QString::number(mesh.getFileIndex(triangle));
}

float computeSplitDistance(const NodeView& node, const Ray& ray)
{
    const int axis = node.splitAxis();
    return (node.getChild(0).box.max[axis] - ray.origin[axis]) / ray.direction[axis];
}

QColor getMarkTextColor(const QColor& color, const FigureStyle& style)
{
    return color.darker(style.background.lightness() > 128 ? 135 : 100);
}

void paintBox(QPainter& painter, const QRectF& rect, const QColor& color, double fillOpacity, double width)
{
    painter.setPen(width > 0 ? QPen(color, width) : Qt::NoPen);
    painter.setBrush(applyOpacity(color, fillOpacity));
    painter.drawRect(rect);
}

void paintOuterOutline(QPainter& painter, const QRectF& rect, const QColor& color, double width)
{
    const double offset = width / 2 + 0.8;
    paintBox(painter, rect.adjusted(-offset, -offset, offset, offset), color, 0, width);
}

void paintDot(QPainter& painter, QPointF center, const QColor& color, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(center, radius, radius);
}

void paintCentroid(QPainter& painter, const PlaneTransform& transform, const Triangle& triangle,
                   const QColor& color)
{
    paintDot(painter, transform.mapToWidget(Vec2(triangle.bounds().center())), color);
}

void paintRaySegment(QPainter& painter, const PlaneTransform& transform, const Ray& ray, float tEnd,
                     const QColor& color, double width)
{
    const float tFar =
        (glm::length(transform.bounds.size()) + glm::distance(ray.origin, transform.bounds.center())) /
        glm::length(ray.direction);
    if (const auto line =
            clipLine({transform.mapToWidget(ray.origin), transform.mapToWidget(ray.at(std::min(tEnd, tFar)))},
                     transform.mapToWidget(transform.bounds)))
        paintArrow(painter, *line, color, width);
}

} // namespace raygrove::inline figure
