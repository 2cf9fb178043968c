#include "core/figure/scene/selection_overlay.h"
#include "core/scene/instances.h"

#include <QPen>
#include <QSizeF>
#include <ranges>

namespace raygrove::inline figure {
namespace {

/// Lines of this width have a dark outline only over a heatmap.
constexpr double hairlineWidth = 0.8;

class OverlayPainter {
public:
    OverlayPainter(const Canvas& canvas, const Tree& tree, const Projection& projection, const QRectF& area,
                   const QRectF& visibleRect, bool isHeatmap = false)
        : m_canvas(canvas), m_tree(tree), m_projection(projection), m_topLeft(area.topLeft()),
          m_pixelScale(area.width() / projection.size.x), m_visibleRect(visibleRect), m_isHeatmap(isHeatmap)
    {
    }

    /// If `instance` is set, `box` is in its object space.
    void paintBox(const Aabb& box, QRgb color, double width, const Instance* instance = nullptr) const
    {
        const auto getCorner = [&](int corner) {
            return instance ? instance->transformPoint(box.getCorner(corner)) : box.getCorner(corner);
        };
        for (int corner = 0; corner < 8 && !box.isEmpty(); ++corner)
            for (int axis = 0; axis < 3; ++axis)
                if (!(corner >> axis & 1))
                    paintLine(getCorner(corner), getCorner(corner | 1 << axis), color, width);
    }

    /// Paints node `blasNode` of the BLAS of TLAS entry `entryIndex`, or the entry's own node.
    void paintBlasBox(uint32_t entryIndex, std::optional<uint32_t> blasNode, QRgb color, double width) const
    {
        const TwoLevelBvh& twoLevel = *m_tree.accelerator.getIf<TwoLevelBvh>();
        const TlasEntry& entry = twoLevel.entries[entryIndex];
        paintBox(getBlasBvh(twoLevel.getBlas(entry)).nodes[blasNode.value_or(entry.blasNode)].box, color,
                 width, &twoLevel.getInstance(entry));
    }

    void paintPolygon(std::span<const Vec3> vertices, QRgb color, double width) const
    {
        for (size_t index = 0; index < vertices.size(); ++index)
            paintLine(vertices[index], vertices[(index + 1) % vertices.size()], color, width);
    }

    /// Draws the visited leaves and the tested triangles of `steps`, over its faint interior nodes.
    void paintVisits(std::span<const TraversalEvent> steps) const
    {
        // Every frame draws these lines, so their number is bounded.
        constexpr size_t maxDrawnStepCount = 3000;
        const double opacity = m_canvas.painter.opacity();
        const double interiorOpacity = m_isHeatmap ? 0.5 : 0.22;
        for (const TraversalEvent& step : steps.last(std::min(steps.size(), maxDrawnStepCount))) {
            if (step.kind == TraversalEvent::TestTriangle) {
                m_canvas.painter.setOpacity(0.8);
                paintTriangle(step.testedHit.triangle, 0xffffff, hairlineWidth);
            } else if (step.kind == TraversalEvent::Enter && step.blasPosition) {
                m_canvas.painter.setOpacity(m_isHeatmap ? 0.7 : 0.4);
                paintBlasBox(step.blasPosition->entry, step.blasPosition->node, getVisitedColor(),
                             hairlineWidth);
            } else if (step.kind == TraversalEvent::Enter && m_tree.accelerator.hasHierarchy()) {
                const NodeView node = getNodePath(m_tree, step.node).back();
                m_canvas.painter.setOpacity(node.isLeaf() ? 0.9 : interiorOpacity);
                // The edges of an AABB around the camera cross the whole image.
                if (node.isLeaf() ||
                    computeIntersection(node.box, {m_projection.eye, m_projection.eye}).isEmpty())
                    paintBox(node.box, getVisitedColor(), hairlineWidth);
            }
        }
        m_canvas.painter.setOpacity(opacity);
    }

    void paintCorners(const Aabb& box) const
    {
        for (int corner = 0; corner < 8 && !box.isEmpty(); ++corner)
            for (int axis = 0; axis < 3; ++axis)
                paintLine(box.getCorner(corner),
                          glm::mix(box.getCorner(corner), box.getCorner(corner ^ 1 << axis), 0.15f), 0xffffff,
                          1.1);
    }

    void paintNode(const NodeView& node, const Selection& selection) const
    {
        for (uint32_t childIndex = 0; childIndex < std::min(node.childCount(), 16U) && !selection.splitCost;
             ++childIndex)
            paintBox(node.getChild(childIndex).box, marks::children[childIndex % 2], 1.3);
        for (int side = 0; side < 2 && selection.splitCost; ++side)
            paintBox(selection.splitCost->boxes[side], marks::children[side], 1.3);
        for (const uint32_t index : node.triangles() | std::views::take(200))
            paintTriangle(index, marks::children[0]);
        for (const uint32_t entry : node.entries() | std::views::take(16))
            paintBlasBox(entry, std::nullopt, marks::children[0], 1.3);
        paintBox(node.box, marks::selected, 2);
        if (selection.splitPlane)
            paintSplitPlane(node.box, *selection.splitPlane);
        // Mark a node whose projected size is below 14 figure units with a circle.
        if (const auto center = projectIfVisible(node.box.center());
            center &&
            glm::length(node.box.size()) <
                14 * m_projection.computePixelSize(m_projection.toView(node.box.center()).z) / m_pixelScale) {
            m_canvas.painter.setPen(QPen(QColor(marks::selected), 1.5));
            m_canvas.painter.setBrush(Qt::NoBrush);
            m_canvas.painter.drawEllipse(*center, 12, 12);
        }
    }

    void paintTraversal(Ray ray, std::span<const TraversalEvent> steps, bool isStepping) const
    {
        const TraversalEvent& currentStep = steps.back();
        const Aabb& bounds = m_tree.mesh->bounds;
        const float tFar = (glm::distance(ray.origin, bounds.center()) + glm::length(bounds.size()) / 2) /
                           glm::length(ray.direction);
        const Vec3 end = ray.at(currentStep.closestHit ? currentStep.closestHit.t : std::min(ray.tMax, tFar));
        const QRgb stepColor =
            currentStep.kind == TraversalEvent::Prune || currentStep.tNear > currentStep.tFar
                ? 0x9a9a9a
                : getVisitedColor();
        if (isStepping && currentStep.blasPosition) {
            paintBlasBox(currentStep.blasPosition->entry, std::nullopt, marks::children[0], 1.3);
            paintBlasBox(currentStep.blasPosition->entry, currentStep.blasPosition->node, stepColor, 2.2);
        } else if (const NodePath nodePath = getNodePath(m_tree, currentStep.node);
                   isStepping && !nodePath.empty()) {
            paintBox(nodePath.back().box, stepColor, 2.2);
        }
        if (currentStep.testedHit && isStepping)
            paintTriangle(currentStep.testedHit.triangle, 0xffffff);
        if (currentStep.closestHit)
            paintTriangle(currentStep.closestHit.triangle, marks::ray);
        paintLine(ray.at(ray.tMin), end, marks::ray, 1.8);

        const DVec3 offset = m_tree.mesh->offset;
        addHandle(ray.origin, marks::ray, [=](Vec3 newPosition) {
            return events::RayMoved{.origin = DVec3(newPosition) + offset, .direction = end - newPosition};
        });
        addHandle(end, marks::ray,
                  [=](Vec3 newPosition) { return events::RayMoved{.direction = newPosition - ray.origin}; });
    }

private:
    /// The colormap of a heatmap contains yellow, but no red.
    QRgb getVisitedColor() const { return m_isHeatmap ? 0xff5040 : 0xffe83d; }

    float nearDepth() const { return 1e-4f * getMaxComponent(m_tree.mesh->bounds.size()); }

    QPointF mapViewToWidget(Vec3 viewPoint) const
    {
        const Vec2 pixel = m_projection.toPixel(viewPoint);
        return m_topLeft + QPointF(pixel.x, pixel.y) * m_pixelScale;
    }

    std::optional<QPointF> projectIfVisible(Vec3 point) const
    {
        const Vec3 viewPoint = m_projection.toView(point);
        return viewPoint.z > nearDepth() && m_visibleRect.contains(mapViewToWidget(viewPoint))
                   ? std::optional(mapViewToWidget(viewPoint))
                   : std::nullopt;
    }

    /// Clips explicitly, since SVG export does not apply clip regions.
    void paintLine(Vec3 from, Vec3 to, QRgb color, double width) const
    {
        std::array endpoints{m_projection.toView(from), m_projection.toView(to)};
        std::ranges::sort(endpoints, {}, [](Vec3 end) { return end.z; });
        if (!(endpoints[1].z > nearDepth()))
            return;
        if (endpoints[0].z < nearDepth())
            endpoints[0] =
                Vec3(Vec2(glm::mix(endpoints[1], endpoints[0],
                                   (endpoints[1].z - nearDepth()) / (endpoints[1].z - endpoints[0].z))),
                     nearDepth());
        if (const auto clippedLine =
                clipLine({mapViewToWidget(endpoints[0]), mapViewToWidget(endpoints[1])}, m_visibleRect)) {
            if (width > hairlineWidth || m_isHeatmap) {
                m_canvas.painter.setPen(QPen(QColor(0, 0, 0, 110), width + 1.6));
                m_canvas.painter.drawLine(*clippedLine);
            }
            m_canvas.painter.setPen(QPen(QColor(color), width));
            m_canvas.painter.drawLine(*clippedLine);
        }
    }

    void paintTriangle(uint32_t index, QRgb color, double width = 1.1) const
    {
        const auto [a, b, c] = m_tree.mesh->getTriangle(index);
        paintPolygon(std::array{a, b, c}, color, width);
    }

    /// Dragging translates `point` parallel to the image plane.
    void addHandle(Vec3 point, QRgb color, const std::function<DiagramEvent(Vec3)>& makeEvent) const
    {
        if (const auto center = projectIfVisible(point))
            m_canvas.addDragHandle(*center, color,
                                   [makeEvent, point, start = *center, projection = m_projection,
                                    pixelScale = m_pixelScale](QPointF pointer) {
                                       const QPointF delta =
                                           (pointer - start) / pixelScale *
                                           projection.computePixelSize(projection.toView(point).z);
                                       return makeEvent(point + float(delta.x()) * projection.right -
                                                        float(delta.y()) * projection.up);
                                   });
    }

    void paintSplitPlane(const Aabb& nodeBounds, const Split& split) const
    {
        Aabb planeBounds = nodeBounds;
        planeBounds.min[split.axis] = planeBounds.max[split.axis] = split.position;
        paintBox(planeBounds, 0xffffff, 2);
        // Translate the plane along `split.axis` to minimize the distance from its center to the pointer.
        const Vec3 viewDirection = m_projection.orthographic
                                       ? m_projection.forward
                                       : glm::normalize(planeBounds.center() - m_projection.eye);
        Vec3 projectedAxis = -viewDirection * viewDirection[split.axis];
        projectedAxis[split.axis] += 1;
        addHandle(
            planeBounds.center(), 0xffffff, [=, offset = m_tree.mesh->offset[split.axis]](Vec3 newPosition) {
                const float position =
                    split.position + glm::dot(newPosition - planeBounds.center(), projectedAxis) /
                                         std::max(glm::dot(projectedAxis, projectedAxis), 0.05f);
                return events::SplitPlaneMoved{
                    std::clamp(position, nodeBounds.min[split.axis], nodeBounds.max[split.axis]) + offset};
            });
    }

    const Canvas& m_canvas;
    const Tree& m_tree;
    const Projection& m_projection;
    QPointF m_topLeft;
    double m_pixelScale;
    QRectF m_visibleRect;
    bool m_isHeatmap;
};

} // namespace

void Canvas::addDragHandle(QPointF center, const QColor& color, EventMapper mapToEvent) const
{
    if (style.isInteractive) {
        painter.setPen(QPen(Qt::black, 1));
        painter.setBrush(color);
        painter.drawEllipse(center, 4, 4);
    }
    hitRegions.handles.push_back({QRectF(center - QPointF(8, 8), QSizeF(16, 16)), std::move(mapToEvent)});
}

void paintBoxCorners(const Canvas& canvas, const Tree& tree, const Projection& projection, const QRectF& area,
                     const QRectF& visibleRect, const Aabb& box)
{
    OverlayPainter(canvas, tree, projection, area, visibleRect).paintCorners(box);
}

void paintRegionOutline(const Canvas& canvas, const Tree& tree, const Projection& projection,
                        const QRectF& area, const QRectF& visibleRect, const std::array<Vec3, 4>& corners)
{
    OverlayPainter(canvas, tree, projection, area, visibleRect).paintPolygon(corners, 0xffffff, 1.4);
}

void paintSelectionOverlay(const Canvas& canvas, const Tree& tree, const Projection& projection,
                           const QRectF& area, const QRectF& visibleRect, bool isHeatmap)
{
    const OverlayPainter painter(canvas, tree, projection, area, visibleRect, isHeatmap);
    for (const ValidationError& error : tree.validation.errors | std::views::take(100))
        if (error.node)
            painter.paintBox(getNodePath(tree, *error.node).back().box, marks::error, 2);
    const Selection* selection = canvas.selection;
    if (!selection)
        return;
    const std::span steps = selection->getTraversalSteps(tree);
    if (selection->showsVisited)
        painter.paintVisits(steps);
    if (const NodeView* node = selection->getSelectedNode(tree); node && !selection->stepIndex)
        painter.paintNode(*node, *selection);
    if (selection->ray && !steps.empty())
        painter.paintTraversal(*selection->ray, steps, selection->stepIndex.has_value());
}

} // namespace raygrove::inline figure
