#include "core/scene/camera.h"

#include <glm/gtx/rotate_vector.hpp>

#include <algorithm>

namespace raygrove::inline scene {
namespace {

/// The size of the frame, relative to that of the bounds in it.
constexpr double frameMargin = 1.04;

DVec3 getCameraUp(const Camera& camera)
{
    return getUpVector(camera.up.value_or(UpAxis::Y));
}

double computeTanHalfFov(const Camera& camera)
{
    return std::tan(glm::radians(camera.fieldOfView / 2));
}

/// Returns `position - target` rotated by `yaw` and `pitch`, with the elevation clamped to avoid the poles.
DVec3 computeOrbitOffset(const Camera& camera, double yaw, double pitch)
{
    const CameraBasis basis = computeCameraBasis(camera);
    const double maxElevation = glm::radians(89.99);
    const double elevation = std::asin(std::clamp(-glm::dot(basis.forward, getCameraUp(camera)), -1.0, 1.0));
    const double handedness = camera.isLeftHanded ? -1 : 1;
    const DVec3 pitchedOffset = glm::rotate(
        camera.position - camera.target,
        elevation - std::clamp(elevation + pitch, -maxElevation, maxElevation), handedness * basis.right);
    return glm::rotate(pitchedOffset, handedness * yaw, getCameraUp(camera));
}

/// Returns the offset of a corner of `bounds` from its center, along the right, up and forward vectors.
DVec3 computeCornerOffset(const CameraBasis& basis, const Aabb& bounds, int corner)
{
    return (DVec3(bounds.getCorner(corner)) - DVec3(bounds.center())) *
           glm::dmat3(basis.right, basis.up, basis.forward);
}

double computeDiagonal(const Aabb& bounds)
{
    return std::max(glm::length(DVec3(bounds.size())), 1e-20);
}

} // namespace

DVec3 getUpVector(UpAxis up)
{
    return up == UpAxis::Z ? DVec3(0, 0, 1) : DVec3(0, 1, 0);
}

Camera moveCameraToViewpoint(Camera camera, const Viewpoint& viewpoint)
{
    camera.automatic = false;
    camera.position = viewpoint.position;
    camera.target = viewpoint.target;
    camera.fieldOfView = viewpoint.fieldOfView;
    camera.aspectRatio = viewpoint.aspectRatio;
    return camera;
}

Viewpoint getViewpoint(const Camera& camera)
{
    return {camera.position, camera.target, camera.fieldOfView, {}, camera.aspectRatio};
}

CameraBasis computeCameraBasis(const Camera& camera)
{
    const DVec3 forward = glm::normalize(camera.target - camera.position);
    const DVec3 unnormalizedRight = glm::cross(forward, getCameraUp(camera));
    const DVec3 right =
        glm::length(unnormalizedRight) > 1e-9 ? glm::normalize(unnormalizedRight) : DVec3(1, 0, 0);
    return {camera.isLeftHanded ? -right : right, glm::cross(right, forward), forward};
}

glm::dvec2 getFrameShape(const Camera& camera)
{
    return glm::dvec2(camera.aspectRatio, 1) / std::min(camera.aspectRatio, 1.0);
}

double computeFrameSide(const Camera& camera, glm::ivec2 resolution)
{
    const glm::dvec2 maxSides = glm::dvec2(resolution) / getFrameShape(camera);
    return std::min(maxSides.x, maxSides.y);
}

double computeTargetPixelSize(const Camera& camera, glm::ivec2 resolution)
{
    return 2 * (glm::distance(camera.position, camera.target) * computeTanHalfFov(camera)) /
           computeFrameSide(camera, resolution);
}

Camera frameBounds(Camera camera, const Aabb& bounds, DVec3 offset)
{
    const CameraBasis basis = computeCameraBasis(camera);
    const glm::dvec2 tanHalfAngles = computeTanHalfFov(camera) * getFrameShape(camera);
    double distance = computeDiagonal(bounds) / 2;
    for (int corner = 0; corner < 8; ++corner) {
        const DVec3 cornerOffset = computeCornerOffset(basis, bounds, corner);
        const glm::dvec2 depths = frameMargin * glm::abs(glm::dvec2(cornerOffset)) / tanHalfAngles;
        distance =
            std::max(distance, std::max(depths.x, depths.y) - (camera.orthographic ? 0 : cornerOffset.z));
    }
    camera.target = DVec3(bounds.center()) + offset;
    camera.position = camera.target - std::max(distance, 1e-12 * glm::length(camera.target)) * basis.forward;
    return camera;
}

Camera frameBoundsTightly(Camera camera, const Aabb& bounds, DVec3 offset)
{
    constexpr double maxElongation = 2;
    camera.aspectRatio = 1;
    camera = frameBounds(camera, bounds, offset);
    const CameraBasis basis = computeCameraBasis(camera);
    const double distance = glm::distance(camera.position, camera.target);
    const double maxTanHalfAngle = computeTanHalfFov(camera);
    glm::dvec2 tanHalfAngles(maxTanHalfAngle / maxElongation);
    for (int corner = 0; corner < 8; ++corner) {
        const DVec3 cornerOffset = computeCornerOffset(basis, bounds, corner);
        const double depth = std::max(distance + (camera.orthographic ? 0 : cornerOffset.z), 1e-6 * distance);
        tanHalfAngles = glm::clamp(frameMargin * glm::abs(glm::dvec2(cornerOffset)) / depth, tanHalfAngles,
                                   glm::dvec2(maxTanHalfAngle));
    }
    camera.aspectRatio = tanHalfAngles.x / tanHalfAngles.y;
    camera.fieldOfView = 2 * glm::degrees(std::atan(std::min(tanHalfAngles.x, tanHalfAngles.y)));
    return camera;
}

Camera orbitCamera(Camera camera, double yaw, double pitch)
{
    camera.position = camera.target + computeOrbitOffset(camera, yaw, pitch);
    return camera;
}

Camera rotateCamera(Camera camera, double yaw, double pitch)
{
    camera.target = camera.position - computeOrbitOffset(camera, -yaw, -pitch);
    return camera;
}

Camera translateCamera(Camera camera, double right, double up, double forward)
{
    const CameraBasis basis = computeCameraBasis(camera);
    const DVec3 translation = right * basis.right + up * basis.up + forward * basis.forward;
    camera.position += translation;
    camera.target += translation;
    return camera;
}

Camera dollyCamera(Camera camera, double factor, const Mesh& mesh)
{
    const double requestedDistance = glm::distance(camera.position, camera.target) * factor;
    const double minDistance =
        std::max(1e-6 * computeDiagonal(mesh.bounds), 1e-12 * glm::length(camera.target));
    camera.position =
        camera.target -
        computeCameraBasis(camera).forward *
            std::max(std::min(requestedDistance, 1e3 * computeDiagonal(mesh.bounds)), minDistance);
    return camera;
}

Camera moveCameraToAxis(Camera camera, int axis, int sign)
{
    const double distance = glm::distance(camera.position, camera.target);
    camera.position = camera.target;
    camera.position[axis] += sign * distance;
    return camera;
}

} // namespace raygrove::inline scene
