// Applies the remedy of a diagnostic to the graph.
#pragma once

#include "core/analysis/diagnosis/diagnostic.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

/// Edits the graph, as one undo step, so that the consumers of `tree` get the tree that `remedy` was measured
/// on.
void applyRemedy(Document& document, const Tree& tree, const Remedy& remedy);

} // namespace raygrove::inline ui
