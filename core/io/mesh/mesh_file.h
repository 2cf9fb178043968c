// Reads a mesh file, selecting the format by its extension.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <QStringList>

#include <functional>

namespace raygrove::inline io {

/// The extensions are lowercase, without the leading dot.
QStringList getReadableMeshExtensions();

/// Returns the complete mesh, or throws Error with the path, the location and the cause. `onDependency` is
/// called with the path of each additional file on which the result depends. Unless `readsAppearance` is set,
/// textures, vertex colors and stored normals are skipped.
Mesh readMesh(const QString& path, Progress& progress,
              const std::function<void(const QString&)>& onDependency = {}, bool readsAppearance = true);

} // namespace raygrove::inline io
