// The Repair Tree and Repair Mesh nodes.
#include "core/nodes/remedy_nodes.h"

#include "core/analysis/tree_statistics.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"

#include <algorithm>

namespace raygrove::inline nodes {
namespace {

std::vector<TypedChoice<TreeRepair::Kind>> makeTreeRepairChoices()
{
    using enum TreeRepair::Kind;
    const auto makeChoice = [](TreeRepair::Kind kind, const char* key, Text help) {
        return TypedChoice<TreeRepair::Kind>{kind, key, getLabel(kind), std::move(help)};
    };
    return {
        makeChoice(Refit, "refit", Text::tr("Fits each AABB of a BVH to its contents.")),
        makeChoice(RemoveDuplicates, "deduplicate", Text::tr("Removes the references that no ray needs.")),
        makeChoice(SplitLeaves, "split_leaves", Text::tr("Replaces each large leaf by an SAH subtree.")),
        makeChoice(
            Collapse, "collapse",
            Text::tr("Removes the nodes that separate nothing, and merges leaves where that is cheaper.")),
        makeChoice(RebuildSubtree, "rebuild",
                   Text::tr("Replaces one subtree by an SAH subtree over the same triangles."))};
}

std::vector<TypedChoice<MeshRepair::Kind>> makeMeshRepairChoices()
{
    using enum MeshRepair::Kind;
    return {{SplitEdges, "split_edges", Text::tr("Split long edges"),
             Text::tr("Bisects long triangles without changing the surface.")},
            {RemoveDuplicates, "remove_duplicates", Text::tr("Remove duplicates"),
             Text::tr("Keeps the first of the triangles that have the same vertices.")},
            {RemoveOutliers, "remove_outliers", Text::tr("Remove outliers"),
             Text::tr("Removes the few triangles that extend far beyond all others.")}};
}

template <class Kind>
QString findChoiceKey(const std::vector<TypedChoice<Kind>>& choices, Kind kind)
{
    return std::ranges::find(choices, kind, &TypedChoice<Kind>::value)->key;
}

} // namespace

QJsonObject serializeRepair(const TreeRepair& repair, const Tree& tree)
{
    return {{"operation", findChoiceKey(makeTreeRepairChoices(), repair.kind)},
            {"leaf", repair.maxLeafSize},
            {"node", QString::fromStdString(formatNodePath(getNodePath(tree, repair.node)))}};
}

QJsonObject serializeRepair(const MeshRepair& repair)
{
    return {{"operation", findChoiceKey(makeMeshRepairChoices(), repair.kind)},
            {"length", repair.maxEdgeLength},
            {"slivers", repair.splitsOnlySlivers},
            {"objects", toJson(repair.objects)}};
}

QJsonObject serializeBuild(const TreeBuild& build)
{
    QJsonObject parameters;
    if (!build.builder->rule.empty())
        parameters["rule"] = QString::fromUtf8(build.builder->rule);
    for (const BuildSettingInfo& info : getBuildSettingInfos())
        if (const std::optional<double> value = info.getValue(build.settings);
            build.builder->usesSetting(info.key))
            parameters[info.key] = value ? QJsonValue(*value) : QJsonValue();
    return parameters;
}

NodeType declareRepairTreeNode()
{
    NodeType type{
        .key = "repair_tree",
        .label = Text::tr("Repair Tree"),
        .help = Text::tr("Corrects one kind of builder bug in a BVH or KD-tree, and keeps the rest of it."),
        .category = &categories::accelerator,
        .family = "tree_edit"};
    const auto input = type.add(sockets::makeInput("tree", sockets::tree));
    const auto operation = type.add(Parameter::makeChoice(
        "operation", Text::tr("Operation"), Text::tr("What is corrected."), makeTreeRepairChoices()));
    const auto maxLeafSize =
        type.add(Parameter::makeInteger("leaf", Text::tr("Max leaf size"),
                                        Text::tr("A leaf with more triangles is rebuilt."),
                                        TreeRepair().maxLeafSize, 1, 1'000'000)
                     .enableIfEqual(operation, TreeRepair::Kind::SplitLeaves)
                     .hideOnNode());
    const auto path = type.add(
        makeNodePathParameter("/").enableIfEqual(operation, TreeRepair::Kind::RebuildSubtree).hideOnNode());
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=](const NodeContext& context) {
        const auto tree = context.get(input);
        TreeRepair repair{context.get(operation), context.get(maxLeafSize)};
        if (repair.kind == TreeRepair::Kind::RebuildSubtree)
            repair.node = requireNodePath(*tree, context.get(path)).back().index;
        auto value = makeValue(repairTree(*tree, repair, context.progress));
        value.summary = Text::tr("SAH cost from %1 to %2")
                            .arg(computeTreeStatistics(*tree, context.progress).total.sahCost)
                            .arg(computeTreeStatistics(*value.as<Tree>(), context.progress).total.sahCost);
        return value;
    });
    return type;
}

NodeType declareRepairMeshNode()
{
    NodeType type{.key = "repair_mesh",
                  .label = Text::tr("Repair Mesh"),
                  .help = Text::tr("Splits or removes the triangles that raise the cost of a tree."),
                  .category = &categories::mesh};
    const auto operation = type.add(Parameter::makeChoice(
        "operation", Text::tr("Operation"), Text::tr("What is corrected."), makeMeshRepairChoices()));
    const auto length =
        type.add(Parameter::makeReal("length", Text::tr("Max edge length"),
                                     Text::tr("Longer edges are bisected. In the units of the mesh file."),
                                     MeshRepair().maxEdgeLength, 1e-30, 1e30, 0.1)
                     .enableIfEqual(operation, MeshRepair::Kind::SplitEdges));
    const auto objects =
        type.add(Parameter::makeOptionList(
                     "objects", Text::tr("Objects"),
                     Text::tr("The objects whose edges are split. If none is selected, all are."))
                     .enableIfEqual(operation, MeshRepair::Kind::SplitEdges));
    const auto onlySlivers = type.add(
        Parameter::makeBoolean("slivers", Text::tr("Only slivers"),
                               Text::tr("Splits only the triangles whose aspect ratio is above 50."), false)
            .enableIfEqual(operation, MeshRepair::Kind::SplitEdges)
            .hideOnNode());
    setMeshFilter(type, [=](const Mesh& mesh, const NodeContext& context) {
        return repairMesh(mesh,
                          {context.get(operation), toObjectNames(context.get(objects)), context.get(length),
                           context.get(onlySlivers)},
                          context.progress);
    });
    return type;
}

} // namespace raygrove::inline nodes
