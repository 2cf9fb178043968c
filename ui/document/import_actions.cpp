#include "ui/document/import_actions.h"

#include "core/graph/edits.h"
#include "core/nodes/registry.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"

#include <QFileInfo>
#include <ranges>

namespace raygrove::inline ui {
namespace {

bool isTreeViewLink(const Graph& graph, const Link& link, const QString& treeId)
{
    return link.from.node == treeId && QStringList{"render", "heatmap"}.contains(graph.at(link.to.node).type);
}

bool hasTreeViews(const Graph& graph, const QString& treeId)
{
    return std::ranges::any_of(graph.links,
                               [&](const Link& link) { return isTreeViewLink(graph, link, treeId); });
}

void moveTreeViews(Graph& graph, const QString& fromId, const QString& toId)
{
    for (Link& link : graph.links)
        if (isTreeViewLink(graph, link, fromId))
            link.from.node = toId;
}

void linkCamera(Graph& graph, const QString& id)
{
    if (const QString camera = findFirstNodeByType(graph, "camera"); !camera.isEmpty())
        graph.links.push_back({{camera, "camera"}, {id, "camera"}});
}

/// Adds a view node of `type` with the graph's camera, and links it to `viewerId`.
void addTreeView(Graph& graph, const QString& type, const QString& treeId, const QString& viewerId)
{
    const QString id = addAdjacentNode(graph, type, treeId);
    graph.links.append_range(
        std::array{Link{{treeId, "tree"}, {id, "tree"}}, Link{{id, "view"}, {viewerId, "views"}}});
    linkCamera(graph, id);
}

/// Returns the first node of the tree type `type`. If there is none, adds one on the mesh of the graph's
/// first tree, and links it to the Statistics nodes.
QString ensureTreeNode(Graph& graph, const QString& type)
{
    if (QString id = findFirstNodeByType(graph, type); !id.isEmpty())
        return id;
    const auto meshLink = std::ranges::find_if(graph.links, [&](const Link& link) {
        return link.to.key == "mesh" && getTreeNodeTypes().contains(graph.at(link.to.node).type);
    });
    QString id = addNode(graph, *getRegistry().find(type));
    if (meshLink != graph.links.end())
        graph.links.push_back({meshLink->from, {id, "mesh"}});
    for (const Node& node : graph.nodes)
        if (node.type == "statistics")
            graph.links.push_back({{id, "tree"}, {node.id, "trees"}});
    return id;
}

void showTreesSideBySide(Graph& graph, const QString& builtId, const QString& fileId)
{
    if (!hasTreeViews(graph, builtId))
        moveTreeViews(graph, fileId, builtId);
    if (hasTreeViews(graph, fileId))
        return;
    const auto otherTree = std::ranges::find_if(graph.nodes, [&](const Node& node) {
        return getTreeNodeTypes().contains(node.type) && node.type != graph.at(builtId).type &&
               hasTreeViews(graph, node.id);
    });
    if (otherTree != graph.nodes.end() && hasTreeViews(graph, builtId))
        return moveTreeViews(graph, otherTree->id, fileId);
    const QString viewerId = addAdjacentNode(graph, "viewer", fileId);
    for (const QString& id : {builtId, fileId})
        addTreeView(graph, "heatmap", id, viewerId);
}

/// Makes the Selection node inspect `fileId`, and step through it and `builtId`.
void selectTreePair(Graph& graph, const QString& fileId, const QString& builtId)
{
    const Socket input{findFirstNodeByType(graph, "selection"), "trees"};
    if (input.node.isEmpty())
        return;
    std::erase_if(graph.links, [&](const Link& link) { return link.to == input; });
    for (const QString& id : {fileId, builtId})
        graph.links.push_back({{id, "tree"}, input});
    graph.at(input.node).parameters["tree"] = 0;
    graph.at(input.node).parameters["node"] = "";
}

QString ensureInspectedTreeNode(const Document& document, Graph& graph)
{
    const auto& inspection = document.inspection();
    const QString id = inspection ? findProducerNode(document, *inspection->inspectedTree) : QString();
    return id.isEmpty() ? ensureTreeNode(graph, "bvh") : id;
}

QString addTreeConsumer(Graph& graph, const QString& type, const QString& treeId,
                        const QJsonObject& parameters)
{
    QString id = addAdjacentNode(graph, type, treeId, parameters);
    graph.links.push_back({{treeId, "tree"}, {id, "tree"}});
    return id;
}

QJsonObject makePathParameter(const QString& path)
{
    return {{"path", QFileInfo(path).absoluteFilePath()}};
}

} // namespace

void openTreeFile(Document& document, const QString& path, const TreeFileHeader& header)
{
    if (header.hasMesh)
        replaceScene(document, path);
    document.applyEdit([&](Graph& graph) {
        const QString builtId = ensureTreeNode(graph, QString::fromStdString(header.kind));
        const QString id = ensureTreeNode(graph, "tree_file");
        graph.at(id).parameters["path"] = QFileInfo(path).absoluteFilePath();
        showTreesSideBySide(graph, builtId, id);
        if (findFirstNodeByType(graph, "disagreement").isEmpty())
            addTreeView(graph, "disagreement", id, addAdjacentNode(graph, "viewer", id));

        selectTreePair(graph, id, builtId);
    });
}

QString openRayFile(Document& document, const QString& path)
{
    QString id;
    document.applyEdit([&](Graph& graph) {
        id = addTreeConsumer(graph, "ray_file", ensureInspectedTreeNode(document, graph),
                             makePathParameter(path));
    });
    return id;
}

QString findRayFilePath(const Graph& graph)
{
    for (const Node& node : graph.nodes | std::views::reverse)
        if (QString path = node.parameters["path"].toString();
            (node.type == "ray_file" || node.type == "save_rays") && QFileInfo::exists(path))
            return path;
    return {};
}

HitFileNodes openHitFile(Document& document, const QString& raysPath, const QString& hitsPath)
{
    HitFileNodes ids;
    document.applyEdit([&](Graph& graph) {
        const QString treeId = ensureInspectedTreeNode(document, graph);
        const auto rayFile = std::ranges::find_if(graph.nodes, [&](const Node& node) {
            return node.type == "ray_file" &&
                   QFileInfo(node.parameters["path"].toString()) == QFileInfo(raysPath);
        });
        const QString raysId = rayFile != graph.nodes.end()
                                   ? rayFile->id
                                   : addTreeConsumer(graph, "ray_file", treeId, makePathParameter(raysPath));

        ids.hitFile = findFirstNodeByType(graph, "hit_file");
        if (ids.hitFile.isEmpty())
            ids.hitFile = addAdjacentNode(graph, "hit_file", raysId);
        graph.at(ids.hitFile).parameters["path"] = QFileInfo(hitsPath).absoluteFilePath();
        std::erase_if(graph.links, [&](const Link& link) { return link.to.node == ids.hitFile; });
        graph.links.push_back({{treeId, "tree"}, {ids.hitFile, "trees"}});
        graph.links.push_back({{raysId, "rays"}, {ids.hitFile, "rays"}});

        const Socket view{ids.hitFile, "view"};
        const auto viewerLink = std::ranges::find_if(graph.links, [&](const Link& link) {
            return link.from == view && graph.at(link.to.node).type == "viewer";
        });
        if (viewerLink != graph.links.end()) {
            ids.viewer = viewerLink->to.node;
        } else {
            ids.viewer = addAdjacentNode(graph, "viewer", ids.hitFile);
            graph.links.push_back({view, {ids.viewer, "views"}});
        }
    });
    return ids;
}

QString addCameraRayWriter(Document& document, const QString& path)
{
    QString id;
    document.applyEdit([&](Graph& graph) {
        const QString raysId = addTreeConsumer(graph, "ray_set", ensureInspectedTreeNode(document, graph),
                                               {{"kind", "camera"}, {"width", 320}, {"height", 200}});
        linkCamera(graph, raysId);
        id = addAdjacentNode(graph, "save_rays", raysId, makePathParameter(path));
        graph.links.push_back({{raysId, "rays"}, {id, "rays"}});
    });
    return id;
}

} // namespace raygrove::inline ui
