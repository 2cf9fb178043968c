// Edits of the node groups in a nested graph. Each throws Error with the cause if it cannot be applied.
#pragma once

#include "core/graph/hierarchy.h"

namespace raygrove::inline graph {

/// The key of the last socket of a group input or group output node. Linking it adds a socket to the group.
inline constexpr QStringView extensionSocketKey = u"+";

/// Sets `Node::interfaceType`. A group socket takes its type and label from its first link in the group.
void attachInterfaceTypes(Graph& nested, const Registry& registry);
/// Returns the group's name, translated if it is one that the templates use.
Text getGroupTitle(const GroupDefinition& definition);

/// Says how many linked copies node `id` has, in either form of a graph. Empty if it has none.
Text describeLinkedCopies(const Graph& graph, const QString& id);

/// Moves the nodes `ids`, which have the same parent, into a new group. Returns the group node's id.
QString groupNodes(Graph& nested, const Registry& registry, NodeIds ids);
/// Replaces the group node `groupId` by its members, and returns their ids.
NodeIds ungroupNodes(Graph& nested, const Registry& registry, const QString& groupId);
/// Gives the group a definition of its own, so that edits no longer reach its linked copies.
void unlinkGroup(Graph& nested, const QString& groupId);

/// Like addLink(), but also accepts the socket `extensionSocketKey`.
void addNestedLink(Graph& nested, const Registry& registry, Link link);
/// Shows `parameter`, of a computing node at any depth in `groupId`, on the group node. Returns its key
/// there.
QString exposeParameter(Graph& nested, const QString& groupId, const Socket& parameter);
/// Returns the parameters of computing nodes that the group exposes.
std::vector<Socket> listExposedParameters(const Graph& graph, const QString& groupId);

} // namespace raygrove::inline graph
