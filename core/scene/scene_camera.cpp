#include "core/scene/scene_camera.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace raygrove::inline scene {
namespace {

/// Returns the depth of the midpoint of the view axis's segment inside `bounds`, if there is one.
std::optional<double> findDepthInBounds(const Aabb& bounds, const DVec3& position, const DVec3& direction)
{
    double tEntry = 0;
    double tExit = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double tLower = (bounds.min[axis] - position[axis]) / direction[axis];
        const double tUpper = (bounds.max[axis] - position[axis]) / direction[axis];
        tEntry = std::fmax(tEntry, std::fmin(tLower, tUpper));
        tExit = std::fmin(tExit, std::fmax(tLower, tUpper));
    }
    return tEntry <= tExit && tExit > 0 && std::isfinite(tExit) ? std::optional((tEntry + tExit) / 2)
                                                                : std::nullopt;
}

/// `position` is relative to `mesh.offset`.
std::optional<double> findTargetDepth(const Mesh& mesh, const DVec3& position, const DVec3& direction,
                                      double fieldOfView)
{
    constexpr uint32_t maxSampleCount = 4096;
    const double tanConeAngle = 1.5 * std::tan(glm::radians(fieldOfView / 2));
    std::vector<double> depths;
    for (uint32_t index = 0; index < mesh.triangleCount();
         index += mesh.triangleCount() / maxSampleCount + 1) {
        const auto [a, b, c] = mesh.getTriangle(index);
        const DVec3 toCentroid = (DVec3(a) + DVec3(b) + DVec3(c)) / 3.0 - position;
        if (const double depth = glm::dot(toCentroid, direction);
            glm::length(toCentroid - depth * direction) < tanConeAngle * depth)
            depths.push_back(depth);
    }
    if (depths.empty())
        return findDepthInBounds(mesh.bounds, position, direction);
    const auto median = depths.begin() + depths.size() / 2;
    std::ranges::nth_element(depths, median);
    return *median;
}

} // namespace

double computeShorterFieldOfView(double fieldOfView, double otherAxisRatio)
{
    return otherAxisRatio > 0 && otherAxisRatio < 1
               ? 2 * glm::degrees(std::atan(otherAxisRatio * std::tan(glm::radians(fieldOfView / 2))))
               : fieldOfView;
}

void addViewpoints(Mesh& mesh, std::span<const SceneCamera> cameras)
{
    constexpr size_t maxCameraCount = 256;
    if (cameras.size() > maxCameraCount) {
        mesh.importNotes.add(ImportNoteKind::IgnoredFeatures, cameras.size() - maxCameraCount,
                             Text::tr("cameras beyond the first %1").arg(maxCameraCount));
        cameras = cameras.first(maxCameraCount);
    }
    for (const SceneCamera& camera : cameras) {
        const DVec3 position(camera.cameraToWorld[3]);
        const DVec3 direction = -glm::normalize(DVec3(camera.cameraToWorld[2]));
        const double fieldOfView =
            camera.fieldOfView > 0 ? std::clamp(camera.fieldOfView, 1.0, 150.0) : Viewpoint().fieldOfView;
        const bool isValid =
            glm::length(position - mesh.offset) < 1e12 && std::isfinite(glm::length(direction));
        const auto depth =
            isValid ? findTargetDepth(mesh, position - mesh.offset, direction, fieldOfView) : std::nullopt;
        // A viewport is rarely portrait, and would crop the top and bottom of such an image.
        const double aspectRatio = camera.aspectRatio > 0 ? std::clamp(camera.aspectRatio, 0.5, 1.0) : 1;
        if (depth && position + *depth * direction != position)
            mesh.viewpoints.push_back(
                {position, position + *depth * direction, fieldOfView, camera.name, aspectRatio});
        else
            mesh.importNotes.add(ImportNoteKind::IgnoredFeatures, 1,
                                 Text::tr("camera with no geometry in view"));
    }
}

} // namespace raygrove::inline scene
