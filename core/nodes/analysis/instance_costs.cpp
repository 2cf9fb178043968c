#include "core/nodes/registry.h"
#include "core/nodes/tables/instance_tables.h"

namespace raygrove::inline nodes {

NodeType declareInstanceCostsNode()
{
    NodeType type{.key = "instance_costs",
                  .label = Text::tr("Instance Costs"),
                  .help = Text::tr(
                      "The SAH cost, memory and overlap of each instance and each BLAS of a two-level BVH."),
                  .category = &categories::analysis};
    const auto input = type.add(sockets::makeInput("tree", sockets::tree));
    const std::tuple outputs{sockets::makeOutput("instances", sockets::table, Text::tr("Instances")),
                             sockets::makeOutput("blases", sockets::table, Text::tr("BLASes"))};
    type.setCompute(outputs, [=](const NodeContext& context) {
        const auto tree = context.get(input);
        const TwoLevelMetrics metrics = measureTwoLevelTree(*tree, context.progress);
        return std::tuple{makeValue(makeInstanceTable(tree, metrics)),
                          makeValue(makeBlasTable(tree, metrics))};
    });
    return type;
}

} // namespace raygrove::inline nodes
