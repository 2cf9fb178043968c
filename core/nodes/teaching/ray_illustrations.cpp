// The nodes that illustrate the selected ray: Algorithm View, Triangle Test, Secondary Rays and Object Space.
#include "core/figure/diagrams/algorithm_view.h"
#include "core/figure/diagrams/ray_diagrams.h"
#include "core/nodes/teaching/illustrations.h"
#include "core/nodes/teaching/planar_parameters.h"
#include "core/table/table_builder.h"
#include "core/teaching/build_steps.h"

namespace raygrove::inline nodes {
namespace {

/// Throws Error unless `selection` has a ray, and its mesh is small and planar.
Ray requirePlanarRay(const Selection& selection)
{
    requireSmallPlanarMesh(*selection.inspectedTree->mesh);
    if (!selection.ray)
        throw Error(Text::tr("Input \"selection\" has no ray; enable its parameter \"has_ray\"."));
    return *selection.ray;
}

Table makeTracedRayTable(const Text& title, std::span<const TracedRay> rays)
{
    TableBuilder builder(title, rays);
    builder.addColumn({"label", Text::tr("Ray")}, [](const TracedRay& row) { return getLabel(row.role); });
    builder.addColumn({"hit", Text::tr("Hit")}, [](const TracedRay& row) {
        return row.hit ? std::optional(row.hit.triangle) : std::nullopt;
    });
    builder.addColumn({"t", Text::fromLiteral("t")}, [](const TracedRay& row) { return row.hit.t; });
    builder.addColumn({"length", Text::fromLiteral("|d|")},
                      [](const TracedRay& row) { return glm::length(row.ray.direction); });
    builder.addColumn({"nodes", Text::tr("Nodes visited")},
                      [](const TracedRay& row) { return row.stats.visitedNodeCount; });
    return builder.table;
}

} // namespace

NodeType declareAlgorithmViewNode()
{
    NodeType type{.key = "algorithm_view",
                  .label = Text::tr("Algorithm View"),
                  .help = Text::tr("Draws a 2D mesh above its tree, with the pseudocode and the stack of the "
                                   "selected ray's traversal."),
                  .category = &categories::teaching,
                  .isInstant = true};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto showsCode = type.add(Parameter::makeBoolean(
        "code", Text::tr("Pseudocode"),
        Text::tr("Shows the pseudocode and the stack of a traversal with a full stack."), true));
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        return makeValue(
            View{{makeAlgorithmView(context.get(tree), context.get(showsCode), context.progress)}});
    });
    type.requiresWorkerThread = [=](const NodeArguments& arguments) {
        return hasLargeTrees(std::array{arguments.get(tree)});
    };
    return type;
}

NodeType declareTriangleTestNode()
{
    NodeType type{.key = "triangle_test",
                  .label = Text::tr("Triangle Test"),
                  .help = Text::tr("Shows t and the barycentric coordinates of the selected ray, in 3D, on "
                                   "the first triangle of a 2D mesh."),
                  .category = &categories::teaching,
                  .isInstant = true};
    const auto selection = type.add(sockets::makeInput("selection", sockets::selection));
    const auto showsResult = type.add(makeResultParameter());
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const Ray ray = requirePlanarRay(*context.get(selection));
        const std::shared_ptr<const Mesh> mesh = context.get(selection)->inspectedTree->mesh;
        const std::array solutions{solveRayPlane(mesh->getTriangle(0), ray)};
        TableBuilder<RayPlaneSolution> builder(Text::tr("Triangle Test"), solutions);
        builder.addColumn({"t", Text::fromLiteral("t")}, &RayPlaneSolution::t);
        builder.addColumn({"u", Text::fromLiteral("u")}, &RayPlaneSolution::u);
        builder.addColumn({"v", Text::fromLiteral("v")}, &RayPlaneSolution::v);
        return std::tuple{makeValue(View{{makeTriangleTestDiagram(mesh, ray, context.get(showsResult))}}),
                          makeValue(builder.table)};
    });
    return type;
}

NodeType declareSecondaryRaysNode()
{
    NodeType type{
        .key = "secondary_rays",
        .label = Text::tr("Secondary Rays"),
        .help = Text::tr(
            "Traces the shadow, reflected and refracted rays of the selected ray in a 2D mesh of glass."),
        .category = &categories::teaching,
        .isInstant = true};
    const auto selection = type.add(sockets::makeInput("selection", sockets::selection));
    auto lightParameter = makePointParameter("light", Text::tr("Light source"), 4, 4.8);
    lightParameter.help = Text::tr("In the coordinates of the 8 × 5 canvas.");
    const auto light = type.add(lightParameter);
    const auto rayCount =
        type.add(Parameter::makeInteger("rays", Text::tr("Rays"),
                                        Text::tr("The number of rays that are drawn."), 5, 1, 5)
                     .markAsNavigation());
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        constexpr float glassRefractiveIndex = 1.5f;
        const Tree& tree = *context.get(selection)->inspectedTree;
        const Vec3 position(Vec2(context.get(light)), 0);
        std::vector rays = traceSecondaryRays(tree, requirePlanarRay(*context.get(selection)), position,
                                              glassRefractiveIndex);
        rays.resize(std::min<size_t>(rays.size(), context.get(rayCount)));
        return std::tuple{makeValue(View{{makeSecondaryRayDiagram(tree.mesh, rays, position)}}),
                          makeValue(makeTracedRayTable(Text::tr("Secondary Rays"), rays))};
    });
    return type;
}

NodeType declareObjectSpaceNode()
{
    NodeType type{.key = "object_space",
                  .label = Text::tr("Object Space"),
                  .help = Text::tr("Draws an instance of a 2D mesh with the selected ray, and that ray in "
                                   "the instance's object space."),
                  .category = &categories::teaching,
                  .isInstant = true};
    const auto selection = type.add(sockets::makeInput("selection", sockets::selection));
    const auto translation = type.add(
        Parameter::makeVector("translation", Text::tr("Translation"),
                              Text::tr("In the coordinates of the 8 × 5 canvas."), {4.4, 0.3, 0}, 0.05));
    const auto angle = type.add(Parameter::makeInteger(
        "rotation", Text::tr("Rotation"), Text::tr("In degrees, about the origin."), 30, -180, 180));
    const auto scale = type.add(Parameter::makeReal("scale", Text::tr("Scale"),
                                                    Text::tr("The uniform scale factor of the instance."),
                                                    0.5, 0.1, 4, 0.02));
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const Ray ray = requirePlanarRay(*context.get(selection));
        const Tree& tree = *context.get(selection)->inspectedTree;
        const PlanarInstance instance{Vec2(context.get(translation)), glm::radians(float(context.get(angle))),
                                      float(context.get(scale))};
        const std::array rays{traceSingleRay(tree, RayRole::Primary, instance.transformToObject(ray))};
        const auto [world, object] = makeInstanceDiagrams(tree.mesh, instance, ray, rays.front());
        return std::tuple{makeValue(View{{world, object}}),
                          makeValue(makeTracedRayTable(Text::tr("Object Space"), rays))};
    });
    return type;
}

} // namespace raygrove::inline nodes
