#include "ui/document/inspection.h"

#include "core/editing/subtree_editing.h"
#include "core/graph/edits.h"
#include "core/nodes/diagram_edits.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tables/tables.h"
#include "ui/document/graph_actions.h"
#include "ui/document/panel_actions.h"

#include <ranges>

namespace raygrove::inline ui {

QString findFirstNodeByType(const Graph& graph, const QString& type)
{
    const auto node = std::ranges::find(graph.nodes, type, &Node::type);
    return node == graph.nodes.end() ? QString() : node->id;
}

QString findProducerNode(const Document& document, const Tree& tree)
{
    for (const Node* node : document.graph().sortTopologically())
        if (const Value* value = document.findValue({node->id, "tree"}); value && value->data.get() == &tree)
            return node->id;
    return {};
}

std::vector<std::shared_ptr<const Tree>> findInputTrees(const Document& document, const QString& id)
{
    const std::optional<NodeInputs> inputs = document.states().value(id).inputs;
    if (!inputs || !inputs->values.contains("trees"))
        return {};
    return inputs->values.at("trees") | std::views::transform(&Value::as<Tree>) |
           std::ranges::to<std::vector>();
}

void inspectTree(Document& document, const Tree& tree, QJsonObject parameters)
{
    const Socket source{findProducerNode(document, tree), "tree"};
    if (source.node.isEmpty())
        return;
    QString id = findFirstNodeByType(document.graph(), "selection");
    const auto findLinkIndex = [&] {
        const std::vector<Socket> sources = document.graph().findSources({id, "trees"});
        const auto link = std::ranges::find_if(sources, [&](const Socket& socket) {
            return document.findValue(socket) && document.findValue(socket)->data.get() == &tree;
        });
        return link == sources.end() ? -1 : int(link - sources.begin());
    };
    if (findLinkIndex() < 0 && !document.applyEdit([&](Graph& graph) {
            id = id.isEmpty() ? addAdjacentNode(graph, "selection", source.node) : id;
            addLink(graph, getRegistry(), {source, {id, "trees"}});
        }))
        return;

    parameters["tree"] = std::max(findLinkIndex(), 0);
    if (document.getParameter({id, "tree"}) != parameters["tree"] && !parameters.contains("node"))
        parameters["node"] = "";
    if (parameters.contains("node") && !parameters.contains("axis"))
        parameters["axis"] = "off";
    if (parameters.contains("node") && !parameters.contains("step"))
        parameters["step"] = QJsonValue();
    document.setNavigationParameters(id, parameters);
}

void selectNode(Document& document, const Tree& tree, const NodePath& nodePath)
{
    inspectTree(document, tree, {{"node", QString::fromStdString(formatNodePath(nodePath))}});
}

void previewDiagramEvent(Document& document, const DiagramEvent& event, const QString& viewerId)
{
    const ParameterEdit edit = makeParameterEdit(event);
    if (edit.tree)
        return inspectTree(document, *edit.tree, edit.parameters);
    QString id = findPanelNode(document, viewerId, event);
    if (id.isEmpty())
        id = edit.nodeType == "selection"
                 ? findFirstNodeByType(document.graph(), edit.nodeType)
                 : findNearestUpstreamNode(document.graph(), viewerId, {edit.nodeType});
    document.previewEdit([&](Graph& graph) {
        for (const QString& key : graph.find(id) ? edit.parameters.keys() : QStringList())
            graph.at(id).parameters[key] = edit.parameters[key];
    });
}

void inspectSubject(Document& document, const RowSubject& subject)
{
    const auto tree = subject.tree.lock();
    if (!tree)
        return;
    document.selectObjects({subject.objects.begin(), subject.objects.end()});
    if (subject.node)
        selectNode(document, *tree, getNodePath(*tree, *subject.node));
    if (subject.ray)
        inspectTree(document, *tree, serializeRay(*subject.ray, tree->mesh->offset));
}

void inspectRow(Document& document, const Table& table, size_t row)
{
    if (const auto* subject =
            row < table.rowSubjects.size() ? std::any_cast<RowSubject>(&table.rowSubjects[row]) : nullptr)
        inspectSubject(document, *subject);
}

void frameBox(Document& document, const Mesh& mesh, const Aabb& box)
{
    QString id = findFirstNodeByType(document.graph(), "camera");
    if (id.isEmpty())
        id = ensureCameraNode(document, findFirstNodeByType(document.graph(), "viewer"));
    const Vec3 margin(0.25f * getMaxComponent(box.size()));
    if (const Value* camera = document.findValue({id, "camera"}))
        document.setNavigationParameters(
            id, serializeCamera(frameBounds(resolveCamera(*camera->as<Camera>(), mesh),
                                            {box.min - margin, box.max + margin}, mesh.offset),
                                mesh));
}

void frameSelection(Document& document)
{
    if (const auto selection = document.inspection(); selection && !selection->nodePath.empty())
        frameBox(document, *selection->inspectedTree->mesh, selection->nodePath.back().box);
}

void addTreeDiff(Document& document, const QString& treeId, const QString& baselineId)
{
    QString id;
    if (document.applyEdit([&](Graph& graph) {
            id = addAdjacentNode(graph, "tree_diff", treeId);
            addLink(graph, getRegistry(), {{treeId, "tree"}, {id, "tree"}});
            addLink(graph, getRegistry(), {{baselineId, "tree"}, {id, "baseline"}});
        }))
        Q_EMIT document.editorRequested({{"editor", "table"}, {"node", id}, {"socket", "table"}});
}

void applySplit(Document& document)
{
    const auto selection = document.inspection();
    const std::optional<Split> candidatePlane = selection ? selection->splitPlane : std::nullopt;
    if (!candidatePlane)
        return;
    const Split plane = *candidatePlane;
    const QString producerId = findProducerNode(document, *selection->inspectedTree);
    document.applyEdit([&](Graph& graph) {
        insertTreeEdit(
            graph, producerId, "edit_split",
            {{"node", QString::fromStdString(formatNodePath(selection->nodePath))},
             {"axis", QString("xyz"[plane.axis])},
             {"position", plane.position + selection->inspectedTree->mesh->offset[plane.axis]},
             {"fingerprint", QString::fromStdString(computeFingerprint(selection->nodePath.back()))}});
    });
    document.setNavigationParameters(findFirstNodeByType(document.graph(), "selection"), {{"axis", "off"}});
}

} // namespace raygrove::inline ui
