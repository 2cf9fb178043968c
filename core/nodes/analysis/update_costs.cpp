#include "core/analysis/update_costs.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/tables.h"
#include "core/scene/motion.h"

namespace raygrove::inline nodes {

NodeType declareUpdateCostsNode()
{
    NodeType type{
        .key = "update_costs",
        .label = Text::tr("Update Costs"),
        .help = Text::tr("Measures every update strategy for each tree, per frame, as input for a Plot."),
        .category = &categories::analysis,
        .isTimed = true};
    const auto trees = type.add(sockets::makeTreesInput());
    const auto motion = type.add(sockets::makeInput("motion", sockets::motion));
    const auto period = type.add(makeRebuildPeriodParameter());
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        return makeValue(makeUpdateCostTable(measureUpdateCosts(context.get(trees), *context.get(motion),
                                                                context.get(period), context.progress)));
    });
    return type;
}

} // namespace raygrove::inline nodes
