#include "core/figure/diagrams/tree_diagram.h"

#include "core/analysis/statistics.h"
#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/plane_transform.h"
#include "core/figure/diagrams/visit_states.h"
#include "core/figure/scene/legends.h"
#include "core/qt_support/translation.h"

#include <QPen>
#include <QStringList>

#include <QPainterPath>
#include <tuple>

namespace raygrove::inline figure {

namespace {

struct NodeGlyph {
    NodeView node;
    size_t parent;
    double column = 0;
    QPointF position;
};

struct GlyphLayout {
    std::vector<NodeGlyph> glyphs; ///< In depth-first order.
    double radius = 0;
    QSizeF step; ///< The distance between columns and between levels.

    bool hasChildGlyphs(const NodeGlyph& glyph) const
    {
        return &glyph != &glyphs.back() && (&glyph + 1)->node.level > glyph.node.level;
    }
};

constexpr qsizetype maxLeafLineCount = 4;
constexpr double leafLineHeight = 11;

/// Depth-first layout. Each leaf or node at `lastLevel` gets a column; a parent is centered over its
/// children.
void layOutSubtree(std::vector<NodeGlyph>& glyphs, int lastLevel, int& columnCount)
{
    const size_t glyphIndex = glyphs.size() - 1;
    const NodeView node = glyphs[glyphIndex].node;
    if (node.childCount() == 0 || node.level == lastLevel)
        glyphs[glyphIndex].column = columnCount++;
    for (uint32_t childIndex = 0; childIndex < node.childCount() && node.level < lastLevel; ++childIndex) {
        const size_t childGlyphIndex = glyphs.size();
        glyphs.push_back({node.getChild(childIndex), glyphIndex});
        layOutSubtree(glyphs, lastLevel, columnCount);
        glyphs[glyphIndex].column += glyphs[childGlyphIndex].column / node.childCount();
    }
}

GlyphLayout layOutGlyphs(const NodeView& root, int maxLevel, const QRectF& area)
{
    std::vector<NodeGlyph> glyphs;
    int columnCount = 0;
    int depth = 0;
    for (int level = 0; level <= maxLevel && level * 20 <= std::max(area.height(), 0.0); ++level) {
        std::vector<NodeGlyph> candidateGlyphs{{root, 0}};
        int candidateColumnCount = 0;
        layOutSubtree(candidateGlyphs, level, candidateColumnCount);
        if (level > 0 && candidateColumnCount * 13 > area.width())
            break;
        std::tie(glyphs, columnCount, depth) =
            std::tuple(std::move(candidateGlyphs), candidateColumnCount, level);
    }
    const QSizeF step(std::min(area.width() / columnCount, 90.0),
                      depth == 0 ? 70 : std::min(area.height() / depth, 70.0));

    for (NodeGlyph& glyph : glyphs)
        glyph.position = area.center() + QPointF((glyph.column - (columnCount - 1) / 2.0) * step.width(),
                                                 (glyph.node.level - depth / 2.0) * step.height());
    return {std::move(glyphs), std::clamp(0.42 * std::min(step.width(), step.height()), 5.0, 13.0), step};
}

/// Returns the lines under a glyph that has no child glyphs.
QStringList formatLeafContents(const NodeGlyph& glyph, double columnWidth, const Tree& tree)
{
    const std::span<const uint32_t> triangles = glyph.node.triangles();
    const size_t namesPerLine = std::clamp(int(columnWidth / 28), 1, 3);
    QStringList lines{"×" + QString::number(triangles.size())};
    if (triangles.size() <= namesPerLine * maxLeafLineCount && tree.mesh->triangleCount() <= 100) {
        std::vector<uint32_t> sorted(triangles.begin(), triangles.end());
        std::ranges::sort(sorted);
        lines = QStringList((sorted.size() + namesPerLine - 1) / namesPerLine);
        for (size_t index = 0; index < sorted.size(); ++index)
            lines[index / namesPerLine] +=
                (index % namesPerLine ? " " : "") + formatTriangleName(*tree.mesh, sorted[index]);
    }
    if (triangles.empty())
        lines = QStringList{glyph.node.isLeaf() ? "∅" : "⋮"};
    if (const std::span entries = glyph.node.entries(); !entries.empty())
        lines = QStringList{
            entries.size() > 1
                ? "×" + QString::number(entries.size())
                : "#" + QString::number(
                            tree.accelerator.getIf<TwoLevelBvh>()->entries[entries.front()].instance)};
    return lines;
}

/// Leaves room below the last level for the longest leaf contents.
GlyphLayout layOutTree(const NodeView& root, int maxLevel, const QRectF& area, const Tree& tree)
{
    const auto layOut = [&](qsizetype lineCount) {
        return layOutGlyphs(root, maxLevel, area.adjusted(10, 20, -14, -22 - leafLineHeight * lineCount));
    };
    const auto countLines = [&](const GlyphLayout& layout) {
        qsizetype lineCount = 1;
        for (const NodeGlyph& glyph : layout.glyphs)
            lineCount = std::max(lineCount, formatLeafContents(glyph, layout.step.width(), tree).size());
        return lineCount;
    };
    return layOut(countLines(layOut(1)));
}

QColor getStateColor(VisitState state)
{
    constexpr QRgb missed = 0x9a9ca0;
    return std::array{marks::stacked, marks::ray, missed, marks::culled}[std::to_underlying(state)];
}

/// Labels an interior node of a KD-tree with the axis and position of its plane: below the node if that fits
/// above or between its children, or else beside it.
void paintSplitPlaneLabel(const Canvas& canvas, const NodeGlyph& glyph, const GlyphLayout& layout,
                          DVec3 offset)
{
    constexpr double halfWidth = 19;
    const int axis = glyph.node.splitAxis();
    const auto hasRoomBelow = [&](const NodeGlyph& parent) {
        return !layout.hasChildGlyphs(parent) || layout.step.height() > 2 * layout.radius + 16 ||
               parent.position.x() - (&parent + 1)->position.x() > layout.radius + halfWidth;
    };
    // A label beside the first child would take the same space.
    const bool fitsBelow = hasRoomBelow(glyph) && hasRoomBelow(*(&glyph + 1));
    if (!fitsBelow && 1.5 * layout.step.width() < 2 * layout.radius + 1.5 * halfWidth)
        return;
    paintMarkLabel(
        canvas,
        glyph.position +
            (fitsBelow ? QPointF(0, layout.radius + 10) : QPointF(layout.radius + halfWidth + 1, 0)),
        QString("xyz"[axis]) + '=' + formatSignificant(glyph.node.getChild(0).box.max[axis] + offset[axis]),
        canvas.style.text, 9);
}

/// Draws the triangles of a leaf, or the plane of an interior node of a KD-tree.
void paintGlyphLabels(const Canvas& canvas, const GlyphLayout& layout, const Tree& tree)
{
    for (const NodeGlyph& glyph : layout.glyphs) {
        if (layout.hasChildGlyphs(glyph)) {
            if (tree.accelerator.hasSplitPlanes() && layout.radius > 9)
                paintSplitPlaneLabel(canvas, glyph, layout, tree.mesh->offset);
            continue;
        }
        const QStringList lines = formatLeafContents(glyph, layout.step.width(), tree);
        for (qsizetype line = 0; line < lines.size(); ++line)
            paintLabel(canvas.painter,
                       glyph.position + QPointF(0, layout.radius + 11 + leafLineHeight * line), lines[line],
                       canvas.style.text, layout.radius > 9 ? 10 : 8, true);
    }
}

/// Draws an arrow from each leaf that a rope traversal left to the node that it visited next.
void paintRopes(const Canvas& canvas, const GlyphLayout& layout, std::span<const TraversalEvent> steps)
{
    const NodeGlyph* previous = nullptr;
    for (const TraversalEvent& step : steps) {
        if (step.kind != TraversalEvent::Enter)
            continue;
        const auto glyph = std::ranges::find(layout.glyphs, step.node,
                                             [](const NodeGlyph& candidate) { return candidate.node.index; });
        const NodeGlyph* current = glyph == layout.glyphs.end() ? nullptr : &*glyph;
        if (previous && current && previous->node.isLeaf()) {
            const QLineF line(previous->position, current->position);
            const double inset = (layout.radius + 3) / line.length();
            const QLineF chord(line.pointAt(inset), line.pointAt(1 - inset));
            // A long arrow arches over the nodes between its ends.
            QPainterPath arc(chord.p1());
            arc.quadTo(chord.center() - QPointF(0, std::abs(line.dx()) > 1.2 * layout.step.width()
                                                       ? 3.6 * layout.radius
                                                       : 0),
                       chord.p2());
            canvas.painter.strokePath(arc, QPen(QColor(marks::stacked), 2));
            paintArrow(canvas.painter, {arc.pointAtPercent(0.97), chord.p2()}, marks::stacked, 2);
        }
        previous = current;
    }
}

/// Draws the legend of the visit states, and the ropes if a KD-tree is traversed without a stack.
void paintTraversalMarks(const Canvas& canvas, const QRectF& area, const GlyphLayout& layout,
                         const Tree& tree, std::span<const TraversalEvent> steps)
{
    const bool usesRopes =
        tree.accelerator.hasSplitPlanes() && !tree.accelerator.getIf<Grid>() && steps.size() > 2 &&
        std::ranges::all_of(steps, [](const TraversalEvent& step) { return step.stackSize == 0; });
    if (usesRopes)
        paintRopes(canvas, layout, steps);
    paintLegendEntries(canvas, area.adjusted(0, 0, 0, 4),
                       {{Text::tr("Visited"), marks::ray},
                        {usesRopes ? Text::tr("Rope") : Text::tr("On the stack"), marks::stacked},
                        {Text::tr("Culled"), marks::culled},
                        {Text::tr("✕ Missed"), canvas.style.secondaryText}});
}

/// An invalid `fill` draws the node as inactive.
void paintGlyph(const Canvas& canvas, const QRectF& rect, const NodeView& node, uint32_t number,
                const QColor& fill, bool isCurrent)
{
    QPainter& painter = canvas.painter;
    const bool isHighlighted = fill.isValid();
    const double cornerRadius = node.isLeaf() ? 2 : rect.width() / 2;
    painter.setBrush(isHighlighted ? fill : canvas.style.grid);
    painter.setPen(
        QPen(canvas.style.text, 1.6, node.reason() == LeafReason::Pending ? Qt::DotLine : Qt::NoPen));
    painter.drawRoundedRect(rect, cornerRadius, cornerRadius);

    if (isCurrent) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(QColor(marks::selected), 2.6));
        painter.drawRoundedRect(rect.adjusted(-3.5, -3.5, 3.5, 3.5), cornerRadius + 3, cornerRadius + 3);
    }
    if (rect.width() > 15)
        paintLabel(painter, rect.center(), QString::number(number),
                   isHighlighted ? Qt::black : canvas.style.secondaryText, 10);
}

void paintEdges(const Canvas& canvas, const std::vector<NodeGlyph>& glyphs,
                const std::map<uint32_t, VisitState>& states, const NodePath& selectedPath)
{
    for (const NodeGlyph& glyph : glyphs) {
        QPen pen(canvas.style.secondaryText, 1);
        if (std::ranges::contains(selectedPath, glyph.node.index, &NodeView::index))
            pen = QPen(QColor(marks::selected), 2.6);
        else if (states.contains(glyph.node.index) && states.at(glyph.node.index) == VisitState::Visited)
            pen = QPen(QColor(marks::ray), 2.6);
        canvas.painter.setPen(pen);
        canvas.painter.drawLine(glyph.position, glyphs[glyph.parent].position);
    }
}

} // namespace

TooltipProvider TreeDiagram::paint(const Canvas& canvas, const QRectF& area) const
{
    const auto root = NodeView::fromRoot(m_tree->accelerator);
    if (!root) {
        paintMessage(canvas.painter, area, localize(Text::tr("Brute force has no nodes.")), canvas.style);
        return {};
    }
    getParentIndices(*m_tree); // Fills the cache here, since a click reads it on the GUI thread.
    const std::span steps =
        canvas.selection ? canvas.selection->getTraversalSteps(*m_tree) : std::span<const TraversalEvent>();
    const GlyphLayout layout = layOutTree(*root, std::min(m_lastLevel, m_tree->depth()),
                                          area.adjusted(0, 0, 0, steps.empty() ? 0 : -16), *m_tree);
    const std::vector<NodeGlyph>& glyphs = layout.glyphs;
    const double radius = layout.radius;

    const std::map<uint32_t, VisitState> states = computeVisitStates(steps);
    const auto findState = [&](uint32_t node) {
        return states.contains(node) ? std::optional(states.at(node)) : std::nullopt;
    };
    const NodeView* selectedNode = canvas.selection ? canvas.selection->getSelectedNode(*m_tree) : nullptr;
    uint32_t currentNode =
        selectedNode ? selectedNode->index : m_tree->origin().lastSplitNode().value_or(UINT32_MAX);
    if (!steps.empty())
        currentNode = steps.back().kind == TraversalEvent::Finish ? UINT32_MAX : steps.back().node;

    paintEdges(canvas, glyphs, states,
               steps.empty() && selectedNode ? canvas.selection->nodePath : NodePath());
    for (const NodeGlyph& glyph : glyphs) {
        const uint32_t index = glyph.node.index;
        const QRectF rect(glyph.position - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        const std::optional<VisitState> state = findState(index);
        QColor fill = state ? getStateColor(*state) : QColor();
        if (steps.empty() && currentNode == UINT32_MAX)
            fill = getLevelColor(glyph.node.level);
        else if (const NodeView& parent = glyphs[glyph.parent].node;
                 steps.empty() && glyph.node.level > 0 && parent.index == currentNode)
            fill = marks::children[(index - parent.getChild(0).index) % 2];
        paintGlyph(canvas, rect, glyph.node, m_tree->getNodeNumber(index), fill, index == currentNode);
        // The cross is on the side that faces away from the parent's edge.
        if (const double side = glyph.column < glyphs[glyph.parent].column ? -1 : 1;
            state == VisitState::Missed)
            paintLabel(canvas.painter, glyph.position + QPointF(side, -1) * (radius + 2), "✕",
                       canvas.style.text, 12, true);
        canvas.hitRegions.handles.push_back(
            {rect, [event = events::NodeSelected{m_tree, index, true}](QPointF) { return event; }, true});
    }
    if (!steps.empty())
        paintTraversalMarks(canvas, area, layout, *m_tree, steps);
    paintGlyphLabels(canvas, layout, *m_tree);
    return [glyphs, radius, tree = m_tree](QPointF point) {
        const auto glyph = std::ranges::find_if(glyphs, [&](const NodeGlyph& candidate) {
            return QLineF(candidate.position, point).length() < radius;
        });
        if (glyph == glyphs.end())
            return QString();
        const Text name = Text::tr("%1, at level %2")
                              .arg(Text::tr("Node %1").arg(tree->getNodeNumber(glyph->node.index)))
                              .arg(glyph->node.level);
        return localize(
            glyph->node.isLeaf() ? Text::tr("%1: %2").arg(name).arg(getLabel(glyph->node.reason())) : name);
    };
}

} // namespace raygrove::inline figure
