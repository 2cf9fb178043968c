// The parameters and outputs that the 2D teaching nodes share.
#pragma once

#include "core/nodes/sockets.h"

#include <tuple>

namespace raygrove::inline nodes {

inline TypedParameter<DVec3> makePointParameter(QString key, Text label, double x, double y)
{
    auto point = Parameter::makeVector(
                     std::move(key), std::move(label),
                     Text::tr("In the coordinates of the 8 × 5 canvas. You can also drag it. Z is ignored."),
                     {x, y, 0}, 0.05)
                     .hideOnNode();
    std::tie(point.minimum, point.maximum) = std::pair(-100, 100);
    return point;
}

inline auto makeViewAndTableOutputs()
{
    return std::tuple{sockets::makeOutput("view", sockets::view),
                      sockets::makeOutput("table", sockets::table)};
}

inline TypedParameter<bool> makeResultParameter()
{
    return Parameter::makeBoolean("result", Text::tr("Show result"),
                                  Text::tr("Otherwise only the inputs are drawn, for use in a question."),
                                  true);
}

} // namespace raygrove::inline nodes
