// Provenance metadata for regenerating an exported figure: its graph with resolved cameras, and a hash of
// each input file. The only directory names stored are subdirectories of the figure's directory.
#pragma once

#include "core/graph/evaluator.h"
#include "core/graph/graph_document.h"

namespace raygrove::inline nodes {

/// Whether the node's parameter "path" is an input file.
bool hasInputFile(const Node& node);
bool isImagePath(const QString& path);

/// Serializes the subgraph upstream of node `id`, and records the input files in the local file index.
QByteArray serializeProvenance(const Graph& graph, const QString& id, const NodeStates& states,
                               const QString& figurePath, const Progress& progress);

struct RestoredFigure {
    GraphDocument graphDocument; ///< Input paths are set to the files that were located.
    std::vector<Text> warnings;  ///< One per input file that has changed or is missing.
};

/// Reads the graph embedded in `path` and hashes every input file. The `edit` callback may modify parameters
/// first; a path that it sets is used without a file search. Throws Error.
RestoredFigure restoreFigure(const QString& path, const Progress& progress,
                             const std::function<void(Graph&)>& edit = {});

} // namespace raygrove::inline nodes
