#include "core/scene/mesh_repair.h"

#include "core/base/parallel.h"
#include "core/scene/compose.h"
#include "core/scene/corner_attributes.h"
#include "core/scene/report.h"
#include "core/scene/texture.h"
#include "core/scene/topology.h"

#include <algorithm>
#include <unordered_map>

namespace raygrove::inline scene {
namespace {

std::vector<bool> maskRepairedTriangles(const Mesh& mesh, const MeshRepair& repair)
{
    std::vector<bool> mask = repair.objects.empty() ? std::vector<bool>(mesh.triangleCount(), true)
                                                    : makeTriangleMask(mesh, repair.objects);
    for (uint32_t index = 0; repair.splitsOnlySlivers && index < mask.size(); ++index)
        mask[index] = mask[index] && isSliver(mesh.getTriangle(index));
    return mask;
}

/// Bisects the longest edge of a triangle until none is too long. Whether and where an edge is split depends
/// only on its endpoints, so adjacent triangles stay watertight.
class EdgeSplitter {
public:
    explicit EdgeSplitter(const Mesh& source)
        : m_source(source), m_result{.name = source.name,
                                     .positions = source.positions,
                                     .offset = source.offset,
                                     .up = source.up,
                                     .hasDeclaredUpAxis = source.hasDeclaredUpAxis,
                                     .isLeftHanded = source.isLeftHanded,
                                     .viewpoints = source.viewpoints,
                                     .planar = source.planar}
    {
    }

    void addTriangle(uint32_t triangle, double maxEdgeLength)
    {
        while (m_result.objects.size() < m_source.objects.size() &&
               m_source.objects[m_result.objects.size()].firstTriangle <= triangle)
            m_result.objects.emplace_back(m_source.objects[m_result.objects.size()]).firstTriangle =
                m_result.triangleCount();
        const auto& [a, b, c] = m_source.triangles[triangle];
        splitFace(triangle, {{{a, {1, 0, 0}}, {b, {0, 1, 0}}, {c, {0, 0, 1}}}}, maxEdgeLength);
    }

    Mesh build() &&
    {
        m_result.attributes = shareAttributes(std::move(m_attributes));
        m_result.updateBounds();
        return std::move(m_result);
    }

private:
    struct Corner {
        uint32_t vertex;
        Vec3 barycentrics; ///< In the source triangle.
    };
    using Face = std::array<Corner, 3>;

    void splitFace(uint32_t triangle, const Face& face, double maxEdgeLength)
    {
        std::array<double, 3> lengths{};
        for (size_t edge = 0; edge < 3; ++edge)
            lengths[edge] = glm::distance(DVec3(m_result.positions[face[edge].vertex]),
                                          DVec3(m_result.positions[face[(edge + 1) % 3].vertex]));
        const size_t start = std::ranges::max_element(lengths) - lengths.begin();
        const size_t end = (start + 1) % 3;
        if (lengths[start] <= maxEdgeLength)
            return appendFace(triangle, face);

        const auto [low, high] = std::minmax(face[start].vertex, face[end].vertex);
        const auto [entry, isNew] =
            m_midpoints.try_emplace(uint64_t{low} << 32 | high, m_result.positions.size());
        if (isNew)
            m_result.positions.push_back(0.5f * m_result.positions[low] + 0.5f * m_result.positions[high]);
        const Corner midpoint{entry->second, 0.5f * (face[start].barycentrics + face[end].barycentrics)};
        for (const size_t corner : {end, start}) {
            Face half = face;
            half[corner] = midpoint;
            splitFace(triangle, half, maxEdgeLength);
        }
    }

    void appendFace(uint32_t triangle, const Face& face)
    {
        m_result.triangles.push_back({face[0].vertex, face[1].vertex, face[2].vertex});
        const size_t first = 3 * size_t{triangle};
        for (const Corner& corner : face) {
            const auto appendValue = [&](auto& output, const auto& input, const auto& unpack,
                                         const auto& pack) {
                if (!input.empty())
                    output.push_back(pack(corner.barycentrics.x * unpack(input[first]) +
                                          corner.barycentrics.y * unpack(input[first + 1]) +
                                          corner.barycentrics.z * unpack(input[first + 2])));
            };
            appendValue(m_result.vertexNormals, m_source.vertexNormals, unpackNormal, packNormal);
            if (const CornerAttributes* source = m_source.attributes.get()) {
                appendValue(m_attributes.textureCoordinates, source->textureCoordinates, std::identity(),
                            std::identity());
                appendValue(m_attributes.normals, source->normals, unpackNormal, packNormal);
                appendValue(
                    m_attributes.colors, source->colors, [](uint32_t color) { return unpackSrgb(color); },
                    [](Vec3 color) { return packSrgb(convertLinearToSrgb(color)); });
            }
        }
    }

    const Mesh& m_source;
    Mesh m_result;
    CornerAttributes m_attributes;
    std::unordered_map<uint64_t, uint32_t> m_midpoints; ///< Keyed by the edge's two vertex indices.
};

Mesh splitLongEdges(const Mesh& mesh, const MeshRepair& repair, const Progress& progress)
{
    if (mesh.triangleCount() + estimateAddedTriangleCount(mesh, repair) > maxTriangleCount)
        throw Error(Text::tr("A max edge length of %1 could produce more than the limit of %2 triangles.")
                        .arg(repair.maxEdgeLength)
                        .arg(Text::fromCount(maxTriangleCount)));
    const std::vector<bool> isSelected = maskRepairedTriangles(mesh, repair);
    EdgeSplitter splitter(mesh);
    for (uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        progress.throwIfCancelled();
        // An edge of a few units in the last place has no representable midpoint.
        const Aabb bounds = mesh.getTriangle(triangle).bounds();
        const double minLength = 1e-6 * getMaxComponent(glm::max(glm::abs(bounds.min), glm::abs(bounds.max)));
        splitter.addTriangle(triangle,
                             isSelected[triangle] ? std::max(repair.maxEdgeLength, minLength) : infinity);
    }
    return std::move(splitter).build();
}

} // namespace

std::vector<uint32_t> findOriginalFaces(const Mesh& mesh, std::span<const uint32_t> weldMap,
                                        const Progress& progress)
{
    std::vector<std::array<uint32_t, 4>> faces(mesh.triangleCount());
    parallelFor(faces.size(), 8192, progress, [&](size_t index) {
        const auto& [a, b, c] = mesh.triangles[index];
        faces[index] = {weldMap[a], weldMap[b], weldMap[c], uint32_t(index)};
        std::sort(faces[index].begin(), faces[index].end() - 1);
    });
    parallelSort(faces, [&](const auto& a, const auto& b) {
        progress.throwIfCancelled();
        return a < b;
    });
    std::vector<uint32_t> originals(faces.size());
    for (size_t index = 0, first = 0; index < faces.size(); ++index) {
        if (!std::equal(faces[index].begin(), faces[index].end() - 1, faces[first].begin()))
            first = index;
        originals[faces[index][3]] = faces[first][3];
    }
    return originals;
}

Outliers findOutliers(const Mesh& mesh, const Progress& progress)
{
    mesh.requireFlattened();
    // Tukey's fences, around the 1st and 99th percentiles of the triangle bounds on each axis.
    const size_t trimCount = mesh.triangleCount() / 100;
    if (trimCount == 0)
        return {{}, mesh.bounds};
    Aabb fence;
    parallelFor(6, 1, progress, [&](size_t side) {
        std::vector<float> coordinates(mesh.triangleCount());
        for (uint32_t index = 0; index < coordinates.size(); ++index)
            coordinates[index] = mesh.getTriangle(index).bounds().getCorner(side < 3 ? 0 : 7)[side % 3];
        const auto percentile =
            side < 3 ? coordinates.begin() + trimCount : coordinates.end() - 1 - trimCount;
        std::ranges::nth_element(coordinates, percentile);
        (side < 3 ? fence.min : fence.max)[side % 3] = *percentile;
    });
    const float margin = getMaxComponent(fence.size());
    fence = {fence.min - margin, fence.max + margin};

    Outliers outliers;
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        if (const Aabb bounds = mesh.getTriangle(index).bounds(); contains(fence, bounds))
            outliers.inlierBounds.extend(bounds);
        else
            outliers.triangles.push_back(index);
    }
    if (!(margin > 0) ||
        getMaxComponent(mesh.bounds.size()) < 8 * getMaxComponent(outliers.inlierBounds.size()))
        return {{}, mesh.bounds};
    return outliers;
}

double estimateAddedTriangleCount(const Mesh& mesh, const MeshRepair& repair)
{
    const std::vector<bool> isSelected = maskRepairedTriangles(mesh, repair);
    double count = 0;
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index)
        // Halving every edge yields at most four triangles, and the last halving may overshoot by a factor
        // of 2.
        if (const double ratio = computeMaxEdgeLength(mesh.getTriangle(index)) / repair.maxEdgeLength;
            isSelected[index] && ratio > 1)
            count += 4 * ratio * ratio - 1;
    return count;
}

Mesh repairMesh(const Mesh& mesh, const MeshRepair& repair, const Progress& progress)
{
    mesh.requireFlattened();
    std::vector<bool> isKept(mesh.triangleCount(), true);
    switch (repair.kind) {
    case MeshRepair::Kind::SplitEdges:
        return splitLongEdges(mesh, repair, progress);
    case MeshRepair::Kind::RemoveDuplicates:
        for (uint32_t index = 0;
             const uint32_t original : findOriginalFaces(mesh, computeWeldMap(mesh, progress), progress)) {
            isKept[index] = original == index;
            ++index;
        }
        break;
    case MeshRepair::Kind::RemoveOutliers:
        for (const uint32_t index : findOutliers(mesh, progress).triangles)
            isKept[index] = false;
        break;
    }
    return filterTriangles(mesh, isKept);
}

} // namespace raygrove::inline scene
