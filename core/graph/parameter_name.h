// Parses the "node.key" names by which lessons, sequences and the command line refer to a parameter.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline graph {

/// Splits `name` at its last period. Without one, the node is empty.
inline Socket parseParameterName(const QString& name)
{
    return {name.section('.', 0, -2), name.section('.', -1)};
}

} // namespace raygrove::inline graph
