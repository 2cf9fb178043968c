#include "ui/document/bookmarks.h"

#include "core/graph/edits.h"
#include "ui/document/graph_actions.h"

namespace raygrove::inline ui {
namespace {

QJsonObject makeBookmarkParameters(const Camera& camera)
{
    QJsonObject parameters = serializeCamera(camera);
    if (camera.up)
        parameters["up"] = getUpAxisKey(*camera.up);
    return parameters;
}

} // namespace

QStringList findBookmarks(const Graph& graph)
{
    QStringList ids;
    for (const Node& node : graph.nodes)
        if (node.type == "camera" && !node.label.isEmpty() && node.parameters["automatic"] == false &&
            std::ranges::none_of(graph.links, [&](const Link& link) { return link.from.node == node.id; }))
            ids += node.id;
    return ids;
}

void addBookmark(Document& document, const QString& cameraId, const Camera& camera)
{
    document.applyEdit([&](Graph& graph) {
        QString label;
        for (int number = 1; label.isEmpty() || std::ranges::contains(graph.nodes, label, &Node::label);
             ++number)
            label = localize(Text::tr("Bookmark %1").arg(number));
        Node& node = graph.at(addAdjacentNode(graph, "camera", cameraId, makeBookmarkParameters(camera)));
        node.label = label;
        node.isCollapsed = true;
    });
}

void restoreBookmark(Document& document, const QString& cameraId, const QString& bookmarkId)
{
    if (const Value* value = document.findValue({bookmarkId, "camera"}); value && value->as<Camera>())
        document.setNavigationParameters(cameraId, makeBookmarkParameters(*value->as<Camera>()));
}

} // namespace raygrove::inline ui
