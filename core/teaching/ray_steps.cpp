#include "core/teaching/ray_steps.h"

#include "core/teaching/build_steps.h"

#include <array>
#include <cmath>

namespace raygrove::inline teaching {
namespace {

/// Returns the unit normal, facing against `ray`, of the edge of the hit triangle that contains the hit
/// point.
Vec3 computeEdgeNormal(const Mesh& mesh, const Ray& ray, const Hit& hit)
{
    const auto [a, b, c] = mesh.getTriangle(hit.triangle);
    Vec3 nearestNormal = -glm::normalize(ray.direction);
    float minDistance = infinity;
    for (const auto& [from, to] : {std::array{a, b}, {b, c}, {c, a}}) {
        const Vec3 normal = glm::normalize(Vec3(from.y - to.y, to.x - from.x, 0));
        if (const float distance = std::abs(glm::dot(normal, ray.at(hit.t) - from)); distance < minDistance) {
            minDistance = distance;
            nearestNormal = normal;
        }
    }
    return glm::dot(nearestNormal, ray.direction) < 0 ? nearestNormal : -nearestNormal;
}

Vec2 rotateInPlane(Vec2 vector, float angle)
{
    return vector * std::cos(angle) + Vec2(-vector.y, vector.x) * std::sin(angle);
}

} // namespace

RayPlaneSolution solveRayPlane(const Triangle& triangle, const Ray& ray)
{
    const glm::dmat3 system(-DVec3(ray.direction), DVec3(triangle.b - triangle.a),
                            DVec3(triangle.c - triangle.a));
    const DVec3 solution = glm::inverse(system) * DVec3(ray.origin - triangle.a);
    return {solution.x, solution.y, solution.z};
}

TracedRay traceSingleRay(const Tree& tree, RayRole role, const Ray& ray)
{
    TracedRay traced{role, ray};
    traceWithStats(tree, role == RayRole::Shadow ? Query::AnyHit : Query::ClosestHit, {}, {&ray, 1},
                   {&traced.hit, 1}, {&traced.stats, 1}, Progress());
    return traced;
}

std::vector<TracedRay> traceSecondaryRays(const Tree& tree, const Ray& primary, Vec3 light,
                                          float refractiveIndex)
{
    requireSmallPlanarMesh(*tree.mesh);
    std::vector rays{traceSingleRay(tree, RayRole::Primary, primary)};
    const float offset = 1e-4f * getMaxComponent(tree.mesh->bounds.size());
    const auto refractLastHit = [&](const TracedRay parent, RayRole role, float indexRatio) {
        const Vec3 normal = computeEdgeNormal(*tree.mesh, parent.ray, parent.hit);
        const Vec3 direction = glm::refract(glm::normalize(parent.ray.direction), normal, indexRatio);
        if (glm::length(direction) > 0)
            rays.push_back(
                traceSingleRay(tree, role, {parent.ray.at(parent.hit.t) - offset * normal, 0, direction}));
    };
    const Hit hit = rays.front().hit;
    if (!hit)
        return rays;
    const Vec3 normal = computeEdgeNormal(*tree.mesh, primary, hit);
    const Vec3 origin = primary.at(hit.t) + offset * normal;
    rays.push_back(traceSingleRay(tree, RayRole::Shadow, {origin, 0, light - origin, 1}));
    rays.push_back(traceSingleRay(tree, RayRole::Reflected,
                                  {origin, 0, glm::reflect(glm::normalize(primary.direction), normal)}));
    refractLastHit(rays.front(), RayRole::Refracted, 1 / refractiveIndex);
    if (rays.back().role == RayRole::Refracted && rays.back().hit.triangle == hit.triangle)
        refractLastHit(rays.back(), RayRole::Transmitted, refractiveIndex);
    return rays;
}

Vec3 PlanarInstance::transformToWorld(Vec3 point) const
{
    return {translation + scale * rotateInPlane(point, angle), 0};
}

Ray PlanarInstance::transformToObject(const Ray& ray) const
{
    return {Vec3(rotateInPlane(Vec2(ray.origin) - translation, -angle) / scale, 0), ray.tMin,
            Vec3(rotateInPlane(ray.direction, -angle) / scale, 0), ray.tMax};
}

} // namespace raygrove::inline teaching
