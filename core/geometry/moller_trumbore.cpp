#include "core/geometry/moller_trumbore.h"

namespace raygrove::inline geometry {

float intersectMollerTrumbore(const Triangle& triangle, const Ray& ray)
{
    const Vec3 edge1 = triangle.b - triangle.a;
    const Vec3 edge2 = triangle.c - triangle.a;
    const Vec3 offset = ray.origin - triangle.a;
    const Vec3 pVec = glm::cross(ray.direction, edge2);
    const Vec3 qVec = glm::cross(offset, edge1);
    const float inverseDeterminant = 1 / glm::dot(edge1, pVec);
    const float u = glm::dot(offset, pVec) * inverseDeterminant;
    const float v = glm::dot(ray.direction, qVec) * inverseDeterminant;
    if (!(u >= 0 && v >= 0 && u + v <= 1))
        return std::numeric_limits<float>::quiet_NaN();

    // If both tests hit, return the watertight t, so that only cracks cause hit mismatches.
    const float watertightT = intersectTriangle(triangle, {ray.origin, ray.direction});
    return std::isnan(watertightT) ? glm::dot(edge2, qVec) * inverseDeterminant : watertightT;
}

} // namespace raygrove::inline geometry
