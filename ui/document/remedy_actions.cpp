#include "ui/document/remedy_actions.h"

#include "core/base/overloaded.h"
#include "core/graph/edits.h"
#include "core/nodes/remedy_nodes.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"

namespace raygrove::inline ui {
namespace {

Socket findMeshSource(const Document& document, const Tree& tree)
{
    for (const Node* node : document.graph().sortTopologically())
        if (const Value* value = document.findValue({node->id, "mesh"}); value && value->data == tree.mesh)
            return {node->id, "mesh"};
    throw Error(Text::tr("No node outputs the mesh of %1. Link a Mesh File node to its input \"mesh\".")
                    .arg(tree.label()));
}

void applyRebuild(const Document& document, Graph& graph, const Tree& tree, const QString& producerId,
                  const Rebuild& rebuild)
{
    const QString type = QString::fromUtf8(rebuild.build.builder->kind);
    const QJsonObject parameters = serializeBuild(rebuild.build);
    QString id = producerId;
    if (graph.at(producerId).type != type) {
        id = addAdjacentNode(graph, type, producerId, parameters);
        redirectConsumers(graph, {producerId, "tree"}, {id, "tree"});
        graph.links.push_back({findMeshSource(document, tree), {id, "mesh"}});
    } else {
        for (const QString& key : parameters.keys()) {
            if (document.getParameter({id, key}) == parameters[key])
                continue;
            graph.at(id).parameters[key] = parameters[key];
            std::erase_if(graph.links, [&](const Link& link) { return link.to == Socket{id, key}; });
        }
    }
    if (rebuild.meshRepair) {
        Link& meshLink = *std::ranges::find(graph.links, Socket{id, "mesh"}, &Link::to);
        const QString repairId =
            addAdjacentNode(graph, "repair_mesh", meshLink.from.node, serializeRepair(*rebuild.meshRepair));
        graph.links.push_back({std::exchange(meshLink.from, {repairId, "mesh"}), {repairId, "mesh"}});
    }
}

} // namespace

void applyRemedy(Document& document, const Tree& tree, const Remedy& remedy)
{
    const QString producerId = findProducerNode(document, tree);
    // The baseline makes every view show what the remedy changed.
    if (TreeVersions& versions = document.treeVersions(); !versions.hasBaseline() && versions.canPin())
        versions.pinCurrentTrees();
    if (const auto* rebuild = std::get_if<Rebuild>(&remedy.action); rebuild && rebuild->meshRepair)
        freezeAutomaticCameras(document, producerId);
    const bool isApplied = document.applyEdit([&](Graph& graph) {
        if (producerId.isEmpty())
            throw Error(Text::tr("%1 has changed since it was diagnosed.").arg(tree.label()));
        std::visit(Overloaded{[&](const TreeRepair& repair) {
                                  insertTreeEdit(graph, producerId, "repair_tree",
                                                 serializeRepair(repair, tree));
                              },
                              [&](const Rebuild& rebuild) {
                                  applyRebuild(document, graph, tree, producerId, rebuild);
                              }},
                   remedy.action);
        // Node visits alone rise when a remedy saves triangle tests.
        for (Node& node : graph.nodes)
            if (node.type == "heatmap" && document.getParameter({node.id, "counter"}) == "nodes")
                node.parameters["counter"] = "cost";
    });
    if (isApplied)
        Q_EMIT document.statusMessage(localize(Text::tr("Applied: %1.").arg(remedy.description)), false);
}

} // namespace raygrove::inline ui
