// The range of a parameter that a viewport's timeline, a lesson's keys or a handout's slider step through.
#pragma once

#include "core/graph/evaluator.h"

namespace raygrove::inline nodes {

struct StepperRange {
    int first = 0, last = 0;
    int current = 0; ///< `last` if the parameter is automatic.
};

/// The range ends at the last value that changes what node `viewerId` shows, where that is known. Returns
/// nullopt until the inputs of the node of `stepper` have been evaluated.
std::optional<StepperRange> findStepperRange(const Graph& graph, const NodeStates& states,
                                             const Socket& stepper, const QString& viewerId);

} // namespace raygrove::inline nodes
