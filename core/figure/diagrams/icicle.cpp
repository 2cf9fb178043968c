#include "core/figure/diagrams/icicle.h"

#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QFontMetricsF>
#include <QPainterPath>
#include <QPen>
#include <cmath>
#include <numeric>

namespace raygrove::inline figure {
namespace {

Text selectBarTooltipPattern(size_t referenceCount)
{
    return referenceCount == 1 ? Text::tr("Node %1: 1 reference\n%3: %4%")
                               : Text::tr("Node %1: %2 references\n%3: %4%");
}

} // namespace

Text getLabel(IcicleMetric metric)
{
    return std::array{Text::tr("SAH cost fraction"), Text::tr("Sibling overlap"),
                      Text::tr("Ray visit fraction")}[static_cast<size_t>(metric)];
}

Icicle::Icicle(std::shared_ptr<const Tree> tree, std::shared_ptr<const SubtreeMetrics> subtreeMetrics,
               IcicleMetric metric, std::shared_ptr<const std::vector<uint32_t>> visitCounts)
    : m_tree(std::move(tree)), m_subtreeMetrics(std::move(subtreeMetrics)), m_metric(metric),
      m_visitCounts(std::move(visitCounts))
{
}

std::pair<double, double> Icicle::computeNodeSpan(const NodePath& nodePath) const
{
    const std::vector<uint32_t>& referenceCounts = m_subtreeMetrics->referenceCounts;
    double offset = 0;
    for (size_t level = 1; level < nodePath.size(); ++level)
        offset = std::accumulate(&referenceCounts[nodePath[level - 1].getChild(0).index],
                                 &referenceCounts[nodePath[level].index], offset);
    return {offset / std::max(referenceCounts[0], 1U),
            (offset + referenceCounts[nodePath.back().index]) / std::max(referenceCounts[0], 1U)};
}

std::vector<Icicle::Bar> Icicle::layOut(const QRectF& area) const
{
    constexpr double minRowHeight = 4;
    const std::vector<uint32_t>& referenceCounts = m_subtreeMetrics->referenceCounts;
    const double widthPerReference =
        area.width() / (zoomRange.second - zoomRange.first) / std::max(referenceCounts[0], 1U);
    std::vector<std::pair<NodeView, double>> row{
        {getNodePath(*m_tree, 0).front(),
         area.left() - zoomRange.first * widthPerReference * referenceCounts[0]}};
    std::vector<Bar> bars;
    int rowCount = 0;
    for (; !row.empty() && rowCount < area.height() / minRowHeight; ++rowCount) {
        // Keep only the three deepest ancestors that span the full width.
        if (rowCount == 3 && bars.size() == 3 && bars.back().rect.width() > area.width() - 1) {
            bars.erase(bars.begin());
            for (Bar& bar : bars)
                bar.rect.translate(0, -1);
            --rowCount;
        }
        for (auto [node, left] : std::exchange(row, {})) {
            bars.push_back({QRectF(QPointF(std::max(left, area.left()), rowCount),
                                   QPointF(std::min(left + widthPerReference * referenceCounts[node.index],
                                                    area.right()),
                                           rowCount + 1)),
                            node.index});
            for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex) {
                const double width = widthPerReference * referenceCounts[node.getChild(childIndex).index];
                if (width > 0.6 && left < area.right() && left + width > area.left())
                    row.emplace_back(node.getChild(childIndex), left);
                left += width;
            }
        }
    }
    const double height = std::min(area.height() / rowCount, 26.0);
    for (Bar& bar : bars)
        bar.rect = {bar.rect.left(), area.top() + bar.rect.top() * height, bar.rect.width(), height};
    return bars;
}

double Icicle::computeMetricValue(uint32_t node) const
{
    if (m_metric == IcicleMetric::Visits)
        return m_visitCounts ? double((*m_visitCounts)[node]) / std::max((*m_visitCounts)[0], 1U) : 0;
    return m_metric == IcicleMetric::Cost
               ? m_subtreeMetrics->sahCosts[node] / std::max(m_subtreeMetrics->sahCosts[0], 1e-30f)
               : m_subtreeMetrics->overlapRatios[node];
}

QRgb Icicle::computeNodeColor(uint32_t node) const
{
    return sampleViridis(m_metric == IcicleMetric::Overlap
                             ? computeMetricValue(node)
                             : 1 + std::log10(std::max(1e-9, computeMetricValue(node))) / 4);
}

TooltipProvider Icicle::paint(const Canvas& canvas, const QRectF& area) const
{
    if (m_subtreeMetrics->referenceCounts.empty())
        return {};
    getParentIndices(*m_tree); // Fills the cache here, since a click reads it on the GUI thread.
    QPainter& painter = canvas.painter;
    const auto bars = std::make_shared<const std::vector<Bar>>(layOut(area.adjusted(4, 4, -4, -24)));
    const NodeView* selectedNode = canvas.selection ? canvas.selection->getSelectedNode(*m_tree) : nullptr;
    painter.setFont(canvas.style.makeFont(9));
    for (const auto& [rect, node] : *bars) {
        const QColor color = computeNodeColor(node);
        painter.fillRect(rect.adjusted(0, 0, rect.width() > 3 ? -0.7 : 0, -0.7), color);
        painter.setPen(qGray(color.rgb()) > 130 ? Qt::black : Qt::white);
        if (rect.width() > 44 && rect.height() > 10)
            painter.drawText(rect, Qt::AlignCenter, QString::number(m_tree->getNodeNumber(node)));
    }
    for (const auto& [rect, node] : *bars) {
        const bool isSelected = selectedNode && selectedNode->index == node;
        const bool isAncestor = selectedNode && std::ranges::binary_search(canvas.selection->nodePath, node,
                                                                           {}, &NodeView::index);
        const bool hasError = std::ranges::contains(m_tree->validation.errors, node, &ValidationError::node);
        if (isAncestor || hasError)
            painter.strokePath(
                [&rect = rect] {
                    QPainterPath path;
                    path.addRect(rect);
                    return path;
                }(),
                QPen(QColor(hasError ? marks::error : marks::selected), isSelected || hasError ? 2.4 : 0.9));
    }

    painter.setFont(canvas.style.makeFont(10));
    const QFontMetricsF metrics(painter.font());
    const QString minText = m_metric == IcicleMetric::Overlap ? "   0%" : "   0.01%";
    const QString title = localize(getLabel(m_metric));
    // In a narrow area the color bar shrinks first, and then the title is elided.
    const double sharedWidth = area.width() - 54 - metrics.horizontalAdvance(minText);
    const double barWidth = std::clamp(sharedWidth - metrics.horizontalAdvance(title) - 1, 36.0, 100.0);
    const QRectF legendRect(area.right() - 46 - barWidth, area.bottom() - 15, barWidth, 7);
    paintViridis(painter, legendRect);
    painter.setPen(canvas.style.secondaryText);
    painter.drawText(QRectF(area.left(), legendRect.top() - 5, legendRect.left() - area.left() - 4, 16),
                     Qt::AlignRight | Qt::AlignVCenter,
                     metrics.elidedText(title, Qt::ElideRight, sharedWidth - barWidth) + minText);
    painter.drawText(QRectF(legendRect.right() + 4, legendRect.top() - 5, 42, 16), Qt::AlignVCenter, "100%");

    const auto findBar = [bars](QPointF point) {
        const auto bar =
            std::ranges::find_if(*bars, [&](const Bar& candidate) { return candidate.rect.contains(point); });
        return bar == bars->end() ? nullptr : &*bar;
    };
    const auto selectNode = [findBar, tree = m_tree](QPointF point) -> std::optional<DiagramEvent> {
        if (const Bar* bar = findBar(point))
            return events::NodeSelected{tree, bar->node};
        return std::nullopt;
    };
    canvas.hitRegions.handles.push_back({area, selectNode, true});
    return [findBar, icicle = *this](QPointF point) {
        const Bar* bar = findBar(point);
        if (!bar)
            return QString();
        const size_t referenceCount = icicle.m_subtreeMetrics->referenceCounts[bar->node];
        return localize(selectBarTooltipPattern(referenceCount)
                            .arg(icicle.m_tree->getNodeNumber(bar->node))
                            .arg(Text::fromCount(referenceCount))
                            .arg(getLabel(icicle.m_metric))
                            .arg(toText(formatNumber(100 * icicle.computeMetricValue(bar->node)))));
    };
}

} // namespace raygrove::inline figure
