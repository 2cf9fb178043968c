#include "core/accel/bvh/presplitting.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace raygrove::inline accel {
namespace {

/// A plane of the recursive bisection of the scene's bounds.
struct MedianPlane {
    int axis = 0;
    float position = 0;
    double cellSize = 0; ///< The extent of the cells that it bounds, or 0 if there is no plane.
};

/// Returns the plane through `box` that is nearest to the root, where a builder is most likely to split.
MedianPlane findCoarsestMedianPlane(const Aabb& box, const Aabb& sceneBounds)
{
    constexpr int maxLevel = 24;
    MedianPlane coarsest;
    for (int axis = 0; axis < 3; ++axis) {
        const double origin = sceneBounds.min[axis];
        for (int level = 1; level <= maxLevel; ++level) {
            const double cellSize = (sceneBounds.max[axis] - origin) / (1 << level);
            if (cellSize <= coarsest.cellSize)
                break;
            const auto position =
                float(origin + cellSize * (std::floor((box.min[axis] - origin) / cellSize + 1e-6) + 1));
            if (box.min[axis] < position && position < box.max[axis])
                coarsest = {axis, position, cellSize};
        }
    }
    return coarsest;
}

/// Grows with the plane's cell size, and with the surface area that unlimited splitting would remove.
double computeSplitPriority(const PrimRef& primRef, const BuildInput& input)
{
    const Triangle triangle = input.clipper.mesh()->getTriangle(primRef.id);
    const DVec3 size = DVec3(primRef.max) - DVec3(primRef.min);
    const DVec3 projections =
        glm::abs(glm::cross(DVec3(triangle.b) - DVec3(triangle.a), DVec3(triangle.c) - DVec3(triangle.a)));
    const double excessArea = 2 * (size.x * size.y + size.y * size.z + size.z * size.x) -
                              (projections.x + projections.y + projections.z);
    return std::cbrt(findCoarsestMedianPlane(primRef.box(), input.bounds).cellSize *
                     std::max(excessArea, 0.0));
}

/// Returns the largest factor for which the scaled `priorities`, each rounded down, sum to at most
/// `splitCount`.
double findPriorityScale(std::span<const double> priorities, double splitCount, const Progress& progress)
{
    const double prioritySum = std::ranges::fold_left(priorities, 0.0, std::plus());
    if (!(prioritySum > 0))
        return 0;
    // Rounding loses less than one split per triangle, which gives the upper bound.
    double lower = splitCount / prioritySum;
    double upper = (splitCount + priorities.size()) / prioritySum;
    for (int iteration = 0; iteration < 12; ++iteration) {
        progress.throwIfCancelled();
        const double scale = (lower + upper) / 2;
        const double total = std::ranges::fold_left(
            priorities, 0.0, [&](double sum, double priority) { return sum + std::floor(scale * priority); });
        (total <= splitCount ? lower : upper) = scale;
    }
    return lower;
}

/// Appends at most `splitCount + 1` parts of `primRef`. The splits are shared in proportion to the parts'
/// extents.
void appendSplitReferences(const PrimRef& primRef, size_t splitCount, const BuildInput& input,
                           std::vector<PrimRef>& parts)
{
    if (const MedianPlane plane =
            splitCount > 0 ? findCoarsestMedianPlane(primRef.box(), input.bounds) : MedianPlane();
        plane.cellSize > 0) {
        if (const auto [below, above] = input.clipper.split(primRef, plane.axis, plane.position);
            !below.isEmpty() && !above.isEmpty()) {
            const double belowExtent = getMaxComponent(below.size());
            const double totalExtent = std::max(belowExtent + getMaxComponent(above.size()), 1e-300);
            const size_t belowCount = std::llround((splitCount - 1) * belowExtent / totalExtent);
            appendSplitReferences(PrimRef::fromBounds(primRef.id, below), belowCount, input, parts);
            appendSplitReferences(PrimRef::fromBounds(primRef.id, above), splitCount - 1 - belowCount, input,
                                  parts);
            return;
        }
    }
    parts.push_back(primRef);
}

} // namespace

void presplitTriangles(BuildInput& input, double budget, const Progress& progress)
{
    if (!input.clipper.mesh())
        return;
    const size_t primCount = input.primRefs.size();
    std::vector<double> priorities(primCount);
    parallelFor(primCount, primRefsPerTask, progress, [&](size_t index) {
        priorities[index] = computeSplitPriority(input.primRefs[index], input);
    });
    const double scale = findPriorityScale(
        priorities, std::floor(std::min<double>(budget * primCount, maxTriangleCount - primCount)), progress);

    const auto chunks =
        parallelMapChunks(primCount, primRefsPerTask, progress, [&](size_t begin, size_t end) {
            std::vector<PrimRef> parts;
            for (size_t index = begin; index < end; ++index)
                appendSplitReferences(input.primRefs[index], size_t(scale * priorities[index]), input, parts);
            return parts;
        });
    input.primRefs = Buffer<PrimRef>(
        std::ranges::fold_left(chunks | std::views::transform(std::ranges::size), 0UZ, std::plus()));
    std::ranges::copy(chunks | std::views::join, input.primRefs.data());
}

void removeLeafDuplicates(Bvh& bvh)
{
    BlockVector<uint32_t> primIndices;
    primIndices.reserve(bvh.primIndices.size());
    for (BvhNode& node : bvh.nodes) {
        if (!node.isLeaf())
            continue;
        const std::span ids = std::span(bvh.primIndices).subspan(node.first, node.count);
        std::ranges::sort(ids);
        node.first = primIndices.size();
        std::ranges::unique_copy(ids, std::back_inserter(primIndices));
        node.count = primIndices.size() - node.first;
    }
    bvh.primIndices = std::move(primIndices);
}

} // namespace raygrove::inline accel
