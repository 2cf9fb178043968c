// Converts between the two forms of a graph with node groups.
//
// In the flat form, which is evaluated and which all code but the node editor reads and edits, every node
// that computes something is in `nodes`, under a unique id, and links bypass the groups' sockets. In the
// nested form, `nodes` also holds the group, group input and group output nodes, each link stays within one
// group, and `hierarchy` holds only the definitions. Each linked copy has member nodes of its own in both.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline graph {

inline constexpr qsizetype maxGroupDepth = 16;
/// Of the inputs, and of the outputs, of one group.
inline constexpr qsizetype maxGroupSocketCount = 256;

/// Links that were edited in `flat` are routed through the groups' sockets, which are added as needed.
Graph toNestedGraph(const Graph& flat);
/// Throws Error if the links form a cycle or exceed the limit, or as validateNesting() does.
Graph toFlatGraph(Graph nested);
/// Throws Error if a group contains itself, or if groups are nested deeper than `maxGroupDepth`.
void validateNesting(const Graph& nested);
/// Gives each member of a group a `localId` that is unique within that group.
void assignLocalIds(Graph& nested);

/// Returns the id of the group's group output node if `isOutput` is set, or else of its group input node.
QString findInterfaceNode(const Graph& nested, const QString& groupId, bool isOutput);
/// Returns the new socket's key, which is `keyPrefix` if that is unused.
QString addGroupSocket(Graph& nested, const QString& groupId, bool isOutput, const QString& keyPrefix);

// The following accept either form.

/// Like Graph::find(), but also finds the group nodes of a flat graph.
const Node* findAnyNode(const Graph& graph, const QString& id);
/// Returns the direct member of `groupId` that has `localId`, or null.
const Node* findMember(const Graph& graph, const QString& groupId, const QString& localId);
/// Returns the ids of the groups that enclose node `id`, innermost first.
QStringList listAncestors(const Graph& graph, const QString& id);
/// Returns `ids` and, recursively, the members of the groups among them.
NodeIds addDescendants(const Graph& graph, const NodeIds& ids);

const GroupDefinition& getGroupDefinition(const Graph& graph, const QString& groupId);
GroupDefinition& getGroupDefinition(Graph& graph, const QString& groupId);
/// Adds `definition` under a unique id, and returns that.
QString addGroupDefinition(Graph& graph, GroupDefinition definition);
/// If `parameter` is exposed by a group node, returns the member's parameter that it stands for. Otherwise
/// returns `parameter`.
Socket resolveParameter(const Graph& graph, Socket parameter);

} // namespace raygrove::inline graph
