#include "core/figure/diagrams/build_diagrams.h"

#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/visit_states.h"
#include "core/qt_support/translation.h"

#include <QPainterPath>
#include <QPen>
#include <algorithm>

namespace raygrove::inline figure {
namespace {

class NodeArrayPainter {
public:
    NodeArrayPainter(const Canvas& canvas, const QRectF& area, const Tree& tree,
                     std::span<const FlatNode> nodes)
        : m_canvas(canvas), m_tree(tree), m_nodes(nodes),
          m_steps(canvas.selection ? canvas.selection->getTraversalSteps(tree)
                                   : std::span<const TraversalEvent>()),
          m_states(computeVisitStates(m_steps)),
          m_cellWidth(std::min((area.width() - 130) / nodes.size(), 50.0)),
          m_levelHeight(std::min(
              (area.height() - 220) / (std::ranges::max(nodes, {}, &FlatNode::level).level + 1), 64.0)),
          m_origin(area.center().x() + 35 - m_cellWidth * nodes.size() / 2, area.bottom() - 170)
    {
    }

    void paintTree() const
    {
        QPainter& painter = m_canvas.painter;
        const double top =
            m_origin.y() - m_levelHeight * (std::ranges::max(m_nodes, {}, &FlatNode::level).level + 0.8);
        const auto getCenter = [&](size_t index) {
            return QPointF(getCell(index, 0).center().x(), top + m_levelHeight * m_nodes[index].level);
        };
        const double radius = std::min(0.46 * m_cellWidth, 13.0);
        for (size_t index = 0; index < m_nodes.size(); ++index) {
            painter.setPen(QPen(m_canvas.style.secondaryText, 1));
            for (const uint32_t child : m_nodes[index].children)
                painter.drawLine(getCenter(index), getCenter(child));
            if (!m_steps.empty() && m_steps.back().kind != TraversalEvent::Finish &&
                m_steps.back().node == m_nodes[index].node) {
                paintDot(painter, getCenter(index), marks::selected, radius + 5);
                paintDot(painter, getCenter(index), m_canvas.style.background, radius + 2);
            }
            paintDot(painter, getCenter(index), getFill(index), radius);
            paintLabel(painter, getCenter(index), QString::number(index),
                       m_states.contains(m_nodes[index].node) ? Qt::black : m_canvas.style.text, 11, true);
        }
    }

    void paintRow(int row, const Text& name, const std::function<QString(size_t)>& formatCell) const
    {
        paintLabel(m_canvas.painter, {m_origin.x() - 48, getCell(0, row).center().y()}, localize(name),
                   m_canvas.style.secondaryText);
        for (size_t index = 0; index < m_nodes.size(); ++index) {
            paintBox(m_canvas.painter, getCell(index, row), row == 0 ? getFill(index) : m_canvas.style.grid,
                     row == 0 ? 0.6 : 0, 1);
            paintLabel(m_canvas.painter, getCell(index, row).center(), formatCell(index), m_canvas.style.text,
                       11, row == 0);
        }
    }

    /// Draws an arc below `row` for each escape link that skips a subtree.
    void paintEscapeLinks(int row) const
    {
        for (size_t index = 0; index < m_nodes.size(); ++index) {
            if (m_nodes[index].children.empty())
                continue;
            const QPointF from = getCell(index, row).bottomLeft() + QPointF(0.7 * m_cellWidth, 0);
            const QPointF to =
                getCell(m_nodes[index].escape, row).bottomLeft() + QPointF(0.3 * m_cellWidth, 0);
            const QPointF depth(0, 16 + 56.0 * (m_nodes[index].escape - index) / m_nodes.size());
            QPainterPath arc(from);
            arc.cubicTo(from + depth, to + depth, to);
            m_canvas.painter.strokePath(arc, QPen(QColor(marks::children[0]), 1.2));
            paintArrow(m_canvas.painter, {arc.pointAtPercent(0.95), to}, marks::children[0], 1.2);
        }
    }

    bool hasSteps() const { return !m_steps.empty(); }

    QString formatTriangles(size_t index) const
    {
        const std::vector<uint32_t>& triangles = m_nodes[index].triangles;
        if (triangles.size() == 1)
            return formatTriangleName(*m_tree.mesh, triangles.front());
        return triangles.empty() ? QString() : "×" + QString::number(triangles.size());
    }

private:
    QRectF getCell(size_t index, int row) const
    {
        return {m_origin + QPointF(m_cellWidth * index, 26 * row), QSizeF(m_cellWidth, 26)};
    }

    QColor getFill(size_t index) const
    {
        const auto state = m_states.find(m_nodes[index].node);
        if (state == m_states.end())
            return m_canvas.style.grid;
        return state->second == VisitState::Visited ? marks::ray : marks::culled;
    }

    const Canvas& m_canvas;
    const Tree& m_tree;
    std::span<const FlatNode> m_nodes;
    std::span<const TraversalEvent> m_steps;
    std::map<uint32_t, VisitState> m_states;
    double m_cellWidth, m_levelHeight;
    QPointF m_origin; ///< The top left corner of the array.
};

} // namespace

DiagramPanel makeNodeArrayDiagram(std::shared_ptr<const Tree> tree, std::vector<FlatNode> nodes,
                                  bool showsEscapeLinks)
{
    return makeCallbackDiagram([=, tree = std::move(tree), nodes = std::move(nodes)](const Canvas& canvas,
                                                                                     const QRectF& area) {
        const NodeArrayPainter painter(canvas, area, *tree, nodes);
        painter.paintTree();
        painter.paintRow(0, Text::tr("Array index"), [](size_t index) { return QString::number(index); });
        painter.paintRow(1, Text::tr("Triangles"),
                         [&](size_t index) { return painter.formatTriangles(index); });
        if (showsEscapeLinks) {
            painter.paintRow(2, Text::tr("Escape link"),
                             [&](size_t index) { return QString::number(nodes[index].escape); });
            painter.paintEscapeLinks(2);
        } else {
            painter.paintRow(2, Text::tr("Second child"), [&](size_t index) {
                return nodes[index].children.size() > 1 ? QString::number(nodes[index].children[1])
                                                        : QString();
            });
        }
        if (painter.hasSteps())
            paintLegendEntries(canvas, area,
                               {{Text::tr("Visited"), marks::ray}, {Text::tr("Not entered"), marks::culled}});
    });
}

} // namespace raygrove::inline figure
