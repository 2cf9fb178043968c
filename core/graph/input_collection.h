// Collects a node's parameters and input values for evaluation.
#pragma once

#include "core/graph/evaluator.h"

#include <expected>

namespace raygrove::inline graph {

/// Returns the node's inputs, or `Waiting` or `Blocked` if an upstream value is unavailable. `links` are the
/// incoming links of `node`. Throws Error if the node's parameters or links are invalid.
std::expected<NodeInputs, NodeState::Status> collectInputs(const Node& node,
                                                           const std::vector<const Link*>& links,
                                                           const Graph& graph, const Registry& registry,
                                                           const NodeStates& states);

/// Whether `input` receives the failure of `source` as a value. A source that was canceled or has invalid
/// parameters has no `errorCause`, and blocks its consumers.
inline bool isPassedAsFailure(const NodeState& source, const Input& input)
{
    return input.acceptsFailures && source.status == NodeState::Status::Failed &&
           !source.errorCause.isEmpty();
}

/// Returns the outputs of a muted node. An output with no compatible input has a null `type`.
std::vector<Value> getPassThroughValues(const NodeInputs& inputs);

/// Returns the current value of `output`, or null.
const Value* findOutputValue(const Socket& output, const Graph& graph, const Registry& registry,
                             const NodeStates& states);

} // namespace raygrove::inline graph
