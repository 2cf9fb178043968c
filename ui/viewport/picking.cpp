#include "ui/viewport/picking.h"

#include "core/analysis/ray_visits.h"
#include "core/nodes/registry.h"
#include "ui/document/inspection.h"
#include "ui/theme/theme.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/page_editing.h"

#include <QPen>

namespace raygrove::inline ui {
namespace {

glm::ivec2 mapToPixel(const SceneRegion& scene, QPointF pointer)
{
    const QPointF offset = pointer / theme().scale - scene.area.topLeft();
    return glm::clamp(glm::ivec2(offset.x() * scene.size.x / scene.area.width(),
                                 offset.y() * scene.size.y / scene.area.height()),
                      glm::ivec2(0), scene.size - 1);
}

const SceneRegion* findSceneAt(const Viewport& viewport, QPointF position)
{
    const View& view = viewport.frame().viewRequest.view;
    const std::vector<SceneRegion>& scenes = viewport.frame().hitRegions.scenes;
    if (view.wipePosition && scenes.size() == 2 && position.x() > *view.wipePosition * viewport.width())
        return &scenes[1];
    const auto scene = std::ranges::find_if(scenes, [&](const SceneRegion& candidate) {
        return candidate.area.contains(position / theme().scale);
    });
    return scene == scenes.end() ? nullptr : &*scene;
}

/// Selects the object at `position` or, if `togglesObject`, adds it to the selection or removes it.
void selectObjectAt(Viewport& viewport, QPointF position, bool togglesObject)
{
    if (!viewport.showsObjectSelection())
        return;
    ObjectNames names = togglesObject ? *viewport.document.selectedObjects() : ObjectNames();
    if (const std::optional<std::string> name = findObjectAt(viewport, position);
        name && names.erase(*name) == 0)
        names.insert(*name);
    viewport.document.selectObjects(std::move(names));
}

/// Returns the subtree that wasted most if `isHeatmap` and there is one, and otherwise the hit leaf.
NodePath findPickedNode(const Tree& tree, const RaySet& raySet, bool isHeatmap)
{
    const std::vector<TraversalEvent> events =
        recordTraversal(tree, raySet.rays[0], raySet.query, raySet.traversalOptions);
    if (const auto node = isHeatmap ? groupRayVisits(tree, events).findMaxWastedSubtree() : std::nullopt)
        return getNodePath(tree, *node);
    return findHitLeafPath(tree, raySet.rays[0], events.back().closestHit);
}

/// Returns the Selection parameters for the ray of `pixel` and its node; empty if it has no ray.
QJsonObject tracePixelRay(const SceneRegion& scene, glm::ivec2 pixel)
{
    const RaySet raySet = generateRegionRays(scene.request, scene.size, pixel, pixel);
    if (raySet.rays.empty())
        return {};
    QJsonObject parameters = serializeTraversalOptions(raySet.query, raySet.traversalOptions);
    const QJsonObject ray = serializeRay(raySet.rays[0], raySet.offset);
    for (const QString& key : ray.keys())
        parameters[key] = ray[key];
    parameters["node"] = QString::fromStdString(formatNodePath(findPickedNode(
        *scene.request.tree, raySet, std::holds_alternative<HeatmapSettings>(scene.request.settings))));
    return parameters;
}

void inspectPixel(Viewport& viewport, const SceneRegion& scene, glm::ivec2 pixel)
{
    viewport.startPick([scene, pixel](const Progress&) { return tracePixelRay(scene, pixel); },
                       [&document = viewport.document, tree = scene.request.tree](QJsonObject parameters) {
                           if (document.inspection() && document.inspection()->isolatesNode)
                               parameters.remove("node");
                           if (!parameters.empty())
                               inspectTree(document, *tree, parameters);
                       });
}

void pickPixel(Viewport& viewport, const SceneRegion& scene, QPointF position)
{
    selectObjectAt(viewport, position, false);
    if (!viewport.picksOnlyObjects())
        inspectPixel(viewport, scene, mapToPixel(scene, position));
}

void inspectRegion(Viewport& viewport, const SceneRegion& scene, glm::ivec2 minPixel, glm::ivec2 maxPixel)
{
    viewport.startPick(
        [=](const Progress& progress) {
            return std::make_shared<const ImageRegion>(
                makeImageRegion(scene.request, scene.size, minPixel, maxPixel, progress));
        },
        [&document = viewport.document,
         tree = scene.request.tree](const std::shared_ptr<const ImageRegion>& region) {
            inspectTree(document, *tree);
            document.setRegion(region);
            Q_EMIT document.editorRequested({{"editor", "findings"}});
        });
}

class RegionSelectGesture : public Gesture {
public:
    RegionSelectGesture(Viewport& viewport, SceneRegion scene)
        : m_viewport(viewport), m_scene(std::move(scene)), m_rect(viewport.pointer().position, QSizeF(0, 0))
    {
    }

    void move(const PointerState& pointer) override
    {
        m_rect.setBottomRight(pointer.position);
        m_viewport.compositeFrame();
    }

    void finish(const PointerState& pointer) override
    {
        const QRectF rect = m_rect.normalized();
        if (rect.width() + rect.height() < 4)
            pickPixel(m_viewport, m_scene, pointer.position);
        else
            inspectRegion(m_viewport, m_scene, mapToPixel(m_scene, rect.topLeft()),
                          mapToPixel(m_scene, rect.bottomRight()));
    }

    void paint(QPainter& painter) const override
    {
        painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 40));
        painter.drawRect(m_rect.normalized());
    }

private:
    Viewport& m_viewport;
    SceneRegion m_scene;
    QRectF m_rect;
};

/// Commits the drag as a single undo step, unless it changes only navigation parameters.
class HandleDragGesture : public Gesture {
public:
    HandleDragGesture(Viewport& viewport, Handle handle)
        : m_document(viewport.document), m_handle(std::move(handle)), m_viewerId(viewport.viewerId())
    {
    }

    void move(const PointerState& pointer) override
    {
        if (!m_handle.isClickOnly)
            emitEvent(pointer);
    }

    void finish(const PointerState& pointer) override
    {
        if (m_handle.isClickOnly)
            emitEvent(pointer);
        m_document.commitPreview();
    }

    void cancel() override { m_document.cancelPreview(); }

private:
    void emitEvent(const PointerState& pointer)
    {
        if (const std::optional<DiagramEvent> event = m_handle.mapToEvent(pointer.position / theme().scale))
            previewDiagramEvent(m_document, *event, m_viewerId);
    }

    Document& m_document;
    Handle m_handle;
    QString m_viewerId;
};

} // namespace

const Handle* findHandleUnderPointer(const Viewport& viewport)
{
    const Handle* topmost = nullptr;
    for (const Handle& handle : viewport.frame().hitRegions.handles)
        if (handle.modifiers == viewport.pointer().modifiers &&
            handle.shape.containsPoint(viewport.pointer().position / theme().scale, Qt::OddEvenFill))
            topmost = &handle;
    return topmost;
}

std::unique_ptr<Gesture> makePickGesture(Viewport& viewport)
{
    if (const Handle* handle = findHandleUnderPointer(viewport))
        return std::make_unique<HandleDragGesture>(viewport, *handle);
    const std::optional<Camera> camera = viewport.camera();
    const QPointF point = viewport.pointer().position;
    const SceneRegion* scene = findSceneAt(viewport, point);
    if (auto gesture = makePanelDragGesture(viewport, [&viewport, point] {
            if (const SceneRegion* clickedScene = findSceneAt(viewport, point))
                pickPixel(viewport, *clickedScene, point);
        }))
        return gesture;
    if (camera && scene && viewport.pointer().modifiers == Qt::ShiftModifier)
        return makeCameraDragGesture(viewport, *camera,
                                     [&viewport, point] { selectObjectAt(viewport, point, true); });
    if (!camera || !scene || viewport.pointer().modifiers)
        return camera ? makeCameraDragGesture(viewport, *camera) : nullptr;
    if (std::holds_alternative<HeatmapSettings>(scene->request.settings) && !viewport.picksOnlyObjects())
        return std::make_unique<RegionSelectGesture>(viewport, *scene);
    return makeCameraDragGesture(viewport, *camera, [&viewport, sceneRegion = *scene, point] {
        pickPixel(viewport, sceneRegion, point);
    });
}

const SceneRegion* findHeatmapScene(const Viewport& viewport)
{
    if (const SceneRegion* scene = findSceneAt(viewport, viewport.pointer().position);
        scene && scene->hottestPixel)
        return scene;
    const std::vector<SceneRegion>& scenes = viewport.frame().hitRegions.scenes;
    const auto scene = std::ranges::find_if(
        scenes, [](const SceneRegion& candidate) { return candidate.hottestPixel.has_value(); });
    return scene == scenes.end() ? nullptr : &*scene;
}

void inspectHottestPixel(Viewport& viewport)
{
    const SceneRegion* scene = findHeatmapScene(viewport);
    if (!scene || !scene->hottestPixel)
        return;
    inspectPixel(viewport, *scene, *scene->hottestPixel);
}

std::optional<std::string> findObjectAt(const Viewport& viewport, QPointF position)
{
    const SceneRegion* scene = findSceneAt(viewport, position);
    const uint32_t triangle =
        scene ? scene->getHitTriangle(mapToPixel(*scene, position)) : invalidTriangleIndex;
    if (triangle == invalidTriangleIndex)
        return std::nullopt;
    return std::string(findObjectName(*scene->mesh, triangle));
}

} // namespace raygrove::inline ui
