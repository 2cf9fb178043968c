// The node graph as a value type. An edit produces a new value, and undo restores the previous one.
#pragma once

#include "core/graph/node_type.h"

#include <QPointF>
#include <QSet>

namespace raygrove::inline graph {

inline constexpr size_t maxGraphNodeCount = 2000;

inline constexpr size_t maxGraphLinkCount = 10 * maxGraphNodeCount;

using NodeIds = QSet<QString>;

struct Node {
    QString id;
    QString type;
    QJsonObject parameters; ///< File paths are absolute.
    QPointF position;
    QString label; ///< If empty, the node type's label is used.
    QString frame; ///< Id of the enclosing frame, or empty.
    bool isMuted = false;
    bool isCollapsed = false;
    QJsonObject unknownFields; ///< Preserved on load and written back on save.
    double width = 0;          ///< 0 selects the default width.
    QString parent;            ///< Id of the enclosing group node, or empty.
    QString localId;    ///< Unique within `parent`, and equal in its linked copies. Empty at the top level.
    QString definition; ///< For a group node, the id of its GroupDefinition.
    /// The sockets of a group, group input or group output node. See attachInterfaceTypes().
    std::shared_ptr<const NodeType> interfaceType;

    bool isGroup() const { return !definition.isEmpty(); }
    bool isGroupInput() const { return !parent.isEmpty() && type == u"group_input"; }
    bool isGroupOutput() const { return !parent.isEmpty() && type == u"group_output"; }
    bool isInterface() const { return isGroupInput() || isGroupOutput(); }

    bool operator==(const Node&) const = default;
};

struct Socket {
    QString node;
    QString key;

    bool operator==(const Socket&) const = default;
};

inline size_t qHash(const Socket& socket, size_t seed = 0)
{
    return qHashMulti(seed, socket.node, socket.key);
}

struct Link {
    Socket from, to;
    bool isMuted = false; ///< Never set in a flat graph, which omits muted links.

    bool operator==(const Link&) const = default;
};

/// A labeled rectangle drawn behind the nodes whose `frame` equals its `id`.
struct NodeFrame {
    QString id;
    QString label;

    bool operator==(const NodeFrame&) const = default;
};

struct GroupSocket {
    QString key;
    QString label; ///< If empty, the label of the socket that it is linked to inside the group is used.

    bool operator==(const GroupSocket&) const = default;
};

/// A parameter of a member node that is shown on the group node, and has a value per linked copy.
struct GroupParameter {
    QString key;
    Socket target; ///< `target.node` is a `localId`.

    bool operator==(const GroupParameter&) const = default;
};

/// The interface that the linked copies of a group share.
struct GroupDefinition {
    QString id;
    QString name;
    std::vector<GroupSocket> inputs, outputs;
    std::vector<GroupParameter> parameters;

    bool operator==(const GroupDefinition&) const = default;
};

/// What a flat graph stores to restore its nested form. Empty without groups and muted links.
struct Hierarchy {
    std::vector<GroupDefinition> definitions;
    std::vector<Node> nodes; ///< The group, group input and group output nodes.
    std::vector<Link> links; ///< All links as they are drawn.
    NodeIds mutedIds;        ///< The nodes that are muted only because an enclosing group is.

    bool operator==(const Hierarchy&) const = default;
};

/// A graph is flat unless it is named `nested`: `nodes` holds the members of all groups but no group node,
/// and `links` connects them directly. See hierarchy.h.
struct Graph {
    std::vector<Node> nodes;
    std::vector<Link> links; ///< Links into the same socket are ordered like that socket's values.
    std::vector<NodeFrame> frames;
    Hierarchy hierarchy;

    const Node* find(const QString& id) const;
    Node* find(const QString& id);
    /// Throws Error if no node has this `id`.
    const Node& at(const QString& id) const;
    Node& at(const QString& id);

    std::vector<Socket> findSources(const Socket& input) const;
    /// Returns `ids` and their transitive dependencies in breadth-first order.
    QStringList findUpstreamNodes(const QStringList& ids) const;
    /// Orders each node after its dependencies. Nodes in or downstream of a cycle are omitted.
    std::vector<const Node*> sortTopologically() const;

    bool operator==(const Graph&) const = default;
};

/// Returns null for an unknown type.
const NodeType* findNodeType(const Node& node, const Registry& registry);
/// Returns the first that is not empty of `node.label`, the parameter "name" and the node type's label.
Text getNodeTitle(const Node& node, const Registry& registry);

} // namespace raygrove::inline graph
