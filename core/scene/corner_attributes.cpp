#include "core/scene/corner_attributes.h"

#include "core/scene/instances.h"
#include "core/scene/texture.h"

#include <glm/gtc/packing.hpp>

#include <cmath>
#include <functional>

namespace raygrove::inline scene {

void CornerAttributes::resizeLike(const CornerAttributes& source, size_t cornerCount)
{
    if (!textureCoordinates.empty() || !source.textureCoordinates.empty())
        textureCoordinates.resize(cornerCount, Vec2(NAN));
    if (!colors.empty() || !source.colors.empty())
        colors.resize(cornerCount);
    if (!normals.empty() || !source.normals.empty())
        normals.resize(cornerCount);
}

void CornerAttributes::copyCorner(size_t corner, const CornerAttributes& source, size_t sourceCorner)
{
    if (!source.textureCoordinates.empty())
        textureCoordinates[corner] = source.textureCoordinates[sourceCorner];
    if (!source.colors.empty())
        colors[corner] = source.colors[sourceCorner];
    if (!source.normals.empty())
        normals[corner] = source.normals[sourceCorner];
}

std::shared_ptr<const CornerAttributes> shareAttributes(CornerAttributes attributes)
{
    if (attributes.isEmpty())
        return nullptr;
    return std::make_shared<const CornerAttributes>(std::move(attributes));
}

uint32_t packNormal(DVec3 normal)
{
    const double length = glm::length(normal);
    return length > 0 && std::isfinite(length) ? glm::packSnorm3x10_1x2(glm::vec4(normal / length, 0)) : 0;
}

Vec3 unpackNormal(uint32_t packedNormal)
{
    return glm::unpackSnorm3x10_1x2(packedNormal);
}

glm::dmat3 computeNormalMatrix(const glm::dmat4& transform)
{
    // The cofactor matrix is the inverse transpose times the determinant, and exists even if that is zero.
    const glm::dmat3 linear(transform);
    const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                               glm::cross(linear[0], linear[1]));
    return glm::determinant(linear) < 0 ? -cofactors : cofactors;
}

std::span<const uint32_t> getShadingNormals(const Mesh& mesh)
{
    return mesh.vertexNormals.empty() && mesh.attributes ? mesh.attributes->normals : mesh.vertexNormals;
}

glm::uvec3 computeInstancedNormals(const Mesh& mesh, uint32_t triangle)
{
    const Instance& instance = mesh.instancing->findInstance(triangle);
    const std::span normals = getShadingNormals(mesh.instancing->getPrototype(instance));
    glm::uvec3 result(0);
    if (normals.empty())
        return result;
    const glm::dmat3 normalMatrix = computeNormalMatrix(instance.objectToWorld);
    for (int corner = 0; corner < 3; ++corner)
        result[corner] =
            packNormal(normalMatrix *
                       DVec3(unpackNormal(normals[3 * size_t{triangle - instance.firstTriangle} + corner])));
    if (instance.isMirrored())
        std::swap(result.y, result.z);
    return result;
}

Vec3 computeBaseColor(const Mesh& mesh, const Material& material, uint32_t triangle, Vec3 barycentrics,
                      float footprintFraction)
{
    if (!mesh.isFlattened()) {
        const Instance& instance = mesh.instancing->findInstance(triangle);
        if (instance.isMirrored())
            std::swap(barycentrics.y, barycentrics.z);
        return computeBaseColor(mesh.instancing->getPrototype(instance), material,
                                triangle - instance.firstTriangle, barycentrics, footprintFraction);
    }
    Vec3 color = material.color;
    if (!mesh.attributes)
        return color;
    const auto interpolate = [&](const auto& values, const auto& decode) {
        const auto* corners = &values[3 * size_t{triangle}];
        return barycentrics.x * decode(corners[0]) + barycentrics.y * decode(corners[1]) +
               barycentrics.z * decode(corners[2]);
    };
    if (material.texture && !mesh.attributes->textureCoordinates.empty()) {
        const Vec2* corners = &mesh.attributes->textureCoordinates[3 * size_t{triangle}];
        const float area =
            0.5f * std::abs(glm::determinant(glm::mat2(corners[1] - corners[0], corners[2] - corners[0])));
        color = material.texture->sample(interpolate(mesh.attributes->textureCoordinates, std::identity()),
                                         footprintFraction * area);
    }
    // Rounding can put the barycentrics of a sliver far outside [0, 1].
    if (material.usesVertexColors && !mesh.attributes->colors.empty())
        color *= glm::clamp(interpolate(mesh.attributes->colors, unpackSrgb), 0.0f, 1.0f);
    return color;
}

} // namespace raygrove::inline scene
