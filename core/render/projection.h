// Maps pixels to rays and points to pixels, for a camera and an image resolution in mesh coordinates.
#pragma once

#include "core/geometry/ray.h"
#include "core/render/framing/automatic_camera.h"

namespace raygrove::inline render {

/// A magnified region of an image.
struct Crop {
    glm::ivec2 fullSize; ///< Resolution of the full image; `center` is in its pixel coordinates.
    Vec2 center;
    float zoom;

    bool operator==(const Crop&) const = default;
};

struct Projection {
    Projection(const Camera& unresolvedCamera, const Mesh& mesh, glm::ivec2 resolution);

    /// Returns the projection that renders `crop` at `resolution`.
    Projection applyCrop(const Crop& crop, glm::ivec2 resolution) const
    {
        Projection projection = *this;
        projection.size = resolution;
        projection.pixelSize /= crop.zoom;
        projection.frameSide *= crop.zoom;
        projection.principalPoint = Vec2(resolution) * 0.5f + (principalPoint - crop.center) * crop.zoom;
        return projection;
    }

    /// Returns the ray through `pixel`, measured from the image's top left corner. Its t equals view-space
    /// depth.
    Ray generateUnclippedRay(Vec2 pixel) const
    {
        const Vec2 offset = (pixel - principalPoint) * pixelSize;
        const Vec3 lateralOffset = offset.x * right - offset.y * up;
        return orthographic ? Ray{eye + lateralOffset, 0, forward} : Ray{eye, 0, forward + lateralOffset};
    }
    Ray generateRay(Vec2 pixel) const { return clipToSection(generateUnclippedRay(pixel)); }

    /// Clips the t interval of `ray` to `clipRegion`, if there is one.
    Ray clipToSection(const Ray& ray) const { return clipRegion ? clipRay(ray, *clipRegion) : ray; }

    /// Transforms `point` to view space: x is right, y is up and z is depth.
    Vec3 toView(Vec3 point) const
    {
        return {glm::dot(point - eye, right), glm::dot(point - eye, up), glm::dot(point - eye, forward)};
    }
    Vec2 toPixel(Vec3 viewPosition) const
    {
        return principalPoint + Vec2(viewPosition.x, -viewPosition.y) / computePixelSize(viewPosition.z);
    }
    float computePixelSize(float depth) const { return orthographic ? pixelSize : pixelSize * depth; }

    glm::ivec2 size;
    Vec2 principalPoint = Vec2(size) * 0.5f; ///< Where the optical axis intersects the image, in pixels.
    Vec3 eye{}, right{}, up{}, forward{};
    Vec3 worldUp{};
    bool orthographic = false;
    float pixelSize = 0;
    double frameSide = 0; ///< The shorter side of the camera's frame, in pixels.

    /// The region that the clipping plane and the cutaway keep. It is unbounded on the sides that they do not
    /// cut.
    std::optional<Aabb> clipRegion;
    bool showsClippedGeometry = false; ///< As a faint layer. Set for a cutaway without a clipping plane.

private:
    static Ray clipRay(Ray ray, const Aabb& region)
    {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const float lowerOffset = region.min[axis] - ray.origin[axis];
            const float upperOffset = region.max[axis] - ray.origin[axis];
            // The sign of the slope is unpredictable for secondary rays, so nothing branches on it.
            if (const float slope = ray.direction[axis]; slope != 0 && lowerOffset <= upperOffset) {
                ray.tMin = std::max(ray.tMin, std::min(lowerOffset / slope, upperOffset / slope));
                ray.tMax = std::min(ray.tMax, std::max(lowerOffset / slope, upperOffset / slope));
            } else if (lowerOffset > 0 || upperOffset < 0) { // Also true if `region` is empty.
                ray.tMax = -1;
            }
        }
        return ray;
    }
};

} // namespace raygrove::inline render
