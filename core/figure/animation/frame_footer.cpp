#include "core/figure/animation/frame_footer.h"

#include "core/figure/page/text_block.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QFontMetricsF>
#include <ranges>

namespace raygrove::inline figure {
namespace {

constexpr double frameLabelHeight = 22;

constexpr double stackRowHeight = 17;

/// Draws the entries from the top of the stack, and the count of those that do not fit.
void paintStackRow(const Canvas& canvas, const QRectF& area, const Tree& tree, const TraversalEvent& step)
{
    QPainter& painter = canvas.painter;
    const QFontMetricsF metrics(painter.font());
    double x = area.left();
    const auto paintEntry = [&](const QString& text, const QBrush& background) {
        const QRectF rect(x, area.top(),
                          metrics.horizontalAdvance(text) + (background == Qt::NoBrush ? 2 : 10),
                          area.height());
        painter.setPen(Qt::NoPen);
        painter.setBrush(background);
        painter.drawRoundedRect(rect, 3, 3);
        painter.setPen(canvas.style.text);
        painter.drawText(rect, Qt::AlignCenter, text);
        x = rect.right() + 3;
    };
    paintEntry(localize(Text::tr("Stack (%1):").arg(step.stackSize)), Qt::NoBrush);
    size_t drawnCount = 0;
    for (const auto& [node, tNear] : step.stackEntries | std::views::reverse) {
        const QString text = QString::number(tree.getNodeNumber(node)) + "  t " + formatNumber(tNear);
        if (x + metrics.horizontalAdvance(text) + 36 > area.right())
            break;
        paintEntry(text, canvas.style.grid);
        ++drawnCount;
    }
    if (drawnCount < step.stackSize)
        paintEntry('+' + QString::number(step.stackSize - drawnCount), Qt::NoBrush);
}

class FrameFooter : public Diagram {
public:
    FrameFooter(Text label, std::vector<std::shared_ptr<const Tree>> trees, bool describesSteps)
        : m_label(std::move(label)), m_trees(std::move(trees)), m_describesSteps(describesSteps)
    {
    }

    double height() const
    {
        return frameLabelHeight + (m_trees.empty() ? 0 : textHeight() + stackRowHeight + 6);
    }

    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override
    {
        QPainter& painter = canvas.painter;
        if (canvas.style.background.alpha() > 0)
            painter.fillRect(area, canvas.style.background);
        painter.setPen(canvas.style.text);
        painter.setFont(canvas.style.makeFont(13, true));
        paintTextBlock(painter, {area.left(), area.top() + 5, area.width(), textLineHeight}, Qt::AlignHCenter,
                       localize(m_label));
        painter.setFont(canvas.style.makeFont());
        for (size_t index = 0; index < m_trees.size(); ++index) {
            const Tree& tree = *m_trees[index];
            const std::span steps = canvas.selection->getTraversalSteps(tree);
            if (steps.empty())
                continue;
            const double width = area.width() / m_trees.size();
            const QRectF textRect(area.left() + index * width + 8, area.top() + frameLabelHeight, width - 16,
                                  textHeight());
            const Text stats = Text::tr("Nodes visited: %1. Triangle tests: %2.")
                                   .arg(steps.back().stats.visitedNodeCount)
                                   .arg(steps.back().stats.triangleTestCount);
            QString text = m_trees.size() > 1 ? localize(tree.label()) + ". " : QString();
            if (m_describesSteps)
                text += localize(stats) + '\n' + localize(describeEvent(steps.back(), tree));
            paintTextBlock(painter, textRect, Qt::AlignLeft, text);
            paintStackRow(canvas, {textRect.bottomLeft(), QSizeF(textRect.width(), stackRowHeight)}, tree,
                          steps.back());
        }
        return {};
    }

private:
    double textHeight() const
    {
        return (m_describesSteps ? 3 : int(m_trees.size() > 1)) * textLineHeight + 3;
    }

    Text m_label;
    std::vector<std::shared_ptr<const Tree>> m_trees;
    bool m_describesSteps;
};

} // namespace

void setFrameFooter(View& view, Text label, std::vector<std::shared_ptr<const Tree>> trees,
                    bool describesSteps)
{
    const auto footer =
        std::make_shared<const FrameFooter>(std::move(label), std::move(trees), describesSteps);
    view.footerHeight = footer->height();
    view.footer = footer;
}

} // namespace raygrove::inline figure
