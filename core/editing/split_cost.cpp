#include "core/editing/split_cost.h"

#include "core/base/parallel.h"
#include "core/geometry/clipping.h"

#include <cmath>
#include <numeric>

namespace raygrove::inline editing {

SplitCostAnalysis::SplitCostAnalysis(const Tree& tree, const NodeView& node, const Progress& progress,
                                     size_t maxTriangleCount)
    : box(node.box), m_model(tree.origin().sahModel()), m_hasSplitPlanes(tree.accelerator.hasSplitPlanes()),
      m_isPlanar(tree.mesh->planar)
{
    const std::vector<uint32_t> triangles = node.collectTriangles();
    m_isSubsampled = triangles.size() >= maxTriangleCount;
    Aabb centroidBounds;
    for (size_t index = 0; index < triangles.size(); index += 1 + triangles.size() / maxTriangleCount) {
        progress.throwIfCancelled();
        const Triangle triangle = tree.mesh->getTriangle(triangles[index]);
        const Aabb clippedBounds = computeClippedBounds(triangle, box);
        centroidBounds.extend(m_primRefs
                                  .emplace_back(PrimRef::fromBounds(triangles[index], clippedBounds.isEmpty()
                                                                                          ? triangle.bounds()
                                                                                          : clippedBounds))
                                  .centroid());
    }
    if (m_primRefs.empty())
        return;

    constexpr int bucketCount = 400;
    const auto axisCosts = parallelMapChunks(m_isPlanar ? 2 : 3, 1, progress,
                                             [&](size_t axis, size_t) { return sweepAxis(axis); });
    float minCost = infinity;
    for (int axis = 0; axis < std::ssize(axisCosts); ++axis) {
        float previousBucket = NAN;
        for (const Vec2 point : axisCosts[axis]) {
            const float bucket = std::floor(bucketCount * (point.x - box.min[axis]) / box.size()[axis]);
            if (std::exchange(previousBucket, bucket) != bucket)
                costCurves[axis].push_back(point);
            else if (point.y < costCurves[axis].back().y)
                costCurves[axis].back() = point;
            if (point.y < minCost)
                std::tie(minCost, bestSplit) = std::pair(point.y, Split{axis, point.x});
        }
    }

    const Aabb& splitBounds = m_hasSplitPlanes ? box : centroidBounds;
    const int longestAxis = getMaxAxis(splitBounds.size());
    std::vector<float> positions(m_primRefs.size());
    std::ranges::transform(m_primRefs, positions.begin(),
                           [&](const PrimRef& primRef) { return primRef.centroid()[longestAxis]; });
    std::ranges::nth_element(positions, positions.begin() + positions.size() / 2);
    midpoint = {longestAxis, splitBounds.center()[longestAxis]};
    median = {longestAxis, positions[positions.size() / 2]};
    findActualSplit(node);
}

bool SplitCostAnalysis::isOnSide(int side, const PrimRef& primRef, const Split& split) const
{
    if (!m_hasSplitPlanes)
        return (primRef.centroid()[split.axis] >= split.position) == side;
    const bool isAbove = primRef.max[split.axis] > split.position;
    return side ? isAbove : !isAbove || primRef.min[split.axis] < split.position;
}

double SplitCostAnalysis::computeHitProbability(const Aabb& child) const
{
    return child.isEmpty()
               ? 0
               : computeHalfArea(child, m_isPlanar) / std::max(computeHalfArea(box, m_isPlanar), 1e-37f);
}

SplitCost SplitCostAnalysis::evaluateSplit(const Split& split) const
{
    SplitCost splitCost{.model = m_model};
    for (int side = 0; side < 2; ++side) {
        for (const PrimRef& primRef : m_primRefs) {
            if (isOnSide(side, primRef, split)) {
                splitCost.boxes[side].extend(primRef.box());
                ++splitCost.triangleCounts[side];
            }
        }
    }
    if (m_hasSplitPlanes)
        std::tie(splitCost.boxes[0], splitCost.boxes[1]) = splitCell(box, split.axis, split.position);
    splitCost.hitProbabilities = {computeHitProbability(splitCost.boxes[0]),
                                  computeHitProbability(splitCost.boxes[1])};
    return splitCost;
}

std::array<std::vector<uint32_t>, 2> SplitCostAnalysis::partitionTriangles(const Split& split) const
{
    std::array<std::vector<uint32_t>, 2> childTriangles;
    for (int side = 0; side < 2; ++side)
        for (const PrimRef& primRef : m_primRefs)
            if (isOnSide(side, primRef, split))
                childTriangles[side].push_back(primRef.id);
    return childTriangles;
}

std::vector<Vec2> SplitCostAnalysis::sweepAxis(int axis) const
{
    // Each list is sorted in the order in which the sweep plane adds references to the lower side or removes
    // them from the upper side.
    const auto getSortKey = [&](const PrimRef& primRef) {
        return m_hasSplitPlanes ? primRef.min[axis] : primRef.centroid()[axis];
    };
    std::vector<PrimRef> sorted = m_primRefs;
    std::ranges::sort(sorted, {}, getSortKey);
    std::vector<Vec2> points;
    if (m_hasSplitPlanes) {
        std::vector<float> endEvents;
        std::vector<float> planarEvents;
        for (const PrimRef& primRef : sorted) {
            endEvents.push_back(primRef.max[axis]);
            if (primRef.min[axis] == primRef.max[axis])
                planarEvents.push_back(primRef.max[axis]);
        }
        std::ranges::sort(endEvents);
        std::vector<float> planes = endEvents;
        std::ranges::transform(sorted, std::back_inserter(planes), getSortKey);
        std::ranges::inplace_merge(planes, planes.begin() + endEvents.size());
        for (const float plane : planes) {
            if (plane <= box.min[axis] || plane >= box.max[axis] ||
                (!points.empty() && points.back().x == plane))
                continue;
            const auto [below, above] = splitCell(box, axis, plane);
            const size_t belowCount = std::ranges::lower_bound(sorted, plane, {}, getSortKey) -
                                      sorted.begin() + std::ranges::equal_range(planarEvents, plane).size();
            const size_t aboveCount = endEvents.end() - std::ranges::upper_bound(endEvents, plane);
            points.emplace_back(
                plane, m_model.computeSplitCost({computeHitProbability(below), computeHitProbability(above)},
                                                {belowCount, aboveCount}));
        }
        return points;
    }

    std::vector<double> aboveProbabilities(sorted.size());
    Aabb sideBounds;
    for (size_t first = sorted.size(); first-- > 0;) {
        sideBounds.extend(sorted[first].box());
        aboveProbabilities[first] = computeHitProbability(sideBounds);
    }
    sideBounds = {};
    for (size_t belowCount = 1; belowCount < sorted.size(); ++belowCount) {
        sideBounds.extend(sorted[belowCount - 1].box());
        const float previous = getSortKey(sorted[belowCount - 1]);
        if (const float next = getSortKey(sorted[belowCount]); next > previous)
            points.emplace_back(
                std::max(std::midpoint(previous, next), std::nextafter(previous, next)),
                m_model.computeSplitCost({computeHitProbability(sideBounds), aboveProbabilities[belowCount]},
                                         {belowCount, sorted.size() - belowCount}));
    }
    return points;
}

void SplitCostAnalysis::findActualSplit(const NodeView& node)
{
    if (node.childCount() != 2)
        return;
    SplitCost splitCost{.model = m_model};
    std::array<Aabb, 2> centroidBounds;
    for (int side = 0; side < 2; ++side) {
        const std::vector<uint32_t> triangles = node.getChild(side).collectTriangles();
        Aabb sampledBounds;
        for (const PrimRef& primRef : m_primRefs) {
            if (std::ranges::binary_search(triangles, primRef.id)) {
                sampledBounds.extend(primRef.box());
                centroidBounds[side].extend(primRef.centroid());
                ++splitCost.triangleCounts[side];
            }
        }
        splitCost.hitProbabilities[side] = computeHitProbability(
            m_isSubsampled && !m_hasSplitPlanes ? computeIntersection(sampledBounds, node.getChild(side).box)
                                                : node.getChild(side).box);
    }
    actualCost = splitCost.cost();
    for (int axis = 0; axis < 3; ++axis) {
        const float gapStart = std::min(centroidBounds[0].max[axis], centroidBounds[1].max[axis]);
        const float gapEnd = std::max(centroidBounds[0].min[axis], centroidBounds[1].min[axis]);
        if (m_hasSplitPlanes && (node.getChild(0).box.max[axis] != box.max[axis] ||
                                 node.getChild(1).box.min[axis] != box.min[axis]))
            actualSplit = {axis, node.getChild(0).box.max[axis]};
        else if (!m_hasSplitPlanes && gapStart <= gapEnd && std::isfinite(gapStart) && !actualSplit)
            actualSplit = {axis, std::midpoint(gapStart, gapEnd)};
    }
}

} // namespace raygrove::inline editing
