// Camera parameters in the mesh file's coordinates, and the navigation operations on them.
#pragma once

#include "core/scene/mesh.h"

namespace raygrove::inline scene {

enum class Cutaway {
    Automatic, ///< On if `Camera::showsTopLevels` is set and the camera is outside a closed interior.
    On,
    Off,
};

struct Camera {
    /// If set, resolveCamera() chooses `position`, `target`, `fieldOfView` and `aspectRatio`.
    bool automatic = true;
    DVec3 position{0, 0, 1};
    DVec3 target{0};
    double fieldOfView = 35; ///< In degrees, along the shorter axis of the frame.
    /// The width of the frame over its height. An image of any shape shows the whole frame, centered.
    double aspectRatio = 1;
    bool orthographic = false;
    std::optional<UpAxis> up; ///< If not set, resolveCamera() chooses it.

    /// Normal axis of the clipping plane, which removes the geometry on the camera's side.
    std::optional<int> clipAxis;
    double clipFraction = 0.5; ///< Plane position: 0 at the mesh's bounds min, 1 at its bounds max.

    /// Removes the geometry between the camera and the subject; see `computeCutawayRegion()`.
    Cutaway cutaway = Cutaway::Automatic;
    double cutawayDepth = 0.04;         ///< The fraction of the triangles that each cut removes.
    std::optional<Aabb> cutawaySubject; ///< If set, the cuts are at its faces. In mesh coordinates.
    /// Set for a view of a tree's top levels, whose automatic camera shows a closed interior from outside.
    bool showsTopLevels = false;

    bool isLeftHanded = false; ///< Set by resolveCamera() from Mesh::isLeftHanded.

    bool operator==(const Camera&) const = default;
};

struct CameraBasis {
    DVec3 right, up, forward;
};

DVec3 getUpVector(UpAxis up);
/// Clears `automatic`, and keeps the projection, the up axis and the clipping plane.
Camera moveCameraToViewpoint(Camera camera, const Viewpoint& viewpoint);
Viewpoint getViewpoint(const Camera& camera);

/// This function and those below require a camera that is not automatic.
CameraBasis computeCameraBasis(const Camera& camera);
/// Returns the frame's width and height, relative to its shorter side.
glm::dvec2 getFrameShape(const Camera& camera);
/// Returns the length of the frame's shorter side, in pixels of an image of size `resolution`.
double computeFrameSide(const Camera& camera, glm::ivec2 resolution);
/// Returns the size of a pixel at the target distance, in an image of size `resolution`.
double computeTargetPixelSize(const Camera& camera, glm::ivec2 resolution);

/// Fits `bounds`, translated by `offset`, in the frame. Preserves the view direction.
Camera frameBounds(Camera camera, const Aabb& bounds, DVec3 offset);
/// Like frameBounds(), and then shrinks the frame to the image of `bounds`, which so fills an image of any
/// shape.
Camera frameBoundsTightly(Camera camera, const Aabb& bounds, DVec3 offset);
inline Camera frameMesh(const Camera& camera, const Mesh& mesh)
{
    return frameBounds(camera, mesh.bounds, mesh.offset);
}
/// Turntable rotation about the target by `yaw` (right) and `pitch` (up), in radians.
Camera orbitCamera(Camera camera, double yaw, double pitch);
/// Rotates the view direction about the camera position.
Camera rotateCamera(Camera camera, double yaw, double pitch);
/// Translates the position and the target along the camera's basis vectors.
Camera translateCamera(Camera camera, double right, double up, double forward);
/// Scales the target distance by `factor`, clamped to the range that single precision resolves for `mesh`.
Camera dollyCamera(Camera camera, double factor, const Mesh& mesh);
/// Views the target from the positive or negative side of `axis`, as selected by `sign`.
Camera moveCameraToAxis(Camera camera, int axis, int sign);

} // namespace raygrove::inline scene
