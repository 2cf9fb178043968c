// The split rule of pbrt's KD-tree (Pharr, Jakob and Humphreys, Physically Based Rendering, 3rd edition,
// section 4.4; unchanged in pbrt-v4). It sweeps one axis, does not clip triangles, and tolerates two bad
// splits on a path.
#include "core/accel/kdtree/builders.h"
#include "core/accel/kdtree/kd_builder.h"
#include "core/accel/longest_axis.h"

#include <algorithm>
#include <bit>

namespace raygrove::inline accel {
namespace {

struct SweptPlane {
    double cost = infinity;
    KdPlane plane;
};

SweptPlane sweepBoundEvents(const KdCell& cell, int axis, const KdBuildContext& context)
{
    std::vector<float> starts(std::from_range, cell.primitives.getLowerBounds(axis));
    std::vector<float> ends(std::from_range, cell.primitives.getUpperBounds(axis));
    std::ranges::sort(starts);
    std::ranges::sort(ends);
    const auto computeArea = [&](const Aabb& box) {
        return double(computeHalfArea(box, context.input.isPlanar));
    };
    SweptPlane best;
    for (size_t startedCount = 0, endedCount = 0; endedCount < cell.size();) {
        const bool isStart = startedCount < cell.size() && starts[startedCount] <= ends[endedCount];
        const float position = isStart ? starts[startedCount] : ends[endedCount++];
        const std::array counts{startedCount, cell.size() - endedCount};
        startedCount += isStart;
        if (position <= cell.box.min[axis] || position >= cell.box.max[axis])
            continue;
        const auto [below, above] = splitCell(cell.box, axis, position);
        // Unlike in SahModel::computeSplitCost(), the bonus does not apply to the traversal cost.
        const double cost = pbrtKdSahModel.traversalCost +
                            pbrtKdSahModel.getBonusFactor(counts) *
                                (computeArea(below) * pbrtKdSahModel.computeLeafCost(counts[0]) +
                                 computeArea(above) * pbrtKdSahModel.computeLeafCost(counts[1])) /
                                computeArea(cell.box);
        if (cost < best.cost)
            best = {cost, {axis, position, !isStart}};
    }
    return best;
}

KdSplitDecision findPbrtPlane(const KdCell& cell, const KdBuildContext& context)
{
    SweptPlane best;
    for (int attempt = 0; attempt < 3 && best.cost == infinity; ++attempt)
        best = sweepBoundEvents(cell, (getLastLongestAxis(cell.box) + attempt) % 3, context);
    if (best.cost == infinity)
        return LeafReason::NoValidSplit;
    const double leafCost = pbrtKdSahModel.computeLeafCost(cell.size());
    best.plane.isBad = best.cost > leafCost;
    if (cell.badSplitCount + best.plane.isBad == 3 || (best.cost > 4 * leafCost && cell.size() < 16))
        return LeafReason::SahTermination;
    return best.plane;
}

} // namespace

KdTree buildPbrtKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    input.clipper = {};
    const BuildSettings preset{
        .leafSize = 1,
        .maxDepth = settings.maxDepth.value_or(computeDefaultKdDepth(std::bit_floor(input.primRefs.size()))),
        .lookaheadDepth = 0};
    return buildKdTree({input, preset, progress}, findPbrtPlane);
}

} // namespace raygrove::inline accel
