// What a mesh depicts and where to view it from. core/render/framing computes it.
#pragma once

#include "core/scene/mesh.h"

#include <mutex>

namespace raygrove::inline scene {

/// The viewpoints that were selected for one up axis.
struct GeneratedViewpoints {
    Viewpoint exterior; ///< Frames the subject from outside, or through an opening.
    std::vector<Viewpoint>
        interior; ///< Best first. Empty unless the scene is a closed interior that is not a solid.
};

struct SceneLayout {
    /// Without ground planes, sky boxes and stray triangles. In mesh-local coordinates, like `Mesh::bounds`.
    Aabb subjectBounds;
    /// Element i excludes the outermost i percent of the triangle centroids on each side.
    std::array<Aabb, 51> trimmedCentroidBounds{};
    /// `Mesh::up` if that is declared, and otherwise estimated from the geometry.
    UpAxis up = UpAxis::Y;
    /// Most of the detail is hidden from every exterior viewpoint, and visible from inside.
    bool isClosedInterior = false;
    /// The first entry of `Mesh::viewpoints` that shows the scene, if any does.
    std::optional<size_t> fileViewpointIndex;
    GeneratedViewpoints yUpViewpoints, zUpViewpoints;

    const GeneratedViewpoints& getViewpoints(UpAxis axis) const
    {
        return axis == UpAxis::Z ? zUpViewpoints : yUpViewpoints;
    }
};

struct SceneLayoutCache {
    std::once_flag once;
    SceneLayout layout;
};

} // namespace raygrove::inline scene
