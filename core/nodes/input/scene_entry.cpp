#include "core/nodes/scene_entry.h"

#include "core/io/mesh/mesh_file.h"
#include "core/nodes/registry.h"

#include <QFileInfo>

namespace raygrove::inline nodes {
namespace {

/// `depth` 0 selects the file name, 1 its directory, and so on.
QString getPathComponent(const SceneEntry& scene, int depth)
{
    return scene.path.section('/', -1 - depth, -1 - depth);
}

QString makeDefaultSceneLabel(const SceneEntry& scene, std::span<const SceneEntry> scenes)
{
    QString fileName = getPathComponent(scene, 0);
    for (int depth = 1; depth < scene.path.count('/'); ++depth) {
        const QString directory = getPathComponent(scene, depth);
        if (std::ranges::any_of(scenes, [&](const SceneEntry& other) {
                return getPathComponent(other, 0) == fileName && getPathComponent(other, depth) != directory;
            }))
            return directory + '/' + fileName;
    }
    return fileName;
}

} // namespace

std::vector<Text> makeSceneLabels(std::span<const SceneEntry> scenes)
{
    std::vector<Text> labels;
    for (const SceneEntry& scene : scenes)
        labels.push_back(toText(scene.name.isEmpty() ? makeDefaultSceneLabel(scene, scenes) : scene.name));
    return makeLabelsUnique(labels);
}

NodeType declareSceneEntryNode()
{
    NodeType type{.key = "scene_entry",
                  .label = Text::tr("Scene Entry"),
                  .help =
                      Text::tr("A scene for a Results Table: a mesh file, which is loaded only while it is "
                               "measured, or a linked mesh."),
                  .category = &categories::input,
                  .isInstant = true};
    const auto mesh = type.add(sockets::makeOptionalInput("mesh", sockets::mesh));
    const auto camera = type.add(sockets::makeOptionalCameraInput());
    const auto file = type.add(Parameter::makeFile(Parameter::Kind::InputFile, Text::tr("The mesh to read."),
                                                   getReadableMeshExtensions()));
    const auto name = type.add(
        Parameter::makeString(nameParameterKey, Text::tr("Name"),
                              Text::tr("The scene's name in the table. The default is that of its file.")));
    type.setCompute(sockets::makeOutput("scene", sockets::sceneEntry), [=](const NodeContext& context) {
        const auto linkedMesh = context.get(mesh);
        const QString path = linkedMesh && context.get(file).isEmpty()
                                 ? QString::fromStdString(linkedMesh->name)
                                 : QFileInfo(requirePath(context.get(file))).absoluteFilePath();
        const auto scene = std::make_shared<const SceneEntry>(path, context.get(name).trimmed(), linkedMesh,
                                                              context.get(camera));
        return TypedValue(sockets::sceneEntry, scene, makeSceneLabels({scene.get(), 1}).front());
    });
    return type;
}

} // namespace raygrove::inline nodes
