#include "core/figure/diagrams/algorithm_view.h"

#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/planar_view.h"
#include "core/figure/diagrams/tree_diagram.h"
#include "core/qt_support/translation.h"

#include <QPen>
#include <QStringList>
#include <ranges>

namespace raygrove::inline figure {
namespace {

constexpr double codeWidth = 236;
constexpr double codeLineHeight = 16;

/// The height of the pseudocode, the interval of a KD-tree's node and four stack entries.
constexpr double codeHeight = 330;

QStringList listPseudocode(bool hasSplitPlanes)
{
    return {localize(Text::tr("push root if its AABB is hit")),
            localize(Text::tr("while stack is not empty:")),
            "  node = pop()",
            "  " + localize(Text::tr("if %1 > t_hit: cull").arg(hasSplitPlanes ? "t_min" : "t_enter")),
            "  " + localize(Text::tr("else if node is a leaf:")),
            "    " + localize(Text::tr("test its triangles")),
            "  else:",
            "    " +
                localize(hasSplitPlanes ? Text::tr("compute t_split") : Text::tr("test both child AABBs")),
            "    " + localize(hasSplitPlanes ? Text::tr("push 1 or 2, far first")
                                             : Text::tr("push hit ones, far first")),
            localize(Text::tr("return closest hit"))};
}

/// Returns whether the last of `steps` executes `line` of listPseudocode().
bool isCurrentLine(std::span<const TraversalEvent> steps, qsizetype line)
{
    switch (steps.back().kind) {
    case TraversalEvent::TestBox:
    case TraversalEvent::TestPlane:
        if (steps.size() == 1)
            return line == 0;
        return line == 7 || (line == 8 && steps.back().stackSize > steps[steps.size() - 2].stackSize);
    case TraversalEvent::Enter:
        return line == 2;
    case TraversalEvent::Prune:
        return line == 3;
    case TraversalEvent::TestTriangle:
    case TraversalEvent::MailboxHit:
        return line == 5;
    default:
        return line == 9 && steps.back().kind == TraversalEvent::Finish;
    }
}

/// Draws a line at the top of `area`, and removes that line from `area`.
void paintCodeLine(const Canvas& canvas, QRectF& area, const QString& text, const QColor& highlight = {})
{
    const QRectF rect(area.topLeft(), QSizeF(area.width(), codeLineHeight - 1));
    area.setTop(area.top() + codeLineHeight);
    if (area.height() < 0)
        return;
    if (highlight.isValid())
        paintBox(canvas.painter, rect, highlight, 0.35, 0);
    canvas.painter.setPen(canvas.style.text);
    canvas.painter.drawText(rect.adjusted(4, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, text);
}

/// Draws t_split on an axis with the ray's interval in the node that `visit` entered.
void paintSplitDistance(const Canvas& canvas, const QRectF& area, const NodeView& node,
                        const TraversalEvent& visit, const Ray& ray)
{
    const double tSplit = computeSplitDistance(node, ray);
    const double y = area.top() + 26;
    const auto mapToX = [&](double t) {
        const double fraction = (t - visit.tNear) / std::max(visit.tFar - visit.tNear, 1e-20f);
        return area.left() + area.width() * (0.28 + 0.44 * std::clamp(fraction, -0.2, 1.2));
    };
    canvas.painter.setPen(QPen(canvas.style.secondaryText, 1));
    canvas.painter.drawLine(QLineF(area.left(), y, area.right(), y));
    paintBox(canvas.painter, {QPointF(mapToX(visit.tNear), y - 3), QPointF(mapToX(visit.tFar), y + 3)},
             marks::ray, 1, 0);
    paintMarkLabel(canvas, {mapToX(visit.tNear), y + 14}, "t_min = " + formatSignificant(visit.tNear),
                   marks::ray, 12);
    paintMarkLabel(canvas, {mapToX(visit.tFar), y + 14}, "t_max = " + formatSignificant(visit.tFar),
                   marks::ray, 12);
    if (std::isnan(tSplit))
        return;
    paintDot(canvas.painter, {mapToX(tSplit), y}, marks::hit, 5);
    paintMarkLabel(canvas, {mapToX(tSplit), y - 15}, "t_split = " + formatSignificant(tSplit), marks::hit,
                   12);
}

void paintTraversalState(const Canvas& canvas, QRectF area, const Tree& tree,
                         std::span<const TraversalEvent> steps)
{
    QFont font({"DejaVu Sans Mono", "Noto Sans CJK SC"});
    font.setPixelSize(12);
    const QFont previousFont = canvas.painter.font();
    canvas.painter.setFont(font);
    const QStringList lines = listPseudocode(tree.accelerator.hasSplitPlanes());
    for (qsizetype line = 0; line < lines.size(); ++line)
        paintCodeLine(canvas, area, lines[line],
                      isCurrentLine(steps, line) ? QColor(marks::selected) : QColor());
    const TraversalEvent& step = steps.back();
    area.setTop(area.top() + 6);
    paintCodeLine(canvas, area, "t_hit = " + (step.closestHit ? formatSignificant(step.closestHit.t) : "∞"),
                  marks::ray);
    const bool hasSplitDistance = step.kind == TraversalEvent::TestPlane && steps.size() > 1;
    const QRectF splitArea = area;
    area.setTop(area.top() + (hasSplitDistance ? 54 : 6));
    paintCodeLine(canvas, area,
                  localize(step.stackEntries.empty() ? Text::tr("The stack is empty.")
                                                     : Text::tr("Stack, top first:")));
    for (const auto& [node, tNear] : step.stackEntries | std::views::reverse)
        paintCodeLine(canvas, area,
                      localize(Text::tr("Node %1").arg(tree.getNodeNumber(node))) +
                          ", t = " + formatSignificant(tNear),
                      marks::stacked);
    canvas.painter.setFont(previousFont);
    if (const NodePath path = getNodePath(tree, step.node);
        hasSplitDistance && !path.empty() && canvas.selection->ray)
        paintSplitDistance(canvas, splitArea, path.back(), steps[steps.size() - 2], *canvas.selection->ray);
}

class AlgorithmView : public Diagram {
public:
    AlgorithmView(const std::shared_ptr<const Tree>& tree, bool showsCode, const Progress& progress)
        : m_tree(tree), m_scene(tree, maxTreeDepth, progress), m_treeDiagram(tree, maxTreeDepth),
          m_showsCode(showsCode)
    {
    }

    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override
    {
        if (!m_tree->accelerator.hasHierarchy() || m_tree->accelerator.getIf<Grid>())
            return m_scene.paint(canvas, area);
        const std::span steps = canvas.selection ? canvas.selection->getTraversalSteps(*m_tree)
                                                 : std::span<const TraversalEvent>();
        // The scene gets the height that a shallow tree does not need, if it is wide enough to use it.
        const double treeHeight = area.width() < 0.9 * area.height()
                                      ? area.height()
                                      : (steps.empty() ? 90 : 110) + 40.0 * m_tree->depth();
        QRectF sceneArea = area.adjusted(0, 0, 0, -std::min(treeHeight, 0.4 * area.height()));
        if (m_showsCode && !steps.empty()) {
            const double zoom = std::clamp(sceneArea.height() / codeHeight, 0.75, 1.0);
            sceneArea.setRight(area.right() - zoom * codeWidth);
            canvas.painter.save();
            canvas.painter.translate(sceneArea.topRight());
            canvas.painter.scale(zoom, zoom);
            paintTraversalState(canvas, {0, 12, codeWidth - 10, sceneArea.height() / zoom - 6}, *m_tree,
                                steps);
            canvas.painter.restore();
        }
        m_scene.paint(canvas, sceneArea);
        return m_treeDiagram.paint(canvas, {sceneArea.bottomLeft(), area.bottomRight()});
    }

private:
    std::shared_ptr<const Tree> m_tree;
    PlanarView m_scene;
    TreeDiagram m_treeDiagram;
    bool m_showsCode;
};

} // namespace

DiagramPanel makeAlgorithmView(const std::shared_ptr<const Tree>& tree, bool showsCode,
                               const Progress& progress)
{
    return std::make_shared<AlgorithmView>(tree, showsCode, progress);
}

} // namespace raygrove::inline figure
