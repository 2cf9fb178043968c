// SBVH builder (Stich, Friedrich and Dietrich 2009): if the children of the best object split overlap, also
// evaluates spatial splits, which clip the straddling triangles.
#include "core/accel/bvh/binning.h"
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/spatial_binning.h"

#include <cmath>

namespace raygrove::inline accel {
namespace {

/// Minimum child overlap for a spatial split search, as a fraction of the root's area and of the node's
/// extent along the split axis.
constexpr float minRootOverlapRatio = 4e-4f;
constexpr float minNodeOverlapRatio = 0.08f;

bool exceedsOverlapThreshold(const Aabb& overlap, const BvhBuildContext& context)
{
    return !overlap.isEmpty() &&
           context.computeArea(overlap) > minRootOverlapRatio * context.computeArea(context.input.bounds);
}

/// Returns the left and right AABBs of the straddling `primRef`. If reference unsplitting costs less than
/// duplication, one side gets the full AABB and the other is empty.
std::pair<Aabb, Aabb> splitOrUnsplitReference(const PrimRef& primRef, SpatialSplit& split,
                                              const BvhBuildContext& context)
{
    const Aabb primBounds = primRef.box();
    const float leftArea = context.computeArea(split.left);
    const float rightArea = context.computeArea(split.right);
    const float unsplitLeftCost =
        (context.computeArea(computeUnion(split.left, primBounds)) - leftArea) * split.leftCount - rightArea;
    const float unsplitRightCost =
        (context.computeArea(computeUnion(split.right, primBounds)) - rightArea) * split.rightCount -
        leftArea;
    bool isUnsplitLeft = unsplitLeftCost < unsplitRightCost;
    if (std::min(unsplitLeftCost, unsplitRightCost) >= 0) {
        const auto [below, above] = context.input.clipper.split(primRef, split.axis, split.position);
        if (!below.isEmpty() && !above.isEmpty())
            return {below, above};
        isUnsplitLeft = above.isEmpty();
    }
    (isUnsplitLeft ? split.left : split.right).extend(primBounds);
    return isUnsplitLeft ? std::pair(primBounds, Aabb()) : std::pair(Aabb(), primBounds);
}

/// Writes the left and right references to the two halves of `output`, and returns them.
std::array<std::span<PrimRef>, 2> distributeReferences(std::span<const PrimRef> primRefs, PrimRef* output,
                                                       SpatialSplit split, const BvhBuildContext& context)
{
    std::array writePointers{output, output + primRefs.size()};
    for (const PrimRef& primRef : primRefs) {
        const bool isRight = (&primRef.min.x)[split.axis] >= split.position;
        if (int(isRight) | int((&primRef.max.x)[split.axis] <= split.position)) {
            *writePointers[isRight]++ = primRef;
            continue;
        }
        const auto [below, above] = splitOrUnsplitReference(primRef, split, context);
        if (!below.isEmpty())
            *writePointers[0]++ = PrimRef::fromBounds(primRef.id, below);
        if (!above.isEmpty())
            *writePointers[1]++ = PrimRef::fromBounds(primRef.id, above);
    }
    return {std::span(output, writePointers[0]), std::span(output + primRefs.size(), writePointers[1])};
}

/// Returns nullopt and leaves `record` unmodified if a child would be empty or the duplicated references
/// exceed `record.extraCapacity`.
std::optional<ChildRecords> partitionSpatialSplit(const BuildRecord& record, const SpatialSplit& split,
                                                  const BvhBuildContext& context)
{
    const Buffer<PrimRef> clippedRefs(2 * record.size());
    const auto chunks =
        parallelMapChunks(record.size(), primRefsPerTask, context.progress, [&](size_t begin, size_t end) {
            return distributeReferences(record.primRefs.subspan(begin, end - begin), &clippedRefs[2 * begin],
                                        split, context);
        });
    std::vector<size_t> offsets(2 * chunks.size() + 1); // Of every left part, then of every right part.
    const auto getPart = [&](size_t index) { return chunks[index % chunks.size()][index / chunks.size()]; };
    for (size_t index = 0; index < 2 * chunks.size(); ++index)
        offsets[index + 1] = offsets[index] + getPart(index).size();
    const size_t leftCount = offsets[chunks.size()];
    const size_t totalCount = offsets.back();
    if (leftCount == 0 || leftCount == totalCount || totalCount > record.size() + record.extraCapacity)
        return std::nullopt;
    parallelFor(2 * chunks.size(), 2, context.progress, [&](size_t index) {
        std::ranges::copy(getPart(index), record.primRefs.data() + offsets[index]);
    });
    return splitRecordAt({{record.primRefs.data(), totalCount}}, leftCount, context.progress);
}

/// Distributes the extra capacity between `children`, weighted by area and primitive count. Shifts the right
/// child's references past the left child's extra capacity.
ChildRecords distributeExtraCapacity(const BuildRecord& record, ChildRecords children,
                                     const BvhBuildContext& context)
{
    auto& [left, right] = children;
    const size_t extraCapacity = record.size() + record.extraCapacity - left.size() - right.size();
    const auto computeWeight = [&](const BuildRecord& child) {
        return exceedsOverlapThreshold(child.bounds, context)
                   ? child.size() * std::sqrt(double(context.computeArea(child.bounds)))
                   : 0;
    };
    const double leftWeight = computeWeight(left);
    left.extraCapacity =
        leftWeight > 0
            ? static_cast<size_t>(extraCapacity * (leftWeight / (leftWeight + computeWeight(right))))
            : 0;
    right.extraCapacity = extraCapacity - left.extraCapacity;
    // Their order does not matter, so only the references in the vacated slots move.
    PrimRef* const source = right.primRefs.data();
    PrimRef* const destination = source + std::max(left.extraCapacity, right.size());
    parallelForChunks(
        std::min(left.extraCapacity, right.size()), primRefsPerTask, context.progress,
        [&](size_t begin, size_t end) { std::copy(source + begin, source + end, destination + begin); });
    right.primRefs = {right.primRefs.data() + left.extraCapacity, right.size()};
    return children;
}

SplitResult splitSbvhNode(const BuildRecord& record, const BvhBuildContext& context)
{
    const BinnedSplit objectSplit = splitByBinning(record, context);
    const ChildRecords children = objectSplit.cost < infinity
                                      ? objectSplit.children
                                      : splitRecordAt(record, record.size() / 2, context.progress);
    const float cost = context.computeArea(children[0].bounds) * children[0].size() +
                       context.computeArea(children[1].bounds) * children[1].size();

    const Aabb overlap = computeIntersection(children[0].bounds, children[1].bounds);
    const bool hasOverlap =
        exceedsOverlapThreshold(overlap, context) &&
        overlap.size()[objectSplit.axis] >= minNodeOverlapRatio * record.bounds.size()[objectSplit.axis];
    if (hasOverlap && record.extraCapacity > 0) {
        // Search only the longest axis and the object split's axis; the others cost as much and are rarely
        // better.
        const int longestAxis = getMaxAxis(record.bounds.size());
        SpatialSplit spatialSplit = findBestSpatialSplit(longestAxis, record, context);
        if (objectSplit.axis != longestAxis)
            spatialSplit =
                std::ranges::min(spatialSplit, findBestSpatialSplit(objectSplit.axis, record, context), {},
                                 &SpatialSplit::cost);
        if (spatialSplit.cost < cost && !context.shouldCreateLeaf(record, spatialSplit.cost))
            if (const auto spatialChildren = partitionSpatialSplit(record, spatialSplit, context))
                return distributeExtraCapacity(record, *spatialChildren, context);
    }
    if (context.shouldCreateLeaf(record, cost))
        return hasOverlap && record.extraCapacity == 0 ? LeafReason::DuplicationLimit
                                                       : LeafReason::SahTermination;
    return distributeExtraCapacity(record, children, context);
}

} // namespace

Bvh buildSbvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    const size_t primCount = input.primRefs.size();
    const size_t extraCapacity = primCount + 64;
    input.primRefs = input.copyPrimRefs(progress, extraCapacity);
    BuildRecord root = computeBuildRecord(input.primRefs.span().first(primCount), progress);
    root.extraCapacity = extraCapacity;
    return buildTopDown(root, {input, settings, progress}, splitSbvhNode);
}

} // namespace raygrove::inline accel
