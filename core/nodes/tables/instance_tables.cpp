#include "core/nodes/tables/instance_tables.h"

#include "core/table/table_builder.h"
#include "core/trace/two_level/two_level_data.h"

#include <algorithm>

namespace raygrove::inline nodes {
namespace {

/// Returns the costliest of `rows`, and adds a note to `notes` if that is not all.
template <class Row>
std::vector<Row> selectCostliestRows(std::vector<Row> rows, std::vector<Text>& notes)
{
    constexpr size_t maxRowCount = 200'000;
    std::ranges::stable_sort(rows, std::greater(), &Row::sahFraction);
    if (rows.size() > maxRowCount) {
        notes.push_back(Text::tr("These are the costliest %1 of %2 rows.")
                            .arg(Text::fromCount(maxRowCount))
                            .arg(Text::fromCount(rows.size())));
        rows.resize(maxRowCount);
    }
    return rows;
}

Text formatOptionalName(const std::string& name)
{
    return name.empty() ? Text::tr("Unnamed") : Text::fromLiteral(name);
}

RowSubject makeInstanceSubject(const std::shared_ptr<const Tree>& tree, const InstanceMetrics& instance)
{
    return {.tree = tree, .node = instance.tlasLeaf, .objects = listInstanceObjects(*tree, instance.index)};
}

Column makeBlasMemoryColumn()
{
    return {"blas_kib", Text::tr("BLAS memory"),
            Text::tr("The nodes and references of the BLAS, which all its instances share."),
            Text::fromLiteral("KiB")};
}

} // namespace

Table makeInstanceTable(const std::shared_ptr<const Tree>& tree, const TwoLevelMetrics& metrics)
{
    const Instancing& instancing = *requireTwoLevel(*tree).instancing;
    const auto getInstance = [&](const InstanceMetrics& row) -> const Instance& {
        return instancing.instances[row.index];
    };
    const Text percent = Text::fromLiteral("%");
    std::vector<Text> notes;
    const std::vector<InstanceMetrics> rows = selectCostliestRows(metrics.instances, notes);
    TableBuilder<InstanceMetrics> builder(Text::tr("Instances"), rows);
    builder.addColumn({"instance", Text::tr("Instance"), Text::tr("The 0-based index in the scene.")},
                      &InstanceMetrics::index);
    builder.addColumn({"name", Text::tr("Name"), Text::tr("The name in the mesh file.")},
                      [&](const auto& row) { return formatOptionalName(getInstance(row).name); });
    builder.addColumn(
        {"sah_percent", Text::tr("SAH"),
         Text::tr("The fraction of the tree's SAH cost for entering this instance and traversing its BLAS."),
         percent},
        [](const auto& row) { return 100 * row.sahFraction; });
    builder.addColumn(
        {"empty_percent", Text::tr("Empty"),
         Text::tr("Of the rays that hit the world-space AABB, the fraction that misses the oriented box."),
         percent},
        [](const auto& row) { return 100 * row.emptyFraction; });
    builder.addColumn(
        {"overlap_percent", Text::tr("Overlap"),
         Text::tr("The area of the intersections with other instances' AABBs, relative to its own."),
         percent},
        [](const auto& row) { return 100 * row.overlap; });
    builder.addColumn({"overlapped_entries", Text::tr("Overlaps"),
                       Text::tr("The number of intersections with other instances' AABBs.")},
                      &InstanceMetrics::overlappedEntryCount);
    builder.addColumn({"blas", Text::tr("BLAS"), Text::tr("Its index, as in the table of BLASes.")},
                      [&](const auto& row) { return getInstance(row).prototype; });
    builder.addColumn(
        {"triangles", Text::tr("Triangles"), Text::tr("The triangle count of the mesh.")},
        [&](const auto& row) { return instancing.getPrototype(getInstance(row)).triangleCount(); });
    builder.addColumn(makeBlasMemoryColumn(), [&](const auto& row) {
        return metrics.blases[getInstance(row).prototype].byteCount / 1024.0;
    });
    builder.addColumn(
        {"entries", Text::tr("TLAS entries"), Text::tr("More than one if rebraiding opened the instance.")},
        &InstanceMetrics::entryCount);
    for (const InstanceMetrics& row : rows)
        builder.table.rowSubjects.emplace_back(makeInstanceSubject(tree, row));
    if (metrics.isOverlapTruncated)
        notes.push_back(Text::tr("For instances with very many overlaps, the overlap is a lower bound."));
    builder.table.notes = std::move(notes);
    builder.table.keyColumnCount = 2;
    return std::move(builder.table);
}

Table makeBlasTable(const std::shared_ptr<const Tree>& tree, const TwoLevelMetrics& metrics)
{
    const auto& prototypes = requireTwoLevel(*tree).instancing->prototypes;
    const Text percent = Text::fromLiteral("%");
    std::vector<Text> notes;
    const std::vector<BlasMetrics> rows = selectCostliestRows(metrics.blases, notes);
    TableBuilder<BlasMetrics> builder(Text::tr("BLASes"), rows);
    builder.addColumn({"blas", Text::tr("BLAS"), Text::tr("Its index, for an Extract BLAS node.")},
                      &BlasMetrics::index);
    builder.addColumn({"name", Text::tr("Name"), Text::tr("The name in the mesh file.")},
                      [&](const auto& row) { return formatOptionalName(prototypes[row.index]->name); });
    builder.addColumn({"sah_percent", Text::tr("SAH"),
                       Text::tr("The fraction of the tree's SAH cost, summed over its instances."), percent},
                      [](const auto& row) { return 100 * row.sahFraction; });
    builder.addColumn(
        {"instances", Text::tr("Instances"), Text::tr("The number of instances that share it.")},
        &BlasMetrics::instanceCount);
    builder.addColumn({"triangles", Text::tr("Triangles"), Text::tr("The triangle count of the mesh.")},
                      [&](const auto& row) { return prototypes[row.index]->triangleCount(); });
    builder.addColumn(makeBlasMemoryColumn(), [](const auto& row) { return row.byteCount / 1024.0; });
    builder.addColumn({"sah", Text::tr("Own SAH cost"), Text::tr("As a tree of its own, in object space.")},
                      &BlasMetrics::sahCost);
    builder.addColumn(
        {"overlap_percent", Text::tr("Child overlap"),
         Text::tr("The mean area of the intersections of siblings, relative to their parent's."), percent},
        [](const auto& row) {
            return row.siblingOverlap.transform([](double overlap) { return 100 * overlap; });
        });
    builder.addColumn({"nodes", Text::tr("Nodes"), Text::tr("Interior nodes and leaves.")},
                      &BlasMetrics::nodeCount);
    builder.addColumn({"depth", Text::tr("Depth"), Text::tr("The level of its deepest leaf.")},
                      &BlasMetrics::depth);
    for (const BlasMetrics& row : rows)
        builder.table.rowSubjects.emplace_back(
            makeInstanceSubject(tree, metrics.instances[row.costliestInstance]));
    builder.table.notes = std::move(notes);
    builder.table.keyColumnCount = 2;
    return std::move(builder.table);
}

} // namespace raygrove::inline nodes
