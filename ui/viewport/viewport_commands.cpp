#include "core/render/cutaway.h"
#include "core/render/framing/automatic_camera.h"
#include "ui/controls/object_commands.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/page_editing.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/viewpoint_commands.h"
#include "ui/viewport/viewport_controls.h"

namespace raygrove::inline ui {
namespace {

/// Adds one command per choice (or a toggle, for a boolean) of parameter `key` on the nearest upstream node
/// whose type is in `types`.
void addParameterCommands(Commands& commands, Viewport& viewport, const QStringList& types,
                          const QString& key, const QString& shortcut = {})
{
    Document& document = viewport.document;
    const Node* node =
        document.graph().find(findNearestUpstreamNode(document.graph(), viewport.viewerId(), types));
    if (!node)
        return;
    const Parameter& parameter = *getRegistry().find(node->type)->findParameter(key);
    const Socket socket{node->id, key};
    const QJsonValue currentValue = document.getParameter(socket);
    const auto makeSetter = [&](const QJsonValue& value) {
        return [&document, socket, value] { document.setParameter(socket, value); };
    };
    if (parameter.kind == Parameter::Kind::Boolean)
        commands.push_back({.menuPath = {Text::tr("View")},
                            .label = makeMenuLabel(parameter.label),
                            .shortcuts = shortcut,
                            .run = makeSetter(!currentValue.toBool()),
                            .isChecked = currentValue.toBool(),
                            .help = parameter.help});
    for (const Choice& choice : parameter.choices)
        commands.push_back({.menuPath = {Text::tr("View"), makeMenuLabel(parameter.label)},
                            .label = makeMenuLabel(choice.label),
                            .run = makeSetter(choice.key),
                            .isChecked = currentValue == choice.key,
                            .help = choice.help});
}

void addCutawayCommands(Commands& commands, Viewport& viewport, const Camera& camera)
{
    addParameterCommands(commands, viewport, {"camera"}, "cutaway");
    const auto toggleCutaway = [&viewport, camera] {
        const RenderRequest& request = viewport.scene()->request;
        const Mesh& mesh = *request.tree->mesh;
        Camera automaticCamera = request.camera;
        automaticCamera.cutaway = Cutaway::Automatic;
        // Automatic is preferred if it has the requested effect, so that toggling twice restores it.
        const bool isOn = isCutawayEnabled(camera, mesh);
        const bool usesAutomatic = isCutawayEnabled(resolveCamera(automaticCamera, mesh), mesh) != isOn;
        const char* explicitMode = isOn ? "off" : "on";
        if (const QString id = ensureCameraNode(viewport.document, viewport.viewerId()); !id.isEmpty())
            viewport.document.setParameter({id, "cutaway"}, usesAutomatic ? "auto" : explicitMode);
    };
    commands.push_back({{Text::tr("View"), makeMenuLabel(Text::tr("X-ray cutaway"))},
                        Text::tr("Toggle X-Ray Cutaway"),
                        "Alt+Z",
                        toggleCutaway});
}

/// Frames the selected objects or the selected tree node; if both exist, the kind that a click selects last.
void frameSelected(Viewport& viewport)
{
    Document& document = viewport.document;
    const std::vector<Socket> sources = findObjectSources(document.graph(), viewport.viewerId());
    const bool hasNode = document.inspection() && !document.inspection()->nodePath.empty();
    if (viewport.showsObjectSelection() && !document.selectedObjects()->empty() && !sources.empty() &&
        (viewport.picksOnlyObjects() || !hasNode))
        frameObjects(document, findMesh(document, sources.front()), *document.selectedObjects(),
                     viewport.pickRunner());
    else
        frameSelection(document);
}

void addObjectCommands(Commands& commands, Viewport& viewport)
{
    const std::vector menu{Text::tr("View"), Text::tr("Objects")};
    const std::vector<Socket> sources = findObjectSources(viewport.document.graph(), viewport.viewerId());
    if (!sources.empty())
        commands.append_range(makeObjectCommands(viewport.document, sources.front(), viewport.pickRunner(),
                                                 menu, viewport.showsObjectSelection()));
    commands.push_back(Command{
        menu, Text::tr("Click Selects Only Objects"), {}, [&viewport] {
            viewport.setPicksOnlyObjects(!viewport.picksOnlyObjects());
        }}.withChecked(viewport.picksOnlyObjects()));
}

void addCameraCommands(Commands& commands, Viewport& viewport, const Camera& camera)
{
    const std::vector viewMenu{Text::tr("View")};
    const std::vector viewpointMenu{Text::tr("View"), Text::tr("Viewpoint")};
    const std::vector navigationMenu{Text::tr("View"), Text::tr("Navigation")};
    const auto makeMoveAction =
        [&viewport](const std::function<Camera(const Camera&, const Mesh&)>& transformCamera) {
            return [&viewport, transformCamera] { viewport.moveCamera(transformCamera); };
        };
    const auto makeAlignAction = [&viewport](int axis, int sign) {
        return [&viewport, axis, sign] { alignCameraToAxis(viewport, axis, sign); };
    };
    const auto makeOrbitAction = [&viewport](int x, int y) {
        return [&viewport, x, y] { stepCamera(viewport, QPointF(x, y) * 37.4, {}); };
    };
    const bool isZUp = camera.up == UpAxis::Z;
    Camera defaultCamera;
    defaultCamera.orthographic = hasPersistentOrthographic(viewport, camera);
    commands.insert(
        commands.end(),
        {{viewMenu, Text::tr("Frame All"), "Home", makeMoveAction(frameMesh)},
         {viewMenu, Text::tr("Frame Selected"), ".", [&viewport] { frameSelected(viewport); }},
         {viewMenu, Text::tr("Deselect"), "Alt+A",
          [&viewport] {
              viewport.document.selectObjects({});
              viewport.document.setRegion({});
              inspectTree(viewport.document, *viewport.scene()->request.tree,
                          {{"node", ""}, {"has_ray", false}});
          }},
         {viewpointMenu, Text::tr("Scene Default"), "0",
          makeMoveAction([defaultCamera](const Camera&, const Mesh&) { return defaultCamera; })},
         {viewpointMenu, Text::tr("Front"), "1", makeAlignAction(isZUp ? 1 : 2, isZUp ? -1 : 1)},
         {viewpointMenu, Text::tr("Back"), "Ctrl+1", makeAlignAction(isZUp ? 1 : 2, isZUp ? 1 : -1)},
         {viewpointMenu, Text::tr("Right"), "3", makeAlignAction(0, 1)},
         {viewpointMenu, Text::tr("Left"), "Ctrl+3", makeAlignAction(0, -1)},
         {viewpointMenu, Text::tr("Top"), "7", makeAlignAction(isZUp ? 2 : 1, 1)},
         {viewpointMenu, Text::tr("Bottom"), "Ctrl+7", makeAlignAction(isZUp ? 2 : 1, -1)},
         {navigationMenu, Text::tr("Orbit Left"), "4", makeOrbitAction(1, 0)},
         {navigationMenu, Text::tr("Orbit Right"), "6", makeOrbitAction(-1, 0)},
         {navigationMenu, Text::tr("Orbit Up"), "8", makeOrbitAction(0, 1)},
         {navigationMenu, Text::tr("Orbit Down"), "2", makeOrbitAction(0, -1)},
         {navigationMenu, Text::tr("Zoom In"), "+ | =", [&viewport] { zoomCamera(viewport, 0.8); }},
         {navigationMenu, Text::tr("Zoom Out"), "-", [&viewport] { zoomCamera(viewport, 1.25); }},
         {navigationMenu, Text::tr("Walk"), "Shift+F | ~",
          [&viewport, camera] { viewport.beginGesture(makeWalkModeGesture(viewport, camera)); }}});
    commands.append_range(makeViewpointCommands(viewport));
    addParameterCommands(commands, viewport, {"camera"}, "orthographic", "5");
    addParameterCommands(commands, viewport, {"camera"}, "up");
    addCutawayCommands(commands, viewport, camera);
    addParameterCommands(commands, viewport, {"camera"}, "section");
    if (camera.clipAxis)
        commands.push_back({{Text::tr("View"), makeMenuLabel(Text::tr("Clipping plane"))},
                            Text::tr("Move Clipping Plane"),
                            "Alt+B",
                            [&viewport] { viewport.beginGesture(makeClipPlaneGesture(viewport)); }});
}

void addBoxCommands(Commands& commands, Viewport& viewport)
{
    const std::vector viewMenu{Text::tr("View")};
    const std::optional<int> level = viewport.level();
    commands.push_back(Command{viewMenu, Text::tr("Bounding Boxes"), "B",
                               [&viewport] { toggleBoxes(viewport.document, viewport.viewerId()); }}
                           .withChecked(level.has_value())
                           .withSeparator());
    if (!level)
        return;
    const int visibleLevel = std::min(*level, viewport.scene()->request.tree->depth());
    commands.insert(commands.end(), {{viewMenu, Text::tr("Next Level"), "]",
                                      [&viewport, visibleLevel] { viewport.setLevel(visibleLevel + 1); }},
                                     {viewMenu, Text::tr("Previous Level"), "[",
                                      [&viewport, visibleLevel] { viewport.setLevel(visibleLevel - 1); }},
                                     Command{viewMenu, Text::tr("Play Levels"), "Space",
                                             [&viewport] { viewport.togglePlayback(); }}
                                         .withChecked(viewport.isPlaying())});
    addParameterCommands(commands, viewport, {"boxes"}, "single", "\\");
    addParameterCommands(commands, viewport, {"boxes"}, "faces", "T");
    addParameterCommands(commands, viewport, {"boxes"}, "overlap", "O");
    addParameterCommands(commands, viewport, {"boxes"}, "color_by");
    addParameterCommands(commands, viewport, {"boxes"}, "hidden");
    if (viewport.scene()->request.tree->accelerator.hasSplitPlanes())
        addParameterCommands(commands, viewport, {"boxes"}, "kd_style");
}

} // namespace

Commands makeCounterCommands(Viewport& viewport)
{
    Commands commands;
    addParameterCommands(commands, viewport, {"heatmap", "difference"}, "counter");
    return commands;
}

Commands makeViewportCommands(Viewport& viewport)
{
    Document& document = viewport.document;
    const QString viewerId = viewport.viewerId();
    Commands commands;
    if (const std::optional<Camera> camera = viewport.camera()) {
        addCameraCommands(commands, viewport, *camera);
        std::vector<Choice> modes = getRegistry().find("render")->findParameter("shading")->choices;
        modes.push_back({"heatmap", Text::tr("Heatmap")});
        const QString currentMode = getViewMode(document, viewerId);
        for (const Choice& mode : modes)
            commands.push_back(
                {.menuPath = {Text::tr("View"), Text::tr("Shading")},
                 .label = makeMenuLabel(mode.label),
                 .shortcuts =
                     mode.key == (currentMode == "wireframe" ? "solid" : "wireframe") ? "Shift+Z" : "",
                 .run = [&document, viewerId, key = mode.key] { setViewMode(document, viewerId, key); },
                 .isChecked = currentMode == mode.key,
                 .help = mode.help});
        commands.push_back({{Text::tr("View"), Text::tr("Shading")},
                            Text::tr("Choose…"),
                            "Z",
                            [&viewport, choices = Commands(commands.end() - modes.size(), commands.end())] {
                                popUpMenu(&viewport, viewport.globalPointerPosition(), choices, 2);
                            }});
        for (const char* key : {"counter", "rays", "logarithmic"})
            addParameterCommands(commands, viewport, {"heatmap", "difference"}, key);
        commands.push_back(
            {.menuPath = {Text::tr("View")},
             .label = Text::tr("Go to the Hottest Pixel"),
             .shortcuts = "M",
             .run = [&viewport] { inspectHottestPixel(viewport); },
             .isEnabled = findHeatmapScene(viewport) != nullptr,
             .help = Text::tr(
                 "Selects the ray of the heatmap's maximum, and the subtree in which it wasted most.")});
        commands.push_back(Command{
            {Text::tr("View")}, Text::tr("Clear Region"), "Backspace", [&document] {
                document.setRegion({});
            }}.withEnabled(document.region() != nullptr));
        addObjectCommands(commands, viewport);
        addBoxCommands(commands, viewport);
    }
    commands.append_range(viewport.timeline.commands());
    commands.append_range(makePageCommands(viewport));

    bool isFirst = true;
    for (const Node& node : document.graph().nodes) {
        if (node.type != "viewer")
            continue;
        commands.push_back({.menuPath = {Text::tr("View"), Text::tr("Show")},
                            .label = getViewerTitle(document.graph(), node.id),
                            .run = [&viewport, id = node.id] { viewport.restoreState({{"viewer", id}}); },
                            .isChecked = node.id == viewerId,
                            .startsGroup = std::exchange(isFirst, false)});
        if (node.id != viewerId)
            commands.push_back({{Text::tr("View"), Text::tr("Wipe With")},
                                getViewerTitle(document.graph(), node.id),
                                {},
                                [&viewport, viewerId, id = node.id] {
                                    viewport.restoreState(
                                        {{"viewer", addWipeViewer(viewport.document, viewerId, id)}});
                                }});
    }
    commands.push_back(Command{
        {Text::tr("View")}, Text::tr("Export This View…"), {}, [&document, viewerId] {
            Q_EMIT document.writeRequested(viewerId);
        }}.withEnabled(!viewerId.isEmpty()));
    return commands;
}

} // namespace raygrove::inline ui
