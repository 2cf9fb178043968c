#include "ui/viewport/viewport.h"

#include "core/nodes/provenance.h"
#include "ui/document/graph_actions.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/viewport_controls.h"

#include <QFileInfo>
#include <QNativeGestureEvent>
#include <format>

namespace raygrove::inline ui {

const ScenePanel* findFirstScene(const View& view)
{
    for (const Panel& panel : view.panels)
        if (const auto* scene = std::get_if<ScenePanel>(&panel))
            return scene;
    return nullptr;
}

Viewport::Viewport(Document& sourceDocument, RenderScheduler& scheduler)
    : Editor(sourceDocument), m_scheduler(scheduler)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    for (const auto signal :
         {&Document::graphChanged, &Document::resultsChanged, &Document::inspectionChanged,
          &Document::objectSelectionChanged, &Document::treeVersionsChanged})
        connect(&document, signal, this, &Viewport::updateView);
    connect(&document, &Document::progressChanged, this, &Viewport::updateStatusMessage);
    connect(&scheduler, &RenderScheduler::frameReady, this, [this](quintptr viewportId, const Frame& frame) {
        if (viewportId != reinterpret_cast<quintptr>(this))
            return;
        m_frame = frame;
        if (isFrameStale()) {
            updateOpeningPath();
            m_statusMessage = computeStatusMessage();
        }
        compositeFrame();
    });
    m_playbackTimer.setInterval(700);
    connect(&m_playbackTimer, &QTimer::timeout, this, [this] {
        if (const std::optional<int> currentLevel = level(); currentLevel && scene())
            setLevel(*currentLevel < scene()->request.tree->depth() ? *currentLevel + 1 : 0);
    });
}

Viewport::~Viewport()
{
    m_scheduler.hideView(reinterpret_cast<quintptr>(this));
}

Commands Viewport::commands()
{
    return makeViewportCommands(*this);
}

QWidget* Viewport::makeHeader()
{
    return makeViewportHeader(*this);
}

QJsonObject Viewport::state() const
{
    QJsonObject fields = m_trackedNodeType.isEmpty() ? QJsonObject{{"viewer", m_viewerId}}
                                                     : QJsonObject{{"follows", m_trackedNodeType}};
    if (m_picksOnlyObjects)
        fields["picks_objects"] = true;
    return fields;
}

void Viewport::setPicksOnlyObjects(bool picksOnlyObjects)
{
    m_picksOnlyObjects = picksOnlyObjects;
    updateView();
}

void Viewport::restoreState(const QJsonObject& state)
{
    m_picksOnlyObjects = state["picks_objects"].toBool(m_picksOnlyObjects);
    m_viewerId = state["viewer"].toString();
    m_trackedNodeType = state["follows"].toString();
    updateView();
}

QString Viewport::viewerId() const
{
    for (const QString& id : {m_viewerId, m_trackedViewerId})
        if (const Node* node = document.graph().find(id); node && node->type == "viewer")
            return id;
    return findTrackedViewerId();
}

QString Viewport::findTrackedViewerId() const
{
    const std::vector<Node>& nodes = document.graph().nodes;
    const auto computeRank = [&](const Node& node) {
        if (node.type != "viewer" || m_trackedNodeType.isEmpty())
            return int(node.type == "viewer");
        const Node* imageNode = document.graph().find(findNearestUpstreamNode(
            document.graph(), node.id, {"render", "heatmap", "disagreement", "layout"}));
        const Value* view = document.findValue({node.id, "view"});
        const ScenePanel* scenePanel =
            view && view->type == &sockets::view ? findFirstScene(*view->as<View>()) : nullptr;
        const bool isInspected = scenePanel && document.inspection() &&
                                 scenePanel->request.tree == document.inspection()->inspectedTree;
        const bool showsErrors = isInspected && m_trackedNodeType == "heatmap" && imageNode &&
                                 imageNode->type == "disagreement" &&
                                 !scenePanel->request.tree->validation.errors.empty();
        return 1 + isInspected + 2 * (imageNode && imageNode->type == m_trackedNodeType) + 4 * showsErrors;
    };
    const auto best = std::ranges::max_element(nodes, {}, computeRank);
    return best == nodes.end() || best->type != "viewer" ? QString() : best->id;
}

QStringList Viewport::findViewNodeIds() const
{
    QStringList viewIds;
    QStringList cameraIds;
    for (const QString& id : document.graph().findUpstreamNodes({viewerId()})) {
        const Node* node = document.graph().find(id);
        const NodeType* type = node ? getRegistry().find(node->type) : nullptr;
        if (type && (type->key == "camera" || type->category == &categories::view))
            (type->key == "camera" ? cameraIds : viewIds) += id;
    }
    return viewIds + cameraIds;
}

const ScenePanel* Viewport::scene() const
{
    return findFirstScene(m_view);
}

std::optional<Camera> Viewport::camera() const
{
    return scene() ? std::optional(resolveCamera(scene()->request.camera, *scene()->request.tree->mesh))
                   : std::nullopt;
}

void Viewport::moveCamera(const std::function<Camera(const Camera&, const Mesh&)>& transformCamera)
{
    const std::optional<Camera> oldCamera = camera();
    if (!oldCamera)
        return;
    const Camera newCamera = transformCamera(*oldCamera, *scene()->request.tree->mesh);
    if (const QString id = ensureCameraNode(document, viewerId()); !id.isEmpty())
        document.setNavigationParameters(id, serializeCamera(newCamera, *scene()->request.tree->mesh));
}

std::optional<int> Viewport::level() const
{
    const Node* boxesNode =
        document.graph().find(findNearestUpstreamNode(document.graph(), viewerId(), {"boxes"}));
    return boxesNode && !boxesNode->isMuted
               ? std::optional(document.getParameter({boxesNode->id, "level"}).toInt())
               : std::nullopt;
}

void Viewport::setLevel(int level)
{
    const int maxLevel = scene() ? std::min(scene()->request.tree->depth(), maxTreeDepth) : maxTreeDepth;
    for (const QString& id : document.graph().findUpstreamNodes({viewerId()}))
        if (const Node* node = document.graph().find(id); node && node->type == "boxes")
            document.setParameter({id, "level"}, std::clamp(level, 0, maxLevel));
}

void Viewport::togglePlayback()
{
    if (isPlaying())
        m_playbackTimer.stop();
    else
        m_playbackTimer.start();
    Q_EMIT viewChanged();
}

void Viewport::setCovered(bool isCovered)
{
    m_compositor.setCovered(isCovered);
    requestRender();
    compositeFrame();
}

void Viewport::updateView()
{
    m_trackedViewerId = findTrackedViewerId();
    const Graph& graph = document.graph();
    const Value* value = document.findValue({viewerId(), "view"});
    const Value* liveCamera =
        document.findValue({findNearestUpstreamNode(graph, viewerId(), {"camera"}), "camera"});
    if (value && value->type == &sockets::view) {
        m_view = *value->as<View>();
    } else if (viewerId().isEmpty() || graph.findSources({viewerId(), "views"}).empty()) {
        m_view = {};
    } else if (liveCamera && scene()) {
        // Keep the stale view navigable while the next one is being built.
        const auto getNodeCamera = [](Camera camera) {
            camera.showsTopLevels = false;
            return camera;
        };
        const Camera staleCamera = getNodeCamera(scene()->request.camera);
        for (Panel& panel : m_view.panels) {
            auto* scenePanel = std::get_if<ScenePanel>(&panel);
            if (!scenePanel || getNodeCamera(scenePanel->request.camera) != staleCamera)
                continue;
            Camera camera = *liveCamera->as<Camera>();
            camera.showsTopLevels = scenePanel->request.camera.showsTopLevels;
            scenePanel->request.camera = camera;
        }
    }
    const auto& inspection = document.inspection();
    // A page previews the export, so it shows the selection only if an Export node has one connected.
    const bool showsSelection = !m_view.page || std::ranges::any_of(graph.nodes, [&](const Node& node) {
        return node.type == "export" && !graph.findSources({node.id, "selection"}).empty();
    });
    m_view.selection = showsSelection && inspection && (inspection->ray || !inspection->nodePath.empty())
                           ? inspection
                           : nullptr;
    m_view.selectedObjects =
        showsObjectSelection() && !document.selectedObjects()->empty() ? document.selectedObjects() : nullptr;
    m_view.regionCorners =
        document.region() && !m_view.page ? std::optional(document.region()->corners) : std::nullopt;
    assignPinnedTrees();
    requestRender();
    updateOpeningPath();
    updateStatusMessage();
    Q_EMIT viewChanged();
}

void Viewport::updateOpeningPath()
{
    QStringList paths;
    for (const QString& id : document.graph().findUpstreamNodes({viewerId()}))
        if (const Node* node = document.graph().find(id); node && !node->isMuted && hasInputFile(*node))
            paths += node->parameters["path"].toString();
    const auto getTree = [](const ScenePanel* panel) { return panel ? panel->request.tree.get() : nullptr; };
    if (document.findValue({viewerId(), "view"}) &&
        (m_frame.image.isNull() || getTree(findFirstScene(m_frame.viewRequest.view)) == getTree(scene())))
        m_displayedPaths = paths;
    paths.removeIf([&](const QString& path) { return path.isEmpty() || m_displayedPaths.contains(path); });
    m_openingPath = paths.value(0);
}

void Viewport::assignPinnedTrees()
{
    for (Panel& panel : m_view.panels) {
        auto* scenePanel = std::get_if<ScenePanel>(&panel);
        if (!scenePanel || m_view.page ||
            !std::holds_alternative<HeatmapSettings>(scenePanel->request.settings))
            continue;
        const TreeVersion* baseline = document.treeVersions().findBaseline(*scenePanel->request.tree);
        scenePanel->pinnedTree =
            baseline && baseline->tree != scenePanel->request.tree ? baseline->tree : nullptr;
    }
}

void Viewport::updateStatusMessage()
{
    if (std::exchange(m_statusMessage, computeStatusMessage()) != m_statusMessage)
        compositeFrame();
}

ViewRequest Viewport::makeFullViewRequest() const
{
    ViewRequest viewRequest{m_view, size() * devicePixelRatioF(), theme().figure};
    viewRequest.style.scale = theme().scale * devicePixelRatioF();
    return viewRequest;
}

void Viewport::requestRender()
{
    if (!isVisible() || size().isEmpty())
        return;
    ViewRequest viewRequest = makeFullViewRequest();
    m_compositor.delegateBaseLayer(viewRequest);
    if (viewRequest != m_lastRequest)
        m_scheduler.showView(reinterpret_cast<quintptr>(this), m_lastRequest.emplace(viewRequest));
}

QString Viewport::computeStatusMessage() const
{
    if (viewerId().isEmpty())
        return localize(Text::tr("Add a Viewer node, or Ctrl+Shift+click a node, to see it here."));
    if (const std::optional<Text> error = m_compositor.error())
        return localize(*error);
    Text progressMessage;
    for (const QString& id : document.graph().findUpstreamNodes({viewerId()})) {
        const NodeState state = document.states().value(id);
        const Text title = getNodeTitle(document.graph().at(id), getRegistry());
        if (state.status == NodeState::Status::Failed)
            return localize(Text::tr("%1: %2").arg(title).arg(state.error));
        if (state.progress && id != viewerId())
            progressMessage = Text::tr("%1: %2").arg(title).arg(
                std::format("{:.0f}%", 100 * std::min(state.progress->fraction(), 1.0)));
    }
    if (!isFrameStale() || (!document.isBusy() && !document.findValue({viewerId(), "view"})))
        return localize(progressMessage);
    return (localize(Text::tr("Opening %1…").arg(toText(QFileInfo(m_openingPath).fileName()))) + '\n' +
            localize(progressMessage))
        .trimmed();
}

QString Viewport::tooltipText() const
{
    if (!m_frame.tooltipProvider || !underMouse() || hasGesture())
        return {};
    const std::string objectName = findObjectAt(*this, pointer().position).value_or(std::string());
    constexpr qsizetype maxNameLength = 120;
    return (m_frame.tooltipProvider(pointer().position / theme().scale) + '\n' +
            QString::fromStdString(objectName).left(maxNameLength))
        .trimmed();
}

void Viewport::compositeFrame()
{
    m_tooltipText = tooltipText();
    m_compositor.composite(m_frame, {m_statusMessage, isFrameStale(), m_tooltipText, pointer().position,
                                     [this](QPainter& painter) { paintGesture(painter); }});
}

bool Viewport::event(QEvent* event)
{
    if (event->type() == QEvent::Resize)
        m_compositor.resizeSurface();
    // The Show event follows the resize of a hidden widget.
    if ((event->type() == QEvent::Resize && isVisible()) || event->type() == QEvent::Show ||
        event->type() == QEvent::ScreenChangeInternal)
        QTimer::singleShot(0, this, [this] {
            updateView();
            compositeFrame();
        });
    if (event->type() == QEvent::Hide && !event->spontaneous()) {
        m_scheduler.hideView(reinterpret_cast<quintptr>(this));
        m_lastRequest.reset();
    }
    if (const auto* pinch = dynamic_cast<QNativeGestureEvent*>(event);
        pinch && pinch->gestureType() == Qt::ZoomNativeGesture)
        zoomCamera(*this, 1 / (1 + pinch->value()));
    return Editor::event(event);
}

} // namespace raygrove::inline ui
