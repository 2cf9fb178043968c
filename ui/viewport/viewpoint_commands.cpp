#include "ui/viewport/viewpoint_commands.h"

#include "core/graph/edits.h"
#include "ui/document/bookmarks.h"
#include "ui/document/graph_actions.h"

#include <ranges>

namespace raygrove::inline ui {
namespace {

/// Returns the file's cameras, then the generated interior and exterior viewpoints.
std::vector<std::pair<Text, Viewpoint>> listViewpoints(const Mesh& mesh, UpAxis up)
{
    constexpr size_t maxListedCameraCount = 32;
    std::vector<std::pair<Text, Viewpoint>> viewpoints;
    for (const Viewpoint& viewpoint : mesh.viewpoints | std::views::take(maxListedCameraCount))
        viewpoints.emplace_back(viewpoint.name.empty() ? Text::tr("Camera %1").arg(viewpoints.size() + 1)
                                                       : Text::fromLiteral(viewpoint.name),
                                viewpoint);
    const GeneratedViewpoints generated = getSceneLayout(mesh).getViewpoints(up);
    for (int number = 1; const Viewpoint& viewpoint : generated.interior)
        viewpoints.emplace_back(Text::tr("Interior %1").arg(number++), viewpoint);
    viewpoints.emplace_back(Text::tr("Exterior"), generated.exterior);
    return viewpoints;
}

void addBookmarkCommands(Commands& commands, Viewport& viewport, const std::vector<Text>& menu,
                         const Camera& camera)
{
    Document& document = viewport.document;
    const auto withCameraNode = [&viewport](const auto& action) {
        return [&viewport, action] {
            if (const QString cameraId = ensureCameraNode(viewport.document, viewport.viewerId());
                !cameraId.isEmpty())
                action(cameraId);
        };
    };
    commands.push_back(
        {.menuPath = menu,
         .label = Text::tr("Add Bookmark"),
         .shortcuts = "Ctrl+B",
         .run = withCameraNode(
             [&document, camera](const QString& cameraId) { addBookmark(document, cameraId, camera); }),
         .startsGroup = true,
         .help = Text::tr("Saves this viewpoint in the graph, as a Camera node that you can rename.")});
    for (const QString& id : findBookmarks(document.graph())) {
        const Text label = toText(document.graph().at(id).label);
        commands.push_back({menu, label, {}, withCameraNode([&document, id](const QString& cameraId) {
                                restoreBookmark(document, cameraId, id);
                            })});
        commands.push_back({{Text::tr("View"), Text::tr("Remove Bookmark")}, label, {}, [&document, id] {
                                document.applyEdit([&](Graph& graph) { removeNodes(graph, {id}); });
                            }});
    }
}

} // namespace

Commands makeViewpointCommands(Viewport& viewport)
{
    const Camera camera = viewport.camera().value_or(Camera());
    const std::vector menu{Text::tr("View"), Text::tr("Cameras")};
    Commands commands;
    for (const auto& [label, viewpoint] :
         listViewpoints(*viewport.scene()->request.tree->mesh, camera.up.value_or(UpAxis::Y)))
        commands.push_back({.menuPath = menu,
                            .label = label,
                            .run =
                                [&viewport, viewpoint] {
                                    viewport.moveCamera([&](const Camera& current, const Mesh&) {
                                        return moveCameraToViewpoint(current, viewpoint);
                                    });
                                },
                            .isChecked = moveCameraToViewpoint(camera, viewpoint) == camera});
    addBookmarkCommands(commands, viewport, menu, camera);
    commands.push_back(
        {.menuPath = {Text::tr("View")},
         .label = Text::tr("Turn Upright"),
         .shortcuts = "U",
         .run = [&viewport] { turnUpright(viewport); },
         .help = Text::tr("Exchanges Y and Z as the up axis, for a model that lies on its side.")});
    return commands;
}

void turnUpright(Viewport& viewport)
{
    const std::optional<Camera> camera = viewport.camera();
    const QString cameraId = camera ? ensureCameraNode(viewport.document, viewport.viewerId()) : QString();
    if (!camera || cameraId.isEmpty())
        return;
    viewport.document.setNavigationParameters(
        cameraId,
        {{"automatic", true}, {"up", getUpAxisKey(camera->up == UpAxis::Z ? UpAxis::Y : UpAxis::Z)}});
}

} // namespace raygrove::inline ui
