#include "core/render/projection.h"
#include "core/render/cutaway.h"

namespace raygrove::inline render {

Projection::Projection(const Camera& unresolvedCamera, const Mesh& mesh, glm::ivec2 resolution)
    : size(resolution)
{
    const Camera camera = resolveCamera(unresolvedCamera, mesh);
    const CameraBasis basis = computeCameraBasis(camera);
    right = basis.right;
    up = basis.up;
    forward = basis.forward;
    worldUp[camera.up == UpAxis::Z ? 2 : 1] = 1;
    orthographic = camera.orthographic;

    DVec3 position = camera.position - mesh.offset;
    frameSide = computeFrameSide(camera, resolution);
    const double targetPixelSize = computeTargetPixelSize(camera, resolution);
    pixelSize = static_cast<float>(
        orthographic ? targetPixelSize : targetPixelSize / glm::distance(camera.position, camera.target));
    // Orthographic rays start behind the mesh bounds, regardless of the camera's distance.
    if (orthographic)
        position += basis.forward * (glm::dot(DVec3(mesh.bounds.center()) - position, basis.forward) -
                                     glm::length(DVec3(mesh.bounds.size())));
    eye = position;

    clipRegion = computeCutawayRegion(camera, eye, mesh);
    showsClippedGeometry = clipRegion && !camera.clipAxis;
    if (camera.clipAxis) {
        const int axis = *camera.clipAxis;
        const float clipPosition =
            glm::mix(mesh.bounds.min[axis], mesh.bounds.max[axis], camera.clipFraction);
        Aabb halfSpace{Vec3(-infinity), Vec3(infinity)};
        (eye[axis] >= clipPosition ? halfSpace.max : halfSpace.min)[axis] = clipPosition;
        clipRegion = computeIntersection(halfSpace, clipRegion.value_or(halfSpace));
    }
}

} // namespace raygrove::inline render
