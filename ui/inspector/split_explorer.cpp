#include "ui/inspector/split_explorer.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "ui/controls/field.h"
#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QPen>
#include <ranges>

namespace raygrove::inline ui {

void SplitExplorer::onSelectionChanged(const Selection* previousSelection)
{
    const auto getNodeKey = [](const Selection* candidate) {
        return candidate && !candidate->nodePath.empty()
                   ? std::pair(candidate->inspectedTree.get(), candidate->nodePath.back().index)
                   : std::pair<const Tree*, uint32_t>();
    };
    if (getNodeKey(previousSelection) != getNodeKey(selection.get())) {
        m_result.reset();
        if (getNodeKey(selection.get()).first)
            m_result.compute([snapshot = selection](const Progress& progress) {
                if (snapshot->inspectedTree->accelerator.isUniform())
                    throw Error(Text::tr("A uniform grid has no splits to evaluate."));
                Result result{
                    SplitCostAnalysis(*snapshot->inspectedTree, snapshot->nodePath.back(), progress)};
                const SplitCostAnalysis& costs = result.analysis;
                result.markerCosts = {costs.evaluateSplit(costs.bestSplit.value_or(Split())).cost(),
                                      costs.evaluateSplit(costs.midpoint).cost(),
                                      costs.evaluateSplit(costs.median).cost()};
                return result;
            });
    }
    updateSplitCost();
}

void SplitExplorer::updateSplitCost()
{
    const std::optional<Split> plane = m_result ? selection->splitPlane : std::nullopt;
    if (m_applyButton)
        m_applyButton->setEnabled(plane.has_value());
    if (std::exchange(m_requestedPlane, plane) != plane) {
        m_costRunner.discardTasks();
        m_costError.reset();
        if (plane)
            m_costRunner.enqueueTask(
                [result = m_result.get(), split = *plane](const Progress&) {
                    return result->analysis.evaluateSplit(split);
                },
                [this](const TaskOutcome<SplitCost>& outcome) { onSplitEvaluated(outcome); });
        else
            m_latestCost.reset();
    }
    // During a drag, the previous cost stays until the next one arrives, so that the overlay does not
    // flicker.
    if (m_latestCost && !selection->splitCost)
        document.setSplitCost(m_latestCost);
}

void SplitExplorer::onSplitEvaluated(const TaskOutcome<SplitCost>& outcome)
{
    m_latestCost = outcome ? std::optional(*outcome) : std::nullopt;
    m_costError = outcome ? std::nullopt : std::optional(outcome.error());
    if (selection == document.inspection()) // A hidden editor's `selection` is not updated.
        document.setSplitCost(m_latestCost);
}

QWidget* SplitExplorer::makeHeader()
{
    m_applyButton = makeIconButton("apply", Text::tr("Apply Split"), [this] { applySplit(document); });
    m_applyButton->setText(localize(Text::tr("Apply Split")));
    m_applyButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_applyButton->setProperty("boxed", true);
    return makeInspectorHeader({m_applyButton});
}

void SplitExplorer::previewSplit(const Split& split)
{
    inspectTree(document, *selection->inspectedTree,
                {{"axis", QString("xyz"[split.axis])},
                 {"position", split.position + selection->inspectedTree->mesh->offset[split.axis]},
                 {"step", {}}});
}

Commands SplitExplorer::commands()
{
    const std::vector menu{Text::tr("Split")};
    const auto makePreviewCommand = [&](Text label, const char* shortcuts,
                                        const std::optional<Split>& split) {
        return Command{menu, std::move(label), shortcuts,
                       [this, plane = split.value_or(Split())] { previewSplit(plane); }}
            .withEnabled(split.has_value());
    };
    const bool canSplit = m_result && analysis()->bestSplit;
    return {makePreviewCommand(Text::tr("Preview Best Split"), "B",
                               canSplit ? analysis()->bestSplit : std::nullopt),
            makePreviewCommand(Text::tr("Preview Spatial Median"), "M",
                               canSplit ? std::optional(analysis()->midpoint) : std::nullopt),
            makePreviewCommand(Text::tr("Preview Object Median"), "N",
                               canSplit ? std::optional(analysis()->median) : std::nullopt),
            Command{menu, Text::tr("Apply Split"), "Return", [this] { applySplit(document); }}
                .withEnabled(m_result && selection->splitPlane)
                .withSeparator()};
}

std::vector<StatusHint> SplitExplorer::idleHints() const
{
    return {{"left", {}, Text::tr("Drag the split plane")},
            {{}, "B", Text::tr("Preview Best Split")},
            {{}, "Enter", Text::tr("Apply Split")}};
}

QString SplitExplorer::Marker::formatLegendText() const
{
    return localize(name) + ' ' + formatNumber(cost);
}

std::vector<SplitExplorer::Marker> SplitExplorer::layOutMarkers() const
{
    std::vector<Marker> markers;
    if (!m_result)
        return markers;
    const SplitCostAnalysis& costs = m_result->analysis;
    if (costs.actualCost)
        markers.push_back({"●", marks::selected, Text::tr("Actual"), costs.actualSplit, *costs.actualCost});
    if (costs.bestSplit)
        markers.insert(
            markers.end(),
            {{"★", getSeriesColor(2), Text::tr("Best"), costs.bestSplit, m_result->markerCosts[0]},
             {"◆", getSeriesColor(3), Text::tr("Spatial median"), costs.midpoint, m_result->markerCosts[1]},
             {"▲", getSeriesColor(5), Text::tr("Object median"), costs.median, m_result->markerCosts[2]}});
    markers.push_back({"┅", theme().secondaryText, Text::tr("Leaf cost"), {}, costs.leafCost()});
    const QFontMetricsF metrics(makeFigureFont(10));
    QRectF entryRect(8, 5, 0, 15);
    for (Marker& marker : markers) {
        entryRect = {entryRect.topRight(),
                     QSizeF(22 + metrics.horizontalAdvance(marker.formatLegendText()), entryRect.height())};
        if (entryRect.right() > width() / contentScale() && entryRect.left() > 8)
            entryRect.moveTopLeft({8, entryRect.bottom()});
        marker.legendRect = entryRect;
    }
    return markers;
}

QRectF SplitExplorer::getPlotRect(int axis) const
{
    const double plotWidth = (width() / contentScale() - 52) / axisCount();
    return {52 + axis * plotWidth, m_plotTop, plotWidth - 10,
            std::max(height() / contentScale() - 58 - m_plotTop, 10.0)};
}

Axis SplitExplorer::computeCostAxis() const
{
    const double minCost = std::min(analysis()->bestSplit ? m_result->markerCosts[0] : 0,
                                    analysis()->actualCost.value_or(infinity));
    return Axis::fromRange(0.95 * std::min(minCost, analysis()->leafCost()),
                           std::max(analysis()->leafCost() + 1, analysis()->actualCost.value_or(0)), false,
                           8);
}

QPointF SplitExplorer::mapToPlot(const Split& split, double cost) const
{
    const QRectF plotRect = getPlotRect(split.axis);
    const double fraction = (split.position - analysis()->box.min[split.axis]) /
                            std::max(analysis()->box.size()[split.axis], 1e-30f);
    return {plotRect.left() + plotRect.width() * std::clamp(fraction, 0.0, 1.0),
            plotRect.bottom() - plotRect.height() * std::clamp(computeCostAxis().normalize(cost), 0.0, 1.0)};
}

std::unique_ptr<Gesture> SplitExplorer::handlePress(Qt::MouseButton button)
{
    if (button != Qt::LeftButton || !m_result)
        return {};
    int axis = 0;
    while (axis + 1 < axisCount() && pointer().position.x() / contentScale() > getPlotRect(axis).right() + 5)
        ++axis;
    const auto trackPointer = [this, axis](QPointF) {
        if (!m_result)
            return;
        const double fraction = std::clamp(
            (pointer().position.x() / contentScale() - getPlotRect(axis).left()) / getPlotRect(axis).width(),
            0.0, 1.0);
        previewSplit(
            {axis, static_cast<float>(analysis()->box.min[axis] + fraction * analysis()->box.size()[axis])});
    };
    trackPointer({});
    return std::make_unique<DragGesture>(pointer(), trackPointer);
}

QString SplitExplorer::formatCostFormula() const
{
    const std::optional<SplitCost> optionalCost = selection->splitCost;
    if (!optionalCost)
        return localize(selection->splitPlane ? m_costError.value_or(Text::tr("Computing…"))
                                              : Text::tr("Drag in a plot to evaluate another split plane."));
    const SplitCost& splitCost = *optionalCost;
    const SahModel& model = splitCost.model;
    QString formula = QString("%1 + %2 × (%3 × %4 + %5 × %6)")
                          .arg(formatNumber(model.traversalCost), formatNumber(model.intersectionCost),
                               formatNumber(splitCost.hitProbabilities[0]),
                               localize(Text::fromCount(splitCost.triangleCounts[0])),
                               formatNumber(splitCost.hitProbabilities[1]),
                               localize(Text::fromCount(splitCost.triangleCounts[1])));
    if (const double bonusFactor = model.getBonusFactor(splitCost.triangleCounts); bonusFactor != 1)
        formula = QString("%1 × (%2)").arg(formatNumber(bonusFactor), formula);
    return formula + " = " + formatNumber(splitCost.cost());
}

void SplitExplorer::paintCurve(QPainter& painter, int axis) const
{
    const QRectF plotRect = getPlotRect(axis);
    const FigureStyle& style = theme().figure;
    painter.setFont(makeFigureFont(10));
    for (const double tick : computeCostAxis().computeTicks(plotRect.height() / 40)) {
        const double y = mapToPlot({axis, 0}, tick).y();
        painter.fillRect(QRectF(plotRect.left(), y, plotRect.width(), 0.7), style.grid);
        painter.setPen(style.secondaryText);
        if (axis == 0)
            painter.drawText(QRectF(0, y - 8, 48, 16), Qt::AlignRight | Qt::AlignVCenter, formatNumber(tick));
    }
    const QRectF labelRect(plotRect.bottomLeft(), QSizeF(plotRect.width(), 15));
    const double offset = selection->inspectedTree->mesh->offset[axis];
    painter.drawText(labelRect, Qt::AlignLeft | Qt::AlignVCenter,
                     formatNumber(analysis()->box.min[axis] + offset));
    painter.drawText(labelRect, Qt::AlignRight | Qt::AlignVCenter,
                     formatNumber(analysis()->box.max[axis] + offset));
    painter.setPen(style.text);
    painter.drawText(labelRect, Qt::AlignCenter, QString("XYZ"[axis]));

    const double leafCostY = mapToPlot({axis, 0}, analysis()->leafCost()).y();
    painter.setPen(QPen(style.secondaryText, 1, Qt::DashLine));
    painter.drawLine(QLineF(plotRect.left(), leafCostY, plotRect.right(), leafCostY));
    QPolygonF curve;
    for (const Vec2 point : analysis()->costCurves[axis])
        curve += mapToPlot({axis, point.x}, point.y);
    painter.setPen(QPen(getSeriesColor(0), 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(curve.size() == 1 ? curve + curve.translated(1, 0) : curve);
}

void SplitExplorer::paintMarkers(QPainter& painter) const
{
    if (const std::optional<double> cost = analysis()->actualCost) {
        painter.setPen(QPen(QColor(marks::selected), 1, Qt::DotLine));
        painter.drawLine(mapToPlot({0, -infinity}, *cost), mapToPlot({axisCount() - 1, infinity}, *cost));
    }
    const std::vector<Marker> markers = layOutMarkers();
    for (const auto& [index, marker] : std::views::enumerate(markers)) {
        painter.setPen(marker.color);
        const auto drawSymbol = [&](QPointF position, int fontSize) {
            painter.setFont(makeFigureFont(fontSize));
            painter.drawText(QRectF(position - QPointF(30, 30 + fontSize / 26.0), QSizeF(60, 60)),
                             Qt::AlignCenter, marker.symbol);
        };
        drawSymbol({marker.legendRect.left() + 6, marker.legendRect.center().y()}, 13);
        if (marker.split) {
            // A symbol is enlarged for each one that is drawn over it.
            const QPointF position = mapToPlot(*marker.split, marker.cost);
            const auto coversSymbol = [&](const Marker& other) {
                return other.split && (mapToPlot(*other.split, other.cost) - position).manhattanLength() < 4;
            };
            drawSymbol(position,
                       13 + 8 * std::ranges::count_if(markers | std::views::drop(index + 1), coversSymbol));
        }
        painter.setFont(makeFigureFont(10));
        painter.setPen(theme().text);
        painter.drawText(marker.legendRect.adjusted(14, 0, 0, 0), Qt::AlignVCenter,
                         marker.formatLegendText());
    }
}

void SplitExplorer::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRectF editorRect = beginPainting(painter);
    if (!m_result)
        return paintPlaceholder(
            painter, selection && !selection->nodePath.empty()
                         ? m_result.getPlaceholder()
                         : Text::tr("Select a node to plot the SAH cost of its candidate splits."));
    m_plotTop = layOutMarkers().back().legendRect.bottom() + 7;
    for (int axis = 0; axis < axisCount(); ++axis)
        paintCurve(painter, axis);
    paintMarkers(painter);
    if (const std::optional<Split> plane = selection->splitPlane) {
        painter.setPen(QPen(theme().text, 1.5));
        painter.drawLine(mapToPlot(*plane, 0), mapToPlot(*plane, infinity));
    }
    painter.setPen(theme().secondaryText);
    painter.setFont(makeFigureFont(10));
    const QRectF lineRect(4, editorRect.bottom() - 37, editorRect.width() - 8, 16);
    paintElidedText(
        painter, lineRect, Qt::AlignHCenter,
        localize(Text::tr("SAH cost = Ct + Ci × (S_A/S × N_A + S_B/S × N_B);  S: area, N: triangles")));
    painter.setFont(makeFigureFont(12));
    painter.setPen(theme().text);
    paintElidedText(painter, lineRect.translated(0, 17), Qt::AlignHCenter, formatCostFormula());
}

} // namespace raygrove::inline ui
