// Graph editing operations. Each keeps the graph valid, or throws Error with the cause.
#pragma once

#include "core/graph/graph.h"

#include <QHash>
#include <expected>

namespace raygrove::inline graph {

/// Returns `prefix`, with a numeric suffix if `isUsed` returns true for it.
QString makeUniqueKey(QString prefix, const std::function<bool(const QString&)>& isUsed);
/// Returns an id that no node or frame of `graph` has.
QString makeUniqueId(const Graph& graph, const QString& prefix);
/// Throws Error if `graph` has no room for `addedNodeCount` more nodes.
void checkNodeLimit(const Graph& graph, size_t addedNodeCount);

/// Returns the new node's id.
QString addNode(Graph& graph, const NodeType& type, const QJsonObject& parameters = {},
                QPointF position = {});
/// Also removes the members of the groups in `ids`.
void removeNodes(Graph& graph, const NodeIds& ids);
/// Removes the links between `ids` and the other nodes, and reconnects pass-through sources to their
/// consumers.
void detachNodes(Graph& graph, const Registry& registry, const NodeIds& ids);
/// Keeps the parameters and links that are compatible with `type`.
void changeNodeType(Graph& graph, const QString& id, const NodeType& type);

/// Returns the type of `output`, resolved upstream through reroutes, or null if it is unknown.
const SocketType* resolveOutputType(const Graph& graph, const Registry& registry, Socket output);
/// Replaces the existing link into `link.to`, unless that input has `isMultiple` set.
void addLink(Graph& graph, const Registry& registry, const Link& link);
/// Returns the error that addLink() would throw for `link`, if any.
std::expected<void, Text> validateLink(const Graph& graph, const Registry& registry, const Link& link);
/// Inserts node `id` into `link`. Returns whether the node has compatible sockets.
bool insertNodeOnLink(Graph& graph, const Registry& registry, const QString& id, const Link& link);

/// Moves the link at `fromIndex` among those into the multi-input `input` to `toIndex`. The indices are those
/// of Graph::findSources(). Throws Error if one is out of range.
void moveInputLink(Graph& graph, const Socket& input, size_t fromIndex, size_t toIndex);
/// Makes the consumers of the output `from` read `to` instead, except for node `to.node` itself.
void redirectConsumers(Graph& graph, const Socket& from, const Socket& to);
/// Whether node `id` has no links, and needs one or an input file before it can be evaluated.
bool isUnconfigured(const Graph& graph, const Registry& registry, const QString& id);

/// Returns the subgraph induced by `ids`, including the frames of those nodes. A node whose group is not in
/// `ids` moves to the top level, so the subgraph of a flat graph has no groups.
Graph extractSubgraph(const Graph& graph, const NodeIds& ids);
/// Copies `source` into the group `parent` of `graph` with unique ids, and returns the map from old to new
/// node ids. If `linksGroups` is set, its groups become linked copies of those in `graph` with the same
/// definition.
QHash<QString, QString> pasteGraph(Graph& graph, const Graph& source, QPointF offset,
                                   const QString& parent = {}, bool linksGroups = false);
/// Returns the new frame's id.
QString frameNodes(Graph& graph, const NodeIds& ids, const QString& label);
/// Removes the frames that contain no nodes.
void removeEmptyFrames(Graph& graph);

} // namespace raygrove::inline graph
