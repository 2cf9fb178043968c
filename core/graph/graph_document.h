// Serializes graphs as .grove files: versioned JSON in a stable order, with paths relative to the file.
#pragma once

#include "core/graph/graph.h"
#include "core/qt_support/output_file.h"

namespace raygrove::inline graph {

/// A graph without groups and muted links is written as version 1.
inline constexpr int graphFormatVersion = 2;

struct GraphDocument {
    Graph graph;
    /// All other top-level fields, including the window's workspaces.
    QJsonObject extraFields;
};

/// Resolves a stored `path` against `directory`, or against the home directory if it starts with "~/".
QString resolvePath(QString path, const QString& directory);

/// Paths are made relative to `directory`, or stay absolute if `directory` is empty.
QByteArray serializeGraph(const GraphDocument& document, const Registry& registry, const QString& directory);
/// Throws Error with the location and the cause.
GraphDocument parseGraph(const QByteArray& bytes, const Registry& registry, const QString& directory);

/// These functions include the file path in their error messages.
QByteArray readGraphBytes(const QString& path);
GraphDocument parseGraphFile(const QByteArray& bytes, const Registry& registry, const QString& path);
GraphDocument readGraph(const QString& path, const Registry& registry);
void writeGraphBytes(const QByteArray& bytes, const OutputTarget& target);

} // namespace raygrove::inline graph
