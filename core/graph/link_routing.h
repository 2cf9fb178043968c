// Translates between the links of a nested graph, which pass through group sockets, and direct links.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline graph {

/// Returns the outputs of computing nodes that `output` carries.
std::vector<Socket> resolveOutput(const Graph& nested, const Socket& output);
/// Returns the direct links between computing nodes. Throws Error for a cycle or too many links.
std::vector<Link> resolveLinks(const Graph& nested);
/// Edits the links and group sockets of `nested`, as little as possible, so that they resolve to `flatLinks`.
void routeLinks(Graph& nested, const std::vector<Link>& flatLinks);
/// Removes the links to nodes or group sockets that do not exist.
void removeDanglingLinks(Graph& nested);

} // namespace raygrove::inline graph
