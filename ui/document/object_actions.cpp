#include "ui/document/object_actions.h"

#include "core/graph/edits.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"

namespace raygrove::inline ui {
namespace {

bool isTreeNode(const Graph& graph, const QString& id)
{
    return getTreeNodeTypes().contains(graph.at(id).type);
}

QString insertHideNode(Graph& graph, const Socket& source)
{
    const QString id = addAdjacentNode(graph, "hide", source.node);
    // An imported tree references every triangle of its mesh, so it keeps the unfiltered one.
    for (Link& link : graph.links)
        if (link.from == source && graph.at(link.to.node).type != "tree_file")
            link.from = {id, "mesh"};
    graph.links.push_back({source, {id, "mesh"}});
    if (!findHideNode(graph, source))
        throw Error(Text::tr("Objects cannot be hidden from an imported tree. Add a BVH or KD-Tree node."));
    return id;
}

void editObjectFilter(Document& document, const Socket& source,
                      const std::function<void(ObjectFilter&, const Mesh&)>& editFilter)
{
    const auto mesh = findMesh(document, source);
    if (!mesh)
        return;
    ObjectFilter filter = readObjectFilter(document.graph(), source);
    editFilter(filter, *mesh);
    if (filter.hidesAllObjects(*mesh))
        return document.reportError(Text::tr("At least one object must stay visible."));
    freezeAutomaticCameras(document, source.node);
    document.applyEdit([&](Graph& graph) { writeObjectFilter(graph, source, filter); });
}

} // namespace

std::vector<Socket> findObjectSources(const Graph& graph, const QString& viewerId)
{
    const QStringList upstreamIds =
        graph.find(viewerId) ? graph.findUpstreamNodes({viewerId}) : QStringList();
    std::vector<Socket> sources;
    for (const Link& link : graph.links) {
        if (link.to.key != "mesh" || !isTreeNode(graph, link.to.node) ||
            (!viewerId.isEmpty() && !upstreamIds.contains(link.to.node)))
            continue;
        const std::vector<Socket> inputs = graph.at(link.from.node).type == "hide"
                                               ? graph.findSources({link.from.node, "mesh"})
                                               : std::vector{link.from};
        if (!inputs.empty() && !std::ranges::contains(sources, inputs.front()))
            sources.push_back(inputs.front());
    }
    return sources;
}

const Node* findHideNode(const Graph& graph, const Socket& source)
{
    for (const Link& link : graph.links)
        if (link.from == source && graph.at(link.to.node).type == "hide" &&
            std::ranges::any_of(graph.links, [&](const Link& output) {
                return output.from.node == link.to.node && isTreeNode(graph, output.to.node);
            }))
            return graph.find(link.to.node);
    return nullptr;
}

std::shared_ptr<const Mesh> findMesh(const Document& document, const Socket& source)
{
    const Value* value = document.findValue(source);
    return value && value->type == &sockets::mesh ? value->as<Mesh>() : nullptr;
}

ObjectFilter readObjectFilter(const Graph& graph, const Socket& source)
{
    const Node* node = findHideNode(graph, source);
    if (!node || node->isMuted)
        return {};
    return {toObjectNames(node->parameters["objects"].toVariant().toStringList()),
            toObjectNames(node->parameters["isolated"].toVariant().toStringList())};
}

void writeObjectFilter(Graph& graph, const Socket& source, const ObjectFilter& filter)
{
    const Node* existingNode = findHideNode(graph, source);
    if (filter.isEmpty()) {
        if (existingNode) {
            const NodeIds ids{existingNode->id};
            detachNodes(graph, getRegistry(), ids);
            removeNodes(graph, ids);
        }
        return;
    }
    Node& node = graph.at(existingNode ? existingNode->id : insertHideNode(graph, source));
    node.isMuted = false;
    node.parameters["objects"] = toJson(filter.hidden);
    node.parameters["isolated"] = toJson(filter.isolated);
}

void setObjectsVisible(Document& document, const Socket& source, const ObjectNames& names, bool isVisible)
{
    editObjectFilter(document, source, [&](ObjectFilter& filter, const Mesh& mesh) {
        if (isVisible)
            filter.showObjects(names, mesh);
        else
            filter.hidden.insert_range(names);
    });
}

void isolateObjects(Document& document, const Socket& source, const ObjectNames& names)
{
    editObjectFilter(document, source, [&](ObjectFilter& filter, const Mesh& mesh) {
        filter.isolated = names;
        filter.showObjects(names, mesh);
    });
}

void showAllObjects(Document& document, const Socket& source)
{
    editObjectFilter(document, source, [](ObjectFilter& filter, const Mesh&) { filter = {}; });
}

void frameObjects(Document& document, const std::shared_ptr<const Mesh>& mesh, const ObjectNames& names,
                  TaskRunner& runner)
{
    if (mesh)
        runner.replaceTasks(
            [mesh, names](const Progress&) { return TriangleRanges(*mesh, names).computeBounds(*mesh); },
            [&document, mesh](const TaskOutcome<Aabb>& bounds) {
                if (!bounds)
                    document.reportError(bounds.error());
                else if (!bounds->isEmpty())
                    frameBox(document, *mesh, *bounds);
            });
}

Text formatObjectName(std::string_view name)
{
    return name.empty() ? Text::tr("Unnamed") : Text::fromLiteral(std::string(name));
}

} // namespace raygrove::inline ui
