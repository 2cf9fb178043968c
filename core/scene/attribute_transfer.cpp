#include "core/scene/attribute_transfer.h"

#include "core/scene/texture.h"

#include <utility>

namespace raygrove::inline scene {

VertexBlend computeMidpointBlend(const VertexBlend& a, const VertexBlend& b)
{
    VertexBlend midpoint{a.vertices, 0.5f * a.weights};
    for (int entry = 0; entry < 3 && b.weights[entry] > 0; ++entry) {
        int slot = 0;
        while (slot < 2 && midpoint.weights[slot] > 0 && midpoint.vertices[slot] != b.vertices[entry])
            ++slot;
        midpoint.vertices[slot] = b.vertices[entry];
        midpoint.weights[slot] += 0.5f * b.weights[entry];
    }
    return midpoint;
}

AttributeTransfer::AttributeTransfer(const Mesh& source, std::span<const uint32_t> weldMap)
    : m_source(source), m_weldMap(weldMap), m_firstCorners(weldMap.size(), UINT32_MAX),
      m_nextCorners(3 * source.triangles.size())
{
    for (uint32_t corner = 0; corner < m_nextCorners.size(); ++corner)
        m_nextCorners[corner] = std::exchange(m_firstCorners[getWeldedVertex(corner)], corner);
}

size_t AttributeTransfer::findSourceCorner(uint32_t sourceTriangle, uint32_t vertex) const
{
    const size_t firstCorner = 3 * size_t{sourceTriangle};
    for (size_t corner = firstCorner; corner < firstCorner + 3; ++corner)
        if (getWeldedVertex(corner) == vertex)
            return corner;

    // An edge collapse moved the corner to `vertex`, which has several texture coordinates if it is on a
    // seam. Prefer the same object, then the nearest coordinates. The candidate limit keeps the running time
    // linear.
    const std::vector<Vec2>& coordinates = m_source.attributes->textureCoordinates;
    const Material& material = m_source.getMaterial(sourceTriangle);
    const auto computeCost = [&](size_t corner) {
        return std::pair(&m_source.getMaterial(corner / 3) != &material,
                         coordinates.empty() ? 0
                                             : glm::distance(coordinates[corner], coordinates[firstCorner]));
    };
    constexpr int maxCandidateCount = 32;
    uint32_t bestCorner = m_firstCorners[vertex];
    for (uint32_t corner = m_nextCorners[bestCorner], candidateCount = 1;
         corner != UINT32_MAX && candidateCount < maxCandidateCount;
         corner = m_nextCorners[corner], ++candidateCount)
        if (computeCost(corner) < computeCost(bestCorner))
            bestCorner = corner;
    return bestCorner;
}

void AttributeTransfer::appendCorner(uint32_t sourceTriangle, const VertexBlend& blend)
{
    const CornerAttributes& source = *m_source.attributes;
    Vec2 coordinates(0);
    Vec3 color(0);
    for (int entry = 0; entry < 3 && blend.weights[entry] > 0; ++entry) {
        const size_t corner = findSourceCorner(sourceTriangle, blend.vertices[entry]);
        if (!source.textureCoordinates.empty())
            coordinates += blend.weights[entry] * source.textureCoordinates[corner];
        if (!source.colors.empty())
            color += blend.weights[entry] * unpackSrgb(source.colors[corner]);
    }
    if (!source.textureCoordinates.empty())
        m_output.textureCoordinates.push_back(coordinates);
    if (!source.colors.empty())
        m_output.colors.push_back(packSrgb(convertLinearToSrgb(color)));
}

} // namespace raygrove::inline scene
