// The Ray File and Ray Set nodes.
#include "core/analysis/probe_rays.h"
#include "core/analysis/ray_costs.h"
#include "core/io/ray_file.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/tables.h"
#include "core/qt_support/input_file.h"

#include <cmath>

namespace raygrove::inline nodes {
namespace {

/// Outputs the rays from `generateRays`, and a table of their traversal costs in the tree at `input`.
void setRaySource(NodeType& type, const InputHandle<std::shared_ptr<const Tree>>& input,
                  std::function<RaySet(const NodeContext&)> generateRays)
{
    const auto maxRowCount =
        type.add(Parameter::makeInteger(
                     "rows", Text::tr("Rows"),
                     Text::tr("The max number of rays in the table, in descending order of traversal cost."),
                     10'000, 1, 1'000'000)
                     .hideOnNode());
    const auto device = type.add(makeDeviceParameter());
    const std::tuple outputs{sockets::makeOutput("table", sockets::table, Text::tr("Rays by cost")),
                             sockets::makeOutput("rays", sockets::rays)};
    type.setCompute(outputs, [=, generateRays = std::move(generateRays)](const NodeContext& context) {
        const auto tree = context.get(input);
        auto raySet = std::make_shared<RaySet>(generateRays(context));
        raySet->offset = tree->mesh->offset;
        raySet->device = context.get(device);

        const std::vector<RayCost> costs =
            rankRaysByCost(*tree, *raySet, context.get(maxRowCount), context.progress);
        TypedValue<RaySet> rays(sockets::rays, raySet,
                                (raySet->rays.size() == 1 ? Text::tr("1 ray") : Text::tr("%1 rays"))
                                    .arg(Text::fromCount(raySet->rays.size())),
                                raySet->rays.size() * sizeof(Ray));
        rays.notes = raySet->notes;
        return std::tuple{makeValue(makeRayCostTable(tree, *raySet, costs)), rays};
    });
}

} // namespace

RaySet generateImageRays(const std::shared_ptr<const Tree>& tree, const std::shared_ptr<const Camera>& camera,
                         RayKind kind, glm::ivec2 size, Progress& progress)
{
    const RenderRequest request = makeRenderRequest(tree, camera, HeatmapSettings{.rayKind = kind});

    RaySet raySet{.query = kind == RayKind::Shadow ? Query::AnyHit : Query::ClosestHit};
    for (int row = 0; row < size.y; ++row) {
        raySet.rays.append_range(generatePixelRays(request, size, {0, row}, {size.x - 1, row}));
        progress.advance(1.0 / size.y);
    }
    return raySet;
}

NodeType declareRayFileNode()
{
    NodeType type{.key = "ray_file",
                  .label = Text::tr("Ray File"),
                  .help = Text::tr(
                      "Traces rays from a file through a tree. Click a table row to step through that ray's "
                      "traversal."),
                  .category = &categories::analysis};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto file = type.add(Parameter::makeFile(
        Parameter::Kind::InputFile, Text::tr("A table with the columns ox, oy, oz, dx, dy and dz."),
        {"csv", "tsv", "txt"}));
    setRaySource(type, tree, [=](const NodeContext& context) {
        const QString path = requirePath(context.get(file));
        context.addFileDependency(path);
        RaySet raySet;
        raySet.rays = runWithFileContext(
            path, [&] { return parseRays(readFile(path), context.get(tree)->mesh->offset, &raySet.notes); });
        return raySet;
    });
    return type;
}

NodeType declareRaySetNode()
{
    NodeType type{.key = "ray_set",
                  .label = Text::tr("Ray Set"),
                  .help = Text::tr(
                      "Generates random, primary, shadow or secondary rays, and traces them through a tree."),
                  .category = &categories::analysis};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto camera = type.add(sockets::makeOptionalCameraInput());
    const auto kind = type.add(Parameter::makeChoice<std::optional<RayKind>>(
        "kind", Text::tr("Kind"),
        Text::tr("Shadow and secondary rays originate at the hit points of primary rays."),
        {{std::nullopt, "random", Text::tr("Random rays")},
         {RayKind::Primary, "camera", Text::tr("Primary rays")},
         {RayKind::Shadow, "shadow", Text::tr("Shadow rays")},
         {RayKind::Secondary, "bounce", Text::tr("Secondary rays")}}));
    const auto rayCount = type.add(Parameter::makeInteger(
        "count", Text::tr("Rays"),
        Text::tr("The number of random rays, or the pixel count of a square image."), 10'000, 1, 10'000'000));
    const auto addDimension = [&](const char* key, Text label) {
        return type.add(
            Parameter::makeOptionalInteger(
                key, std::move(label),
                Text::tr("The image size in pixels. Automatic is the square root of the ray count."), 1, 3000)
                .enableIfNotEqual(kind, std::nullopt)
                .hideOnNode());
    };
    const auto width = addDimension("width", Text::tr("Width", "of a picture"));
    const auto height = addDimension("height", Text::tr("Height"));
    const auto seed = type.add(makeSeedParameter().enableIfEqual(kind, std::nullopt));
    setRaySource(type, tree, [=](const NodeContext& context) {
        const int side = static_cast<int>(std::sqrt(context.get(rayCount)));
        const glm::ivec2 size(context.get(width).value_or(side), context.get(height).value_or(side));
        if (const std::optional<RayKind> rayKind = context.get(kind))
            return generateImageRays(context.get(tree), context.get(camera), *rayKind, size,
                                     context.progress);
        return RaySet{generateRandomRays(*context.get(tree)->mesh, context.get(rayCount), context.get(seed))};
    });
    return type;
}

} // namespace raygrove::inline nodes
