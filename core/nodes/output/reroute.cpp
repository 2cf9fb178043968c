#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareRerouteNode()
{
    NodeType type{.key = "reroute",
                  .label = Text::tr("Reroute"),
                  .help = Text::tr("Passes its input through, to route or branch a link."),
                  .category = &categories::output,
                  .outputs = {{"out", Text::tr("Output")}},
                  .isInstant = true};
    const auto input = type.add(sockets::makeValuesInput({"in", Text::tr("Input")}));
    // The output has the type of the input, which is known only at run time.
    type.compute = [=](const NodeContext& context) { return context.get(input); };
    return type;
}

} // namespace raygrove::inline nodes
