// Writes a mesh, preserving the coordinates and element order of its source file.
#pragma once

#include "core/base/progress.h"
#include "core/qt_support/output_file.h"
#include "core/scene/mesh.h"

#include <QStringList>

namespace raygrove::inline io {

QStringList getWritableMeshExtensions();

/// Selects the format by the extension of `target.path`. Throws Error on failure.
void writeMesh(const Mesh& mesh, const OutputTarget& target, Progress& progress);

} // namespace raygrove::inline io
