// The intermediate results of one ray: its barycentrics, the rays that it spawns, and its object-space copy.
#pragma once

#include "core/trace/trace.h"

#include <vector>

namespace raygrove::inline teaching {

/// The solution of o + t d = a + u (b - a) + v (c - a). It is not finite if the ray is parallel to the plane.
struct RayPlaneSolution {
    double t, u, v;

    bool isHit() const { return t >= 0 && u >= 0 && v >= 0 && u + v <= 1; }
};

RayPlaneSolution solveRayPlane(const Triangle& triangle, const Ray& ray);

enum class RayRole { Primary, Shadow, Reflected, Refracted, Transmitted };

struct TracedRay {
    RayRole role;
    Ray ray;
    Hit hit;
    TraversalStats stats;
};

/// A shadow ray is an any-hit query, and every other ray a closest-hit query.
TracedRay traceSingleRay(const Tree& tree, RayRole role, const Ray& ray);

/// Traces `primary` through a planar mesh, and then the rays spawned at its hit, in the order of RayRole. The
/// transmitted ray leaves the triangle that the refracted one crosses, unless it is totally reflected.
std::vector<TracedRay> traceSecondaryRays(const Tree& tree, const Ray& primary, Vec3 light,
                                          float refractiveIndex);

/// A similarity transform in the xy plane, from object space to world space.
struct PlanarInstance {
    Vec2 translation{0};
    float angle = 0; ///< In radians.
    float scale = 1;

    Vec3 transformToWorld(Vec3 point) const;
    /// Does not normalize the direction, so that t is the same in both spaces.
    Ray transformToObject(const Ray& ray) const;
};

} // namespace raygrove::inline teaching
