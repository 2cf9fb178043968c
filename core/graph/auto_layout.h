// Computes a layered layout of a node graph.
#pragma once

#include "core/graph/graph.h"

#include <QSizeF>

namespace raygrove::inline graph {

/// Assigns nodes to columns so that links run left to right with few crossings.
void layOutGraph(Graph& graph, const std::function<QSizeF(const Node&)>& getNodeSize);

} // namespace raygrove::inline graph
