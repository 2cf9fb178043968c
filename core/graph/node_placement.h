// The sizes of the nodes of a nested graph, and where to put them so that they do not overlap and their links
// run from left to right.
#pragma once

#include "core/graph/graph.h"

#include <QHash>
#include <QRectF>

namespace raygrove::inline graph {

inline constexpr double defaultNodeWidth = 140, minNodeWidth = 100, maxNodeWidth = 700;
inline constexpr double nodeHeaderHeight = 22;
inline constexpr double socketRowHeight = 18;
/// The distance between the ends of two links into a multi-input.
inline constexpr double linkSlotSpacing = 12;
inline constexpr double columnSpacing = 60;

/// The number of links into each linked input.
using LinkCounts = QHash<Socket, int>;
LinkCounts countInputLinks(const Graph& graph);

struct NodeField {
    QString nodeId; ///< For a group node, the member that has the parameter.
    const Parameter* parameter = nullptr;
    /// The key of the node's input beside the field, or empty. A number has one on its own node, and on a
    /// group node if a group input is linked to it.
    QString inputKey;
    bool isLabeled = false; ///< A choice has a label only if its value would not identify it.
};

/// Returns the parameters that `node` shows while it is not collapsed.
std::vector<NodeField> listNodeFields(const Graph& nested, const Registry& registry, const Node& node,
                                      const LinkCounts& linkCounts);
/// Returns the inputs of `type` that have a row of their own, and are not beside one of `fields`.
std::vector<Input> listInputRows(const NodeType& type, const std::vector<NodeField>& fields);
/// A multi-input grows with its links.
double getInputRowHeight(const Socket& input, const LinkCounts& linkCounts);
QRectF computeNodeRect(const Graph& nested, const Registry& registry, const Node& node,
                       const LinkCounts& linkCounts);
QRectF computeNodeBounds(const Graph& nested, const Registry& registry, const NodeIds& ids);

/// Moves the nodes `ids`, which have the same parent, together to the nearest free space right of their
/// sources, and pushes their consumers further right as needed.
void moveToFreeSpace(Graph& nested, const Registry& registry, const NodeIds& ids);
/// Puts each node of `ids` in free space beside the nodes that it is linked to.
void moveNearLinks(Graph& nested, const Registry& registry, const QStringList& ids);
/// Moves aside the neighbors of the nodes that are larger than in `previous`. If `straightensNewLinks` is
/// set, also moves the consumer of each new link to the right of its source. Returns whether a node may have
/// moved.
bool makeRoom(const Graph& previous, Graph& nested, const Registry& registry, bool straightensNewLinks);

} // namespace raygrove::inline graph
