#include "core/figure/diagrams/planar_view.h"

#include "core/base/error.h"
#include "core/figure/diagrams/diagram_parts.h"
#include "core/figure/diagrams/planar_triangles.h"
#include "core/figure/diagrams/visit_states.h"
#include "core/figure/page/text_block.h"
#include "core/figure/scene/legends.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QBrush>
#include <QFontMetricsF>
#include <QPen>
#include <algorithm>
#include <cmath>

namespace raygrove::inline figure {

namespace {

constexpr double maxBarLength = 38;

class PlanarPainter {
public:
    PlanarPainter(const Canvas& canvas, const Tree& tree, const PlaneTransform& transform)
        : m_canvas(canvas), m_painter(canvas.painter), m_tree(tree), m_transform(transform),
          m_steps(canvas.selection ? canvas.selection->getTraversalSteps(tree)
                                   : std::span<const TraversalEvent>())
    {
    }

    /// Draws every cell, since rays visit no other level.
    void paintGrid(const Grid& grid) const
    {
        m_painter.setPen(QPen(applyOpacity(m_canvas.style.secondaryText, 0.7), 1));
        for (int axis = 0; axis < 2; ++axis) {
            for (const float position : grid.planes[axis]) {
                Aabb plane = grid.bounds;
                plane.min[axis] = plane.max[axis] = position;
                m_painter.drawLine(m_transform.mapToWidget(plane.min), m_transform.mapToWidget(plane.max));
            }
        }
        for (const TraversalEvent& step : m_steps)
            if (step.kind == TraversalEvent::Enter)
                fillBox(getNodePath(m_tree, step.node).back().box, marks::ray, 0.1);
    }

    void paintNodes(int lastLevel) const
    {
        if (const auto* grid = m_tree.accelerator.getIf<Grid>())
            return paintGrid(*grid);
        const bool isKd = m_tree.accelerator.hasSplitPlanes();
        const std::map<uint32_t, VisitState> states = computeVisitStates(m_steps);
        const bool isNeutral = !m_steps.empty() || m_tree.origin().lastSplitNode() ||
                               (m_canvas.selection && m_canvas.selection->getSelectedNode(m_tree));
        const auto makePen = [&](int level) {
            return isNeutral ? QPen(applyOpacity(m_canvas.style.secondaryText, isKd ? 0.9 : 0.45), 1)
                             : QPen(getLevelLineColor(level, m_canvas.style), std::max(5 - 0.9 * level, 1.2));
        };
        std::vector<std::pair<NodeView, VisitState>> reachedNodes;
        if (const auto root = NodeView::fromRoot(m_tree.accelerator))
            root->visitDepthFirst([&](const NodeView& node) {
                // A child's line is thinner than its parent's, so that both show where their edges coincide.
                m_painter.setPen(makePen(node.level));
                m_painter.setBrush(Qt::NoBrush);
                if (!isKd || node.level == 0)
                    m_painter.drawRect(m_transform.mapToWidget(node.box));
                if (isKd && !node.isLeaf() && node.level < lastLevel) {
                    const Aabb plane = computeIntersection(node.getChild(0).box, node.getChild(1).box);
                    m_painter.setPen(makePen(node.level));
                    m_painter.drawLine(m_transform.mapToWidget(plane.min),
                                       m_transform.mapToWidget(plane.max));
                }
                if (const auto state = states.find(node.index); state != states.end())
                    reachedNodes.emplace_back(node, state->second);
                return node.level < lastLevel;
            });
        // The fills of visited leaves must not tint the outlines.
        std::ranges::stable_partition(reachedNodes,
                                      [](const auto& entry) { return entry.second == VisitState::Visited; });
        for (const auto& [node, state] : reachedNodes)
            paintVisitState(node, state);
    }

    void paintVisitState(const NodeView& node, VisitState state) const
    {
        if (state == VisitState::Visited && node.isLeaf())
            fillBox(node.box, marks::ray, 0.1);
        if (state == VisitState::Stacked || state == VisitState::Culled)
            fillBox(node.box, state == VisitState::Stacked ? marks::stacked : marks::culled, 0.1, 2.2);
    }

    void fillBox(const Aabb& box, const QColor& color, double opacity, double width = 0) const
    {
        paintBox(m_painter, m_transform.mapToWidget(box), color, opacity, width);
    }

    static std::map<uint32_t, QColor> colorTrianglesBySide(const NodeView& node)
    {
        std::map<uint32_t, QColor> colors;
        for (const uint32_t triangle : node.triangles())
            colors[triangle] = marks::selected;
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
            for (const uint32_t triangle : node.getChild(childIndex).collectTriangles())
                colors[triangle] =
                    colors.contains(triangle) ? marks::selected : marks::children[childIndex % 2];
        return colors;
    }

    void paintMesh() const
    {
        // Color triangles by split side or, if a ray is selected, by intersection state.
        std::map<uint32_t, QColor> colors;
        const NodeView* selectedNode =
            m_canvas.selection ? m_canvas.selection->getSelectedNode(m_tree) : nullptr;
        if (const NodePath latestSplitPath = m_tree.origin().lastSplitNode()
                                                 ? getNodePath(m_tree, *m_tree.origin().lastSplitNode())
                                                 : NodePath();
            m_steps.empty() && (selectedNode || !latestSplitPath.empty())) {
            const NodeView node = selectedNode ? *selectedNode : latestSplitPath.back();
            for (const NodeView& ancestor : selectedNode ? m_canvas.selection->nodePath : NodePath())
                fillBox(ancestor.box, marks::selected, 0, 2);
            paintOuterOutline(m_painter, m_transform.mapToWidget(node.box), marks::selected, 3);
            for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
                fillBox(node.getChild(childIndex).box, marks::children[childIndex % 2], 0.08, 1.6);
            colors = colorTrianglesBySide(node);
        }
        for (const TraversalEvent& step : m_steps)
            if (step.testedHit)
                colors[step.testedHit.triangle] = marks::children[1];
        if (!m_steps.empty() && m_steps.back().closestHit)
            colors[m_steps.back().closestHit.triangle] = marks::ray;
        paintTriangles(
            m_canvas, m_transform, *m_tree.mesh,
            [&](uint32_t index) {
                return colors.contains(index) ? colors[index] : m_canvas.style.secondaryText;
            },
            m_steps.empty() && m_tree.origin().lastSplitNode() && !m_tree.accelerator.hasSplitPlanes());
    }

    void paintCandidatePlanes(const std::vector<SplitCandidate>& candidates, const Aabb& nodeBounds) const
    {
        for (const auto& [split, cost, isSelected] : candidates) {
            Aabb plane = nodeBounds;
            plane.min[split.axis] = plane.max[split.axis] = split.position;
            m_painter.setPen(isSelected
                                 ? QPen(m_canvas.style.text, 2, Qt::DashLine)
                                 : QPen(applyOpacity(m_canvas.style.secondaryText, 0.25), 0.8, Qt::DashLine));
            m_painter.drawLine(m_transform.mapToWidget(plane.min), m_transform.mapToWidget(plane.max));
        }
    }

    /// Draws one bar per candidate outside the diagram bounds, with length proportional to its cost.
    void paintCandidateCosts(const std::vector<SplitCandidate>& candidates) const
    {
        const double maxCost = std::ranges::max(candidates, {}, &SplitCandidate::cost).cost;

        const QRectF boundsRect = m_transform.mapToWidget(m_transform.bounds);
        for (const double fraction : {0, 1}) {
            const double x = boundsRect.left() - 46 + maxBarLength * fraction;
            const double y = boundsRect.bottom() + 42 - maxBarLength * fraction;
            m_painter.setPen(QPen(m_canvas.style.grid, 1));
            m_painter.drawPolyline(QPolygonF({{x, boundsRect.top()}, {x, y}, {boundsRect.right(), y}}));
            paintLabel(m_painter, {boundsRect.right() + 14, y}, formatSignificant(fraction * maxCost),
                       m_canvas.style.secondaryText, 10);
        }
        for (const auto& [split, cost, isSelected] : candidates) {
            const QPointF position = m_transform.mapToWidget(Vec2(split.position));
            const QPointF barOrigin = split.axis == 0 ? QPointF(position.x(), boundsRect.bottom() + 42)
                                                      : QPointF(boundsRect.left() - 46, position.y());
            const QPointF direction = split.axis == 0 ? QPointF(0, -1) : QPointF(1, 0);
            m_painter.setPen(QPen(isSelected ? QColor(marks::selected) : m_canvas.style.secondaryText, 3,
                                  Qt::SolidLine, Qt::FlatCap));
            m_painter.drawLine(barOrigin,
                               barOrigin + direction * (maxBarLength * cost / std::max(maxCost, 1e-9)));
            if (isSelected)
                paintMarkLabel(m_canvas, barOrigin + (split.axis == 0 ? QPointF(0, 9) : QPointF(22, -10)),
                               formatSignificant(cost), marks::selected, 11);
        }
    }

    /// Marks the split plane of `node`, and the point where `ray` crosses it.
    void paintPlaneCrossing(const NodeView& node, const Ray& ray) const
    {
        const Aabb plane = computeIntersection(node.getChild(0).box, node.getChild(1).box);
        m_painter.setPen(QPen(QColor(marks::hit), 2.6));
        m_painter.drawLine(m_transform.mapToWidget(plane.min), m_transform.mapToWidget(plane.max));
        const QPointF crossing = m_transform.mapToWidget(ray.at(computeSplitDistance(node, ray)));
        if (!std::isfinite(crossing.x() + crossing.y()) ||
            !m_transform.mapToWidget(m_transform.bounds).contains(crossing))
            return;
        m_painter.setPen(QPen(QColor(marks::hit), 1, Qt::DashLine));
        m_painter.drawLine(m_transform.mapToWidget(plane.min), crossing);
        paintDot(m_painter, crossing, marks::hit, 5);
        paintMarkLabel(m_canvas, crossing + QPointF(22, 15), "t_split", marks::hit);
    }

    /// Returns the caption for the current traversal step.
    Text paintTraversal(double captionWidth) const
    {
        if (m_steps.empty() || !m_canvas.selection->ray)
            return {};
        const Ray& ray = *m_canvas.selection->ray;
        const TraversalEvent& currentStep = m_steps.back();
        const NodePath nodePath = getNodePath(m_tree, currentStep.node);
        if (currentStep.kind != TraversalEvent::Finish && !nodePath.empty())
            fillBox(nodePath.back().box,
                    currentStep.kind == TraversalEvent::Prune || currentStep.tNear > currentStep.tFar
                        ? m_canvas.style.secondaryText
                        : QColor(marks::selected),
                    0.15, 2.6);
        if (currentStep.closestHit)
            paintRaySegment(m_painter, m_transform, ray, infinity, applyOpacity(marks::ray, 0.3), 1);
        paintRaySegment(m_painter, m_transform, ray,
                        currentStep.closestHit ? currentStep.closestHit.t : infinity, marks::ray);
        if (currentStep.kind == TraversalEvent::TestPlane && currentStep.sideCount > 0 &&
            !currentStep.gridStep && !nodePath.empty() && nodePath.back().childCount() == 2)
            paintPlaneCrossing(nodePath.back(), ray);
        addRayHandles(m_canvas, m_transform, events::RayOwner::Selection, ray.origin, ray.at(1));
        const Text statsText = Text::tr("Nodes visited: %1. Triangle tests: %2.")
                                   .arg(currentStep.stats.visitedNodeCount)
                                   .arg(currentStep.stats.triangleTestCount);
        const Text eventText = describeEvent(currentStep, m_tree);
        if (QFontMetricsF(m_canvas.style.makeFont()).horizontalAdvance(localize(eventText)) < captionWidth)
            return toText(localize(eventText) + '\n' + localize(statsText));
        return Text::tr("%1 %2").arg(eventText).arg(statsText);
    }

private:
    const Canvas& m_canvas;
    QPainter& m_painter;
    const Tree& m_tree;
    const PlaneTransform& m_transform;
    std::span<const TraversalEvent> m_steps;
};

} // namespace

PlanarView::PlanarView(std::shared_ptr<const Tree> tree, int lastLevel, const Progress& progress)
    : m_tree(std::move(tree)), m_lastLevel(lastLevel)
{
    if (!m_tree->mesh->planar)
        throw Error(Text::tr("The mesh of %1 is not planar: expected a 2D mesh "
                             "(a Drawing or the 2D sample scene).")
                        .arg(m_tree->label()));
    m_candidates = computeSplitCandidates(*m_tree, progress);
}

TooltipProvider PlanarView::paint(const Canvas& canvas, const QRectF& area) const
{
    const double barMargin = m_candidates.size() > 1 ? 40 : 0;
    const PlaneTransform transform = makePlaneTransform(
        *m_tree->mesh, area.adjusted(16 + barMargin, 32, -16 - barMargin / 2, -36 - barMargin));
    const PlanarPainter painter(canvas, *m_tree, transform);

    // A click outside all other handles casts a ray from the clicked point.
    const auto castRay = [transform, tree = m_tree](QPointF pointer) {
        const DVec3 origin = transform.mapFromWidget(pointer);
        return events::RayCast{tree, origin, {origin.x < transform.bounds.center().x ? 1 : -1, 0.25, 0}};
    };
    canvas.hitRegions.handles.push_back({transform.mapToWidget(transform.bounds), castRay, true});

    painter.paintNodes(m_lastLevel);
    painter.paintMesh();
    const QRectF captionRect(area.left() + 10, area.bottom() - 34, area.width() - 20, 32);
    Text caption = painter.paintTraversal(captionRect.width());
    if (m_tree->origin().lastSplitNode() && !m_candidates.empty())
        painter.paintCandidatePlanes(m_candidates,
                                     getNodePath(*m_tree, *m_tree->origin().lastSplitNode()).back().box);
    if (m_tree->origin().lastSplitNode() && m_candidates.size() > 1) {
        painter.paintCandidateCosts(m_candidates);
        if (caption.isEmpty())
            caption = Text::tr("Node %1. Split candidates: %2. A shorter bar means a lower cost.")
                          .arg(*m_tree->origin().lastSplitNode())
                          .arg(m_candidates.size());
    }
    if (caption.isEmpty() && m_tree->mesh->isDrawing && canvas.style.isInteractive)
        caption =
            Text::tr("Drag a triangle or vertex. Ctrl+click adds or removes a triangle; click casts a ray.");
    paintTitle(canvas.painter, area, localize(m_tree->label()), canvas.style);
    canvas.painter.setFont(canvas.style.makeFont());
    canvas.painter.setPen(canvas.style.secondaryText);
    paintTextBlock(canvas.painter, captionRect, Qt::AlignHCenter | Qt::AlignBottom, localize(caption));
    return {};
}

} // namespace raygrove::inline figure
