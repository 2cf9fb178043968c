#include "core/scene/topology.h"

#include "core/base/parallel.h"
#include "core/scene/instances.h"

#include <glm/gtc/packing.hpp>

#include <bit>
#include <numeric>

namespace raygrove::inline scene {

std::vector<uint32_t> computeWeldMap(const Mesh& mesh, const Progress& progress)
{
    mesh.requireFlattened();
    std::vector<std::array<uint32_t, 4>> sortedVertices(mesh.positions.size());
    for (uint32_t vertex = 0; vertex < sortedVertices.size(); ++vertex) {
        const auto bits = std::bit_cast<glm::uvec3>(mesh.positions[vertex] + 0.0f);
        sortedVertices[vertex] = {bits.x, bits.y, bits.z, vertex};
    }
    parallelSort(sortedVertices, [&](const auto& a, const auto& b) {
        progress.throwIfCancelled();
        return a < b;
    });
    std::vector<uint32_t> weldMap(sortedVertices.size());
    for (size_t index = 0, first = 0; index < sortedVertices.size(); ++index) {
        if (!std::equal(sortedVertices[index].begin(), sortedVertices[index].begin() + 3,
                        sortedVertices[first].begin()))
            first = index;
        weldMap[sortedVertices[index][3]] = sortedVertices[first][3];
    }
    return weldMap;
}

void computeSmoothNormals(Mesh& mesh, const Progress& progress)
{
    if (!mesh.isFlattened()) {
        Instancing instancing = *mesh.instancing;
        for (auto& prototype : instancing.prototypes) {
            Mesh smoothed = *prototype;
            computeSmoothNormals(smoothed, progress);
            prototype = std::make_shared<const Mesh>(std::move(smoothed));
        }
        mesh.instancing = std::make_shared<const Instancing>(std::move(instancing));
        return;
    }
    const std::vector<uint32_t> weldMap = computeWeldMap(mesh, progress);
    std::vector<Vec3> normals(mesh.triangleCount());
    parallelFor(normals.size(), 8192, progress,
                [&](size_t triangle) { normals[triangle] = mesh.getTriangle(triangle).normal(); });

    // CSR adjacency: vertex v's triangles are in `adjacentTriangles`, from `adjacencyOffsets[v]` to
    // `adjacencyOffsets[v + 1]`, exclusive.
    std::vector<uint32_t> adjacencyOffsets(weldMap.size() + 1);
    for (const auto& triangle : mesh.triangles)
        for (const uint32_t vertexIndex : triangle)
            ++adjacencyOffsets[weldMap[vertexIndex]];
    std::partial_sum(adjacencyOffsets.begin(), adjacencyOffsets.end(), adjacencyOffsets.begin());
    std::vector<uint32_t> adjacentTriangles(adjacencyOffsets.back());
    for (uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle)
        for (const uint32_t vertexIndex : mesh.triangles[triangle])
            adjacentTriangles[--adjacencyOffsets[weldMap[vertexIndex]]] = triangle;

    mesh.vertexNormals.resize(3 * normals.size());
    parallelFor(mesh.vertexNormals.size(), 8192, progress, [&](size_t corner) {
        const Vec3 faceNormal = normals[corner / 3];
        const uint32_t vertex = weldMap[mesh.triangles[corner / 3][corner % 3]];
        // Subsampling the triangles of a high-valence vertex keeps the running time linear.
        const uint32_t stride = 1 + (adjacencyOffsets[vertex + 1] - adjacencyOffsets[vertex]) / 64;
        Vec3 sum = faceNormal * 1e-3f;
        for (uint32_t adjacencyIndex = adjacencyOffsets[vertex];
             adjacencyIndex < adjacencyOffsets[vertex + 1]; adjacencyIndex += stride)
            if (const float cosine = glm::dot(faceNormal, normals[adjacentTriangles[adjacencyIndex]]);
                std::abs(cosine) > 0.766f)
                sum += cosine * normals[adjacentTriangles[adjacencyIndex]];
        mesh.vertexNormals[corner] = glm::packSnorm3x10_1x2(glm::vec4(glm::normalize(sum), 0));
    });
}

} // namespace raygrove::inline scene
