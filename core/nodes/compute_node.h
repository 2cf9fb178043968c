// Computes a node outside a graph, for a node that must release intermediate results or needs them only to
// write.
#pragma once

#include "core/graph/node_type.h"

namespace raygrove::inline nodes {

struct NodeSpec {
    QString type;
    QJsonObject parameters; ///< A missing parameter has its default value.
};

using InputValues = std::map<QString, std::vector<Value>>;

/// Returns a value for each output. `inputs` may omit the optional ones. The caller holds the CPU locks.
std::vector<Value> computeNode(
    const NodeSpec& node, InputValues inputs, Progress& progress,
    const std::function<void(const QString&)>& addFileDependency = [](const QString&) {});

} // namespace raygrove::inline nodes
