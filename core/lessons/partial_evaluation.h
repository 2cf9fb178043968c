// Evaluates only the part of a graph that an export needs.
#pragma once

#include "core/graph/evaluator.h"

namespace raygrove::inline lessons {

/// Blocks until the nodes `ids` and those upstream of them have been evaluated, and advances `progress` to 1.
/// The calling thread may hold a SharedCpuLock. Throws Cancelled.
NodeStates evaluateNodes(Evaluator& evaluator, Graph graph, const QStringList& ids, Progress& progress);

} // namespace raygrove::inline lessons
