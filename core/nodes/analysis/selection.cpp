#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/tables.h"
#include "core/trace/hit_comparison.h"

namespace raygrove::inline nodes {
namespace {

Table makeTraversalStatsTable(const Selection& selection)
{
    struct RayTotals : TraversalStats {
        Text treeLabel;
        std::optional<uint32_t> hitTriangle;
    };
    std::vector<RayTotals> rows;
    for (const auto& [tree, events] : std::views::zip(selection.trees, selection.traversals)) {
        const TraversalEvent lastEvent = events.empty() ? TraversalEvent() : events.back();
        rows.push_back({lastEvent.stats, tree->label()});
        if (lastEvent.closestHit)
            rows.back().hitTriangle = tree->mesh->getFileIndex(lastEvent.closestHit.triangle);
    }

    const Text columnHelp = Text::tr("Over the complete traversal of the selected ray.");
    TableBuilder<RayTotals> builder(Text::tr("Ray totals"), rows);
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree that the ray traverses.")},
                      &RayTotals::treeLabel);
    builder.addColumn({"hit", Text::tr("Hit"), Text::tr("The triangle that the ray hits.")},
                      &RayTotals::hitTriangle);
    builder.addColumn({"nodes", Text::tr("Nodes visited"), columnHelp}, &RayTotals::visitedNodeCount);
    builder.addColumn({"boxes", Text::tr("Boxes tested"), columnHelp}, &RayTotals::boxTestCount);
    builder.addColumn({"planes", Text::tr("Planes tested"), columnHelp}, &RayTotals::planeTestCount);
    builder.addColumn({"triangles", Text::tr("Triangles tested"), columnHelp}, &RayTotals::triangleTestCount);
    builder.addColumn({"stack", Text::tr("Max stack depth"), columnHelp}, &RayTotals::maxStackDepth);
    builder.table.isTransposed = true;
    return builder.table;
}

/// Returns the hit of brute force if the result of `events` differs from it.
std::optional<Hit> findExpectedHit(const Tree& tree, const Ray& ray, Query query,
                                   std::span<const TraversalEvent> events, const Progress& progress)
{
    // The traversal of a valid tree is exact unless faults are injected.
    if (events.empty() || (tree.validation.isValid() && !tree.traversalOverride()))
        return std::nullopt;
    Hit expected;
    intersectRays(makeBruteForceTree(tree.mesh, progress), query, {&ray, 1}, {&expected, 1}, progress);
    return describeMismatch(*tree.mesh, query, ray, events.back().closestHit, expected)
               ? std::optional(expected)
               : std::nullopt;
}

/// Adds the parameters of the selected ray, and reads them.
class RayParameters {
public:
    explicit RayParameters(NodeType& type)
        : m_hasRay(type.add(Parameter::makeBoolean(
              "has_ray", Text::tr("Ray"), Text::tr("Records the traversal of one ray through each tree."),
              false))),
          m_origin(type.add(Parameter::makeVector("origin", Text::tr("Origin"),
                                                  Text::tr("In the coordinate system of the mesh file."),
                                                  {0, 0, 0}, 0.1)
                                .enableIfEqual(m_hasRay, true))),
          m_direction(type.add(
              Parameter::makeVector("direction", Text::tr("Direction"),
                                    Text::tr("The ray parameter t is in units of this vector's length."),
                                    {0, 0, -1}, 0.01)
                  .enableIfEqual(m_hasRay, true))),
          m_tMin(
              type.add(Parameter::makeReal("tmin", Text::fromLiteral("tmin"),
                                           Text::tr("The lower bound of the ray interval."), 0, 0, 3e38, 0.1)
                           .enableIfEqual(m_hasRay, true))),
          m_tMax(type.add(Parameter::makeOptionalReal(
                              "tmax", Text::fromLiteral("tmax"),
                              Text::tr("The upper bound of the ray interval. Automatic is infinity."), -3e38,
                              3e38, 0.1)
                              .enableIfEqual(m_hasRay, true))),
          m_step(
              type.add(Parameter::makeOptionalInteger(
                           "step", Text::tr("Step"),
                           Text::tr("The index of the traversal step. Automatic is the complete traversal."),
                           0, maxTraversalEventCount)
                           .enableIfEqual(m_hasRay, true))),
          m_showsVisited(type.add(
              Parameter::makeBoolean(
                  "show_visited", Text::tr("Show visited"),
                  Text::tr("Draws the nodes that the ray visited and the triangles that it tested."), true)
                  .enableIfEqual(m_hasRay, true))),
          m_traversal(type)

    {
    }

    bool hasRay(const NodeArguments& arguments) const { return arguments.get(m_hasRay); }

    void recordTraversals(const NodeContext& context, Selection& selection) const
    {
        if (!hasRay(context))
            return;
        const DVec3 offset = selection.inspectedTree->mesh->offset;
        const Ray ray{context.get(m_origin) - offset, static_cast<float>(context.get(m_tMin)),
                      context.get(m_direction), static_cast<float>(context.get(m_tMax).value_or(infinity))};
        for (const auto& tree : selection.trees)
            selection.traversals.push_back(tree->mesh->offset == offset
                                               ? recordTraversal(*tree, ray, m_traversal.getQuery(context),
                                                                 m_traversal.getOptions(context))
                                               : std::vector<TraversalEvent>());
        for (const auto& [tree, events] : std::views::zip(selection.trees, selection.traversals))
            selection.expectedHits.push_back(
                findExpectedHit(*tree, ray, m_traversal.getQuery(context), events, context.progress));
        selection.showsVisited = context.get(m_showsVisited);
        // Fills the cache here, since the Ray Stepper reads it on the GUI thread.
        for (const auto& tree : selection.trees)
            getParentIndices(*tree);
        selection.ray = ray;
        if (const std::optional<int> step = context.get(m_step))
            selection.stepIndex = *step;
    }

private:
    ParameterHandle<bool> m_hasRay;
    ParameterHandle<DVec3> m_origin, m_direction;
    ParameterHandle<double> m_tMin;
    ParameterHandle<std::optional<double>> m_tMax;
    ParameterHandle<std::optional<int>> m_step;
    ParameterHandle<bool> m_showsVisited;
    TraversalParameters m_traversal;
};

Text describeSelection(const Selection& selection)
{
    const Tree& tree = *selection.inspectedTree;
    return selection.nodePath.empty() ? tree.label()
                                      : Text::tr("%1, node %2")
                                            .arg(tree.label())
                                            .arg(tree.getNodeNumber(selection.nodePath.back().index));
}

} // namespace

QJsonObject serializeRay(const Ray& ray, DVec3 offset)
{
    return {{"has_ray", true},
            {"origin", toJson(DVec3(ray.origin) + offset)},
            {"direction", toJson(ray.direction)},
            {"tmin", ray.tMin},
            {"tmax", ray.tMax < infinity ? QJsonValue(ray.tMax) : QJsonValue()},
            {"step", {}}};
}

NodeType declareSelectionNode()
{
    NodeType type{.key = "selection",
                  .label = sockets::selection.label,
                  .help =
                      Text::tr("The node and the ray that are being inspected. Viewports show it, and clicks "
                               "in them change it."),
                  .category = &categories::analysis,
                  .isInstant = true};
    const auto trees = type.add(sockets::makeTreesInput());
    const auto treeIndex = type.add(
        Parameter::makeInteger("tree", Text::tr("Tree"),
                               Text::tr("The zero-based index of the linked tree to inspect."), 0, 0, 1000));
    const auto path = type.add(makeNodePathParameter(""));
    const auto isolatesNode = type.add(Parameter::makeBoolean(
        "isolate", Text::tr("Isolate"), Text::tr("Shows only the node's subtree."), false));
    const auto planeAxis = type.add(Parameter::makeChoice(
        "axis", Text::tr("Candidate plane"), Text::tr("The axis perpendicular to the candidate split plane."),
        makeOptionalAxisChoices(Text::tr("No plane"))));
    const auto position = type.add(makePositionParameter());
    const RayParameters ray(type);
    for (Parameter& parameter : type.parameters)
        parameter = parameter.hideOnNode().markAsNavigation();

    const std::tuple outputs{sockets::makeOutput("selection", sockets::selection),
                             sockets::makeOutput("table", sockets::table, Text::tr("Ray totals"))};
    type.setCompute(outputs, [=](const NodeContext& context) {
        const auto selection = std::make_shared<Selection>(context.get(trees));
        selection->inspectedTree =
            selection->trees[std::min<size_t>(context.get(treeIndex), selection->trees.size() - 1)];
        selection->nodePath =
            findNodePath(*selection->inspectedTree, context.get(path).trimmed().toStdString());
        selection->isolatesNode = context.get(isolatesNode);
        if (const std::optional<int> axis = context.get(planeAxis); axis && !selection->nodePath.empty()) {
            const Aabb& box = selection->nodePath.back().box;
            const double localPosition =
                context.get(position) - selection->inspectedTree->mesh->offset[*axis];
            selection->splitPlane = {
                *axis, static_cast<float>(std::min<double>(std::max<double>(localPosition, box.min[*axis]),
                                                           box.max[*axis]))};
        }
        ray.recordTraversals(context, *selection);
        // A cached selection keeps its trees and meshes alive.
        size_t byteCount = selection->trees.size() * selection->stepCount() * sizeof(TraversalEvent);
        for (const auto& tree : selection->trees)
            byteCount += tree->byteCount() + tree->mesh->byteCount();
        return std::tuple{
            TypedValue<Selection>(sockets::selection, selection, describeSelection(*selection), byteCount),
            makeValue(makeTraversalStatsTable(*selection))};
    });
    type.requiresWorkerThread = [=](const NodeArguments& arguments) {
        return ray.hasRay(arguments) && hasLargeTrees(arguments.get(trees));
    };
    return type;
}

} // namespace raygrove::inline nodes
