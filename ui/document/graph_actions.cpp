#include "ui/document/graph_actions.h"

#include "core/accel/builder_registry.h"
#include "core/graph/edits.h"
#include "ui/document/bookmarks.h"
#include "ui/document/object_actions.h"

#include <QFileInfo>

namespace raygrove::inline ui {

namespace {

/// Turns the flat trees downstream of `sceneId` into two-level BVHs. A KD-tree becomes a rebraided one, so
/// that a comparison still shows two different trees.
void convertToTwoLevel(Graph& graph, const QString& sceneId)
{
    for (const Node& node : graph.nodes) {
        if ((node.type != "bvh" && node.type != "kd") ||
            !graph.findUpstreamNodes({node.id}).contains(sceneId))
            continue;
        graph.at(node.id).parameters = node.type == "kd" ? QJsonObject{{"rebraid", 4}} : QJsonObject();
        changeNodeType(graph, node.id, *getRegistry().find("tlas"));
    }
}

/// Once node `sceneId` has been evaluated, converts the trees if its scene is too large to flatten.
void convertTreesAfterLoading(Document& document, const QString& sceneId)
{
    auto* context = new QObject(&document);
    const auto convertIfLoaded = [&document, sceneId, context] {
        const NodeState::Status status = document.states().value(sceneId, {NodeState::Status::Failed}).status;
        if (context->signalsBlocked() || status == NodeState::Status::Running ||
            status == NodeState::Status::Waiting)
            return;
        context->blockSignals(true); // Marks the calls that are already queued as obsolete.
        context->deleteLater();
        const auto mesh = findMesh(document, {sceneId, "mesh"});
        if (!mesh || mesh->isFlattened())
            return;
        const GraphEdit edit = [&](Graph& graph) { convertToTwoLevel(graph, sceneId); };
        if (document.canUndo())
            document.applyEdit(edit);
        else
            document.applyLessonEdit(edit);
        Q_EMIT document.statusMessage(
            localize(Text::tr("The scene is too large to flatten, so it opened on two-level BVHs.")), false);
    };
    QObject::connect(&document, &Document::resultsChanged, context, convertIfLoaded, Qt::QueuedConnection);
    QObject::connect(&document, &Document::replaced, context, &QObject::deleteLater);
    QMetaObject::invokeMethod(context, convertIfLoaded, Qt::QueuedConnection);
}

} // namespace

QString findNearestUpstreamNode(const Graph& graph, const QString& id, const QStringList& types)
{
    for (const QString& candidate : graph.find(id) ? graph.findUpstreamNodes({id}) : QStringList())
        if (types.contains(graph.at(candidate).type))
            return candidate;
    return {};
}

QString addAdjacentNode(Graph& graph, const QString& type, const QString& neighborId,
                        const QJsonObject& parameters)
{
    return addNode(graph, *getRegistry().find(type), parameters, graph.at(neighborId).position);
}

void insertTreeEdit(Graph& graph, const QString& producerId, const QString& type,
                    const QJsonObject& parameters)
{
    const Socket editedTree{addAdjacentNode(graph, type, producerId, parameters), "tree"};
    redirectConsumers(graph, {producerId, "tree"}, editedTree);
    graph.links.push_back({{producerId, "tree"}, editedTree});
}

void freezeAutomaticCameras(Document& document, const QString& id)
{
    for (const Node& node : std::vector(document.graph().nodes)) {
        const Value* value = node.type == "viewer" ? document.findValue({node.id, "view"}) : nullptr;
        const auto view = value ? value->as<View>() : nullptr;
        const auto* scene = view ? std::get_if<ScenePanel>(view->panels.data()) : nullptr;
        if (!scene || !scene->request.camera.automatic ||
            !document.graph().findUpstreamNodes({node.id}).contains(id))
            continue;
        const Mesh& mesh = *scene->request.tree->mesh;
        document.setNavigationParameters(findNearestUpstreamNode(document.graph(), node.id, {"camera"}),
                                         serializeCamera(resolveCamera(scene->request.camera, mesh), mesh));
    }
}

void replaceScene(Document& document, const QString& meshPath)
{
    const bool isSample = meshPath.startsWith("sample:");
    const NodeType& type = *getRegistry().find(isSample ? "sample_scene" : "mesh_file");
    QString id;
    document.applyEdit([&](Graph& graph) {
        const auto scene = std::ranges::find_if(graph.nodes, [](const Node& node) {
            return node.type == "mesh_file" || node.type == "sample_scene" || node.type == "drawing";
        });
        id = scene == graph.nodes.end() ? addNode(graph, type) : scene->id;
        changeNodeType(graph, id, type);
        const QJsonObject settings = isSample ? parseSampleSpec(meshPath)
                                              : QJsonObject{{"path", QFileInfo(meshPath).absoluteFilePath()}};
        for (const QString& key : settings.keys())
            graph.at(id).parameters[key] = settings[key];
        const QStringList bookmarkIds = findBookmarks(graph);
        for (Node& node : graph.nodes) {
            if (node.type == "camera" && !bookmarkIds.contains(node.id)) {
                node.parameters["automatic"] = true;
                node.parameters["up"] = "auto";
            }
        }
        for (const Socket& source : findObjectSources(graph))
            if (graph.findUpstreamNodes({source.node}).contains(id))
                writeObjectFilter(graph, source, {});
    });
    document.selectObjects({});
    convertTreesAfterLoading(document, id);
}

QString previewNode(Document& document, const QString& id)
{
    const QString viewerId = "preview";
    const Node node = document.graph().at(id);
    const NodeType* type = getRegistry().find(node.type);
    if (node.type == "viewer" || !type || type->outputs.empty())
        return node.type == "viewer" ? id : QString();
    const std::vector<Socket> sources = document.graph().findSources({viewerId, "views"});
    const Output* currentOutput =
        !sources.empty() && sources.front().node == id ? type->findOutput(sources.front().key) : nullptr;
    const Output& nextOutput =
        type->outputs[currentOutput ? (currentOutput - type->outputs.data() + 1) % type->outputs.size() : 0];
    const bool isLinked = document.applyEdit([&](Graph& graph) {
        if (!graph.find(viewerId))
            graph.at(addAdjacentNode(graph, "viewer", id)).id = viewerId;
        std::erase_if(graph.links, [&](const Link& link) { return link.to == Socket{viewerId, "views"}; });
        addLink(graph, getRegistry(), {{id, nextOutput.key}, {viewerId, "views"}});
    });
    return isLinked ? viewerId : QString();
}

Text getTreeTitle(const Graph& graph, const Node& treeNode)
{
    Text title = getNodeTitle(treeNode, getRegistry());
    if (std::ranges::count(graph.nodes, title,
                           [](const Node& node) { return getNodeTitle(node, getRegistry()); }) > 1)
        for (const Builder& builder : getBuilders())
            if (treeNode.type.toStdString() == builder.kind &&
                treeNode.parameters["rule"].toString().toStdString() == builder.rule)
                return builder.title;
    return title;
}

Text getViewerTitle(const Graph& graph, const QString& viewerId)
{
    const Node& node = graph.at(viewerId);
    const Node* treeNode = graph.find(findNearestUpstreamNode(graph, viewerId, getTreeNodeTypes()));
    const Node* viewNode = graph.find(findNearestUpstreamNode(
        graph, viewerId,
        {"render", "heatmap", "difference", "disagreement", "icicle", "layout", "plot", "hit_file"}));
    if (!node.label.isEmpty())
        return toText(node.label);
    if (viewNode && viewNode->type == "layout")
        return getNodeTitle(*viewNode, getRegistry());
    if (!treeNode || !viewNode || viewNode->type == "plot" ||
        graph.findSources({viewerId, "views"}).size() > 1)
        return Text::tr("%1 (%2)").arg(getNodeTitle(node, getRegistry())).arg(toText(viewerId));
    return Text::tr("%1 · %2")
        .arg(getTreeTitle(graph, *treeNode))
        .arg(getNodeTitle(*viewNode, getRegistry()));
}

QString addWipeViewer(Document& document, const QString& leftViewerId, const QString& rightViewerId)
{
    QString id;
    document.applyEdit([&](Graph& graph) {
        id = addAdjacentNode(graph, "viewer", leftViewerId, {{"wipe", true}});
        for (const QString& source : {leftViewerId, rightViewerId})
            addLink(graph, getRegistry(), {{source, "view"}, {id, "views"}});
    });
    return id;
}

QString getViewMode(const Document& document, const QString& viewerId)
{
    const Node* viewNode =
        document.graph().find(findNearestUpstreamNode(document.graph(), viewerId, {"render", "heatmap"}));
    if (!viewNode)
        return {};
    return viewNode->type == "heatmap" ? viewNode->type : viewNode->parameters["shading"].toString();
}

void setViewMode(Document& document, const QString& viewerId, const QString& mode)
{
    document.applyEdit([&](Graph& graph) {
        for (const QString& id : graph.findUpstreamNodes({viewerId})) {
            if (graph.at(id).type != "render" && graph.at(id).type != "heatmap")
                continue;
            changeNodeType(graph, id, *getRegistry().find(mode == "heatmap" ? mode : "render"));
            if (mode != "heatmap")
                graph.at(id).parameters["shading"] = mode;
        }
    });
}

void toggleBoxes(Document& document, const QString& viewerId)
{
    document.applyEdit([&](Graph& graph) {
        if (Node* boxesNode = graph.find(findNearestUpstreamNode(graph, viewerId, {"boxes"}))) {
            boxesNode->isMuted = !boxesNode->isMuted;
            return;
        }
        for (const Socket& source : graph.findSources({viewerId, "views"})) {
            if (resolveOutputType(graph, getRegistry(), source) != &sockets::view)
                continue;
            insertNodeOnLink(graph, getRegistry(), addAdjacentNode(graph, "boxes", source.node),
                             {source, {viewerId, "views"}});
        }
    });
}

QString ensureCameraNode(Document& document, const QString& viewerId)
{
    const QStringList viewNodeTypes{"render", "heatmap", "difference", "disagreement"};
    const QString viewNodeId = findNearestUpstreamNode(document.graph(), viewerId, viewNodeTypes);
    if (!viewNodeId.isEmpty() && findNearestUpstreamNode(document.graph(), viewerId, {"camera"}).isEmpty())
        document.applyEdit([&](Graph& graph) {
            const QString cameraId = addAdjacentNode(graph, "camera", viewNodeId);
            for (const QString& id : graph.findUpstreamNodes({viewerId}))
                if (viewNodeTypes.contains(graph.at(id).type))
                    addLink(graph, getRegistry(), {{cameraId, "camera"}, {id, "camera"}});
        });
    return findNearestUpstreamNode(document.graph(), viewerId, {"camera"});
}

} // namespace raygrove::inline ui
