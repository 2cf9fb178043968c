#include "core/render/lighting.h"

#include "core/trace/trace.h"

#include <algorithm>
#include <ranges>

namespace raygrove::inline render {
namespace {

/// Returns the fraction of `points` that are visible from `lightPosition`.
float measureLitFraction(const Tree& tree, const Projection& projection, std::span<const Vec3> points,
                         Vec3 lightPosition, const Progress& progress)
{
    std::vector<Ray> rays;
    for (const Vec3 point : points)
        rays.push_back(projection.clipToSection({point, 0, lightPosition - point, 1}));
    std::vector<Hit> hits(rays.size());
    intersectRays(tree, Query::AnyHit, rays, hits, progress);
    return points.empty() ? 1 : float(std::ranges::count_if(hits, std::logical_not())) / points.size();
}

} // namespace

Lighting::Lighting(const Tree& tree, const Projection& projection, const Progress& progress)
    : worldUp(projection.worldUp)
{
    // The probe rays cover the central square of the frame, so the lighting is independent of the image's
    // shape.
    constexpr int gridSize = 12;
    std::vector<Ray> rays;
    for (int row = 0; row < gridSize; ++row)
        for (int column = 0; column < gridSize; ++column)
            rays.push_back(projection.generateRay(Vec2(projection.size) * 0.5f +
                                                  ((Vec2(column, row) + 0.5f) / float(gridSize) - 0.5f) *
                                                      float(projection.frameSide)));
    std::vector<Hit> hits(rays.size());
    intersectRays(tree, Query::ClosestHit, rays, hits, progress);
    std::vector<Vec3> visiblePoints;
    for (const auto& [ray, hit] : std::views::zip(rays, hits))
        if (hit)
            visiblePoints.push_back(ray.at(0.999f * hit.t));
    std::erase(hits, Hit{});
    std::ranges::sort(hits, {}, &Hit::t);
    const Aabb& bounds = tree.mesh->bounds;
    const float distance =
        hits.empty() ? glm::distance(projection.eye, bounds.center()) : hits[hits.size() / 2].t;
    aoDistance = std::min(0.35f * distance, 0.3f * glm::length(bounds.size()));

    // If most of the image is in shadow, as behind the rim of an open box, the light moves toward the camera
    // until most of it is lit.
    for (const float offsetScale : {1.0f, 0.5f, 0.3f, 0.15f}) {
        const Vec3 lateralOffset = 0.75f * projection.up - 0.8f * projection.right;
        const Ray lightRay{projection.eye, 0,
                           distance * (offsetScale * lateralOffset + 0.3f * projection.forward), 1};
        Hit occluderHit;
        intersectRays(tree, Query::ClosestHit, std::array{projection.clipToSection(lightRay)},
                      {&occluderHit, 1}, progress);
        const float tLight = occluderHit ? 0.75f * occluderHit.t : 1;
        lightPosition = lightRay.at(tLight);
        lightRadius = 0.11f * tLight * distance * offsetScale;
        if (measureLitFraction(tree, projection, visiblePoints, lightPosition, progress) >
            (offsetScale == 1 ? 0.5f : 0.75f))
            break;
    }
}

} // namespace raygrove::inline render
