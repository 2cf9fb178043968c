#include "core/scene/report.h"

#include "core/base/parallel.h"
#include "core/scene/mesh_repair.h"
#include "core/scene/topology.h"

#include <bit>
#include <span>
#include <utility>

namespace raygrove::inline scene {
namespace {

/// In priority order: a triangle with several defects gets the color of the first.
enum Defect { Degenerate, Duplicate, NonManifold, Sliver, Oversized, Boundary, DefectCount };

struct MeshDefects {
    std::vector<uint8_t> flags; ///< One bit mask of defects per triangle.
    std::array<int64_t, DefectCount> counts{};

    void add(Defect defect, uint32_t triangle, bool isCounted = true)
    {
        flags[triangle] |= 1 << defect;
        counts[defect] += isCounted;
    }
};

/// Sorts `entries` and calls `visit` for each range that differs only in the last element, a triangle index.
template <size_t ElementCount>
void forEachEqualRange(std::vector<std::array<uint32_t, ElementCount>>& entries, const Progress& progress,
                       const auto& visit)
{
    parallelSort(entries, [&](const auto& a, const auto& b) {
        progress.throwIfCancelled();
        return a < b;
    });
    for (auto first = entries.begin(); first != entries.end();) {
        const auto end = std::find_if(first, entries.end(), [&](const auto& entry) {
            return !std::equal(entry.begin(), entry.end() - 1, first->begin());
        });
        visit(std::span(std::exchange(first, end), end));
    }
}

void findTopologyDefects(const Mesh& mesh, std::span<const uint32_t> weldMap, MeshDefects& defects,
                         const Progress& progress)
{
    const std::vector<uint32_t> originals = findOriginalFaces(mesh, weldMap, progress);
    std::vector<std::array<uint32_t, 3>> edges;
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        progress.throwIfCancelled();
        std::array<uint32_t, 3> face = mesh.triangles[index];
        for (uint32_t& vertex : face)
            vertex = weldMap[vertex];
        std::ranges::sort(face);
        if (originals[index] != index) {
            defects.add(Duplicate, index);
            defects.add(Duplicate, originals[index], false); // Rays hit the duplicate with the lowest index.
        } else if (const auto [a, b, c] = face; a != b && b != c) {
            edges.insert(edges.end(), {{a, b, index}, {b, c, index}, {a, c, index}});
        }
    }
    forEachEqualRange(edges, progress, [&](auto equalRange) {
        for (const auto& edge : equalRange)
            if (equalRange.size() != 2)
                defects.add(equalRange.size() == 1 ? Boundary : NonManifold, edge[2],
                            &edge == equalRange.data());
    });
}

MeshDefects findDefects(const Mesh& mesh, const Progress& progress)
{
    MeshDefects defects{std::vector<uint8_t>(mesh.triangleCount())};
    const std::vector<uint32_t> weldMap = computeWeldMap(mesh, progress);
    findTopologyDefects(mesh, weldMap, defects, progress);

    std::vector<float> areas(mesh.triangleCount());
    parallelFor(areas.size(), 8192, progress,
                [&](size_t index) { areas[index] = computeHalfArea(mesh.getTriangle(index).bounds()); });
    std::ranges::nth_element(areas, areas.begin() + areas.size() / 2);
    const float oversizedThreshold =
        std::max(100 * areas[areas.size() / 2], computeHalfArea(mesh.bounds) / 100);
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        const Triangle triangle = mesh.getTriangle(index);
        if (triangle.area() == 0 || isSliver(triangle))
            defects.add(triangle.area() == 0 ? Degenerate : Sliver, index);
        if (computeHalfArea(triangle.bounds()) > oversizedThreshold)
            defects.add(Oversized, index);
    }

    // A degenerate face is invisible, so the faces that share a vertex with it get its color.
    std::vector<bool> isOnDegenerateFace(weldMap.size());
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index)
        for (const uint32_t vertexIndex : mesh.triangles[index])
            isOnDegenerateFace[weldMap[vertexIndex]] =
                isOnDegenerateFace[weldMap[vertexIndex]] || defects.flags[index] & 1 << Degenerate;
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index)
        if (std::ranges::any_of(mesh.triangles[index], [&](uint32_t vertexIndex) {
                return bool(isOnDegenerateFace[weldMap[vertexIndex]]);
            }))
            defects.flags[index] |= 1 << DefectCount;
    return defects;
}

} // namespace

double computeMaxEdgeLength(const Triangle& triangle)
{
    const auto [a, b, c] = std::array<DVec3, 3>{triangle.a, triangle.b, triangle.c};
    return std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
}

bool isSliver(const Triangle& triangle)
{
    const double maxEdgeLength = computeMaxEdgeLength(triangle);
    return triangle.area() > 0 && maxEdgeLength * maxEdgeLength > 100 * triangle.area();
}

MeshReport computeMeshReport(const Mesh& mesh, const Progress& progress)
{
    mesh.requireFlattened();
    struct DefectStyle {
        Text label, colorName;
        Vec3 color;
    };
    const std::array<DefectStyle, DefectCount> styles{
        {{Text::tr("Degenerate faces"), Text::tr("Pink"), {0.9f, 0.2f, 0.6f}},
         {Text::tr("Duplicate faces"), Text::tr("Yellow"), {0.9f, 0.8f, 0.05f}},
         {Text::tr("Non-manifold edges"), Text::tr("Green"), {0, 0.45f, 0.2f}},
         {Text::tr("Slivers"), Text::tr("Red"), {0.8f, 0.08f, 0}},
         {Text::tr("Oversized triangles"), Text::tr("Dark blue"), {0, 0.12f, 0.5f}},
         {Text::tr("Boundary edges"), Text::tr("Light blue"), {0.15f, 0.55f, 0.9f}}}};
    const MeshDefects defects = findDefects(mesh, progress);

    MeshReport report{{}, mesh};
    for (int defect = 0; defect < DefectCount; ++defect) {
        const auto first =
            std::ranges::find_if(defects.flags, [&](uint8_t flags) { return flags >> defect & 1; });
        report.defects.push_back({styles[defect].label, styles[defect].colorName, defects.counts[defect]});
        if (first != defects.flags.end())
            report.defects.back().firstTriangle = mesh.getFileIndex(first - defects.flags.begin());
    }

    report.highlightedMesh.objects.clear();
    for (int index = 0, previousDefect = -1; const uint8_t flags : defects.flags) {
        const int defect = flags >> DefectCount ? Degenerate : std::countr_zero(flags);
        if (std::exchange(previousDefect, defect) != defect)
            report.highlightedMesh.objects.push_back(
                flags ? MeshObject{styles[defect].label.toEnglish(), uint32_t(index), {styles[defect].color}}
                      : MeshObject{"", uint32_t(index)});
        ++index;
    }
    return report;
}

} // namespace raygrove::inline scene
