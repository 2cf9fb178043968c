#include "core/analysis/statistics.h"
#include "core/nodes/measurement_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {

NodeType declareStatisticsNode()
{
    NodeType type{.key = "statistics",
                  .label = Text::tr("Statistics"),
                  .help = Text::tr("Measures trees, side by side."),
                  .category = &categories::analysis,
                  .isTimed = true};
    const auto trees = type.add(sockets::makeTreesInput());
    const MeasurementParameters measurement(type);
    const std::tuple outputs{
        sockets::makeOutput("summary", sockets::table, Text::tr("Summary")),
        sockets::makeOutput("levels", sockets::table, Text::tr("By level")),
        sockets::makeOutput("leaf_sizes", sockets::table, Text::tr("By leaf size")),
        sockets::makeOutput("reasons", sockets::table, Text::tr("Termination criterion"))};
    type.setCompute(outputs, [=](const NodeContext& context) {
        const StatisticsTables tables = makeStatisticsTables(
            summarizeTrees(context.get(trees), measurement.getOptions(context, defaultRepeatCount),
                           context.progress),
            measurement.getNotes(context, 1, defaultRepeatCount));
        return std::tuple{makeValue(tables.summary), makeValue(tables.byLevel), makeValue(tables.byLeafSize),
                          makeValue(tables.byReason)};
    });
    return type;
}

} // namespace raygrove::inline nodes
