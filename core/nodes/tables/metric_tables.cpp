// The tables of tree metrics: statistics, sweeps and update costs.
#include "core/nodes/tables/tables.h"
#include "core/table/comparison.h"
#include "core/table/table_text.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace raygrove::inline nodes {
namespace {

struct MetricColumn {
    Column column;
    Cell (*getCell)(const TreeSummary&);
};

/// The columns that the summary and the sweep table share.
struct MetricColumns {
    MetricColumn sah{makeSahColumn(),
                     [](const TreeSummary& tree) { return toCell(tree.metrics.statistics.total.sahCost); }};
    MetricColumn epo{
        {"epo", Text::tr("EPO"),
         Text::tr("End-point overlap: the expected cost of the nodes that contain a surface point but "
                  "do not reference its triangle.")},
        [](const TreeSummary& tree) { return tree.metrics.epo ? Cell(tree.metrics.epo->value) : Cell(); }};
    MetricColumn memory{
        {"memory_mib", Text::tr("Memory"),
         Text::tr("Size of the nodes and references, excluding the mesh and the wide BVH."),
         Text::fromLiteral("MiB")},
        [](const TreeSummary& tree) { return toCell(tree.acceleratorByteCount / 1048576.0); }};
    MetricColumn nodesPerRay{{"nodes_per_ray", Text::tr("Nodes per ray"),
                              Text::tr("Mean node visits of a ray of the workload; a BVH traversal step "
                                       "tests two AABBs, a KD-tree step one plane.")},
                             [](const TreeSummary& tree) { return toCell(tree.metrics.nodesPerRay); }};
    MetricColumn trianglesPerRay{
        {"triangles_per_ray", Text::tr("Triangles per ray"),
         Text::tr("Mean triangle intersection tests of a ray of the workload.")},
        [](const TreeSummary& tree) { return toCell(tree.metrics.trianglesPerRay); }};
    MetricColumn testsPerRay{makeTestsPerRayColumn(),
                             [](const TreeSummary& tree) { return toCell(tree.metrics.testsPerRay); }};
    MetricColumn weightedCost{
        {"weighted_cost", Text::tr("Weighted cost"),
         Text::tr("Intersection tests per ray, weighted 1 for an AABB, 0.3 for a plane and 1.5 for a "
                  "triangle.")},
        [](const TreeSummary& tree) { return toCell(tree.metrics.weightedCost); }};
    MetricColumn bytesPerRay{makeBytesPerRayColumn(), [](const TreeSummary& tree) {
                                 return tree.metrics.memoryTraffic
                                            ? Cell(tree.metrics.memoryTraffic->byteCount)
                                            : Cell();
                             }};
    MetricColumn missesPerRay{makeCacheMissesColumn(), [](const TreeSummary& tree) {
                                  return tree.metrics.memoryTraffic
                                             ? Cell(tree.metrics.memoryTraffic->missCount)
                                             : Cell();
                              }};
    MetricColumn spec{{specColumnKey, Text::tr("Command line"),
                       Text::tr("The --tree argument that builds this tree. Empty for a modified tree.")},
                      [](const TreeSummary& tree) {
                          return tree.spec.empty() ? Cell() : Cell(Text::fromLiteral(tree.spec));
                      }};
    /// A sweep reports the range of each timing as well.
    Column buildTime{"build_ms", Text::tr("Build time"),
                     Text::tr("Wall-clock time of the build and the wide BVH collapse, using all threads."),
                     Text::fromLiteral("ms")};
    Column throughput{"mrays_per_s", Text::tr("Throughput"),
                      Text::tr("Millions of rays per second through the uncollapsed tree, single-threaded, "
                               "with no concurrent jobs."),
                      Text::fromLiteral("Mray/s")};
    Column wideThroughput{
        "wide_mrays_per_s", Text::tr("Wide BVH throughput"),
        Text::tr("Throughput of the same rays in the wide BVH used for rendering. Collapsing removes "
                 "most differences between trees."),
        Text::fromLiteral("Mray/s")};
};

/// The columns of `NodeTotals`, which the summary and its breakdowns share.
struct TotalsColumns {
    Column tree{treeColumnKey, Text::tr("Tree"),
                Text::tr("The tree type, its builder, and its non-default settings.")};
    Column nodes{"nodes", Text::tr("Nodes"), Text::tr("Interior nodes and leaves.")};
    Column leaves{
        "leaves", Text::tr("Leaves"),
        Text::tr("Nodes that reference triangles instead of children; KD-tree leaves may be empty.")};
    Column references{"references", Text::tr("References"),
                      Text::tr("Triangle references in all leaves, including duplicates.")};
    Column overlap{
        "overlap", Text::tr("Sibling overlap"),
        Text::tr("Child overlap area divided by the node's surface area, averaged over interior nodes."),
        Text::fromLiteral("%")};
};

std::optional<double> getOverlapPercent(const NodeTotals& totals)
{
    return totals.meanOverlap().transform([](double fraction) { return 100 * fraction; });
}

/// Sets the ranking and the notes of the columns of `table` that hold tree metrics.
void annotateMetricColumns(Table& table, const MeasurementNotes& notes)
{
    const auto annotate = [&](std::initializer_list<std::string> keys, Ranking ranking,
                              std::vector<Text> columnNotes) {
        std::erase_if(columnNotes, std::mem_fn(&Text::isEmpty));
        for (const std::string& key : keys) {
            for (const char* suffix : {"", "_min", "_max"}) {
                if (const std::optional<size_t> column = table.findColumn(key + suffix)) {
                    table.columns[*column].ranking = ranking;
                    table.columns[*column].notes = columnNotes;
                }
            }
        }
    };
    annotate({"sah", "epo"}, Ranking::LowerIsBetter, {notes.costConstants});
    annotate({"nodes", "depth", "references", "duplication", "overlap", "memory_mib"}, Ranking::LowerIsBetter,
             {});
    annotate({"nodes_per_ray", "triangles_per_ray", "tests_per_ray", "weighted_cost", "bytes_per_ray",
              "cache_misses_per_ray"},
             Ranking::LowerIsBetter, {notes.workload});
    annotate({"speedup"}, Ranking::HigherIsBetter, {notes.workload});
    annotate({"mrays_per_s", "wide_mrays_per_s"}, Ranking::HigherIsBetter, {notes.workload, notes.timings});
    annotate({"build_ms"}, Ranking::LowerIsBetter, {notes.timings});
    if (!notes.isDefault)
        table.notes.insert(table.notes.end(), {notes.costConstants, notes.workload});
}

bool hasSeveralScenes(std::span<const TreeSummary> summaries)
{
    return std::ranges::adjacent_find(summaries, std::not_equal_to(), &TreeSummary::meshLabel) !=
           summaries.end();
}

void addSummaryNotes(Table& table, std::span<const TreeSummary> summaries)
{
    const bool namesScenes = hasSeveralScenes(summaries);
    for (const TreeSummary& tree : summaries) {
        const Text subject =
            namesScenes ? Text::tr("%1 on %2").arg(tree.label).arg(tree.meshLabel) : tree.label;
        for (const Text& warning : tree.warnings)
            table.notes.push_back(Text::tr("%1: %2").arg(subject).arg(warning));
        if (const std::optional<size_t> column = table.findColumn("build_ms");
            column && tree.isImported && tree.buildSeconds)
            table.columns[*column].notes.push_back(
                Text::tr("%1: the build time is the one that its file states.").arg(tree.label));
    }
}

Table makeSummaryTable(std::span<const TreeSummary> summaries, const MeasurementNotes& notes)
{
    const MetricColumns metrics;
    const TotalsColumns totals;
    TableBuilder builder(Text::tr("Statistics"), summaries);
    const auto addMetric = [&](const MetricColumn& metric) {
        builder.addColumn(metric.column, metric.getCell);
    };
    const auto addTotal = [&](const Column& column, const auto& getValue) {
        builder.addColumn(column, [&](const TreeSummary& tree) {
            return std::invoke(getValue, tree.metrics.statistics.total);
        });
    };
    builder.addColumn(totals.tree, &TreeSummary::label);
    addMetric(metrics.sah);
    addMetric(metrics.epo);
    addTotal(totals.nodes, &NodeTotals::nodeCount);
    addTotal(totals.leaves, &NodeTotals::leafCount);
    builder.addColumn({"depth", Text::tr("Depth"), Text::tr("The maximum node depth; the root has depth 0.")},
                      &TreeSummary::depth);
    addTotal(totals.references, &NodeTotals::referenceCount);
    builder.addColumn(
        {"duplication", Text::tr("Duplication"), Text::tr("Mean number of references per triangle.")},
        [](const TreeSummary& tree) {
            return tree.metrics.statistics.total.referenceCount / double(tree.storedTriangleCount);
        });
    addTotal(totals.overlap, getOverlapPercent);
    builder.addColumn({"empty_space", Text::tr("Empty space"),
                       Text::tr("The fraction of the root's volume outside all non-empty leaves."),
                       Text::fromLiteral("%")},
                      [](const TreeSummary& tree) { return 100 * tree.metrics.emptySpace; });
    addMetric(metrics.memory);
    builder.addColumn(metrics.buildTime, [](const TreeSummary& tree) {
        return tree.buildSeconds ? Cell(1000 * *tree.buildSeconds) : Cell();
    });
    for (const MetricColumn& metric : {metrics.nodesPerRay, metrics.trianglesPerRay, metrics.testsPerRay,
                                       metrics.weightedCost, metrics.bytesPerRay, metrics.missesPerRay})
        addMetric(metric);
    builder.addColumn(
        {"speedup", Text::tr("Speedup"),
         Text::tr("Brute-force tests per ray divided by this tree's AABB, plane and triangle tests per "
                  "ray."),
         Text::fromLiteral("×")},
        [](const TreeSummary& tree) { return tree.triangleCount / std::max(tree.metrics.testsPerRay, 1.0); });
    builder.addColumn(metrics.throughput,
                      [](const TreeSummary& tree) { return tree.metrics.raysPerSecond.median / 1e6; });
    builder.addColumn(metrics.wideThroughput, [](const TreeSummary& tree) {
        return tree.metrics.wideRaysPerSecond ? Cell(tree.metrics.wideRaysPerSecond->median / 1e6) : Cell();
    });
    addMetric(metrics.spec);
    builder.addColumn(
        {triangleCountColumnKey, Text::tr("Triangles"), Text::tr("The scene's triangle count.")},
        &TreeSummary::triangleCount);
    builder.addColumn(makeSceneColumn(), &TreeSummary::meshLabel);

    builder.table.isTransposed = true;
    annotateMetricColumns(builder.table, notes);
    addSummaryNotes(builder.table, summaries);
    return builder.table;
}

/// The totals of the nodes of one tree that have the same level, leaf size or termination criterion.
struct NodeGroup : NodeTotals {
    Text treeLabel;
    Cell key;
};

using TotalsColumn = std::pair<Column, std::function<Cell(const NodeTotals&)>>;

Table makeBreakdownTable(Text title, std::span<const NodeGroup> groups, Column keyColumn,
                         const std::vector<TotalsColumn>& columns)
{
    TableBuilder builder(std::move(title), groups);
    builder.addColumn(TotalsColumns().tree, &NodeGroup::treeLabel);
    builder.addColumn(std::move(keyColumn), &NodeGroup::key);
    for (const auto& [column, getCell] : columns)
        builder.addColumn(column, getCell);
    return builder.table;
}

Text formatConfiguration(const SweepConfiguration& configuration)
{
    std::string text;
    for (const auto& [key, value] : configuration)
        text += std::format("{}{}={}", text.empty() ? "" : ",", key, value);
    return Text::fromLiteral(text);
}

/// Adds the median, the min and the max of a timing, multiplied by `scale`.
void addTimingColumns(TableBuilder<SweepResult>& builder, const Column& column, double scale,
                      std::optional<SummaryStatistics> (*getTiming)(const SweepResult&))
{
    const auto addStatistic = [&](Column statisticColumn, double SummaryStatistics::* statistic) {
        builder.addColumn(std::move(statisticColumn), [&](const SweepResult& result) {
            return getTiming(result).transform(
                [&](const SummaryStatistics& timing) { return timing.*statistic * scale; });
        });
    };
    const Text help = Text::tr("Over all repetitions.");
    addStatistic(column, &SummaryStatistics::median);
    addStatistic({column.key + "_min", Text::tr("%1, min").arg(column.label), help, column.unit},
                 &SummaryStatistics::min);
    addStatistic({column.key + "_max", Text::tr("%1, max").arg(column.label), help, column.unit},
                 &SummaryStatistics::max);
}

} // namespace

Column makeSahColumn()
{
    return {"sah", Text::tr("SAH cost"),
            Text::tr("Expected interior node visits and triangle tests for a random line, without early "
                     "termination.")};
}

Column makeBytesPerRayColumn()
{
    return {"bytes_per_ray", Text::tr("Bytes per ray"),
            Text::tr("Mean bytes of nodes, references and triangles that a ray reads.")};
}

Column makeCacheMissesColumn()
{
    return {"cache_misses_per_ray", Text::tr("Cache misses per ray"),
            Text::tr("The rays share one cache, which has 32 KiB and 64-byte lines unless the table says "
                     "otherwise.")};
}

Column makeTestsPerRayColumn(std::string key)
{
    return {std::move(key), Text::tr("Tests per ray"),
            Text::tr("AABB, plane and triangle intersection tests per ray.")};
}

StatisticsTables makeStatisticsTables(std::span<const TreeSummary> summaries, const MeasurementNotes& notes)
{
    std::vector<NodeGroup> levels;
    std::vector<NodeGroup> leafSizes;
    std::vector<NodeGroup> reasons;
    for (const TreeSummary& tree : summaries) {
        const TreeStatistics& statistics = tree.metrics.statistics;
        for (int64_t level = 0; const NodeTotals& totals : statistics.byLevel)
            levels.push_back({totals, tree.label, level++});
        for (const auto& [leafSize, totals] : statistics.byLeafSize)
            leafSizes.push_back({totals, tree.label, toCell(leafSize)});
        for (const auto& [reason, totals] : statistics.byReason)
            reasons.push_back({totals, tree.label, getLabel(reason)});
    }
    const TotalsColumns columns;
    const TotalsColumn nodes{columns.nodes, &NodeTotals::nodeCount};
    const TotalsColumn leaves{columns.leaves, &NodeTotals::leafCount};
    const TotalsColumn references{columns.references, &NodeTotals::referenceCount};
    TotalsColumn sah{makeSahColumn(), &NodeTotals::sahCost};
    if (!notes.isDefault)
        sah.first.notes = {notes.costConstants};
    const TotalsColumn overlap{columns.overlap,
                               [](const NodeTotals& totals) { return toCell(getOverlapPercent(totals)); }};
    return {makeSummaryTable(summaries, notes),
            makeBreakdownTable(Text::tr("By level"), levels,
                               {"level", Text::tr("Level"), Text::tr("Node depth; the root has depth 0.")},
                               {nodes, leaves, references, sah, overlap}),
            makeBreakdownTable(Text::tr("By leaf size"), leafSizes,
                               {"size", Text::tr("Leaf size"), Text::tr("Triangles in the leaf.")},
                               {leaves, sah}),
            makeBreakdownTable(Text::tr("By termination criterion"), reasons,
                               {"reason", Text::tr("Termination criterion"),
                                Text::tr("The criterion that terminated the recursion at these leaves.")},
                               {leaves, references, sah})};
}

Table makeSweepTable(std::span<const SweepResult> results, const SweepOptions& options,
                     const MeasurementNotes& notes)
{
    TableBuilder builder(Text::tr("Sweep"), results);
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree whose settings are varied.")},
                      &SweepResult::treeLabel);
    for (size_t index = 0; const SweepAxis& axis : options.axes) {
        builder.addColumn({axis.key, axis.label, axis.help}, [&](const SweepResult& result) {
            const double value = result.configuration[index].second;
            return value == std::trunc(value) ? Cell(static_cast<int64_t>(value)) : Cell(value);
        });
        ++index;
    }
    builder.table.keyColumnCount = builder.table.columns.size();

    const MetricColumns metrics;
    const auto addMetric = [&](const MetricColumn& metric) {
        builder.addColumn(metric.column,
                          [&](const SweepResult& result) { return metric.getCell(result.summary); });
    };
    addMetric(metrics.weightedCost);
    addTimingColumns(builder, metrics.throughput, 1e-6, [](const SweepResult& result) {
        return std::optional(result.summary.metrics.raysPerSecond);
    });
    addTimingColumns(builder, metrics.wideThroughput, 1e-6,
                     [](const SweepResult& result) { return result.summary.metrics.wideRaysPerSecond; });
    addTimingColumns(builder, metrics.buildTime, 1000,
                     [](const SweepResult& result) { return result.buildSeconds; });
    for (const MetricColumn& metric :
         {metrics.memory, metrics.sah, metrics.epo, metrics.nodesPerRay, metrics.trianglesPerRay,
          metrics.testsPerRay, metrics.bytesPerRay, metrics.missesPerRay, metrics.spec})
        addMetric(metric);
    builder.addColumn(makeSceneColumn(), &SweepResult::meshLabel);
    builder.addBestColumn(
        {"best", Text::tr("Best"), Text::tr("Marks each tree's best configuration for the objective.")},
        &SweepResult::isBest);

    annotateMetricColumns(builder.table, notes);
    for (const SweepResult& result : results) {
        const Text subject =
            result.summary.isImported
                ? result.treeLabel
                : Text::tr("%1, at %2").arg(result.treeLabel).arg(formatConfiguration(result.configuration));
        for (const Text& warning : result.summary.warnings)
            builder.table.notes.push_back(Text::tr("%1: %2").arg(subject).arg(warning));
        if (result.summary.isImported)
            builder.table.notes.push_back(
                Text::tr("%1 is imported, so it was measured once and does not vary.").arg(subject));
    }
    builder.table.notes.push_back(notes.timings);
    builder.table.notes = collectNotes(builder.table);
    return builder.table;
}

Table makeResultsTable(std::span<const TreeSummary> summaries, const MeasurementNotes& notes)
{
    Table table = makeSummaryTable(summaries, notes);
    table.title = Text::tr("Results");
    if (hasSeveralScenes(summaries)) {
        std::ranges::rotate(table.columns, table.columns.end() - 1);
        for (std::vector<Cell>& row : table.rows)
            std::ranges::rotate(row, row.end() - 1);
        table.keyColumnCount = 2;
        table.isTransposed = false;
    }
    return table;
}

std::vector<std::string> getDefaultResultColumns()
{
    return {sceneColumnKey, treeColumnKey, "sah",           "nodes",
            "memory_mib",   "build_ms",    "tests_per_ray", "mrays_per_s"};
}

Table makeUpdateCostTable(std::span<const UpdateCost> costs)
{
    TableBuilder builder(Text::tr("Update Costs"), costs);
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree and its update strategy.")},
                      &UpdateCost::label);
    builder.addColumn({"frame", Text::tr("Frame", "of a motion"), Text::tr("Frame 0 is the rest pose.")},
                      &UpdateCost::frame);
    builder.addColumn({"update_ms", Text::tr("Update time"),
                       Text::tr("Refit or rebuild time, excluding the wide BVH collapse."),
                       Text::fromLiteral("ms")},
                      [](const auto& row) { return 1000 * row.updateSeconds; });
    builder.addColumn(
        {"written", Text::tr("Nodes written"), Text::tr("Nodes refitted or rebuilt by the update.")},
        &UpdateCost::writtenNodeCount);
    builder.addColumn(makeSahColumn(), &UpdateCost::sahCost);
    builder.addColumn({"tests_per_ray", Text::tr("Tests per ray"),
                       Text::tr("AABB, plane and triangle intersection tests per random ray.")},
                      &UpdateCost::testsPerRay);
    builder.table.keyColumnCount = 2;
    return builder.table;
}

} // namespace raygrove::inline nodes
