#include "core/render/self_intersection.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace raygrove::inline render {
namespace {

bool isPlaneAhead(const Triangle& triangle, const Ray& ray)
{
    const DVec3 normal = triangle.areaVector();
    return glm::dot(DVec3(triangle.a) - DVec3(ray.origin), normal) * glm::dot(DVec3(ray.direction), normal) >
           0;
}

} // namespace

void skipSelfIntersections(const Tree& tree, std::span<Ray> rays, std::span<const float> maxErrorDistances,
                           const Progress& progress)
{
    std::array<Ray, raysPerTile> probes;
    std::array<Ray*, raysPerTile> probedRays{};
    std::array<Hit, raysPerTile> hits;
    size_t probeCount = 0;
    for (size_t index = 0; index < rays.size(); ++index) {
        probes[probeCount] = rays[index];
        probes[probeCount].tMax = std::min(rays[index].tMax, maxErrorDistances[index]);
        probedRays[probeCount] = &rays[index];
        probeCount += probes[probeCount].tMax > rays[index].tMin;
    }

    // More than one iteration skips a hit only near a shared edge or on duplicate faces.
    constexpr int maxIterationCount = 8;

    for (int iteration = 0; iteration < maxIterationCount && probeCount > 0; ++iteration) {
        intersectRays(tree, Query::ClosestHit, {probes.data(), probeCount}, {hits.data(), probeCount},
                      progress);
        size_t remainingCount = 0;
        for (size_t index = 0; index < probeCount; ++index) {
            if (!hits[index] || isPlaneAhead(tree.mesh->getTriangle(hits[index].triangle), probes[index]))
                continue;
            probedRays[index]->tMin = probes[index].tMin = std::nextafter(hits[index].t, infinity);
            probedRays[remainingCount] = probedRays[index];
            probes[remainingCount++] = probes[index];
        }
        probeCount = remainingCount;
    }
}

} // namespace raygrove::inline render
