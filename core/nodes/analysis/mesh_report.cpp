#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tables/tables.h"
#include "core/scene/report.h"

namespace raygrove::inline nodes {
namespace {

Table makeDefectTable(std::span<const DefectSummary> defects)
{
    TableBuilder builder(Text::tr("Mesh Report"), defects);
    builder.addColumn(
        {"flaw", Text::tr("Defect"),
         Text::tr("A sliver has an aspect ratio above 50. An oversized triangle's AABB has over 100 "
                  "times the median surface area, and over 1% of that of the mesh's AABB.")},
        &DefectSummary::label);
    builder.addColumn({"count", Text::tr("Count", "how many"),
                       Text::tr("Face or edge count, after welding coincident vertices.")},
                      &DefectSummary::count);
    builder.addColumn(
        {"first", Text::tr("First triangle"), Text::tr("The lowest index of a triangle with this defect.")},
        &DefectSummary::firstTriangle);
    builder.addColumn(
        {"colour", Text::tr("Color"), Text::tr("The color of these triangles in the highlighted mesh.")},
        &DefectSummary::colorName);
    return builder.table;
}

} // namespace

NodeType declareMeshReportNode()
{
    NodeType type{.key = "mesh_report",
                  .label = Text::tr("Mesh Report"),
                  .help = Text::tr("Counts and highlights defects that degrade trees: slivers, oversized, "
                                   "duplicate and degenerate faces, and boundary and non-manifold edges."),
                  .category = &categories::analysis};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    const std::tuple outputs{sockets::makeOutput("table", sockets::table),
                             sockets::makeOutput("mesh", sockets::mesh, Text::tr("Highlighted"))};
    type.setCompute(outputs, [=](const NodeContext& context) {
        MeshReport report = computeMeshReport(*context.get(mesh), context.progress);
        return std::tuple{makeValue(makeDefectTable(report.defects)),
                          makeValue(std::move(report.highlightedMesh))};
    });
    return type;
}

} // namespace raygrove::inline nodes
