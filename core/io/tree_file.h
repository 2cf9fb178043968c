// Reads and writes trees as JSON or binary, using the coordinates and triangle indices of the mesh file.
#pragma once

#include "core/qt_support/output_file.h"
#include "core/trace/tree.h"

#include <QStringList>

namespace raygrove::inline io {

inline constexpr qint64 maxTreeFileBytes = qint64{4} << 30;

QStringList getTreeFileExtensions();

/// If the file embeds a mesh, the tree uses it, and is invalid if it differs from `mesh`, which may be null.
/// `fixedTolerance` overrides the tolerance inferred from the printed precision. An invalid tree is returned
/// with its validation errors; a file that cannot be parsed as a tree throws Error.
Tree parseTree(const QByteArray& bytes, const std::string& fileName, const std::shared_ptr<const Mesh>& mesh,
               Progress& progress, std::optional<double> fixedTolerance = {});

/// The extension of `target.path` selects the encoding.
void writeTree(const Tree& tree, const OutputTarget& target, const Progress& progress);

} // namespace raygrove::inline io
