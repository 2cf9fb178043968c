// Chooses the camera that a mesh is first shown with.
#pragma once

#include "core/scene/camera.h"
#include "core/scene/scene_layout.h"

namespace raygrove::inline render {

/// Deterministic. Makes a few linear passes over `mesh`, and traces a bounded number of rays.
SceneLayout analyzeSceneLayout(const Mesh& mesh);
/// Caches analyzeSceneLayout() in `mesh`. The node that outputs a tree makes the first call, on a worker
/// thread.
SceneLayout getSceneLayout(const Mesh& mesh);

/// Returns the axis that the file declares, or else the estimated one.
UpAxis resolveUpAxis(const Mesh& mesh);

/// Resolves `automatic` and `up` from `mesh`. A camera that is not automatic defaults to `Mesh::up` and not
/// to the estimated axis, so that its image depends only on the file.
Camera resolveCamera(Camera camera, const Mesh& mesh);

} // namespace raygrove::inline render
