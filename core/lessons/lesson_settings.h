// Resolves the "node.key" names that a lesson's steps assign. The key "type" converts the node, as a
// viewport's Heatmap button does, so a name may refer to a parameter that its node has in some steps only.
#pragma once

#include "core/graph/graph.h"

#include <QHash>

namespace raygrove::inline lessons {

inline constexpr QLatin1StringView nodeTypeKey("type");

/// Returns null if `graph` has no such parameter.
const Parameter* findGraphParameter(const Graph& graph, const Socket& socket);

class SettingResolver {
public:
    explicit SettingResolver(const Graph& graph) : m_graph(graph) {}

    /// Records the node types that `settings` assign. Call it for every step before the other methods.
    void addNodeTypes(const QJsonObject& settings);

    /// Returns the parameter under any type of its node, preferring one that accepts `value`, or null.
    const Parameter* findParameter(const Socket& socket,
                                   const QJsonValue& value = QJsonValue::Undefined) const;
    /// Like findParameter(), but throws Error instead of returning null.
    const Parameter& getParameter(const Socket& socket,
                                  const QJsonValue& value = QJsonValue::Undefined) const;
    /// Returns the value before the first step that assigns `name`, or undefined if `name` does not exist.
    QJsonValue getDefaultValue(const QString& name) const;
    /// Throws Error if a lesson cannot assign `value` to `name`.
    void validateSetting(const QString& name, const QJsonValue& value) const;

private:
    const Graph& m_graph;
    QHash<QString, QStringList> m_nodeTypes; ///< By node id, in the order of the steps.
};

/// Requires settings that SettingResolver::validateSetting() accepts.
void applySettings(Graph& graph, const QJsonObject& settings);

} // namespace raygrove::inline lessons
