#include "core/scene/mesh_builder.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/scene/polygon.h"
#include "core/scene/recentering.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace raygrove::inline scene {

void checkTriangleCount(double count)
{
    if (count > maxTriangleCount)
        throw Error(Text::tr("the mesh would have at least %1 triangles, more than the limit of %2 triangles")
                        .arg(Text::fromCount(std::min(count, 1e19)))
                        .arg(Text::fromCount(maxTriangleCount)));
}

void checkVertexCount(double count)
{
    if (count > maxVertexCount)
        throw Error(Text::tr("the mesh would have at least %1 vertices, more than the limit of %2 vertices")
                        .arg(Text::fromCount(std::min(count, 1e19)))
                        .arg(Text::fromCount(maxVertexCount)));
}

void checkMeshExtent(double extent)
{
    if (extent > maxExtent)
        throw Error(Text::tr("the mesh extent %1 exceeds the limit of %2").arg(extent).arg(maxExtent));
}

void throwNoFacesError(size_t vertexCount, const ImportNotes& notes)
{
    Text cause = vertexCount == 0 ? Text::tr("there are no faces")
                                  : (vertexCount == 1 ? Text::tr("there is 1 vertex but no faces")
                                                      : Text::tr("there are %1 vertices but no faces"))
                                        .arg(Text::fromCount(vertexCount));
    for (const Text& note : notes.messages())
        cause = Text::tr("%1; %2").arg(cause).arg(note);
    throw Error(cause);
}

void MeshBuilder::beginObject(std::string name, const Material& material)
{
    if (!m_objects.empty() && m_objects.back().firstTriangle == m_triangles.size())
        m_objects.pop_back();
    if (m_objects.empty() && !m_triangles.empty())
        m_objects.emplace_back();
    m_objects.push_back({std::move(name), static_cast<uint32_t>(m_triangles.size()), material});
}

void MeshBuilder::addFace(std::span<const uint32_t> vertexIndices)
{
    if (vertexIndices.size() < 3) [[unlikely]]
        return importNotes.add(vertexIndices.size() == 2 ? ImportNoteKind::Lines : ImportNoteKind::Points);
    if (m_triangles.size() + vertexIndices.size() - 2 > maxTriangleCount)
        checkTriangleCount(m_triangles.size() + vertexIndices.size() - 2);
    if (vertexIndices.size() > 3)
        m_polygons.push_back(
            {static_cast<uint32_t>(m_triangles.size()), static_cast<uint32_t>(vertexIndices.size())});
    for (size_t index = 2; index < vertexIndices.size(); ++index)
        m_triangles.push_back({vertexIndices[0], vertexIndices[index - 1], vertexIndices[index]});
}

void MeshBuilder::addStrip(std::span<const uint32_t> vertexIndices)
{
    for (size_t first = 0; first + 2 < vertexIndices.size(); ++first)
        addTriangle(vertexIndices[first + first % 2], vertexIndices[first + 1 - first % 2],
                    vertexIndices[first + 2]);
}

void MeshBuilder::triangulatePolygon(const Polygon& polygon, const Progress& progress)
{
    const std::span fan(&m_triangles[polygon.firstTriangle], polygon.vertexCount - 2);
    std::vector<uint32_t> indices(polygon.vertexCount);
    std::vector<DVec3> vertices(polygon.vertexCount);
    for (size_t index = 0; index < indices.size(); ++index) {
        indices[index] = index < 2 ? fan[0][index] : fan[index - 2][2];
        vertices[index] = positions[indices[index]];
    }
    auto output = fan.begin();
    for (const auto& [a, b, c] : triangulateIfConcave(vertices, progress))
        *output++ = {indices[a], indices[b], indices[c]};
}

void MeshBuilder::throwNonFiniteVertexError(uint32_t vertexIndex) const
{
    const DVec3& position = positions[vertexIndex];
    const auto vertex = std::ranges::find(m_nonFiniteVertices, vertexIndex, &NonFiniteVertex::index);
    if (vertex != m_nonFiniteVertices.end())
        vertex->location.throwError(Text::tr("vertex position (%1, %2, %3) is not finite")
                                        .arg(position.x)
                                        .arg(position.y)
                                        .arg(position.z));
    throw Error(
        Text::tr("vertex %1 has a NaN or infinite coordinate; expected a finite number").arg(vertexIndex));
}

void MeshBuilder::replaceNonFiniteVertices(const DVec3& replacement)
{
    std::atomic<size_t> replacedCount = 0;
    parallelFor(positions.size(), 1 << 13, Progress(), [&](size_t index) {
        if (const Vec3 stored(positions[index] - replacement);
            !std::isfinite(stored.x + stored.y + stored.z)) {
            positions[index] = replacement;
            ++replacedCount;
        }
    });
    importNotes.add(ImportNoteKind::NonFiniteVertices, replacedCount);
}

std::pair<DVec3, DVec3> MeshBuilder::computeReferencedBounds(const Progress& progress) const
{
    struct ChunkBounds {
        DVec3 lower{infinity};
        DVec3 upper{-infinity};
        std::optional<uint32_t> nonFiniteVertex;
    };
    const auto computeChunkBounds = [&](size_t begin, size_t end) {
        ChunkBounds chunkBounds;
        for (size_t triangle = begin; triangle < end; ++triangle) {
            for (const uint32_t vertexIndex : m_triangles[triangle]) {
                const DVec3& position = positions[vertexIndex];
                if (!std::isfinite(position.x + position.y + position.z))
                    return ChunkBounds{.nonFiniteVertex = vertexIndex};
                chunkBounds.lower = glm::min(chunkBounds.lower, position);
                chunkBounds.upper = glm::max(chunkBounds.upper, position);
            }
        }
        return chunkBounds;
    };
    ChunkBounds totalBounds;
    for (const ChunkBounds& chunkBounds :
         parallelMapChunks(m_triangles.size(), 1 << 14, progress, computeChunkBounds)) {
        if (chunkBounds.nonFiniteVertex)
            throwNonFiniteVertexError(*chunkBounds.nonFiniteVertex);
        totalBounds = {glm::min(totalBounds.lower, chunkBounds.lower),
                       glm::max(totalBounds.upper, chunkBounds.upper)};
    }
    return {totalBounds.lower, totalBounds.upper};
}

Mesh MeshBuilder::build(const Progress& progress, FilePositions filePositions) &&
{
    if (m_triangles.empty())
        throwNoFacesError(positions.size(), importNotes);
    checkVertexCount(positions.size());

    const auto [lower, upper] = computeReferencedBounds(progress);
    checkMeshExtent(std::max({upper.x - lower.x, upper.y - lower.y, upper.z - lower.z}));
    parallelFor(m_polygons.size(), 1024, progress,
                [&](size_t index) { triangulatePolygon(m_polygons[index], progress); });

    replaceNonFiniteVertices(positions[m_triangles[0][0]]);

    Mesh mesh;
    mesh.offset = chooseMeshOffset(positions, m_triangles, lower, upper);
    reserveWithHugePages(mesh.positions, positions.size());
    mesh.positions.resize(positions.size());
    parallelFor(positions.size(), 1 << 15, progress,
                [&](size_t index) { mesh.positions[index] = positions[index] - mesh.offset; });
    if (filePositions == FilePositions::Keep && (mesh.offset != DVec3(0) || !isExactInFloat(positions))) {
        positions.shrink_to_fit();
        mesh.filePositions = std::move(positions);
    }

    if (!m_objects.empty() && m_objects.back().firstTriangle == m_triangles.size())
        m_objects.pop_back();
    mesh.triangles = std::move(m_triangles);
    mesh.objects = std::move(m_objects);
    mesh.up = up;
    mesh.importNotes = std::move(importNotes);
    mesh.updateBounds();
    return mesh;
}

} // namespace raygrove::inline scene
