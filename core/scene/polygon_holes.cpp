#include "core/scene/polygon_holes.h"

#include "core/base/error.h"

#include <algorithm>
#include <functional>
#include <ranges>

namespace raygrove::inline scene {
namespace {

DVec3 computeContourNormal(const Contour& contour, std::span<const DVec3> positions)
{
    DVec3 normal(0);
    const DVec3& origin = positions[contour[0]];
    for (size_t index = 2; index < contour.size(); ++index)
        normal += glm::cross(positions[contour[index - 1]] - origin, positions[contour[index]] - origin);
    return normal;
}

/// Orientation tests in the plane of an outline, in which the outline is counterclockwise.
struct ContourPlane {
    std::span<const DVec3> positions;
    DVec3 normal;

    /// Positive if `c` is to the left of the edge from `a` to `b`.
    double computeOrientation(uint32_t a, uint32_t b, uint32_t c) const
    {
        return glm::dot(normal, glm::cross(positions[b] - positions[a], positions[c] - positions[a]));
    }

    /// True if the segment from `a` to `b` crosses an edge of `contour`, or passes through one of its
    /// vertices.
    bool intersectsContour(uint32_t a, uint32_t b, const Contour& contour) const
    {
        for (uint32_t c = contour.back(); const uint32_t d : contour) {
            const double orientation = computeOrientation(a, b, d);
            if (orientation == 0 ? glm::dot(positions[a] - positions[d], positions[b] - positions[d]) < 0
                                 : orientation * computeOrientation(a, b, c) < 0 &&
                                       computeOrientation(c, d, a) * computeOrientation(c, d, b) < 0)
                return true;
            c = d;
        }
        return false;
    }

    /// True if `vertex` lies within the interior angle of `contour` at `corner`.
    bool isInInteriorAngle(const Contour& contour, size_t corner, uint32_t vertex) const
    {
        const uint32_t previous = contour[(corner + contour.size() - 1) % contour.size()];
        const uint32_t next = contour[(corner + 1) % contour.size()];
        const bool isLeftOfIncoming = computeOrientation(previous, contour[corner], vertex) > 0;
        const bool isLeftOfOutgoing = computeOrientation(contour[corner], next, vertex) > 0;
        return computeOrientation(previous, contour[corner], next) >= 0
                   ? isLeftOfIncoming && isLeftOfOutgoing
                   : isLeftOfIncoming || isLeftOfOutgoing;
    }
};

void consumeSteps(double& remainingSteps, double stepCount)
{
    remainingSteps -= stepCount;
    if (remainingSteps < 0)
        throw Error(Text::tr("a polygon with holes is too complex to triangulate; export it as triangles"));
}

/// Returns the nearest corner of `outline` that is visible from `vertex` and ahead of it along `sweepAxis`,
/// or else the nearest corner.
size_t findBridgeCorner(const ContourPlane& plane, const Contour& outline, uint32_t vertex,
                        const DVec3& sweepAxis, double& remainingSteps)
{
    consumeSteps(remainingSteps, 10.0 * outline.size());
    auto corners = std::views::iota(size_t{0}, outline.size()) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(corners, {}, [&](size_t corner) {
        return glm::distance(plane.positions[outline[corner]], plane.positions[vertex]);
    });
    const auto visibleCorner = std::ranges::find_if(corners, [&](size_t corner) {
        if (glm::dot(sweepAxis, plane.positions[outline[corner]] - plane.positions[vertex]) < 0)
            return false;
        consumeSteps(remainingSteps, outline.size());
        return plane.isInInteriorAngle(outline, corner, vertex) &&
               !plane.intersectsContour(vertex, outline[corner], outline);
    });
    return visibleCorner == corners.end() ? corners.front() : *visibleCorner;
}

} // namespace

Contour bridgeHoles(Contour outline, std::vector<Contour> holes, std::span<const DVec3> positions,
                    const Progress& progress)
{
    std::erase_if(holes, [](const Contour& hole) { return hole.size() < 3; });
    const auto isBounded = [&](const Contour& contour) {
        return std::ranges::all_of(contour,
                                   [&](uint32_t index) { return glm::length(positions[index]) < 1e30; });
    };
    if (outline.size() < 3 || holes.empty())
        return outline;
    if (!isBounded(outline) || !std::ranges::all_of(holes, isBounded))
        throw Error(Text::tr("a polygon with holes has a vertex that is not finite"));

    // Each hole is bridged from its extreme vertex along `sweepAxis`, in descending order, to a vertex of the
    // outline that lies no further back (Eberly, "Triangulation by Ear Clipping"). The remaining holes then
    // cannot be in the way.
    const ContourPlane plane{positions, computeContourNormal(outline, positions)};
    const DVec3 sweepAxis = glm::cross(plane.normal, DVec3(0.48, 0.6, 0.64));
    const auto getSweepCoordinate = [&](uint32_t index) {
        return glm::dot(sweepAxis, positions[index] - positions[outline[0]]);
    };
    for (Contour& hole : holes) {
        if (glm::dot(computeContourNormal(hole, positions), plane.normal) > 0)
            std::ranges::reverse(hole);
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, getSweepCoordinate));
    }
    std::ranges::stable_sort(holes, std::greater(),
                             [&](const Contour& hole) { return getSweepCoordinate(hole[0]); });
    double remainingSteps = 1e8;
    for (Contour& hole : holes) {
        progress.throwIfCancelled();
        const size_t corner = findBridgeCorner(plane, outline, hole[0], sweepAxis, remainingSteps);
        hole.insert(hole.end(), {hole[0], outline[corner]});
        outline.insert(outline.begin() + corner + 1, hole.begin(), hole.end());
    }
    return outline;
}

} // namespace raygrove::inline scene
