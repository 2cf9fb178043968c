#include "ui/document/tree_actions.h"

#include "core/accel/builder_registry.h"
#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "core/graph/link_routing.h"
#include "core/graph/node_placement.h"
#include "ui/document/graph_actions.h"

#include <ranges>

namespace raygrove::inline ui {
namespace {

/// Returns the type and parameters of the tree to compare with the others, of which `model` is the last.
std::pair<QString, QJsonObject> chooseBuilder(const Graph& graph, const Node& model)
{
    // The scene may be too large to flatten for any other type.
    if (model.type != "tlas") {
        for (const char* name : {"bvh-binned", "kd-sah", "bvh-morton", "bvh-spatial", "bvh-ploc",
                                 "bvh-median", "kd-midpoint", "bvh-midpoint", "kd-binned", "bvh-sweep"}) {
            const QString type = QString::fromUtf8(getBuilder(name).kind);
            const QString rule = QString::fromUtf8(getBuilder(name).rule);
            if (std::ranges::none_of(graph.nodes, [&](const Node& node) {
                    return node.type == type && node.parameters["rule"] == rule;
                }))
                return {type, {{"rule", rule}}};
        }
    }
    QString name;
    for (size_t number = listComparedTrees(graph).size() + 1;
         name.isEmpty() ||
         std::ranges::any_of(graph.nodes,
                             [&](const Node& node) { return node.parameters[nameParameterKey] == name; });
         ++number)
        name = localize(Text::tr("Tree %1").arg(number));
    return {model.type == "tlas" ? "tlas" : "bvh", {{nameParameterKey, name}}};
}

/// Returns `ids`, and the groups that contain nothing else with their interface nodes.
NodeIds addEnclosingGroups(const Graph& flat, const NodeIds& ids)
{
    NodeIds groupIds;
    NodeIds sharedGroupIds;
    for (const Node& node : flat.nodes)
        for (const QString& id : listAncestors(flat, node.id))
            (ids.contains(node.id) ? groupIds : sharedGroupIds) += id;
    return ids + addDescendants(flat, groupIds - sharedGroupIds);
}

/// Copies `model` and its views without their outer links. Returns the map from old to new ids, in which
/// "kd_view" becomes "bvh_2_view" for the new tree `treeId`.
QHash<QString, QString> copyTree(Graph& nested, const Graph& flat, const ComparedTree& model,
                                 const QString& treeId)
{
    const auto renameId = [&](QString id) {
        return id == model.id || id.startsWith(model.id + '_') ? id.replace(0, model.id.size(), treeId) : id;
    };
    const NodeIds ids =
        addEnclosingGroups(flat, NodeIds(model.viewIds.begin(), model.viewIds.end()) << model.id);
    Graph views = extractSubgraph(nested, ids);
    for (Node& node : views.nodes) {
        node.id = renameId(node.id);
        node.parent = renameId(node.parent);
    }
    for (Link& link : views.links)
        for (Socket* socket : {&link.from, &link.to})
            socket->node = renameId(socket->node);
    const QHash<QString, QString> pastedIds = pasteGraph(nested, views, {});
    QHash<QString, QString> copyIds;
    for (const QString& id : ids) {
        copyIds[id] = pastedIds[renameId(id)];
        if (const QString parent = nested.at(id).parent; !ids.contains(parent))
            nested.at(copyIds[id]).parent = parent;
    }
    return copyIds;
}

/// Returns the links of `flat`, each followed by its counterpart for the nodes in `copyIds`.
std::vector<Link> addCounterpartLinks(const Graph& flat, const ComparedTree& model,
                                      const QHash<QString, QString>& copyIds)
{
    std::vector<Link> links;
    for (const Link& link : flat.links) {
        links.push_back(link);
        const Node& consumer = flat.at(link.to.node);
        const NodeType* type = getRegistry().find(consumer.type);
        const bool takesMore = type && type->findInput(link.to.key).value_or(Input()).isMultiple &&
                               consumer.parameters["wipe"] != true;
        const bool isNeeded = consumer.id == model.id ? link.to.key == "mesh"
                                                      : model.viewIds.contains(consumer.id) ||
                                                            (copyIds.contains(link.from.node) && takesMore);
        const Link counterpart{{copyIds.value(link.from.node, link.from.node), link.from.key},
                               {copyIds.value(link.to.node, link.to.node), link.to.key}};
        if (isNeeded && !std::ranges::contains(links, counterpart))
            links.push_back(counterpart);
    }
    return links;
}

/// Keeps one column per tree in each grid of views that had it.
void updateColumnCounts(Graph& graph, const Graph& previous, const std::vector<Link>& links,
                        int treeCountChange)
{
    const std::vector<ComparedTree> trees = listComparedTrees(previous);
    const int previousTreeCount =
        std::ranges::count_if(trees, [](const ComparedTree& tree) { return !tree.viewIds.empty(); });
    const int treeCount = previousTreeCount + treeCountChange;
    for (Node& node : graph.nodes) {
        const NodeType* type = getRegistry().find(node.type);
        const Parameter* columns = type ? type->findParameter("columns") : nullptr;
        const Socket input{node.id, "views"};
        const auto rowCount = std::ssize(previous.findSources(input)) / std::max(previousTreeCount, 1);
        if (columns && columns->acceptsValue(treeCount) && rowCount > 1 &&
            std::ranges::count(links, input, &Link::to) == rowCount * treeCount &&
            node.parameters.value("columns").toInt(previousTreeCount) == previousTreeCount)
            node.parameters["columns"] = treeCount;
    }
}

/// Moves the new nodes `ids`, which start at the positions of their originals, below those.
void moveBelowOriginals(Graph& nested, const NodeIds& ids)
{
    attachInterfaceTypes(nested, getRegistry());
    std::map<QString, NodeIds> idsByGroup;
    for (const QString& id : ids)
        if (!ids.contains(nested.at(id).parent))
            idsByGroup[nested.at(id).parent] += id;
    for (const NodeIds& siblingIds : idsByGroup | std::views::values) {
        const double height = computeNodeBounds(nested, getRegistry(), siblingIds).height();
        for (const QString& id : siblingIds)
            nested.at(id).position.ry() += height + 16;
        moveToFreeSpace(nested, getRegistry(), siblingIds);
    }
}

} // namespace

std::vector<ComparedTree> listComparedTrees(const Graph& graph)
{
    std::vector<ComparedTree> trees;
    // For each node downstream of a tree, the tree's index, or `shared` if it does not belong to one alone.
    constexpr int shared = -1;
    QHash<QString, int> owners;
    for (const Node& node : graph.nodes) {
        if (getTreeNodeTypes().contains(node.type)) {
            owners[node.id] = trees.size();
            trees.push_back({node.id});
        }
    }
    for (const Node* node : graph.sortTopologically()) {
        if (owners.contains(node->id))
            continue;
        const NodeType* type = getRegistry().find(node->type);
        const bool isSingleView =
            node->type == "viewer" || (type && type->category == &categories::view &&
                                       std::ranges::none_of(type->inputs, &Input::isMultiple));
        for (const Link& link : graph.links)
            if (link.to.node == node->id && owners.contains(link.from.node)) {
                const int owner = owners[link.from.node];
                const bool isOwned = (isSingleView || (type && type->findOutput("tree"))) &&
                                     owners.value(node->id, owner) == owner;
                owners[node->id] = isOwned ? owner : shared;
            }
    }
    for (const Node& node : graph.nodes) {
        const int owner = owners.value(node.id, shared);
        if (owner == shared || trees[owner].id == node.id)
            continue;
        (getRegistry().find(node.type)->findOutput("tree") ? trees[owner].editIds : trees[owner].viewIds) +=
            node.id;
        if (node.type == "viewer")
            trees[owner].viewerIds += node.id;
    }
    return trees;
}

void addTree(Document& document)
{
    const Graph flat = document.graph();
    const std::vector<ComparedTree> trees = listComparedTrees(flat);
    if (trees.empty())
        return document.reportError(
            Text::tr("The graph has no tree to compare with. Add a BVH or KD-Tree node."));
    const auto viewedTrees =
        std::ranges::find_last_if(trees, [](const ComparedTree& tree) { return !tree.viewIds.empty(); });
    const ComparedTree& model = viewedTrees.empty() ? trees.back() : viewedTrees.front();
    QString id;
    const bool isAdded = document.applyNestedEdit([&](Graph& nested) {
        const auto [type, parameters] = chooseBuilder(flat, nested.at(model.id));
        QHash<QString, QString> copyIds = copyTree(nested, flat, model, makeUniqueId(nested, type));
        id = copyIds[model.id];
        Node& node = nested.at(id);
        node.type = type;
        node.parameters = getRegistry().find(type)->applyDefaults(parameters);
        node.label.clear();
        node.isMuted = false;
        // The name of a group around the model describes the model's builder.
        for (const QString& groupId : listAncestors(flat, model.id)) {
            if (copyIds.contains(groupId)) {
                nested.at(copyIds[groupId]).label.clear();
                getGroupDefinition(nested, copyIds[groupId]).name =
                    localize(Text::tr("Tree %1").arg(trees.size() + 1));
            }
        }
        for (const QString& treeId : model.editIds)
            copyIds[treeId] = id;
        const std::vector<Link> links = addCounterpartLinks(flat, model, copyIds);
        routeLinks(nested, links);
        updateColumnCounts(nested, flat, links, 1);
        moveBelowOriginals(nested, {copyIds.begin(), copyIds.end()});
    });
    if (isAdded)
        document.selectNodes({id});
}

void removeTree(Document& document, const QString& id)
{
    const Graph flat = document.graph();
    if (listComparedTrees(flat).size() < 2)
        return document.reportError(Text::tr("The last tree cannot be removed."));
    NodeIds removedIds{id};
    for (const Node* node : flat.sortTopologically())
        if (const NodeType* type = getRegistry().find(node->type))
            for (const Input& input : type->inputs)
                if (const std::vector<Socket> sources = flat.findSources({node->id, input.key});
                    !input.isOptional && !sources.empty() &&
                    std::ranges::all_of(
                        sources, [&](const Socket& source) { return removedIds.contains(source.node); }))
                    removedIds += node->id;
    Graph remainder = flat;
    removeNodes(remainder, removedIds);
    document.applyNestedEdit([&](Graph& nested) {
        removeNodes(nested, addEnclosingGroups(flat, removedIds));
        routeLinks(nested, remainder.links);
        updateColumnCounts(nested, flat, remainder.links, -1);
    });
}

} // namespace raygrove::inline ui
