// The parameters of the memory model, which the Heatmap and Memory Traffic nodes share.
#pragma once

#include "core/nodes/sockets.h"
#include "core/trace/counted/memory_traffic.h"

namespace raygrove::inline nodes {

/// Adds the parameters, which are enabled while `isEnabled` holds. Returns a function that reads them.
std::function<MemoryModel(const NodeArguments&)>
addMemoryModelParameters(NodeType& type, const Parameter::Condition& isEnabled);

} // namespace raygrove::inline nodes
