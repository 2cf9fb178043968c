// Applies an edit to either form of a graph, and repeats it in the linked copies of the groups that it
// changes.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline graph {

using GraphEdit = std::function<void(Graph&)>;

/// Applies `edit` to `flat`. Each node that it adds goes into the group of its sources and consumers, in free
/// space, and no link that it adds runs backward. In both forms, a node that grows moves its neighbors aside.
void editFlatGraph(Graph& flat, const Registry& registry, const GraphEdit& edit);
/// Applies `edit` to the nested form of `flat`, with interface types attached.
void editNestedGraph(Graph& flat, const Registry& registry, const GraphEdit& edit);

} // namespace raygrove::inline graph
