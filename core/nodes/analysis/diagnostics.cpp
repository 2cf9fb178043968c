// The Diagnostics, Object Costs and Split Regret nodes.
#include "core/editing/subtree_graft.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/diagnostic_tables.h"

namespace raygrove::inline nodes {

namespace {

/// Returns `measure(tree, progress)` for each of `trees`.
auto measureEachTree(const std::vector<std::shared_ptr<const Tree>>& trees, Progress& progress,
                     const auto& measure)
{
    std::vector<decltype(measure(trees[0], progress))> results;
    for (const auto& tree : trees) {
        Progress treeProgress(progress, 1.0 / trees.size());
        results.push_back(measure(tree, treeProgress));
    }
    return results;
}

} // namespace

NodeType declareDiagnosticsNode()
{
    NodeType type{
        .key = "findings",
        .label = Text::tr("Diagnostics"),
        .help = Text::tr("Names the causes of each tree's excess cost, and measures a remedy for each."),
        .category = &categories::analysis};
    const auto trees = type.add(sockets::makeTreesInput());
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        return makeValue(makeDiagnosticsTable(
            measureEachTree(context.get(trees), context.progress, [](const auto& tree, Progress& progress) {
                return TreeDiagnosis{tree, diagnoseTree(*tree, progress)};
            })));
    });
    return type;
}

NodeType declareObjectCostsNode()
{
    NodeType type{.key = "object_costs",
                  .label = Text::tr("Object Costs"),
                  .help = Text::tr("Divides each tree's cost among the scene's objects and triangles."),
                  .category = &categories::analysis};
    const auto trees = type.add(sockets::makeTreesInput());
    const auto rays = type.add(sockets::makeOptionalInput("rays", sockets::rays));
    const auto withEpo = type.add(
        Parameter::makeBoolean(
            "epo", Text::tr("Measure EPO"),
            Text::tr("End-point overlap takes longer to compute than all other metrics combined."), true)
            .hideOnNode());
    const std::tuple outputs{sockets::makeOutput("objects", sockets::table, Text::tr("Objects")),
                             sockets::makeOutput("triangles", sockets::table, Text::tr("Triangles"))};
    type.setCompute(outputs, [=](const NodeContext& context) {
        const std::vector<TreeSceneCosts> results =
            measureEachTree(context.get(trees), context.progress, [&](const auto& tree, Progress& progress) {
                const bool hasEpo = context.get(withEpo) && !tree->accelerator.hasInstances();
                const Epo epo = hasEpo ? computeEpo(*tree, progress, true) : Epo();
                const auto linkedRays = context.get(rays);
                const RaySet cameraRays = linkedRays ? RaySet()
                                                     : generateImageRays(tree, nullptr, RayKind::Primary,
                                                                         objectCostImageSize, progress);
                return measureSceneCosts(tree, hasEpo ? &epo : nullptr, linkedRays ? *linkedRays : cameraRays,
                                         progress);
            });
        std::array tables{makeObjectCostTable(results), makeTriangleCostTable(results)};
        for (Table& table : tables)
            if (!context.get(rays))
                table.notes.push_back(Text::tr("Tests are those of the automatic camera's primary rays."));
        return std::tuple{makeValue(std::move(tables[0])), makeValue(std::move(tables[1]))};
    });
    return type;
}

NodeType declareSplitRegretNode()
{
    NodeType type{
        .key = "split_regret",
        .label = Text::tr("Split Regret"),
        .help = Text::tr("Divides each tree's excess SAH cost over the reference builder among its levels."),
        .category = &categories::analysis};
    const auto trees = type.add(sockets::makeTreesInput());
    const auto levelCount = type.add(Parameter::makeInteger(
        "levels", Text::tr("Levels"),
        Text::tr("The number of levels to measure. Each takes about as long as one build."), 32, 1,
        maxTreeDepth));
    type.setCompute(sockets::makeOutput("regret", sockets::table), [=](const NodeContext& context) {
        return makeValue(makeRegretTable(
            measureEachTree(context.get(trees), context.progress, [&](const auto& tree, Progress& progress) {
                if (!isEditable(tree->accelerator))
                    throw Error(Text::tr("Split regret requires a BVH or a KD-tree; the input is %1.")
                                    .arg(tree->label()));
                return TreeRegret{tree, computeSplitRegret(*tree->mesh, tree->accelerator,
                                                           SahDomain::excludeOutliers(*tree->mesh, progress),
                                                           context.get(levelCount), progress)};
            })));
    });
    return type;
}

} // namespace raygrove::inline nodes
