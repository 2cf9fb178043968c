// Adds the nodes that the figure options of a command ask for.
#pragma once

#include "app/pipeline.h"

namespace raygrove::inline app {

/// Adds a Layout node if one of its options is given, and a node for each --inset and --annotate. Returns the
/// views to export. `columnCount` is the default for the Layout.
std::vector<Socket> addFigureNodes(Pipeline& pipeline, const Options& options, std::vector<Socket> views,
                                   std::optional<int> columnCount = {});

/// Adds the ray and the motion that the sequence of Export node `id` needs. Throws Error if an option has no
/// effect on that sequence.
void addSequenceNodes(Pipeline& pipeline, const Options& options, const QString& id);

} // namespace raygrove::inline app
