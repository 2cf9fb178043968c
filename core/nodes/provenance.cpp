// In addition to the graph, the provenance metadata has these JSON fields:
//   "inputs": {relative path: hash}, for the files under the figure's directory.
//   "external_inputs": {node id: [{"name", "sha256", "main", "beside"}, ...]}, for each node's other files.
//   The "main" entry is first, and is the file in the node's parameter "path". "beside" is true for a file
//   in the same directory as the main file.
#include "core/nodes/provenance.h"

#include "core/figure/export.h"
#include "core/graph/edits.h"
#include "core/nodes/registry.h"
#include "core/nodes/sequences/sequences.h"
#include "core/qt_support/file_search.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <QDir>
#include <QFileInfo>

namespace raygrove::inline nodes {
namespace {

/// Returns `path` relative to `directory`, or an empty string if it is outside `directory`.
QString findContainedPath(const QDir& directory, const QString& path)
{
    const QString relativePath = directory.relativeFilePath(QFileInfo(path).absoluteFilePath());
    return relativePath.startsWith("../") || QDir::isAbsolutePath(relativePath) ? QString() : relativePath;
}

/// Strips output paths from `graph`, reduces input paths to relative paths or file names, and returns the
/// fields "inputs" and "external_inputs".
QJsonObject anonymizeInputs(Graph& graph, const NodeStates& states, const QDir& directory,
                            const Progress& progress)
{
    QJsonObject inputs;
    QJsonObject externalInputs;
    for (Node& node : graph.nodes) {
        const QFileInfo mainFile(node.parameters.take("path").toString());
        if (!hasInputFile(node) || mainFile.filePath().isEmpty())
            continue;
        const QString relativePath = findContainedPath(directory, mainFile.filePath());
        node.parameters["path"] = relativePath.isEmpty() ? mainFile.fileName() : relativePath;

        QStringList paths = QStringList{mainFile.filePath()} + states[node.id].files;
        paths.removeDuplicates();
        QJsonArray files;
        for (const QString& path : std::as_const(paths)) {
            const QFileInfo file(path);
            const FileIdentity identity{file.fileName(), computeFileHash(path, progress)};
            if (identity.sha256.isEmpty())
                continue;
            if (const QString containedPath = findContainedPath(directory, path); !containedPath.isEmpty()) {
                inputs[containedPath] = identity.sha256;
                continue;
            }
            recordFileLocation(identity, path);
            files.append(QJsonObject{{"name", identity.name},
                                     {"sha256", identity.sha256},
                                     {"main", path == mainFile.filePath()},
                                     {"beside", file.absolutePath() == mainFile.absolutePath()}});
        }
        if (!files.empty())
            externalInputs[node.id] = files;
    }
    return {{"inputs", inputs}, {"external_inputs", externalInputs}};
}

/// Returns the id of the Camera node upstream of `input`, following reroutes.
QString findCameraNode(const Graph& graph, const Socket& input)
{
    for (const Socket& source : graph.findSources(input))
        for (const QString& id : graph.findUpstreamNodes({source.node}))
            if (graph.at(id).type == "camera")
                return id;
    return {};
}

void storeCamera(Graph& graph, const QString& id, const Camera& camera)
{
    QJsonObject parameters = serializeCamera(camera);
    parameters["up"] = getUpAxisKey(camera.up.value_or(UpAxis::Y));
    for (const QString& key : parameters.keys()) {
        graph.at(id).parameters[key] = parameters[key];
        std::erase_if(graph.links, [&](const Link& link) { return link.to == Socket{id, key}; });
    }
}

std::vector<RenderRequest> collectRenderRequests(const std::vector<Value>& values)
{
    std::vector<RenderRequest> requests;
    for (const Value& value : values)
        for (const Panel& panel :
             value.type == &sockets::view ? value.as<View>()->panels : std::vector<Panel>())
            if (const auto* scene = std::get_if<ScenePanel>(&panel))
                requests.push_back(scene->request);
    return requests;
}

/// Returns the camera with which the figure shows `request`, since `Camera::showsTopLevels` is set downstream
/// of the node that makes it. If the figure shows it from two viewpoints, only the up axis is resolved.
Camera resolveFigureCamera(RenderRequest request, const std::vector<RenderRequest>& figureRequests)
{
    const auto resolve = [&](bool showsTopLevels) {
        request.camera.showsTopLevels = showsTopLevels;
        Camera camera = resolveCamera(request.camera, *request.tree->mesh);
        camera.showsTopLevels = false;
        return std::pair(camera, std::ranges::contains(figureRequests, request));
    };
    const auto [overview, usesOverview] = resolve(true);
    const auto [camera, usesCamera] = resolve(false);
    if (!usesOverview || !usesCamera || overview == camera)
        return usesOverview ? overview : camera;
    request.camera.up = camera.up;
    return request.camera;
}

/// Stores each view's resolved camera, because an automatic camera depends on the mesh and program version.
void resolveCameras(Graph& graph, const NodeStates& states, const std::vector<RenderRequest>& figureRequests)
{
    struct ResolvedCamera {
        QString sourceId; ///< Empty for a view with no Camera node.
        Camera camera;
        QString id;
    };
    std::vector<ResolvedCamera> cameras;
    const Graph originalGraph = graph;
    for (const Node& node : originalGraph.nodes) {
        const std::optional<NodeInputs> nodeInputs = states[node.id].inputs;
        if (node.isMuted || !nodeInputs || !nodeInputs->type->findInput("camera") ||
            !nodeInputs->type->findInput("tree"))
            continue;
        const Socket input{node.id, "camera"};
        const auto linkedCamera = nodeInputs->findInput<Camera>("camera");
        const std::vector<RenderRequest> requests = collectRenderRequests(states[node.id].outputs);
        const Camera camera =
            resolveFigureCamera(requests.empty() ? RenderRequest{nodeInputs->findInput<Tree>("tree"),
                                                                 linkedCamera ? *linkedCamera : Camera()}
                                                 : requests.front(),
                                figureRequests);
        const QString sourceId = linkedCamera ? findCameraNode(originalGraph, input) : QString();

        auto match = std::ranges::find_if(cameras, [&](const ResolvedCamera& entry) {
            return entry.sourceId == sourceId && entry.camera == camera;
        });
        if (match == cameras.end()) {
            // Views of different meshes can share an automatic camera. Only the first reuses its node.
            const bool reusesSourceNode =
                !sourceId.isEmpty() && !std::ranges::contains(cameras, sourceId, &ResolvedCamera::sourceId);
            const QJsonObject sourceParameters = states[sourceId].inputs.value_or(NodeInputs()).parameters;
            const QString id =
                reusesSourceNode ? sourceId : addNode(graph, *getRegistry().find("camera"), sourceParameters);
            storeCamera(graph, id, camera);
            match = cameras.insert(cameras.end(), {sourceId, camera, id});
        }
        if (match->id != sourceId)
            addLink(graph, getRegistry(), {{match->id, "camera"}, input});
    }
}

FileIdentity parseFileIdentity(const QJsonValue& entry)
{
    return {QFileInfo(entry["name"].toString()).fileName(), entry["sha256"].toString()};
}

/// Returns the names of the `entries` that have changed or are missing, with `mainPath` as the main file.
QStringList findChangedFiles(const QJsonArray& entries, const QString& mainPath, const Progress& progress)
{
    const QDir directory = QFileInfo(mainPath).absoluteDir();
    QStringList names;
    for (const QJsonValue entry : entries)
        if (const FileIdentity identity = parseFileIdentity(entry);
            entry["beside"].toBool()
                ? computeFileHash(entry["main"].toBool() ? mainPath : directory.filePath(identity.name),
                                  progress) != identity.sha256
                : findFile(identity, directory.path(), progress).isEmpty())
            names += identity.name;
    return names;
}

/// Sets the parameter "path" of `node`, and returns the names of its changed or missing files.
QStringList locateExternalInputs(Node& node, const QJsonArray& entries, const QString& directory,
                                 const Progress& progress)
{
    const QString storedPath = node.parameters["path"].toString();
    if (!entries.first()["main"].toBool())
        return findChangedFiles(entries, storedPath, progress);

    const FileIdentity identity = parseFileIdentity(entries.first());
    QJsonArray sidecarFiles = entries;
    sidecarFiles.removeFirst();
    // Two scenes can have the same .gltf file and different buffers.
    QString bestPath;
    const QString exactPath = findFile(identity, directory, progress, [&](const QString& path) {
        bestPath = bestPath.isEmpty() ? path : bestPath;
        return findChangedFiles(sidecarFiles, path, progress).empty();
    });
    if (!exactPath.isEmpty()) {
        node.parameters["path"] = exactPath;
        return {};
    }
    // No exact match: fall back to the current contents of an input that was modified in place.
    for (const QString& path : getRecordedLocations(identity) + QStringList{storedPath})
        bestPath = bestPath.isEmpty() && (QFileInfo::exists(path) || path == storedPath) ? path : bestPath;
    node.parameters["path"] = bestPath;
    return findChangedFiles(entries, bestPath, progress);
}

} // namespace

bool hasInputFile(const Node& node)
{
    const NodeType* type = getRegistry().find(node.type);
    const Parameter* path = type ? type->findParameter("path") : nullptr;
    return path && path->kind == Parameter::Kind::InputFile;
}

bool isImagePath(const QString& path)
{
    return getImageExtensions().contains(QFileInfo(path).suffix().toLower());
}

QByteArray serializeProvenance(const Graph& graph, const QString& id, const NodeStates& states,
                               const QString& figurePath, const Progress& progress)
{
    const QStringList upstreamIds = graph.findUpstreamNodes({id});
    GraphDocument graphDocument{extractSubgraph(graph, {upstreamIds.begin(), upstreamIds.end()})};
    // The embedded graph has no groups.
    if (QJsonObject& parameters = graphDocument.graph.at(id).parameters; parameters.contains("vary"))
        parameters["vary"] = resolveVariation(graph, parameters.value("vary").toString());
    NodeInputs exportInputs = states[id].inputs.value_or(NodeInputs());
    resolveCameras(graphDocument.graph, states, collectRenderRequests(exportInputs.values["views"]));
    graphDocument.extraFields =
        anonymizeInputs(graphDocument.graph, states, QFileInfo(figurePath).absoluteDir(), progress);
    graphDocument.extraFields["language"] = localize(Text::tr("en", "the code of this language"));
    return serializeGraph(graphDocument, getRegistry(), {});
}

RestoredFigure restoreFigure(const QString& path, const Progress& progress,
                             const std::function<void(Graph&)>& edit)
{
    RestoredFigure figure{parseGraphFile(runWithFileContext(path, [&] { return readEmbeddedGraph(path); }),
                                         getRegistry(), path)};
    Graph& graph = figure.graphDocument.graph;
    const Graph storedGraph = graph;
    if (edit)
        edit(graph);
    const auto getPath = [](const Node& node) { return node.parameters["path"].toString(); };
    QHash<QString, QString> replacedPaths;
    for (const Node& node : graph.nodes)
        if (const QString storedPath = getPath(storedGraph.at(node.id));
            hasInputFile(node) && storedPath != getPath(node))
            replacedPaths[storedPath] = getPath(node);

    const QString directory = QFileInfo(path).absolutePath();
    QStringList changedNames;
    const QJsonObject inputs = figure.graphDocument.extraFields["inputs"].toObject();
    for (const QString& name : inputs.keys())
        if (const QString storedPath = resolvePath(name, directory);
            inputs[name] != computeFileHash(replacedPaths.value(storedPath, storedPath), progress))
            changedNames += name;
    const QJsonObject externalInputs = figure.graphDocument.extraFields["external_inputs"].toObject();
    for (Node& node : graph.nodes) {
        const QJsonArray entries = externalInputs[node.id].toArray();
        if (entries.empty())
            continue;
        const QStringList names = getPath(node) == getPath(storedGraph.at(node.id))
                                      ? locateExternalInputs(node, entries, directory, progress)
                                      : findChangedFiles(entries, getPath(node), progress);
        if (QFileInfo::exists(getPath(node)))
            changedNames += names;
        else
            figure.warnings.push_back(Text::tr("%1 was not found. Specify its path with File ▸ Locate "
                                               "Missing Meshes, or with --set %2.path=FILE.")
                                          .arg(toText(QFileInfo(getPath(node)).fileName()))
                                          .arg(toText(node.id)));
    }

    changedNames.removeDuplicates();
    for (const QString& name : std::as_const(changedNames))
        figure.warnings.push_back(
            Text::tr("%1 has changed or been removed since this figure was exported.").arg(toText(name)));
    return figure;
}

} // namespace raygrove::inline nodes
