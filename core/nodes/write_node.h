// Executes a file writer node, with overwrite protection for the input files of its graph.
#pragma once

#include "core/graph/evaluator.h"
#include "core/qt_support/output_file.h"

namespace raygrove::inline nodes {

/// The files that the nodes of `graph` specify as inputs or have read, including sidecar files.
QStringList listInputFiles(const Graph& graph, const NodeStates& states);

/// `inputs` belongs to node `id` of `graph`. The node's output path and the graph's input files are added
/// to `target`. Returns a message that says what was written. Throws Error or ConfirmationRequired.
Text writeNode(const NodeInputs& inputs, const Graph& graph, const QString& id, const NodeStates& states,
               OutputTarget target, Progress& progress);

} // namespace raygrove::inline nodes
