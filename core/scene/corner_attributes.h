// The texture coordinates, colors and normals that a mesh file stores, and the base color that results.
#pragma once

#include "core/scene/mesh.h"

#include <span>

namespace raygrove::inline scene {

/// Each array is empty, or has three entries per triangle: corner 3 * t + i is vertex i of triangle t. The
/// attributes affect only shading, never hits or traversal counts.
struct CornerAttributes {
    std::vector<Vec2> textureCoordinates; ///< NaN if the corner has none.
    std::vector<uint32_t> colors;         ///< In the format of packSrgb().
    std::vector<uint32_t> normals;        ///< In the format of packNormal().

    bool isEmpty() const { return textureCoordinates.empty() && colors.empty() && normals.empty(); }
    /// Grows to `cornerCount` entries each array that is not empty here or in `source`.
    void resizeLike(const CornerAttributes& source, size_t cornerCount);
    /// Copies the attributes that `source` has. Requires a prior call to resizeLike() with `source`.
    void copyCorner(size_t corner, const CornerAttributes& source, size_t sourceCorner);
};

/// Returns null if `attributes` is empty.
std::shared_ptr<const CornerAttributes> shareAttributes(CornerAttributes attributes);

/// Normalizes and packs `normal` as in Mesh::vertexNormals. Returns 0, which selects the geometric normal, if
/// `normal` is zero or not finite.
uint32_t packNormal(DVec3 normal);
Vec3 unpackNormal(uint32_t packedNormal);
/// Returns a matrix that transforms normals, up to scale, for the point transform `transform`.
glm::dmat3 computeNormalMatrix(const glm::dmat4& transform);

/// Returns Mesh::vertexNormals, or if that is empty, the normals stored in the file, if any.
std::span<const uint32_t> getShadingNormals(const Mesh& mesh);

/// Returns the packed world-space shading normals of `triangle` in a scene that is not flattened.
glm::uvec3 computeInstancedNormals(const Mesh& mesh, uint32_t triangle);

/// Returns the linear RGB color of `material` at `barycentrics` on `triangle`. A texture is averaged over
/// about `footprintFraction` times the triangle's area.
Vec3 computeBaseColor(const Mesh& mesh, const Material& material, uint32_t triangle, Vec3 barycentrics,
                      float footprintFraction = 0);

/// Brightens a nearly black `baseColor` of `material`, so that shading shows the shape of the surface against
/// a dark background. A texture is brightened less, since its detail shows the shape.
inline Vec3 applyMinAlbedo(Vec3 baseColor, const Material& material)
{
    const float minAlbedo = material.texture ? 0.05f : 0.1f;
    return baseColor + glm::max(minAlbedo - 0.6f * getMaxComponent(baseColor), 0.0f);
}

} // namespace raygrove::inline scene
