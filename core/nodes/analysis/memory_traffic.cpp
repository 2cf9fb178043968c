#include "core/analysis/tree_metrics.h"
#include "core/nodes/memory_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {
namespace {

struct TreeTraffic {
    Text label;
    double sahCost;
    size_t nodeSize;
    MemoryTraffic mean;
};

Table makeMemoryTrafficTable(std::span<const TreeTraffic> rows, const MemoryModel& model)
{
    TableBuilder builder(Text::tr("Memory Traffic"), rows);
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree that the rays traverse.")},
                      &TreeTraffic::label);
    builder.addColumn(makeSahColumn(), &TreeTraffic::sahCost);
    builder.addColumn(
        {"node_size", Text::tr("Node size (bytes)"), Text::tr("The size of one node in the model.")},
        &TreeTraffic::nodeSize);
    builder.addColumn(makeBytesPerRayColumn(), [](const TreeTraffic& row) { return row.mean.byteCount; });
    builder.addColumn({"cache_lines_per_ray", Text::tr("Cache lines per ray"),
                       Text::tr("Distinct cache lines that are read.")},
                      [](const TreeTraffic& row) { return row.mean.lineCount; });
    builder.addColumn(makeCacheMissesColumn(), [](const TreeTraffic& row) { return row.mean.missCount; });
    builder.table.isTransposed = true;
    builder.table.notes.push_back(
        Text::tr("Node order: %1. Random rays share an 8-way LRU cache of %2 KiB with %3-byte lines.")
            .arg(getLabel(model.nodeOrder))
            .arg(model.cacheSize)
            .arg(model.lineSize));
    return builder.table;
}

} // namespace

NodeType declareMemoryTrafficNode()
{
    NodeType type{
        .key = "memory_traffic",
        .label = Text::tr("Memory Traffic"),
        .help =
            Text::tr("Simulates the bytes, cache lines and cache misses of rays, for a node size and order."),
        .category = &categories::analysis};
    const auto trees = type.add(sockets::makeTreesInput());
    const auto readModel = addMemoryModelParameters(type, [](const QJsonObject&) { return true; });
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        const MemoryModel model = readModel(context);
        std::vector<TreeTraffic> rows;
        for (const auto& tree : context.get(trees)) {
            const double sahCost = computeTreeStatistics(*tree, context.progress).total.sahCost;
            rows.push_back({tree->label(), sahCost, getNodeSize(tree->accelerator, model),
                            measureMeanTraffic(*tree, sahCost, model, context.progress)});
        }
        return makeValue(makeMemoryTrafficTable(rows, model));
    });
    return type;
}

} // namespace raygrove::inline nodes
