#include "core/geometry/watertight.h"

#include <array>

namespace raygrove::inline geometry {
namespace {

// Scalar equivalents of Highway's Min, Max, Neg and Abs, for watertight_terms-inl.h.
auto Min(std::floating_point auto a, std::floating_point auto b)
{
    return std::min(a, b);
}

auto Max(std::floating_point auto a, std::floating_point auto b)
{
    return std::max(a, b);
}

auto Neg(std::floating_point auto value)
{
    return -value;
}

float Abs(float value)
{
    return std::abs(value);
}

#include "core/geometry/watertight_terms-inl.h"

} // namespace

float intersectTriangle(const Triangle& triangle, const ShearedRay& ray)
{
    constexpr float miss = std::numeric_limits<float>::quiet_NaN();
    const auto shearVertex = [&](const Vec3& vertex) {
        const auto getRelativeCoordinate = [&](int axis) {
            return (&vertex.x)[axis] - (&ray.origin.x)[axis];
        };
        return shear(getRelativeCoordinate(ray.x), getRelativeCoordinate(ray.y), getRelativeCoordinate(ray.z),
                     ray.slopeX, ray.slopeY);
    };
    const EdgeTerms terms(shearVertex(triangle.a), shearVertex(triangle.b), shearVertex(triangle.c));
    if (terms.computeInsideMargin() < 0)
        return miss;
    if (terms.computePrecisionMargin(maxCancellationRatio, minSafeMagnitude) > 0)
        return terms.depth() * ray.inverseZ;

    // Double-precision fallback: the product of two floats is exact as a double.
    const auto toDouble = [](ShearedVertex<float> vertex) {
        return ShearedVertex<double>{vertex.x, vertex.y, vertex.z};
    };
    const EdgeTerms exactTerms(toDouble(terms.a), toDouble(terms.b), toDouble(terms.c));
    if (exactTerms.computeInsideMargin() < 0)
        return miss;
    return static_cast<float>(exactTerms.depth() * ray.inverseZ);
}

float intersectTriangleEdges(const Triangle& triangle, const Ray& ray)
{
    // Maps a vertex to (t along the ray, signed offset to its left). Adjacent edges get identical coordinates
    // for their shared vertex.
    const glm::dvec2 direction = ray.direction;
    const auto toRaySpace = [&](Vec3 vertex) {
        const glm::dvec2 offset = DVec3(vertex) - DVec3(ray.origin);
        return glm::dvec2(glm::dot(offset, direction) / glm::dot(direction, direction),
                          direction.x * offset.y - direction.y * offset.x);
    };
    const std::array vertices{toRaySpace(triangle.a), toRaySpace(triangle.b), toRaySpace(triangle.c)};
    float closestT = std::numeric_limits<float>::quiet_NaN();
    for (size_t endIndex = 0, startIndex = 2; endIndex < 3; startIndex = endIndex++) {
        const glm::dvec2 a = vertices[startIndex];
        const glm::dvec2 b = vertices[endIndex];
        const auto t = static_cast<float>(a.y == 0 ? a.x : std::lerp(a.x, b.x, a.y / (a.y - b.y)));
        if (a.y * b.y <= 0 && t >= ray.tMin)
            closestT = std::fmin(closestT, t);
    }
    return closestT;
}

} // namespace raygrove::inline geometry
