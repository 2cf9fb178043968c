// The Heatmap node, and the Difference node that extends it.
#include "core/figure/scene/color_scale.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/memory_parameters.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {
namespace {

TypedParameter<Counter> makeCounterParameter()
{
    const auto makeCounterChoice = [](const char* key, Counter counter, Text help) {
        return TypedChoice<Counter>{counter, key, getLabel(counter), std::move(help)};
    };
    return Parameter::makeChoice<Counter>(
        "counter", Text::tr("Count"), Text::tr("The traversal counter shown per pixel."),
        {makeCounterChoice("nodes", Counter::Nodes,
                           Text::tr("Inner nodes and leaves. A BVH node tests two AABBs, and a KD-tree "
                                    "node one split plane.")),
         makeCounterChoice("triangles", Counter::Triangles, Text::tr("Ray-triangle intersection tests.")),
         makeCounterChoice("boxes", Counter::BoxTests, Text::tr("Ray-AABB intersection tests.")),
         makeCounterChoice("planes", Counter::PlaneTests,
                           Text::tr("Intersection tests with KD-tree split planes.")),
         makeCounterChoice("leaves", Counter::Leaves, Text::tr("Leaves visited, including empty leaves.")),
         makeCounterChoice("stack", Counter::MaxStackDepth,
                           Text::tr("The max number of entries on the traversal stack.")),
         makeCounterChoice("wasted", Counter::WastedNodes,
                           Text::tr("Visited nodes that are not on the path from the root to the hit leaf.")),
         makeCounterChoice("cost", Counter::WeightedCost,
                           Text::tr("The weighted sum of AABB, plane and triangle intersection tests.")),
         makeCounterChoice("bytes", Counter::Bytes,
                           Text::tr("Bytes of nodes, references and triangles that are read.")),
         makeCounterChoice("cache_lines", Counter::CacheLines,
                           Text::tr("Distinct cache lines that are read.")),
         makeCounterChoice(
             "cache_misses", Counter::CacheMisses,
             Text::tr("The mean over a tile of 8 × 8 rays, which share a cache that starts empty.")),
         makeCounterChoice("divergence", Counter::IdleLanes,
                           Text::tr("The fraction of time that the lanes of a 32-ray GPU warp are idle "
                                    "until the slowest ray terminates.")),
         makeCounterChoice(
             "instances", Counter::Instances,
             Text::tr("In a two-level BVH, how often the ray is transformed into an object space.")),
         makeCounterChoice("tlas", Counter::TlasNodes,
                           Text::tr("In a two-level BVH, the visited nodes of the top level.")),
         makeCounterChoice("blas", Counter::BlasNodes,
                           Text::tr("In a two-level BVH, the visited nodes of all bottom levels."))});
}

/// Adds the input "camera" and the heatmap parameters. Returns a function that reads them into a panel for a
/// tree.
auto addHeatmapParameters(NodeType& type)
{
    const auto camera = type.add(sockets::makeOptionalCameraInput());
    const auto counter = type.add(makeCounterParameter());
    const auto addWeight = [&](const char* key, Text label, double defaultValue) {
        return type.add(
            Parameter::makeReal(key, std::move(label),
                                Text::tr("The weight of one test of this type in the weighted cost."),
                                defaultValue, 0, 1000, 0.1)
                .enableIfEqual(counter, Counter::WeightedCost)
                .hideOnNode());
    };
    const auto boxWeight = addWeight("box_weight", Text::tr("Box weight"), 1);
    const auto planeWeight = addWeight("plane_weight", Text::tr("Plane weight"), 0.3);
    const auto triangleWeight = addWeight("triangle_weight", Text::tr("Triangle weight"), 1.5);
    const auto readMemoryModel = addMemoryModelParameters(
        type, [=](const QJsonObject& values) { return isMemoryCounter(counter.read(values)); });
    const auto rayKind =
        type.add(Parameter::makeChoice<std::optional<RayKind>>(
                     "rays", Text::tr("Rays"),
                     Text::tr("The ray type to count in each pixel's path. Reflected and refracted "
                              "rays are secondary rays."),
                     {{RayKind::Primary, "camera", getLabel(RayKind::Primary)},
                      {RayKind::Shadow, "shadow", getLabel(RayKind::Shadow)},
                      {RayKind::Secondary, "bounce", getLabel(RayKind::Secondary)},
                      {std::nullopt, "all", getLabel(std::nullopt)}})
                     .hideOnNode());
    const auto isLogarithmic = type.add(
        Parameter::makeBoolean("logarithmic", Text::tr("Logarithmic scale"),
                               Text::tr("Keeps small counts distinguishable when the range is large."), false)
            .hideOnNode());
    const auto scaleMax = type.add(
        Parameter::makeOptionalReal(
            "top", Text::tr("Scale max"),
            Text::tr(
                "The upper bound of the color scale. Automatic shares one scale among the visible heatmaps."),
            1, 1e9, 1)
            .hideOnNode());
    const auto device = type.add(makeDeviceParameter());
    const TraversalParameters traversal(type);
    return [=](const NodeContext& context, std::shared_ptr<const Tree> tree) {
        const HeatmapSettings settings{
            context.get(counter),
            context.get(rayKind),
            traversal.getQuery(context) == Query::AnyHit,
            traversal.getOptions(context),
            Vec3(context.get(boxWeight), context.get(planeWeight), context.get(triangleWeight)),
            isMemoryCounter(context.get(counter)) ? Device::Cpu : context.get(device),
            readMemoryModel(context)};

        if (std::ranges::contains(std::array{Counter::Instances, Counter::TlasNodes, Counter::BlasNodes},
                                  settings.counter) &&
            !tree->accelerator.hasInstances())
            throw Error(Text::tr("The counter \"%1\" needs a two-level BVH, but the tree is \"%2\".")
                            .arg(getLabel(settings.counter))
                            .arg(tree->label()));
        return ScenePanel{makeRenderRequest(std::move(tree), context.get(camera), settings),
                          {context.get(isLogarithmic), context.get(scaleMax)}};
    };
}

} // namespace

NodeType declareHeatmapNode()
{
    NodeType type{.key = "heatmap",
                  .label = Text::tr("Heatmap"),
                  .help = Text::tr("The traversal cost of each pixel's rays."),
                  .category = &categories::view,
                  .isInstant = true,
                  .family = "picture"};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto makePanel = addHeatmapParameters(type);
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        return makeValue(View{{makePanel(context, context.get(tree))}});
    });
    return type;
}

NodeType declareDifferenceNode()
{
    NodeType type{
        .key = "difference",
        .label = Text::tr("Difference"),
        .help = Text::tr("One tree's heatmap minus another's: red where the first has the higher traversal "
                         "cost, and blue where it has the lower."),
        .category = &categories::view,
        .isInstant = true};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto baseline = type.add(sockets::makeInput("other", sockets::tree, Text::tr("Baseline")));
    const auto makePanel = addHeatmapParameters(type);
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        ScenePanel panel = makePanel(context, context.get(tree));
        panel.request.baselineTree = context.get(baseline);
        const DVec3 offset = panel.request.tree->mesh->offset;
        const DVec3 baselineOffset = panel.request.baselineTree->mesh->offset;
        if (baselineOffset != offset)
            throw Error(Text::tr("The meshes of inputs \"tree\" and \"other\" have origin offsets (%1, %2, "
                                 "%3) and (%4, %5, %6); expected equal offsets.")
                            .arg(offset.x)
                            .arg(offset.y)
                            .arg(offset.z)
                            .arg(baselineOffset.x)
                            .arg(baselineOffset.y)
                            .arg(baselineOffset.z));
        return makeValue(View{{panel}});
    });
    return type;
}

} // namespace raygrove::inline nodes
