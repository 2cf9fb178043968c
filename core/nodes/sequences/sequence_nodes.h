// Adds the nodes that a sequence animates, to a graph that lacks them.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline nodes {

/// Returns the unmuted nodes of one of `types` at or upstream of node `id`.
QStringList findActiveUpstreamNodes(const Graph& graph, const QString& id, const QStringList& types);

/// Unless there is an Update node upstream of node `id`, passes each tree that it shows through a new one,
/// with an Animate node that has `animateParameters`. Returns the ids of the nodes that were added or
/// relinked.
NodeIds addMotionNodes(Graph& graph, const QString& id, const QJsonObject& animateParameters = {});

/// Likewise adds a Build Playback node for the tree of each diagram. A scene needs none, and would render
/// slowly with the large leaves of a partial tree.
NodeIds addPlaybackNodes(Graph& graph, const QString& id);

} // namespace raygrove::inline nodes
