// Parses SPECs, which name a builder with its settings or a tree file, and the lists that hold them.
#pragma once

#include "core/nodes/compute_node.h"

namespace raygrove::inline nodes {

/// Returns the node that makes the tree `spec`. The "path" of a tree file is as written. Throws Error
/// prefixed with `location`.
NodeSpec parseTreeSpec(const QString& spec, const QString& location);

/// Replaces {dir} and {stem} in `pattern` with the directory of `meshPath` and its name without the
/// extension. Throws Error for {dir} if `meshPath` is only a name, as for a mesh that has no file.
QString expandScenePath(const QString& pattern, const QString& meshPath);
/// The inverse of expandScenePath(), for the absolute `path` of a file that belongs to `meshPath`.
QString makeScenePathPattern(const QString& path, const QString& meshPath);

/// A list is separated by |, and has \| for that character. Spaces around an item are ignored.
QStringList splitList(const QString& list);
QString joinList(QStringList items);

} // namespace raygrove::inline nodes
