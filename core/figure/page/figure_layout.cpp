#include "core/figure/page/figure_layout.h"

#include "core/figure/charts/chart.h"
#include "core/figure/page/text_block.h"
#include "core/qt_support/translation.h"

#include <QFontMetricsF>
#include <cmath>
#include <ranges>

namespace raygrove::inline figure {
namespace {

/// In figure units.
constexpr double sharedBarHeight = 38;
constexpr double textMargin = 2.5;
constexpr double seriesMarkerWidth = 15;
/// Longer captions and headings are drawn smaller.
constexpr qsizetype maxLabelLineCount = 3;

int computeRowCount(int panelCount, int columnCount)
{
    return (panelCount + columnCount - 1) / columnCount;
}

int chooseColumnCount(const View& view, QSize size)
{
    const int panelCount = std::max<int>(view.panels.size(), 1);
    // Proportional to the width of the largest 4:3 image that fits in a panel.
    const auto computeFitWidth = [&](int columnCount) {
        return std::min(3.0 * size.width() / columnCount,
                        4.0 * size.height() / computeRowCount(panelCount, columnCount));
    };
    return view.columnCount > 0 ? std::min(view.columnCount, panelCount)
                                : std::ranges::max(std::views::iota(1, panelCount + 1), {}, computeFitWidth);
}

/// Returns the height of the tallest of `labels` at `width`. Label i refers to panel `i * panelStride`.
double measureLabels(const QStringList& labels, const View& view, size_t panelStride, const QFont& font,
                     double width)
{
    qsizetype lineCount = 0;
    for (qsizetype index = 0; index < labels.size(); ++index)
        lineCount =
            std::max(lineCount, wrapText(expandPlaceholders(labels[index], view.panels, index * panelStride),
                                         font, width)
                                    .size());
    return lineCount > 0 ? std::min(lineCount, maxLabelLineCount) * textLineHeight + textMargin + 1 : 0;
}

} // namespace

FigureLayout::FigureLayout(const View& view, QSize size, const FigureStyle& requestedStyle)
    : m_style(requestedStyle), m_pageRect({}, size)
{
    if (view.page)
        fitPage(*view.page);
    m_gap = toPixels(view.page ? 4 : 2);
    m_columnCount = view.wipePosition ? 1 : chooseColumnCount(view, m_pageRect.size());
    m_rowCount = view.wipePosition ? 1 : std::max(computeRowCount(view.panels.size(), m_columnCount), 1);
    m_content = makePageContent(view, m_columnCount);
    if (view.page && view.page->legend == LegendMode::Shared)
        m_sharedSeries = findSharedSeries(view).mid(0, maxLegendSeriesCount);
    m_hasPlotLegends = m_sharedSeries.empty() && (!view.page || view.page->legend != LegendMode::None);
    reserveBottomStrips(view);
    reserveHeadings(view);
}

void FigureLayout::fitPage(const Page& page)
{
    const QSizeF pageSize = page.sizeInMillimeters;
    // An export rounds the page's width and height to whole pixels, which must not leave a margin.
    const bool isAspectRatioEqual =
        std::abs(m_pageRect.width() * pageSize.height() - m_pageRect.height() * pageSize.width()) <=
        (pageSize.width() + pageSize.height()) / 2;
    const QSize size = (isAspectRatioEqual ? m_pageRect.size()
                                           : pageSize.scaled(m_pageRect.size(), Qt::KeepAspectRatio).toSize())
                           .expandedTo({1, 1});
    m_pageRect = {QPoint(m_pageRect.width() - size.width(), m_pageRect.height() - size.height()) / 2, size};
    const bool isTransparent = m_style.background.alpha() == 0;
    m_style = FigureStyle::makeLight();
    m_style.background.setAlpha(isTransparent ? 0 : 255);
    m_style.typeface = page.typeface;
    m_style.scale =
        size.width() / (pageSize.width() * 72 / 25.4) * page.fontPointSize / m_style.makeFont().pixelSize();
}

void FigureLayout::reserveBottomStrips(const View& view)
{
    QRectF remaining = toFigureUnits(m_pageRect);
    const auto takeStrip = [&](double height) {
        remaining.setBottom(remaining.bottom() - height);
        return QRectF(remaining.bottomLeft(), QSizeF(remaining.width(), height));
    };
    m_footerRect = takeStrip(view.footer ? view.footerHeight : 0);
    const qsizetype lineCount = view.page ? wrapText(expandPlaceholders(view.page->caption, view.panels, {}),
                                                     m_style.makeFont(), remaining.width() - 2 * textMargin)
                                                .size()
                                          : 0;
    m_captionRect = takeStrip(lineCount > 0 ? lineCount * textLineHeight + 2 * textMargin : 0);
    m_colorBarsRect = takeStrip(sharedBarHeight * m_content.colorBarPanels.size());
    m_legendRect = takeStrip(0);
    layOutSharedLegend();
    m_legendRect = takeStrip(m_legendOffsets.empty() ? 0 : m_legendOffsets.back().y() + legendRowHeight);
    m_gridRect = {m_pageRect.topLeft(), QSize(m_pageRect.width(), std::max(toPixels(remaining.height()), 1))};
}

/// Flows the entries into centered lines of the width of `m_legendRect`.
void FigureLayout::layOutSharedLegend()
{
    const double maxWidth = m_legendRect.width();
    std::vector<double> widths;
    widths.reserve(m_content.sharedLegend.size() + m_sharedSeries.size());
    for (const LegendRow& row : m_content.sharedLegend)
        widths.push_back(measureLegendRow(row, maxWidth, m_style));
    for (const QString& name : std::as_const(m_sharedSeries))
        widths.push_back(std::min(
            QFontMetricsF(m_style.makeFont()).horizontalAdvance(name) + seriesMarkerWidth, maxWidth));
    constexpr double spacing = 12;
    for (double y = textMargin; m_legendOffsets.size() < widths.size(); y += legendRowHeight) {
        size_t end = m_legendOffsets.size();
        double lineWidth = widths[end++];
        while (end < widths.size() && lineWidth + spacing + widths[end] <= maxWidth)
            lineWidth += spacing + widths[end++];
        for (double x = (maxWidth - lineWidth) / 2; m_legendOffsets.size() < end;) {
            m_legendOffsets.emplace_back(x, y);
            x += widths[m_legendOffsets.size() - 1] + spacing;
        }
    }
}

void FigureLayout::reserveHeadings(const View& view)
{
    const QFont font = m_style.makeFont();
    // The width of the row headings depends on the panel height, which depends on the wrapping of the
    // captions.
    int left = 0;
    for (int iteration = 0; iteration < 3; ++iteration) {
        layOutGrid(left, 0);
        const double panelWidth = toFigureUnits(getPanelRect(0)).width();
        m_panelCaptionHeight = toPixels(measureLabels(m_content.panelCaptions, view, 1, font, panelWidth));
        layOutGrid(left, toPixels(measureLabels(m_content.columnHeadings, view, 1, font, panelWidth)));
        left = std::max(left, toPixels(measureLabels(m_content.rowHeadings, view, m_columnCount, font,
                                                     toFigureUnits(getPanelRect(0)).height())));
        if (left == m_gridRect.left() - m_pageRect.left())
            return;
    }
}

/// `left` and `top` are the grid's offsets within the page.
void FigureLayout::layOutGrid(int left, int top)
{
    m_gridRect.setTopLeft(m_pageRect.topLeft() + QPoint(left, top));
    m_cellPitch =
        QSize((m_gridRect.width() + m_gap) / m_columnCount, (m_gridRect.height() + m_gap) / m_rowCount)
            .expandedTo({1, 1});
}

QRect FigureLayout::getPanelRect(size_t panelIndex) const
{
    // The two panels of a wipe share the only cell.
    const int cell = static_cast<int>(panelIndex) % (m_columnCount * m_rowCount);
    return {m_gridRect.topLeft() + QPoint(cell % m_columnCount * m_cellPitch.width(),
                                          cell / m_columnCount * m_cellPitch.height()),
            (m_cellPitch - QSize(m_gap, m_gap + m_panelCaptionHeight)).expandedTo({1, 1})};
}

QRectF FigureLayout::getCellRect(size_t panelIndex) const
{
    return toFigureUnits(getPanelRect(panelIndex).adjusted(0, 0, 0, m_panelCaptionHeight));
}

QRectF FigureLayout::toFigureUnits(const QRect& pixelRect) const
{
    return {QPointF(pixelRect.topLeft()) / m_style.scale, QSizeF(pixelRect.size()) / m_style.scale};
}

void FigureLayout::paintSharedLegend(QPainter& painter) const
{
    for (size_t index = 0; index < m_legendOffsets.size(); ++index) {
        const QPointF position = m_legendRect.topLeft() + m_legendOffsets[index];
        if (index < m_content.sharedLegend.size()) {
            paintLegendRow(painter, position, m_content.sharedLegend[index], m_legendRect.width(), m_style);
            continue;
        }
        const size_t series = index - m_content.sharedLegend.size();
        paintSeriesMarker(painter, position + QPointF(6, legendRowHeight / 2), series, 4);
        painter.setFont(m_style.makeFont());
        painter.setPen(m_style.text);
        paintTextBlock(painter,
                       {position + QPointF(seriesMarkerWidth, 4),
                        QSizeF(m_legendRect.width() - seriesMarkerWidth, textLineHeight)},
                       Qt::AlignLeft, m_sharedSeries[series]);
    }
}

void FigureLayout::paintPageElements(QPainter& painter, const View& view, const HeatGroups& groups,
                                     const LiveValueProvider& getValue) const
{
    if (!view.page)
        return;
    paintSharedLegend(painter);
    QRectF barRect(m_colorBarsRect.topLeft(), QSizeF(m_colorBarsRect.width(), sharedBarHeight));
    for (const size_t index : m_content.colorBarPanels) {
        const auto& scene = std::get<ScenePanel>(view.panels[index]);
        paintSharedColorBar(painter, barRect, localize(makeHeatmapTitle(scene.request)),
                            ColorScale(scene, groups), m_style);
        barRect.translate(0, sharedBarHeight);
    }

    painter.setFont(m_style.makeFont());
    painter.setPen(m_style.text);
    const auto paintText = [&](const QRectF& rect, Qt::Alignment alignment, const QString& text,
                               std::optional<size_t> panelIndex) {
        paintTextBlock(painter, rect, alignment, expandPlaceholders(text, view.panels, panelIndex, getValue));
    };
    const QPointF origin = toFigureUnits(m_pageRect).topLeft();
    for (qsizetype index = 0; index < m_content.panelCaptions.size(); ++index) {
        QRectF rect = getCellRect(index);
        rect.setTop(toFigureUnits(getPanelRect(index)).bottom() + textMargin);
        paintText(rect, Qt::AlignHCenter, m_content.panelCaptions[index], index);
    }
    for (qsizetype column = 0; column < m_content.columnHeadings.size(); ++column) {
        const QRectF panel = toFigureUnits(getPanelRect(column));
        paintText({panel.left(), origin.y(), panel.width(), panel.top() - origin.y() - textMargin},
                  Qt::AlignHCenter | Qt::AlignBottom, m_content.columnHeadings[column], column);
    }
    for (qsizetype row = 0; row < m_content.rowHeadings.size(); ++row) {
        const QRectF panel = toFigureUnits(getPanelRect(row * m_columnCount));
        const QTransform transform = painter.transform();
        painter.translate(origin.x(), panel.bottom());
        painter.rotate(-90);
        paintText({0, 0, panel.height(), panel.left() - origin.x() - textMargin},
                  Qt::AlignHCenter | Qt::AlignBottom, m_content.rowHeadings[row], row * m_columnCount);
        painter.setTransform(transform);
    }
    paintText(m_captionRect.adjusted(textMargin, textMargin, -textMargin, 0), Qt::AlignLeft,
              view.page->caption, {});
}

} // namespace raygrove::inline figure
