// The tables of the cost of a ray set, whose rows can be selected.
#include "core/nodes/tables/tables.h"
#include "core/trace/node_path.h"

namespace raygrove::inline nodes {

void addDeviceNote(Table& table, Device device)
{
    if (device == Device::Gpu)
        table.notes.push_back(Text::tr("Traced on %1.").arg(getGpuName()));
}

Table makeRayCostTable(const std::shared_ptr<const Tree>& tree, const RaySet& raySet,
                       std::span<const RayCost> costs)
{
    TableBuilder builder(Text::tr("Rays by cost"), costs);
    builder.addColumn({"ray", Text::tr("Ray"), Text::tr("The 0-based index in the ray set.")},
                      &RayCost::index);
    builder.addColumn({"nodes", Text::tr("Nodes visited")},
                      [](const auto& row) { return row.stats.visitedNodeCount; });
    builder.addColumn({"triangles", Text::tr("Triangles tested")},
                      [](const auto& row) { return row.stats.triangleTestCount; });
    builder.addColumn({"triangle", Text::tr("Hit"), Text::tr("The index of the hit triangle.")},
                      [&](const RayCost& row) {
                          return row.hit ? toCell(tree->mesh->getFileIndex(row.hit.triangle)) : Cell();
                      });
    builder.addColumn({"t", Text::fromLiteral("t")},
                      [](const auto& row) { return row.hit ? toCell(row.hit.t) : Cell(); });
    const auto addRayColumn = [&](const std::string& key, const auto& getValue) {
        builder.addColumn({key, Text::fromLiteral(key)},
                          [&](const RayCost& row) { return getValue(raySet.rays[row.index]); });
    };
    for (int axis = 0; axis < 3; ++axis)
        addRayColumn({'o', "xyz"[axis]},
                     [&](const Ray& ray) { return ray.origin[axis] + raySet.offset[axis]; });
    for (int axis = 0; axis < 3; ++axis)
        addRayColumn({'d', "xyz"[axis]}, [&](const Ray& ray) { return ray.direction[axis]; });
    addRayColumn("tmin", [](const Ray& ray) { return ray.tMin; });
    addRayColumn("tmax", [](const Ray& ray) { return ray.tMax < infinity ? toCell(ray.tMax) : Cell(); });

    for (const RayCost& cost : costs)
        builder.table.rowSubjects.emplace_back(RowSubject{.tree = tree, .ray = raySet.rays[cost.index]});
    addDeviceNote(builder.table, raySet.device);
    if (raySet.rays.size() > costs.size())
        builder.table.notes.push_back(Text::tr("The %1 of %2 rays with the highest traversal cost.")
                                          .arg(Text::fromCount(costs.size()))
                                          .arg(Text::fromCount(raySet.rays.size())));
    return builder.table;
}

} // namespace raygrove::inline nodes
