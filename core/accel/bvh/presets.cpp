// Builders that apply the split rules of well-known textbooks and tutorials, to compare one's own version
// with.
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/top_down.h"
#include "core/accel/longest_axis.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace raygrove::inline accel {
namespace {

/// `Count` uniform buckets over the centroid bounds along one axis.
template <int Count>
struct Buckets {
    int axis = 0;
    float min = 0, max = 0;

    int findIndex(Vec3 centroid) const
    {
        return std::min(int(Count * ((centroid[axis] - min) / (max - min))), Count - 1);
    }
};

template <int Count>
struct BucketSplit {
    float cost = infinity; ///< The sum of half area times primitive count over both children.
    Buckets<Count> buckets;
    int leftBucketCount = 0;
};

template <int Count>
BucketSplit<Count> findBestBucketSplit(const BuildRecord& record, int axis, const auto& getCentroid,
                                       const BvhBuildContext& context)
{
    const auto [min, max] =
        std::ranges::minmax(record.primRefs | std::views::transform([&](const PrimRef& primRef) {
                                return getCentroid(primRef)[axis];
                            }));
    BucketSplit<Count> best{.buckets = {axis, min, max}};
    if (min == max)
        return best;
    std::array<Aabb, Count> bounds;
    std::array<size_t, Count> counts{};
    for (const PrimRef& primRef : record.primRefs) {
        const int index = best.buckets.findIndex(getCentroid(primRef));
        bounds[index].extend(primRef.box());
        ++counts[index];
    }
    // The first and the last bucket each contain a centroid, so no side is empty.
    const auto computeSideCost = [&](int begin, int end) {
        Aabb sideBounds;
        size_t sideCount = 0;
        for (int index = begin; index < end; ++index) {
            sideBounds.extend(bounds[index]);
            sideCount += counts[index];
        }
        return context.computeArea(sideBounds) * sideCount;
    };
    for (int boundary = 1; boundary < Count; ++boundary)
        if (const float cost = computeSideCost(0, boundary) + computeSideCost(boundary, Count);
            counts[boundary - 1] > 0 && cost < best.cost)
            best = {cost, best.buckets, boundary};
    return best;
}

template <int Count>
SplitResult applyBucketSplit(const BuildRecord& record, const BucketSplit<Count>& split,
                             const auto& getCentroid, const BvhBuildContext& context)
{
    if (split.cost == infinity)
        return LeafReason::NoValidSplit;
    if (context.shouldCreateLeaf(record, split.cost))
        return LeafReason::SahTermination;
    const auto right = std::ranges::partition(record.primRefs, [&](const PrimRef& primRef) {
        return split.buckets.findIndex(getCentroid(primRef)) < split.leftBucketCount;
    });
    return splitRecordAt(record, record.size() - right.size(), context.progress);
}

/// Pharr, Jakob and Humphreys, Physically Based Rendering, 4th edition, section 7.3.2.
SplitResult splitLikePbrt(const BuildRecord& record, const BvhBuildContext& context)
{
    if (context.computeArea(record.bounds) == 0)
        return LeafReason::NoValidSplit;
    const auto getCentroid = [](const PrimRef& primRef) { return primRef.centroid(); };
    auto split =
        findBestBucketSplit<12>(record, getLastLongestAxis(record.centroidBounds), getCentroid, context);
    if (record.size() == 2 && split.cost < infinity)
        split.cost = 0; // A pair is split whatever it costs.
    return applyBucketSplit(record, split, getCentroid, context);
}

/// Bikker, How to Build a BVH, part 3. A triangle's centroid is the mean of its vertices.
SplitResult splitLikeBikker(const BuildRecord& record, const BvhBuildContext& context)
{
    const auto getCentroid = [mesh = context.input.clipper.mesh()](const PrimRef& primRef) {
        if (!mesh)
            return primRef.centroid();
        const auto [a, b, c] = mesh->getTriangle(primRef.id);
        return (a + b + c) / 3.0f;
    };
    const auto findSplit = [&](int axis) {
        return findBestBucketSplit<8>(record, axis, getCentroid, context);
    };
    return applyBucketSplit(
        record, std::ranges::min({findSplit(0), findSplit(1), findSplit(2)}, {}, &BucketSplit<8>::cost),
        getCentroid, context);
}

/// Shirley, Black and Hollasch, Ray Tracing: The Next Week, version 4, chapter 3.
SplitResult splitLikeShirley(const BuildRecord& record, const BvhBuildContext& context)
{
    const int axis = getLastLongestAxis(record.bounds);
    std::ranges::nth_element(
        record.primRefs, record.primRefs.begin() + record.size() / 2, {},
        [&](const PrimRef& primRef) { return std::pair(primRef.min[axis], primRef.id); });
    return splitRecordAt(record, record.size() / 2, context.progress);
}

} // namespace

Bvh buildPbrtBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    const BuildSettings preset{.leafSize = 1,
                               .maxDepth = settings.maxDepth,
                               .traversalCost = pbrtBvhSahModel.traversalCost,
                               .maxLeafSize = 4};
    return buildTopDown({input, preset, progress}, splitLikePbrt);
}

Bvh buildBikkerBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    const BuildSettings preset{
        .leafSize = 1, .maxDepth = settings.maxDepth, .traversalCost = bikkerSahModel.traversalCost};
    return buildTopDown({input, preset, progress}, splitLikeBikker);
}

Bvh buildShirleyBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    const BuildSettings preset{.leafSize = 2, .maxDepth = settings.maxDepth};
    return buildTopDown({input, preset, progress}, splitLikeShirley);
}

} // namespace raygrove::inline accel
