// The commands that add and fill the Results Table node, so that the user need not link it.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

Commands makeResultsCommands(QWidget& window, Document& document);

/// Returns the trees of the graph's first Statistics node or, if it has none, those of all accelerator nodes.
std::vector<Socket> findComparedTrees(const Graph& graph);

} // namespace raygrove::inline ui
