#include "core/figure/scene/legends.h"

#include "core/figure/page/text_block.h"
#include "core/figure/scene/box_palette.h"
#include "core/qt_support/translation.h"
#include "core/render/debug_shading.h"
#include "core/table/table_text.h"
#include "core/trace/traversal_data.h"

#include <glm/gtc/color_space.hpp>

#include <QFontMetricsF>
#include <QLineF>
#include <QLinearGradient>
#include <QSizeF>
#include <algorithm>
#include <cmath>

namespace raygrove::inline figure {
namespace {

constexpr double padding = 6;

void paintLabelBackground(QPainter& painter, const QRectF& backgroundRect, const FigureStyle& style)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(style.labelBackground);
    painter.drawRoundedRect(backgroundRect, 4, 4);
    painter.setPen(style.text);
}

double measureLegendTitle(const LegendRow& row, const FigureStyle& style)
{
    return QFontMetricsF(style.makeFont()).horizontalAdvance(localize(row.title)) + 2 * padding;
}

LegendRow makeBoxLegend(const Tree& tree, const BoxSettings& boxes)
{
    if (!tree.accelerator.hasHierarchy())
        return {Text::tr("No bounding boxes"), {}};
    const int lastLevel = std::min(boxes.lastLevel, tree.depth());
    if (boxes.firstLevel > lastLevel)
        return {Text::tr("Tree depth is %1").arg(tree.depth()), {}};
    Swatches swatches;
    if (boxes.coloring == BoxColoring::Cost) {
        for (int percent = 0; percent <= 100; percent += 25)
            swatches.emplace_back(QString::number(percent), getCostColor(percent / 100.0));
        return {Text::tr("SAH cost, % of the level's max"), swatches};
    }
    if (boxes.coloring == BoxColoring::Sibling) {
        for (uint32_t child = 0; child < std::clamp(tree.accelerator.getChildRange(0).second, 2U, 8U);
             ++child)
            swatches.emplace_back(QString::number(child), getSiblingColor(child));
        return {Text::tr("Child"), swatches};
    }
    for (int level = boxes.firstLevel; level <= lastLevel; ++level)
        swatches.emplace_back(QString::number(level), getLevelColor(level));
    if (const TwoLevelData* twoLevel = tree.traversalData()->twoLevel.get())
        return {Text::tr("Level (BLAS from %1)").arg(twoLevel->firstBlasLevel), swatches};
    return {Text::tr("Level"), swatches};
}

/// Prefixes an end tick with ≥ or ≤ if the range of `summary` exceeds it.
void paintScale(QPainter& painter, const QRectF& bar, const ColorScale& scale, const HeatSummary& summary,
                const FigureStyle& style)
{
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (int stop = 0; stop <= 40; ++stop)
        gradient.setColorAt(stop / 40.0, scale.sampleColor(stop / 40.0));
    painter.fillRect(bar, gradient);
    // Latin Modern has ≥ and ≤ only in its math font, whose line spacing is too large for other text.
    QFont font = style.makeFont(10);
    if (style.typeface != Typeface::Interface)
        font.setFamilies({font.families().front(), "Latin Modern Math"});
    painter.setFont(font);
    painter.setPen(style.text);
    std::vector<QRectF> labelRects;
    for (const double tick : scale.computeTicks()) {
        const double x = bar.left() + bar.width() * scale.normalize(tick);
        QString label = formatNumber(tick);
        if (tick == scale.maximum() && summary.maximum > tick)
            label.prepend(u'≥');
        if (tick == -scale.maximum() && summary.minimum < tick)
            label.prepend(u'≤');
        const double width = QFontMetricsF(font).horizontalAdvance(label) + padding;
        const QRectF labelRect(x - width / 2, 0, width, 1);
        if (std::ranges::any_of(labelRects, [&](const QRectF& other) { return other.intersects(labelRect); }))
            continue;
        labelRects.push_back(labelRect);
        painter.drawLine(QLineF(x, bar.bottom(), x, bar.bottom() + 2));
        paintTextBlock(painter, {x - 30, bar.bottom() + 2, 60, textLineHeight}, Qt::AlignHCenter, label);
    }
    painter.setFont(style.makeFont(10));
}

constexpr int histogramBinCount = 48;

/// Counts `heatValues` in uniform bins along `scale`, subsampling large images.
std::array<size_t, histogramBinCount> computeHistogram(const std::vector<float>& heatValues,
                                                       const ColorScale& scale)
{
    std::array<size_t, histogramBinCount> counts{};
    // Dither each integer count by ±0.5; otherwise bins narrower than 1 would stay empty.
    uint32_t dither = 0;
    for (size_t index = 0; index < heatValues.size(); index += 1 + heatValues.size() / 30'000 * 2)
        if (!std::isnan(heatValues[index]))
            ++counts[std::min<size_t>(
                histogramBinCount *
                    scale.normalize(heatValues[index] + (dither += 0x9e3779b9) * 0x1p-32 - 0.5),
                histogramBinCount - 1)];
    return counts;
}

} // namespace

void paintTitle(QPainter& painter, const QRectF& area, const QString& title, const FigureStyle& style)
{
    int pixelSize = 12;
    while (pixelSize > 10 &&
           QFontMetricsF(style.makeFont(pixelSize)).horizontalAdvance(title) > area.width() - 4 * padding)
        --pixelSize;
    painter.setFont(style.makeFont(pixelSize));
    const QFontMetricsF metrics(painter.font());
    const QString elidedTitle = metrics.elidedText(title, Qt::ElideMiddle, area.width() - 4 * padding);
    const QRectF backgroundRect(area.left() + padding, area.top() + padding,
                                metrics.horizontalAdvance(elidedTitle) + 2 * padding + 2, 21);
    paintLabelBackground(painter, backgroundRect, style);
    painter.drawText(backgroundRect, Qt::AlignCenter, elidedTitle);
}

std::vector<LegendRow> makeLegendRows(const ScenePanel& panel, bool isOnPage)
{
    const Tree& tree = *panel.request.tree;
    std::vector<LegendRow> rows;
    if (const auto* heatmap = std::get_if<HeatmapSettings>(&panel.request.settings)) {
        if (isMemoryCounter(heatmap->counter))
            rows.push_back({describeMemoryModel(tree.accelerator, heatmap->memoryModel)});
        if (Projection(panel.request.camera, *tree.mesh, {1, 1}).clipRegion)
            rows.push_back({panel.request.camera.clipAxis ? Text::tr("Rays start at the clipping plane")
                                                          : Text::tr("Rays start at the cutaway")});
    }
    if (const std::optional<BoxSettings>& boxes = panel.boxes) {
        if (!isOnPage || boxes->firstLevel < boxes->lastLevel || boxes->coloring != BoxColoring::Level)
            rows.push_back(makeBoxLegend(tree, *boxes));
        if (const int level = std::min(boxes->lastLevel, tree.depth());
            boxes->showOverlap && tree.accelerator.hasDisjointCells())
            rows.push_back({Text::tr("Cells do not overlap")});
        else if (boxes->showOverlap && level > 0)
            rows.push_back({Text::tr("Sibling overlap at level %1").arg(level), {{QString(), overlapColor}}});
    }
    if (const auto* renderSettings = std::get_if<RenderSettings>(&panel.request.settings);
        renderSettings && renderSettings->shading == Shading::Duplication) {
        Swatches swatches;
        for (const char* countLabel : {"1", "2", "≤4", "≤8", "≤16", ">16"}) {
            const Vec3 color = glm::convertLinearToSRGB(duplicationColors[swatches.size()]);
            swatches.emplace_back(countLabel, QColor::fromRgbF(color.r, color.g, color.b));
        }
        rows.push_back({Text::tr("Leaves"), swatches});
    }
    return rows;
}

double measureLegendRow(const LegendRow& row, double maxWidth, const FigureStyle& style)
{
    const double swatchWidth = row.swatches.empty() || row.swatches.back().first.size() < 3 ? 19 : 28;
    return std::min(measureLegendTitle(row, style) + swatchWidth * row.swatches.size() + 2, maxWidth);
}

void paintLegendRow(QPainter& painter, QPointF topLeft, const LegendRow& row, double maxWidth,
                    const FigureStyle& style)
{
    const QRectF rect(topLeft, QSizeF(measureLegendRow(row, maxWidth, style), legendRowHeight));
    const double titleWidth = std::min(measureLegendTitle(row, style), rect.width());
    paintLabelBackground(painter, rect, style);
    painter.setFont(style.makeFont());
    painter.drawText(
        QRectF(topLeft, QSizeF(titleWidth, rect.height())), Qt::AlignCenter,
        QFontMetricsF(painter.font()).elidedText(localize(row.title), Qt::ElideMiddle, titleWidth));
    painter.setFont(style.makeFont(10));
    const double step = (rect.width() - titleWidth - 2) / std::max<size_t>(row.swatches.size(), 1);
    for (size_t index = 0; index < row.swatches.size() && step > 0; ++index) {
        const QRectF swatchRect(rect.left() + titleWidth + index * step, rect.top() + 3, step * 0.9, 15);
        painter.setPen(Qt::NoPen);
        painter.setBrush(row.swatches[index].second);
        painter.drawRoundedRect(swatchRect, 2, 2);
        painter.setPen(Qt::black);
        if (step >= 13 || index % 4 == 0)
            painter.drawText(swatchRect, Qt::AlignCenter | Qt::TextDontClip, row.swatches[index].first);
    }
}

void paintLegend(QPainter& painter, const QRectF& area, std::span<const LegendRow> rows,
                 const FigureStyle& style)
{
    for (size_t index = 0; index < rows.size(); ++index)
        paintLegendRow(painter, area.topLeft() + QPointF(padding, padding + 24.0 * index), rows[index],
                       std::max(area.width() - 2 * padding, 0.0), style);
}

void paintSharedColorBar(QPainter& painter, const QRectF& area, const QString& title, const ColorScale& scale,
                         const FigureStyle& style)
{
    const double width = std::min(area.width() - 40, 300.0);
    paintScale(painter, {area.center().x() - width / 2, area.top() + 15, width, 7}, scale,
               {.minimum = -infinity, .maximum = infinity}, style);
    painter.drawText(QRectF(area.topLeft(), QSizeF(area.width(), 14)), Qt::AlignCenter, title);
}

void paintColorBar(QPainter& painter, const QRectF& area, const ColorScale& scale,
                   ScenePanelRenderer& panelRenderer, const FigureStyle& style)
{
    if (area.width() < 120)
        return;
    const QString title = localize(makeHeatmapTitle(panelRenderer.panel().request));
    const std::optional<HeatSummary> comparableSummary = panelRenderer.getComparableSummary();
    const HeatSummary summary = comparableSummary.value_or(HeatSummary());
    const auto histogram = computeHistogram(panelRenderer.getComparableRenderer().heat(), scale);
    painter.fillRect(area, style.background);
    const double titleWidth = QFontMetricsF(style.makeFont(10)).horizontalAdvance(title) + 2;
    const double summaryWidth =
        std::max(std::min(196.0, area.width() * 0.45), std::min(titleWidth, area.width() - 96));
    const QRectF bar(area.left() + 14, area.bottom() - 24, std::min(area.width() - summaryWidth - 42, 420.0),
                     8);
    const QRectF summaryRect(area.right() - summaryWidth - padding, area.top() + 3, summaryWidth,
                             area.height() - 5);

    const double maxBinValue = std::max<size_t>(std::ranges::max(histogram), 1);
    for (int bin = 0; bin < histogramBinCount; ++bin) {
        const double height = 17 * histogram[bin] / maxBinValue;
        painter.fillRect(QRectF(bar.left() + bar.width() * bin / histogramBinCount, bar.top() - 1 - height,
                                bar.width() / histogramBinCount * 0.85, height),
                         style.secondaryText);
    }
    paintScale(painter, bar, scale, summary, style);

    const QFontMetricsF metrics(painter.font());
    const auto paintLine = [&](int lineIndex, const QString& text) {
        painter.drawText(
            QRectF(summaryRect.left(), summaryRect.top() + 13 * lineIndex, summaryRect.width(), 13),
            Qt::AlignRight | Qt::AlignVCenter,
            metrics.elidedText(text, Qt::ElideMiddle, summaryRect.width()));
    };
    const auto formatValue = [](double value) { return toText(formatNumber(value)); };
    paintLine(0, title);
    painter.setPen(style.secondaryText);
    if (!comparableSummary)
        return paintLine(1, localize(Text::tr("Computing…")));
    QString meanText = formatNumber(std::round(summary.mean * 100) / 100);
    if (const std::optional<double> pinnedMean = panelRenderer.getPinnedMean())
        meanText += " (" + formatChange(*pinnedMean, summary.mean) + ')';
    paintLine(
        1, localize(Text::tr("mean %1   median %2").arg(toText(meanText)).arg(formatValue(summary.median))));
    paintLine(2, localize(Text::tr("p95 %1   max %2")
                              .arg(formatValue(summary.percentile95))
                              .arg(formatValue(summary.maximum))));
}

void paintMessage(QPainter& painter, const QRectF& area, const QString& message, const FigureStyle& style)
{
    painter.setFont(style.makeFont(12));
    constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap;
    const QRectF availableRect = area.adjusted(20, 10, -20, -10);
    paintLabelBackground(painter,
                         painter.boundingRect(availableRect, flags, message).adjusted(-10, -7, 10, 7), style);
    painter.drawText(availableRect, flags, message);
}

} // namespace raygrove::inline figure
