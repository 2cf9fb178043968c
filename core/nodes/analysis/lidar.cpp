#include "core/figure/diagrams/query_diagrams.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tables/tables.h"
#include "core/render/framing/automatic_camera.h"

namespace raygrove::inline nodes {
namespace {

Table makeLidarSummaryTable(const LidarScan& scan, const Tree& tree, Device device)
{
    TableBuilder<LidarScan> builder(Text::tr("Lidar"), {&scan, 1});
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree that the rays traverse.")},
                      [&](const LidarScan&) { return tree.label(); });
    builder.addColumn({"rays", Text::tr("Rays"), Text::tr("One ray per beam and azimuth step.")},
                      &LidarScan::rayCount);
    builder.addColumn({"points", Text::tr("Points"), Text::tr("Rays that hit the mesh.")},
                      [](const auto& row) { return row.returns.size(); });
    builder.addColumn(makeTestsPerRayColumn("tests"), &LidarScan::testsPerRay);
    builder.addColumn({"triangles", Text::tr("Triangles"),
                       Text::tr("The number of brute-force intersection tests per ray.")},
                      [&](const LidarScan&) { return tree.mesh->triangleCount(); });
    builder.table.isTransposed = true;
    addDeviceNote(builder.table, device);
    return builder.table;
}

Table makePointCloudTable(const LidarScan& scan, DVec3 offset)
{
    TableBuilder<LidarScan::LidarReturn> builder(Text::tr("Point cloud"), scan.returns);
    for (const TypedChoice<int>& axis : makeAxisChoices())
        builder.addColumn(
            {axis.key.toStdString(), axis.label, Text::tr("In the coordinate system of the mesh file.")},
            [&](const auto& row) { return row.point[axis.value] + offset[axis.value]; });
    builder.addColumn(
        {"distance", Text::tr("Distance"), Text::tr("Distance from the sensor to the hit point.")},
        &LidarScan::LidarReturn::distance);
    builder.addColumn(makeTestsPerRayColumn("tests"), [](const auto& row) { return row.stats.testCount(); });
    return builder.table;
}

} // namespace

NodeType declareLidarNode()
{
    NodeType type{.key = "lidar",
                  .label = Text::tr("Lidar"),
                  .help =
                      Text::tr("Scans a mesh into a point cloud, and shows the traversal cost of each ray."),
                  .category = &categories::analysis};
    const auto input = type.add(sockets::makeInput("tree", sockets::tree));
    const auto beamCount = type.add(Parameter::makeInteger(
        "beams", Text::tr("Beams"), Text::tr("The number of vertical channels."), 64, 1, 256));
    const auto stepCount = type.add(Parameter::makeInteger(
        "steps", Text::tr("Steps"), Text::tr("The number of azimuth steps per revolution."), 512, 4, 2048));
    const auto maxElevation =
        type.add(Parameter::makeReal("spread", Text::tr("Max elevation"),
                                     Text::tr("Half the vertical field of view, in degrees."), 45, 0, 90, 1)
                     .hideOnNode());
    const auto isCentered = type.add(
        Parameter::makeBoolean(
            "centred", Text::tr("Centered"),
            Text::tr("Positions the sensor at the center of the mesh's AABB. You can also drag it."), true)
            .hideOnNode());
    const auto position =
        type.add(Parameter::makeVector("position", Text::tr("Position"),
                                       Text::tr("In the coordinate system of the mesh file."), {0, 0, 0}, 0.1)
                     .hideOnNode()
                     .enableIfEqual(isCentered, false));
    const auto device = type.add(makeDeviceParameter());
    const std::tuple outputs{sockets::makeOutput("view", sockets::view),
                             sockets::makeOutput("table", sockets::table, Text::tr("Summary")),
                             sockets::makeOutput("points", sockets::table, Text::tr("Point cloud"))};
    type.setCompute(outputs, [=](const NodeContext& context) {
        const auto tree = context.get(input);
        const Vec3 sensorPosition = context.get(isCentered)
                                        ? tree->mesh->bounds.center()
                                        : Vec3(context.get(position) - tree->mesh->offset);
        LidarScan scan = scanWithLidar(*tree, sensorPosition, resolveUpAxis(*tree->mesh),
                                       context.get(beamCount), context.get(stepCount),
                                       context.get(maxElevation), context.get(device), context.progress);
        const auto summary = makeValue(makeLidarSummaryTable(scan, *tree, context.get(device)));
        const auto points = makeValue(makePointCloudTable(scan, tree->mesh->offset));
        return std::tuple{makeValue(View{{makeDiagram(std::move(scan), tree->mesh)}}), summary, points};
    });
    return type;
}

} // namespace raygrove::inline nodes
