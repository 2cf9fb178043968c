#include "core/figure/charts/chart.h"

#include "core/figure/charts/hotspots.h"
#include "core/figure/charts/plot_data.h"
#include "core/qt_support/translation.h"

#include <QFontMetricsF>
#include <QLineF>
#include <QLinearGradient>
#include <QLocale>
#include <QPen>
#include <QPolygonF>
#include <QSizeF>
#include <algorithm>
#include <cmath>

namespace raygrove::inline figure {
namespace {

using TickLabels = std::vector<std::pair<double, QString>>;

/// Returns (normalized axis position, label) pairs.
TickLabels makeTickLabels(const PlotAxis& plotAxis, int tickCount)
{
    TickLabels labels;
    const qsizetype stride = 1 + (plotAxis.categories.size() - 1) / std::max(2 * tickCount, 1);
    for (qsizetype index = 0; index < plotAxis.categories.size(); index += stride)
        labels.emplace_back(plotAxis.axis.normalize(index), plotAxis.categories[index]);
    if (plotAxis.categories.empty())
        for (const double tick :
             plotAxis.ticks.empty() ? plotAxis.axis.computeTicks(tickCount) : plotAxis.ticks)
            if (!plotAxis.isInteger || tick == std::round(tick))
                labels.emplace_back(plotAxis.axis.normalize(tick),
                                    QLocale(QLocale::English).toString(tick, 'g', 9));
    return labels;
}

class PlotPainter {
public:
    PlotPainter(QPainter& painter, const PlotPanel& panel, const FigureStyle& style)
        : m_painter(painter), m_kind(panel.kind), m_data(computePlotData(panel)), m_style(style)
    {
    }

    TooltipProvider paint(const QRectF& area, bool hasLegend)
    {
        m_painter.setFont(m_style.makeFont());
        m_plotRect = area.adjusted(24, 10, -20, -40);
        if (m_kind == PlotKind::Grid)
            paintColorBar();
        else
            paintLegend(hasLegend);
        paintAxes(area);
        Hotspots hotspots;
        for (size_t index = 0; index < m_data.marks.size(); ++index)
            hotspots.emplace_back(paintMark(index), m_data.marks[index].description);
        return makeTooltipProvider(std::move(hotspots));
    }

private:
    QPointF mapToWidget(double x, double y) const
    {
        return {m_plotRect.left() + m_plotRect.width() * m_data.x.axis.normalize(x),
                m_plotRect.bottom() - m_plotRect.height() * m_data.y.axis.normalize(y)};
    }

    void drawText(const QRectF& rect, int alignment, const QString& text, const QColor& color)
    {
        m_painter.setPen(color);
        m_painter.drawText(rect, alignment | Qt::AlignVCenter,
                           m_metrics.elidedText(text, Qt::ElideRight, rect.width() + 1));
    }

    /// The count of omitted rows is drawn even if `hasSeries` is false.
    void paintLegend(bool hasSeries)
    {
        QStringList entries = m_data.series.mid(0, hasSeries ? maxLegendSeriesCount : 0);
        if (m_data.omittedRowCount > 0)
            entries += localize((m_data.omittedRowCount == 1 ? Text::tr("1 row with a value ≤ 0 omitted")
                                                             : Text::tr("%1 rows with values ≤ 0 omitted"))
                                    .arg(m_data.omittedRowCount));
        QPointF cursor(m_plotRect.left(), m_plotRect.top() - 4);
        for (qsizetype index = 0; index < entries.size(); ++index) {
            const double width =
                std::min(m_metrics.horizontalAdvance(entries[index]) + 28, m_plotRect.width());
            if (cursor.x() + width > m_plotRect.right() + 1)
                cursor = {m_plotRect.left(), cursor.y() + 16};
            if (index < entries.size() - (m_data.omittedRowCount > 0))
                paintSeriesMarker(m_painter, cursor + QPointF(6, 8), index, 4);
            drawText({cursor.x() + 15, cursor.y(), width - 15, 16}, Qt::AlignLeft, entries[index],
                     m_style.text);
            cursor.rx() += width;
            m_plotRect.setTop(cursor.y() + 26);
        }
    }

    void paintColorBar()
    {
        m_plotRect.adjust(0, 18, -56, 0);
        const QRectF bar(m_plotRect.right() + 10, m_plotRect.top(), 10, m_plotRect.height());
        paintViridis(m_painter, bar);
        for (const auto& [fraction, label] : makeTickLabels(m_data.color, bar.height() / 40))
            drawText({bar.right() + 4, bar.bottom() - fraction * bar.height() - 8, 52, 16}, Qt::AlignLeft,
                     label, m_style.secondaryText);
        drawText({m_plotRect.left(), m_plotRect.top() - 24, m_plotRect.width() + 66, 16}, Qt::AlignRight,
                 m_data.color.title, m_style.text);
    }

    void paintAxes(const QRectF& area)
    {
        const TickLabels yLabels = makeTickLabels(m_data.y, std::clamp(m_plotRect.height() / 34, 2.0, 8.0));
        double labelWidth = 0;
        for (const auto& [fraction, label] : yLabels)
            labelWidth = std::max(labelWidth, std::min(m_metrics.horizontalAdvance(label), area.width() / 3));
        m_plotRect.setLeft(m_plotRect.left() + labelWidth + 6);
        const auto drawLine = [&](const QLineF& line, const QColor& color) {
            m_painter.setPen(QPen(color, 1));
            m_painter.drawLine(line);
        };
        for (const auto& [fraction, label] : yLabels) {
            const double y = m_plotRect.bottom() - fraction * m_plotRect.height();
            drawLine({m_plotRect.left(), y, m_plotRect.right(), y}, m_style.grid);
            drawText({m_plotRect.left() - labelWidth - 6, y - 8, labelWidth, 16}, Qt::AlignRight, label,
                     m_style.secondaryText);
        }
        const TickLabels xLabels = makeTickLabels(m_data.x, std::clamp(m_plotRect.width() / 64, 2.0, 10.0));
        double previousRight = -infinity;
        for (const auto& [fraction, label] : xLabels) {
            const double x = m_plotRect.left() + fraction * m_plotRect.width();
            drawLine({x, m_data.x.categories.empty() ? m_plotRect.top() : m_plotRect.bottom(), x,
                      m_plotRect.bottom() + 3},
                     m_style.grid);
            // A category is elided to fit, and a number is omitted if it would overlap the previous one.
            const double width = m_data.x.categories.empty() ? m_metrics.horizontalAdvance(label) + 3
                                                             : m_plotRect.width() / xLabels.size() - 2;
            if (x - width / 2 < previousRight)
                continue;
            previousRight = x + width / 2;
            drawText({x - width / 2, m_plotRect.bottom() + 3, width, 16}, Qt::AlignHCenter, label,
                     m_style.secondaryText);
        }
        drawLine({m_plotRect.bottomLeft(), m_plotRect.bottomRight()}, m_style.secondaryText);
        drawText({m_plotRect.left(), m_plotRect.bottom() + 20, m_plotRect.width(), 16}, Qt::AlignHCenter,
                 m_data.x.title, m_style.text);
        m_painter.save();
        m_painter.translate(area.left() + 4, m_plotRect.bottom());
        m_painter.rotate(-90);
        drawText({0, 0, m_plotRect.height(), 16}, Qt::AlignHCenter, m_data.y.title, m_style.text);
        m_painter.restore();
    }

    /// Returns the mark's hit-test rectangle.
    QRectF paintMark(size_t index)
    {
        const PlotMark& mark = m_data.marks[index];
        if (m_kind == PlotKind::Grid) {
            const QRectF cell(mapToWidget(mark.x - 0.5, mark.y + 0.5),
                              mapToWidget(mark.x + 0.5, mark.y - 0.5));
            m_painter.fillRect(cell.adjusted(0.3, 0.3, -0.3, -0.3),
                               QColor(sampleViridis(m_data.color.axis.normalize(mark.value))));
            if (mark.isBest)
                drawText(cell, Qt::AlignHCenter, "★",
                         m_data.color.axis.normalize(mark.value) > 0.6 ? Qt::black : Qt::white);
            return cell;
        }
        if (m_kind == PlotKind::Bar || m_kind == PlotKind::Histogram) {
            QRectF bar = QRectF(mapToWidget(mark.left, mark.y),
                                mapToWidget(mark.right, m_data.y.axis.logarithmic ? m_data.y.axis.low : 0))
                             .normalized();
            const double width = bar.width() / std::max<qsizetype>(m_data.series.size(), 1);
            bar = {bar.left() + width * (mark.series + 0.04), bar.top(), width * 0.92, bar.height()};
            m_painter.fillRect(bar, getSeriesColor(mark.series));
            return bar.adjusted(0, -6, 0, 6);
        }
        const QPointF point = mapToWidget(mark.x, mark.y);
        if (m_kind == PlotKind::Line && index > 0 && m_data.marks[index - 1].series == mark.series) {
            m_painter.setPen(QPen(getSeriesColor(mark.series), 1.8, Qt::SolidLine, Qt::RoundCap));
            m_painter.drawLine(mapToWidget(m_data.marks[index - 1].x, m_data.marks[index - 1].y), point);
        }
        m_painter.setPen(QPen(getSeriesColor(mark.series), 1));
        m_painter.setBrush(Qt::NoBrush);
        if (mark.yMin < mark.yMax)
            m_painter.drawLine(mapToWidget(mark.x, mark.yMin), mapToWidget(mark.x, mark.yMax));
        if (mark.isBest)
            m_painter.drawEllipse(point, 7, 7);
        paintSeriesMarker(m_painter, point, mark.series, m_kind == PlotKind::Line ? 2.6 : 3.4);
        return {point - QPointF(14, 14), QSizeF(28, 28)};
    }

    QPainter& m_painter;
    PlotKind m_kind;
    PlotData m_data;
    const FigureStyle& m_style;
    QFontMetricsF m_metrics{m_style.makeFont()};
    QRectF m_plotRect;
};

} // namespace

TooltipProvider paintPlot(QPainter& painter, const QRectF& area, const PlotPanel& panel,
                          const FigureStyle& style, bool hasLegend)
{
    return PlotPainter(painter, panel, style).paint(area, hasLegend);
}

void paintSeriesMarker(QPainter& painter, QPointF center, size_t series, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(getSeriesColor(series));
    const int cornerCount = std::array{16, 4, 3}[series % 3];
    QPolygonF shape;
    for (int corner = 0; corner < cornerCount; ++corner)
        shape +=
            center +
            QLineF::fromPolar(radius * (cornerCount < 16 ? 1.3 : 1), 90 + 360.0 * corner / cornerCount).p2();
    painter.drawPolygon(shape);
}

} // namespace raygrove::inline figure
