// The greedy SAH treats both children as leaves. No single plane then pays for long, slanted triangles, which
// all straddle it, although the clipped triangles leave empty space that the next planes cut off.
#include "core/accel/kdtree/kd_builder.h"

#include <algorithm>
#include <utility>

namespace raygrove::inline accel {
namespace {

/// A smaller leaf has little to gain, and there are too many of them to search below each.
constexpr size_t minLookaheadPrimCount = 8;

/// Every cost is multiplied by the half area of its cell.
struct KdLookahead {
    const KdBuildContext& context;
    KdSplitFunction findSplit;

    double computeArea(const KdCell& cell) const { return computeHalfArea(cell.box, context.input.isPlanar); }
    double computeLeafCost(const KdCell& cell) const
    {
        return computeArea(cell) * context.settings.sahModel().computeLeafCost(cell.size());
    }
    KdSplitDecision findMidpointPlane(const KdCell& cell) const
    {
        return findSpatialMedianPlane(getMaxAxis(cell.box.size()), cell, context);
    }

    double estimateSplitCost(KdCell cell, const KdSplitDecision& decision, int levelCount) const
    {
        const auto* plane = std::get_if<KdPlane>(&decision);
        auto children = plane ? partitionCell(cell, *plane, context) : std::nullopt;
        if (!children)
            return infinity;
        return computeArea(cell) * context.settings.traversalCost +
               estimateSubtreeCost(std::move((*children)[0]), levelCount - 1) +
               estimateSubtreeCost(std::move((*children)[1]), levelCount - 1);
    }

    double estimateSubtreeCost(KdCell cell, int levelCount) const
    {
        if (levelCount == 0 || std::cmp_less_equal(cell.size(), context.settings.leafSize))
            return computeLeafCost(cell);
        KdSplitDecision decision = findSplit(cell, context);
        if (std::holds_alternative<LeafReason>(decision) && levelCount > 1 &&
            cell.size() >= minLookaheadPrimCount)
            decision = findMidpointPlane(cell);
        const double leafCost = computeLeafCost(cell);
        return std::min(leafCost, estimateSplitCost(std::move(cell), decision, levelCount));
    }
};

} // namespace

std::optional<KdPlane> findPlaneByLookahead(const KdCell& cell, int levelCount, const KdBuildContext& context,
                                            KdSplitFunction findSplit)
{
    if (levelCount == 0 || cell.size() < minLookaheadPrimCount)
        return std::nullopt;
    const KdLookahead lookahead{context, findSplit};
    const KdSplitDecision decision = lookahead.findMidpointPlane(cell);
    if (!(lookahead.estimateSplitCost(KdCell(cell), decision, levelCount) < lookahead.computeLeafCost(cell)))
        return std::nullopt;
    KdPlane plane = std::get<KdPlane>(decision);
    plane.isLookahead = true;
    return plane;
}

} // namespace raygrove::inline accel
