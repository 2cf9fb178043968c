// Converts the cameras of a scene file to viewpoints.
#pragma once

#include "core/scene/mesh.h"

#include <span>
#include <string>

namespace raygrove::inline scene {

struct SceneCamera {
    std::string name;
    glm::dmat4 cameraToWorld{1};                  ///< In camera space, the view direction is -z.
    double fieldOfView = Viewpoint().fieldOfView; ///< In degrees, along the shorter image axis.
    double aspectRatio = 1;                       ///< The width of the image over its height.
};

/// Returns the field of view along the shorter image axis, given that along one axis and the ratio of the
/// other axis's length to it. Angles are in degrees.
double computeShorterFieldOfView(double fieldOfView, double otherAxisRatio);

/// Appends to `mesh.viewpoints`, with each target at the median depth of the geometry in view. A camera with
/// no geometry in view is counted in `mesh.importNotes` instead.
void addViewpoints(Mesh& mesh, std::span<const SceneCamera> cameras);

} // namespace raygrove::inline scene
