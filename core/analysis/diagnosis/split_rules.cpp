#include "core/analysis/diagnosis/split_rules.h"

#include "core/base/parallel.h"
#include "core/editing/subtree_graft.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace raygrove::inline analysis {
namespace {

/// A plane separates two children if it misclassifies at most this fraction of the smaller one.
constexpr double maxSeparationError = 0.1;

/// Builders take either the center of a triangle's bounds or the mean of its vertices as its centroid.
using CentroidFunction = Vec3 (*)(const Triangle&);

/// The centroids of the triangles in the first half of a node's children, and in the second half.
class SplitSample {
public:
    SplitSample(const Mesh& mesh, const NodeView& node, CentroidFunction computeCentroid)
    {
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex) {
            const int side = 2 * childIndex >= node.childCount();
            for (const uint32_t triangle : node.getChild(childIndex).collectTriangles()) {
                centroidBounds.extend(
                    m_centroids.emplace_back(computeCentroid(mesh.getTriangle(triangle)), side).first);
                ++counts[side];
            }
        }
    }

    double smallerCount() const { return std::min(counts[0], counts[1]); }

    /// Returns the number of centroids on the wrong side of a plane, over the smaller child's count.
    double computeError(int axis, float position) const
    {
        return normalizeError(std::ranges::count_if(
            m_centroids, [&](const auto& entry) { return (entry.first[axis] >= position) != entry.second; }));
    }

    double computeMinError(int axis)
    {
        std::ranges::sort(m_centroids, {}, [&](const auto& entry) { return entry.first[axis]; });
        size_t wrongCount = counts[0];
        double minError = 1;
        for (size_t index = 0; index + 1 < m_centroids.size(); ++index) {
            m_centroids[index].second ? ++wrongCount : --wrongCount;
            if (m_centroids[index].first[axis] < m_centroids[index + 1].first[axis])
                minError = std::min(minError, normalizeError(wrongCount));
        }
        return minError;
    }

    size_t countBelow(int axis, float position) const
    {
        return std::ranges::count_if(m_centroids,
                                     [&](const auto& entry) { return entry.first[axis] < position; });
    }

    Aabb centroidBounds;
    std::array<size_t, 2> counts{};

private:
    /// Either child may be the lower one.
    double normalizeError(size_t wrongCount) const
    {
        return double(std::min(wrongCount, m_centroids.size() - wrongCount)) / std::max(smallerCount(), 1.0);
    }

    std::vector<std::pair<Vec3, bool>> m_centroids;
};

/// Returns the coarsest boundary of a Morton grid over [`gridMin`, `gridMax`] that is in (`low`, `high`].
float findMortonBoundary(float gridMin, float gridMax, float low, float high)
{
    float boundary = std::midpoint(gridMin, gridMax);
    for (int bit = 0; bit < 24 && (boundary <= low || boundary > high); ++bit) {
        (boundary <= low ? gridMin : gridMax) = boundary;
        boundary = std::midpoint(gridMin, gridMax);
    }
    return boundary;
}

/// Returns a profile of one split. `mortonGrids` are the bounds that a builder may have quantized.
SplitProfile classifySplit(SplitSample sample, const NodeView& node, bool hasSplitPlane,
                           std::span<const Aabb> mortonGrids)
{

    const Aabb& centroids = sample.centroidBounds;
    const double count = sample.counts[0] + sample.counts[1];
    SplitProfile profile{.smallerChildFraction = sample.smallerCount() / count};
    const auto isLongest = [&](int axis) {
        return std::ranges::any_of(std::array{node.box.size(), centroids.size()},
                                   [&](Vec3 size) { return size[axis] >= 0.9f * getMaxComponent(size); });
    };
    if (hasSplitPlane) {
        const int axis = node.splitAxis();
        const float position = node.getChild(0).box.max[axis];
        profile.axisFractions[axis] = 1;
        profile.longestAxisFraction = isLongest(axis);
        profile.spatialMedianFraction =
            std::abs(position - node.box.center()[axis]) <= 0.01f * node.box.size()[axis];
        profile.objectMedianFraction = std::abs(sample.countBelow(axis, position) / count - 0.5) <= 0.1;
        return profile;
    }

    const std::array errors{sample.computeMinError(0), sample.computeMinError(1), sample.computeMinError(2)};
    profile.unseparatedFraction = std::ranges::min(errors) > 3 * maxSeparationError;
    for (int axis = 0; axis < 3; ++axis) {
        if (errors[axis] > maxSeparationError)
            continue;
        const auto markIfSeparated = [&](double& flag, float position) {
            flag = flag > 0 || sample.computeError(axis, position) <= maxSeparationError;
        };
        profile.axisFractions[axis] =
            std::min(errors[(axis + 1) % 3], errors[(axis + 2) % 3]) > 3 * maxSeparationError;
        profile.longestAxisFraction = profile.longestAxisFraction > 0 || isLongest(axis);
        markIfSeparated(profile.spatialMedianFraction, centroids.center()[axis]);
        markIfSeparated(profile.spatialMedianFraction, node.box.center()[axis]);
        for (const Aabb& grid : mortonGrids)
            markIfSeparated(
                profile.mortonFraction,
                findMortonBoundary(grid.min[axis], grid.max[axis], centroids.min[axis], centroids.max[axis]));
    }
    profile.objectMedianFraction = count - 2 * sample.smallerCount() <= 2;
    return profile;
}

/// Returns up to a few hundred nodes that are large enough to show a rule, and small enough to sort quickly.
std::vector<NodeView> sampleInteriorNodes(const Accelerator& accelerator, const Progress& progress)
{
    constexpr size_t minReferenceCount = 24;
    constexpr size_t maxReferenceCount = 2048;
    constexpr size_t maxSampleCount = 400;
    std::vector<NodeView> nodes;
    std::vector<uint32_t> referenceCounts(accelerator.nodeCount());
    if (const auto root = NodeView::fromRoot(accelerator))
        visitPostorder(*root, progress, [&](const NodeView& node) {
            uint32_t& count = referenceCounts[node.index] = node.triangles().size();
            for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
                count += referenceCounts[node.getChild(childIndex).index];
            if (node.childCount() >= 2 && count >= minReferenceCount && count <= maxReferenceCount)
                nodes.push_back(node);
        });
    return nodes | std::views::stride(1 + nodes.size() / maxSampleCount) | std::ranges::to<std::vector>();
}

SplitProfile profileNodes(const Mesh& mesh, std::span<const NodeView> nodes, bool hasSplitPlanes,
                          CentroidFunction computeCentroid, const Progress& progress)
{
    Aabb centroidBounds;
    for (uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle)
        centroidBounds.extend(computeCentroid(mesh.getTriangle(triangle)));
    std::vector mortonGrids{mesh.bounds, centroidBounds};
    for (const Aabb& bounds : {mesh.bounds, centroidBounds})
        mortonGrids.push_back({bounds.min, bounds.min + getMaxComponent(bounds.size())});

    std::vector<SplitProfile> splits =
        parallelMapChunks(nodes.size(), 1, progress, [&](size_t index, size_t) {
            return classifySplit({mesh, nodes[index], computeCentroid}, nodes[index], hasSplitPlanes,
                                 mortonGrids);
        });
    SplitProfile profile{.sampleCount = splits.size()};
    if (splits.empty())
        return profile;
    for (const SplitProfile& split : splits) {
        for (const auto member : {&SplitProfile::unseparatedFraction, &SplitProfile::longestAxisFraction,
                                  &SplitProfile::objectMedianFraction, &SplitProfile::spatialMedianFraction,
                                  &SplitProfile::mortonFraction})
            profile.*member += split.*member / splits.size();
        for (size_t axis = 0; axis < 3; ++axis)
            profile.axisFractions[axis] += split.axisFractions[axis] / splits.size();
    }
    std::ranges::nth_element(splits, splits.begin() + splits.size() / 2, {},
                             &SplitProfile::smallerChildFraction);
    profile.smallerChildFraction = splits[splits.size() / 2].smallerChildFraction;
    return profile;
}

} // namespace

SplitProfile computeSplitProfile(const Mesh& mesh, const Accelerator& accelerator, const Progress& progress)
{
    const std::vector<NodeView> nodes = sampleInteriorNodes(accelerator, progress);
    const auto makeProfile = [&](CentroidFunction computeCentroid) {
        return profileNodes(mesh, nodes, accelerator.hasSplitPlanes(), computeCentroid, progress);
    };
    return std::ranges::max(
        {makeProfile([](const Triangle& triangle) { return triangle.bounds().center(); }),
         makeProfile([](const Triangle& triangle) { return (triangle.a + triangle.b + triangle.c) / 3.0f; })},
        {}, [](const SplitProfile& profile) {
            return std::max(profile.spatialMedianFraction, profile.mortonFraction) -
                   profile.unseparatedFraction;
        });
}

SplitRule inferSplitRule(const SplitProfile& profile, const SplitProfile& reference)
{
    using enum SplitRule::Kind;
    SplitRule unknownRule{Unknown, Text::tr("Poor splits: they cost more than those of the SAH.")};
    if (profile.sampleCount < 16)
        return unknownRule;
    // Bottom-up builders and spatial splits also leave some children unseparated.
    if (profile.unseparatedFraction > 0.35 + reference.unseparatedFraction)
        return {Unseparated,
                Text::tr("Poor splits: in %1% of the nodes, no plane separates the children. The triangles "
                         "are probably not sorted, or are sorted along an axis on which they coincide.")
                    .arg(std::round(100 * profile.unseparatedFraction))};

    std::vector<std::string> usedAxes;
    std::vector<std::string> unusedAxes;
    for (size_t axis = 0; axis < 3; ++axis)
        (reference.axisFractions[axis] >= 0.05 &&
                 profile.axisFractions[axis] < 0.1 * reference.axisFractions[axis]
             ? unusedAxes
             : usedAxes)
            .emplace_back(1, "XYZ"[axis]);
    if (unusedAxes.size() == 1)
        return {UnusedAxis, Text::tr("Unused axis: nodes are never split along %1. Check the axis loop and "
                                     "the choice of the longest axis.")
                                .arg(unusedAxes[0])};
    if (usedAxes.size() == 1)
        return {UnusedAxis, Text::tr("Unused axes: nodes are split only along %1. Check that the chosen axis "
                                     "reaches the sort or partition.")
                                .arg(usedAxes[0])};

    constexpr double minRuleFraction = 0.8;
    if (profile.mortonFraction >= minRuleFraction && profile.mortonFraction > profile.spatialMedianFraction)
        return {
            Morton,
            Text::tr("The splits follow Morton codes (LBVH), which costs more than the SAH on this scene.")};
    const bool isSpatialMedian = profile.spatialMedianFraction >= minRuleFraction;
    if (isSpatialMedian || profile.objectMedianFraction >= minRuleFraction) {
        // A random or round-robin axis is the longest in more than a third of the nodes.
        if (profile.longestAxisFraction < 0.25)
            return {
                WrongAxis,
                Text::tr(
                    "Poor splits: only %1% are along the longest axis. Check the comparison of the extents.")
                    .arg(std::round(100 * profile.longestAxisFraction))};
        return isSpatialMedian
                   ? SplitRule{SpatialMedian, Text::tr("The splits are at the spatial median, which costs "
                                                       "more than the SAH on this scene.")}
                   : SplitRule{ObjectMedian, Text::tr("The splits are at the object median, which costs more "
                                                      "than the SAH on this scene.")};
    }
    if (profile.smallerChildFraction < 0.5 * reference.smallerChildFraction)
        return {Unbalanced, Text::tr("Poor splits: a typical one puts only %1% of the triangles on one side. "
                                     "Check the areas and counts in the cost function.")
                                .arg(std::round(100 * profile.smallerChildFraction))};
    return unknownRule;
}

} // namespace raygrove::inline analysis
