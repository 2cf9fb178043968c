// The watertight ray-triangle test that all traversals use, and its rounding error bounds.
//
// A reported hit point lies within `triangleRelativeError` times the triangle's extent, plus
// `distanceRelativeError` times the hit distance, of a point on the triangle. Every traversal is conservative
// by that tolerance, and therefore matches brute force.
#pragma once

#include "core/geometry/ray.h"
#include "core/geometry/triangle.h"

#include <algorithm>
#include <cmath>

#ifdef __GNUC__
#define RAYGROVE_INLINE __attribute__((always_inline)) inline
#else
#define RAYGROVE_INLINE inline
#endif

namespace raygrove::inline geometry {

inline constexpr float maxCancellationRatio = 32;
inline constexpr float minSafeMagnitude = 1e-22f;
/// 128 units of roundoff: twice `maxCancellationRatio` for the barycentrics, and the rest for the shear and
/// the sums.
inline constexpr float triangleRelativeError = 0x1p-17f;
inline constexpr float distanceRelativeError = 0x1p-19f;
inline constexpr float maxHitDistance = std::numeric_limits<float>::max();

inline float computeErrorMargin(const Aabb& triangleBounds)
{
    return triangleRelativeError * getMaxComponent(triangleBounds.size());
}

/// Per-ray constants of the watertight test. `z` is the dominant axis of the direction.
struct ShearedRay {
    Vec3 origin;
    int x, y, z;
    float inverseZ, slopeX, slopeY;

    ShearedRay(Vec3 rayOrigin, Vec3 direction) : origin(rayOrigin), z(getMaxAxis(glm::abs(direction)))
    {
        x = (z + 1) % 3;
        y = (z + 2) % 3;
        inverseZ = 1 / (&direction.x)[z];
        slopeX = (&direction.x)[x] * inverseZ;
        slopeY = (&direction.x)[y] * inverseZ;
    }
};

/// Two-sided intersection test. Returns t, which may be negative, or NaN for a miss.
float intersectTriangle(const Triangle& triangle, const ShearedRay& ray);

/// 2D test for a ray and a triangle in the plane z = 0. Returns the smallest t >= `ray.tMin` at which the ray
/// crosses an edge, or NaN for a miss.
float intersectTriangleEdges(const Triangle& triangle, const Ray& ray);

/// Ties in `t` resolve to the lower triangle index, so the result is independent of the test order.
inline bool isCloserHit(float t, uint32_t triangle, float tMin, const Hit& closestHit)
{
    return t >= tMin && (t < closestHit.t || (t == closestHit.t && triangle < closestHit.triangle));
}

} // namespace raygrove::inline geometry
