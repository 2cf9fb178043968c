// The form in which a file stores node groups: the contents of each group once, however many copies it has.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline graph {

struct StoredGroup {
    GroupDefinition definition;
    Graph contents;          ///< Its node ids are local ids.
    qsizetype byteCount = 0; ///< Its size in the file.
};

/// The `parameters` of a group node in `root` are the values of its exposed parameters. Its unknown field
/// "members" maps paths of local ids to the "id" and "parameters" in which a member differs from `groups`.
struct StoredGraph {
    Graph root;
    std::vector<StoredGroup> groups;
    /// The ids of the computing nodes in the graph's order. Empty if expanding the groups gives that order.
    QStringList order;
};

StoredGraph toStoredGraph(const Graph& nested);
/// Returns the nested graph. Throws Error if a group or member is undefined, if a group contains itself, or
/// as soon as the result exceeds a limit.
Graph expandStoredGraph(const StoredGraph& stored);

} // namespace raygrove::inline graph
