// Surface geometry at a hit point, and ray spawning. All code is inline and branchless, so that a loop over
// hits auto-vectorizes.
#pragma once

#include "core/geometry/ray.h"
#include "core/scene/mesh.h"

#include <cmath>
#include <numbers>
#include <span>

namespace raygrove::inline render {

/// The triangle and ray data from which a SurfaceInteraction is computed.
struct HitGeometry {
    Triangle triangle;
    glm::ivec3 vertexNormals; ///< Packed as in Mesh::vertexNormals, or zero for flat shading.
    Vec3 origin, direction;
    float t;
    float transformError = 0; ///< In a two-level BVH, see Instance::computeTransformError().

    /// `cornerNormals` has three packed normals per triangle, or is empty for flat shading.
    static HitGeometry fromHit(const Mesh& mesh, const Ray& ray, const Hit& hit,
                               std::span<const uint32_t> cornerNormals = {})
    {
        glm::ivec3 normals(0);
        if (const size_t firstIndex = 3 * size_t{hit.triangle}; !cornerNormals.empty())
            normals = {cornerNormals[firstIndex], cornerNormals[firstIndex + 1],
                       cornerNormals[firstIndex + 2]};
        return {mesh.getTriangle(hit.triangle), normals, ray.origin, ray.direction, hit.t};
    }
};

struct SurfaceInteraction {
    /// If `useRayOffset` is false, spawned rays start at the uncorrected hit point, which causes
    /// self-intersection (shadow acne). `maxTriangleOffset` limits the part of `rayOffset` that grows with
    /// the triangle; if it is below `triangleError`, spawned rays need skipSelfIntersections().
    static SurfaceInteraction fromHitGeometry(const HitGeometry& hitGeometry, bool useRayOffset = true,
                                              float maxTriangleOffset = infinity)
    {
        SurfaceInteraction interaction;
        const Triangle& triangle = hitGeometry.triangle;
        const DVec3 areaVector = triangle.areaVector();
        const double lengthSquared = glm::dot(areaVector, areaVector);
        const double inverseLengthSquared = 1 / (lengthSquared + 1e-200);
        const DVec3 a = triangle.a;
        const DVec3 offset =
            DVec3(hitGeometry.origin) + double(hitGeometry.t) * DVec3(hitGeometry.direction) - a;
        // Reprojecting onto the triangle's plane removes the error in t, so `rayOffset` depends only on the
        // triangle.
        interaction.position = select(
            useRayOffset, a + offset - areaVector * (glm::dot(offset, areaVector) * inverseLengthSquared),
            hitGeometry.origin + hitGeometry.t * hitGeometry.direction);
        const auto computeBarycentric = [&](DVec3 edge1, DVec3 edge2) {
            return static_cast<float>(glm::dot(glm::cross(edge1, edge2), areaVector) * inverseLengthSquared);
        };
        interaction.barycentrics.y = computeBarycentric(offset, DVec3(triangle.c) - a);
        interaction.barycentrics.z = computeBarycentric(DVec3(triangle.b) - a, offset);
        interaction.barycentrics.x = 1 - interaction.barycentrics.y - interaction.barycentrics.z;

        const Vec3 faceNormal = select(lengthSquared > 0, areaVector * std::sqrt(inverseLengthSquared),
                                       glm::normalize(hitGeometry.direction));
        interaction.faceSign = glm::dot(faceNormal, hitGeometry.direction) < 0 ? 1 : -1;
        interaction.geometricNormal = interaction.faceSign * faceNormal;
        interaction.triangleError =
            float(useRayOffset) * 0x1p-16f * getMaxComponent(triangle.bounds().size());
        interaction.rayOffset =
            float(useRayOffset) *
            (glm::min(interaction.triangleError, maxTriangleOffset) + hitGeometry.transformError +
             0x1p-21f * glm::dot(glm::abs(interaction.position), glm::abs(faceNormal)));

        const auto unpackNormal = [](int bits) {
            return Vec3(bits << 22 >> 22, bits << 12 >> 22, bits << 2 >> 22) * (1.0f / 511);
        };
        const Vec3 interpolatedNormal =
            interaction.barycentrics.x * unpackNormal(hitGeometry.vertexNormals.x) +
            interaction.barycentrics.y * unpackNormal(hitGeometry.vertexNormals.y) +
            interaction.barycentrics.z * unpackNormal(hitGeometry.vertexNormals.z);
        const float cosine = glm::dot(interpolatedNormal, interaction.geometricNormal);
        interaction.normal = select(std::abs(cosine) > 0.1f, glm::normalize(interpolatedNormal * cosine),
                                    interaction.geometricNormal);
        return interaction;
    }

    /// Offsets the origin by `rayOffset` along the geometric normal, to the side that `direction` points to.
    Ray spawnRay(Vec3 direction, float tMax = infinity) const
    {
        return {position + geometricNormal * std::copysign(rayOffset, glm::dot(direction, geometricNormal)),
                0, direction, tMax};
    }

    /// Maps a uniform `sample` in the unit square to a cosine-weighted direction about `normal`.
    Vec3 sampleCosineHemisphere(Vec2 sample) const
    {
        // Samples the unit sphere tangent to the surface. A Taylor series gives the sine of a quarter of the
        // azimuth, and the double-angle formulas are then applied twice.
        const float z = 1 - 2 * sample.x;
        const float quarterAngle = (sample.y - 0.5f) * (std::numbers::pi_v<float> / 2);
        const float sine = quarterAngle * (1 - quarterAngle * quarterAngle *
                                                   (1.0f / 6 - quarterAngle * quarterAngle * (1.0f / 120)));
        const auto doubleAngle = [](Vec2 cosSin) {
            return Vec2(cosSin.x * cosSin.x - cosSin.y * cosSin.y, 2 * cosSin.x * cosSin.y);
        };
        const Vec2 xy = doubleAngle(doubleAngle({std::sqrt(1 - sine * sine), sine})) * std::sqrt(1 - z * z);
        const Vec3 direction = glm::normalize(1.0001f * normal + Vec3(xy, z));
        return select(glm::dot(direction, geometricNormal) < 0, glm::reflect(direction, geometricNormal),
                      direction);
    }

    Vec3 position;
    Vec3 geometricNormal; ///< Faces the incident ray, as does `normal`.
    Vec3 normal;
    Vec3 barycentrics; ///< Weights of the vertices a, b and c.
    float faceSign;    ///< 1 for a front-face hit (counterclockwise winding), otherwise -1.
    float rayOffset;
    /// Bounds the distance from the triangle at which the single-precision test can report a hit.
    float triangleError;

private:
    static Vec3 select(bool condition, Vec3 a, Vec3 b)
    {
        return {condition ? a.x : b.x, condition ? a.y : b.y, condition ? a.z : b.z};
    }
};

} // namespace raygrove::inline render
