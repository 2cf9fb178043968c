// Evaluates a variation of an evaluated graph on the calling thread, reusing the results that it does not
// affect.
#pragma once

#include "core/graph/evaluator.h"

namespace raygrove::inline nodes {

/// Updates `node.states` for the nodes up to `node.id` that are in `changedIds`, have no state, or depend on
/// such a node. Returns the inputs of `node.id`. Throws Error, also if an affected node measures time, since
/// that needs the CPU lock that the caller may hold.
NodeInputs reevaluateNode(EvaluatedNode& node, NodeIds changedIds, Progress& progress);

} // namespace raygrove::inline nodes
