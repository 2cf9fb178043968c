// Selects the nodes that a properties editor lists.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline ui {

/// Returns the nodes that build and edit the inspected tree. Reads the graph rather than the results, so that
/// the fields stay while their edit rebuilds the tree.
std::vector<const Node*> findInspectedTreeNodes(const Graph& graph);

/// Returns the nodes `ids`, each group followed by its computing members. A group input or group output node
/// stands for its group alone.
std::vector<const Node*> listWithMembers(const Graph& flat, const QStringList& ids);

/// Returns those of `ids` that exist, the computing nodes first.
QStringList listInGraphOrder(const Graph& flat, const NodeIds& ids);

/// Returns the nodes of the `types`, or all but the output nodes if `types` is empty.
std::vector<const Node*> listNodesOfTypes(const Graph& flat, const QStringList& types);

} // namespace raygrove::inline ui
