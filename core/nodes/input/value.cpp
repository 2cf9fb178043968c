#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareValueNode()
{
    NodeType type{.key = "value",
                  .label = Text::tr("Value"),
                  .help = Text::tr("A constant that can drive the numeric parameters of multiple nodes."),
                  .category = &categories::input,
                  .isInstant = true};
    const auto value = type.add(Parameter::makeReal("value", Text::tr("Value"),
                                                    Text::tr("Rounded when linked to an integer parameter."),
                                                    4, -1e9, 1e9, 1));
    type.setCompute(sockets::makeOutput("number", numberType()),
                    [=](const NodeContext& context) { return makeValue(context.get(value)); });
    return type;
}

} // namespace raygrove::inline nodes
