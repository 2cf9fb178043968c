// The 2D teaching nodes: Slab Test, Bounding Volumes and Range Query.
#include "core/base/error.h"
#include "core/figure/diagrams/plane_transform.h"
#include "core/figure/diagrams/query_diagrams.h"
#include "core/figure/diagrams/slab_diagram.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/tables.h"
#include "core/nodes/teaching/planar_parameters.h"
#include "core/teaching/bounding_volumes.h"
#include "core/teaching/queries.h"

#include <tuple>

namespace raygrove::inline nodes {
namespace {

Table makeVolumeTable(const BoundingVolumes& volumes)
{
    TableBuilder<BoundingVolume> builder(Text::tr("Bounding Volumes"), volumes);
    builder.addColumn({"label", Text::tr("Volume"), Text::tr("The type of bounding volume.")},
                      &BoundingVolume::label);
    builder.addColumn(
        {"perimeter", Text::tr("Perimeter"),
         Text::tr("The probability that a random line intersects a convex shape is proportional to its "
                  "perimeter.")},
        &BoundingVolume::perimeter);
    builder.addColumn({"relative", Text::tr("Relative hit probability"), Text::tr("Relative to the AABB."),
                       Text::fromLiteral("%")},
                      [&](const BoundingVolume& row) {
                          return 100 * row.perimeter / std::max(volumes.front().perimeter, 1e-30);
                      });
    builder.addColumn(
        {"numbers", Text::tr("Floats in 3D"),
         Text::tr("Storage per node: min and max corners, a center and a radius, or a center and three "
                  "axes.")},
        &BoundingVolume::floatCount);
    return builder.table;
}

Table makeRangeQueryTable(const RangeQuery& query)
{
    struct Method : RangeQuery::Counts {
        Text label;
    };
    const std::array methods{Method{query.treeCounts, query.tree.label()},
                             Method{query.linearScanCounts, Text::tr("Linear scan")}};
    TableBuilder<Method> builder(Text::tr("Range Query"), methods);
    builder.addColumn({"label", Text::tr("Method"), Text::tr("The search algorithm.")}, &Method::label);
    builder.addColumn({"found", Text::tr("Points found"), Text::tr("Points within the query radius.")},
                      &Method::foundPointCount);
    builder.addColumn({"tested", Text::tr("Points tested"),
                       Text::tr("Points whose distance to the query center was computed.")},
                      &Method::testedPointCount);
    builder.addColumn({"boxes", Text::tr("Boxes tested"),
                       Text::tr("AABBs or cells tested for overlap with the query circle.")},
                      &Method::testedBoxCount);
    builder.table.isTransposed = true;
    return builder.table;
}

} // namespace

NodeType declareSlabTestNode()
{
    NodeType type{.key = "slab_test",
                  .label = Text::tr("Slab Test"),
                  .help = Text::tr("Shows the ray-AABB intersection test, one axis at a time."),
                  .category = &categories::teaching,
                  .isInstant = true};
    const auto origin = type.add(makePointParameter("origin", Text::tr("Origin"), 0.6, 0.6));
    const auto direction = type.add(makePointParameter("direction", Text::tr("Direction"), 1, 0.5));
    const auto corner = type.add(makePointParameter("corner", Text::tr("Corner"), 3, 2.2));
    const auto opposite = type.add(makePointParameter("opposite", Text::tr("Opposite corner"), 5.6, 3.8));
    const auto showsResult = type.add(makeResultParameter());
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const auto getPoint2d = [&](const ParameterHandle<DVec3>& point) {
            return Vec3(Vec2(context.get(point)), 0);
        };
        if (glm::length(getPoint2d(direction)) < 1e-6f)
            throw Error(Text::tr("Parameter \"direction\" is (%1, %2); expected a length of at least 1e-6.")
                            .arg(context.get(direction).x)
                            .arg(context.get(direction).y));
        const auto diagram = std::make_shared<const SlabDiagram>(
            Aabb{glm::min(getPoint2d(corner), getPoint2d(opposite)),
                 glm::max(getPoint2d(corner), getPoint2d(opposite))},
            Ray{getPoint2d(origin), 0, getPoint2d(direction)}, context.get(showsResult));
        return std::tuple{makeValue(View{{diagram}}), makeValue(diagram->toTable())};
    });
    return type;
}

NodeType declareVolumesNode()
{
    NodeType type{.key = "volumes",
                  .label = Text::tr("Bounding Volumes"),
                  .help = Text::tr("Compares the AABB, bounding circle and OBB of a 2D mesh."),
                  .category = &categories::teaching};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const BoundingVolumes volumes = computeBoundingVolumes(*context.get(mesh));
        return std::tuple{makeValue(View{{makeDiagram(volumes, context.get(mesh))}}),
                          makeValue(makeVolumeTable(volumes))};
    });
    return type;
}

NodeType declareRangeQueryNode()
{
    NodeType type{.key = "range_query",
                  .label = Text::tr("Range Query"),
                  .help = Text::tr("Finds the points inside a circle by tree traversal and by brute force."),
                  .category = &categories::teaching};
    const auto builder = type.add(Parameter::makeChoice<std::string>(
        "tree", Text::tr("Tree"), Text::tr("The tree that indexes the points."),
        {{"kd-midpoint", "kd-midpoint", Text::tr("KD-Tree")},
         {"bvh-median", "bvh-median", Text::tr("BVH")}}));
    const auto pointCount = type.add(
        Parameter::makeInteger("points", Text::tr("Points"), Text::tr("The total count."), 1000, 1, 20'000));
    const auto radius = type.add(Parameter::makeReal(
        "radius", Text::tr("Radius"), Text::tr("In the coordinates of the 8 × 5 canvas."), 0.7, 0, 10, 0.02));
    const auto center = type.add(makePointParameter("centre", Text::tr("Center"), 3.3, 2.7));
    const auto seed = type.add(makeSeedParameter());
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const RangeQuery query =
            queryRange(drawingBounds, context.get(pointCount), context.get(seed), context.get(builder),
                       context.get(center), context.get(radius), context.progress);
        return std::tuple{makeValue(View{{makeDiagram(query)}}), makeValue(makeRangeQueryTable(query))};
    });
    return type;
}

} // namespace raygrove::inline nodes
