#include "core/io/mesh/corner_mapping.h"

#include "core/base/parallel.h"
#include "core/scene/texture.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace raygrove::inline io {

CornerAttributes expandVertexAttributes(const CornerAttributes& vertexAttributes, const Mesh& mesh,
                                        const Progress& progress)
{
    CornerAttributes attributes;
    attributes.resizeLike(vertexAttributes, 3 * mesh.triangles.size());
    if (!attributes.isEmpty())
        parallelFor(3 * mesh.triangles.size(), 1 << 15, progress, [&](size_t corner) {
            attributes.copyCorner(corner, vertexAttributes, mesh.triangles[corner / 3][corner % 3]);
        });
    return attributes;
}

std::vector<uint32_t> packFileColors(std::span<const Vec3> colors)
{
    float maxValue = 0;
    for (const Vec3& color : colors)
        maxValue = std::fmax(maxValue, getMaxComponent(color));
    const float integerRange = maxValue < 256 ? 255 : 65535;
    const float range = maxValue < 2 ? 1 : integerRange;
    const uint32_t defaultColor = packSrgb(convertLinearToSrgb(Material().color));
    std::vector<uint32_t> packedColors(colors.size());
    std::ranges::transform(colors, packedColors.begin(), [&](const Vec3& color) {
        return std::isnan(color.r) ? defaultColor : packSrgb(color / range);
    });
    for (const uint32_t placeholder : {0x000000, 0xffffff})
        if (std::ranges::all_of(packedColors, [&](uint32_t color) { return color == placeholder; }))
            return {};
    return packedColors;
}

void assignAttributes(Mesh& mesh, CornerAttributes attributes)
{
    const bool hasColors = !attributes.colors.empty();
    if (hasColors && mesh.objects.empty())
        mesh.objects.emplace_back();
    for (MeshObject& object : mesh.objects) {
        if (attributes.textureCoordinates.empty())
            object.material.texture = nullptr;
        if (hasColors && !object.material.texture)
            object.material = {.color = Vec3(1), .usesVertexColors = true};
    }
    mesh.attributes = shareAttributes(std::move(attributes));
}

void FaceCornerMap::addFace(size_t firstTriangle, std::span<const uint32_t> vertexIndices)
{
    m_faces.emplace_back(firstTriangle, m_vertexIndices.size(), vertexIndices.size());
    m_vertexIndices.append_range(vertexIndices);
}

std::vector<uint32_t> FaceCornerMap::mapTriangleCorners(const Mesh& mesh, const Progress& progress) const
{
    std::vector<uint32_t> faceCorners(3 * mesh.triangles.size(), noCorner);
    parallelFor(m_faces.size(), 1 << 13, progress, [&](size_t faceIndex) {
        const Face& face = m_faces[faceIndex];
        // A convex face is a fan. Only a face that was ear-clipped needs the lookup by vertex.
        std::unordered_map<uint32_t, uint32_t> cornersByVertex;
        for (uint32_t triangle = 0; triangle + 2 < face.cornerCount; ++triangle) {
            for (uint32_t slot = 0; slot < 3; ++slot) {
                const uint32_t vertex = mesh.triangles[face.firstTriangle + triangle][slot];
                const uint32_t fanCorner = face.firstCorner + (slot == 0 ? 0 : triangle + slot);
                const bool matchesFan = m_vertexIndices[fanCorner] == vertex;
                if (!matchesFan && cornersByVertex.empty())
                    for (uint32_t corner = face.firstCorner; corner < face.firstCorner + face.cornerCount;
                         ++corner)
                        cornersByVertex.emplace(m_vertexIndices[corner], corner);
                faceCorners[3 * size_t{face.firstTriangle + triangle} + slot] =
                    matchesFan ? fanCorner : cornersByVertex[vertex];
            }
        }
    });
    return faceCorners;
}

} // namespace raygrove::inline io
