// Binned SAH KD-tree builder: evaluates the SAH at the boundaries of uniform bins.
#include "core/accel/kdtree/builders.h"
#include "core/accel/kdtree/kd_builder.h"
#include "core/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/accel/kdtree/binned.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline accel::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

#include "core/accel/kdtree/sah_evaluator-inl.h"

KdSplitDecision findBestBinnedPlane(const KdCell& cell, const KdBuildContext& context)
{
    SahPlaneEvaluator evaluator(cell, context);
    PositionBuffer scratch(cell.size() + laneCount);
    const int binCount = context.settings.binCount;
    for (int axis = 0; axis < context.axisCount(); ++axis) {
        // The bins span the primitive bounds rather than the cell, so one plane can cut off all empty space
        // on a side.
        const EventRange events = EventRange::fromPrimitives(cell.primitives, axis, scratch.data());
        const auto [minPosition, maxPosition] = events.computeExtent();
        for (int first = 0; first <= binCount; first += laneCount) {
            context.progress.throwIfCancelled();
            const VecF32 boundaries = hn::Iota(floatTag, first);
            evaluator.evaluatePlanes(
                events, hn::IfThenElse(boundaries < splat(binCount),
                                       Min(splat(minPosition) +
                                               splat((maxPosition - minPosition) / binCount) * boundaries,
                                           splat(maxPosition)),
                                       splat(maxPosition)));
        }
    }
    return evaluator.getBestSplit();
}

} // namespace
} // namespace raygrove::inline accel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline accel {

HWY_EXPORT(findBestBinnedPlane);

KdTree buildBinnedKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return buildKdTree({input, settings, progress}, [](const KdCell& cell, const KdBuildContext& context) {
        return HWY_DYNAMIC_DISPATCH(findBestBinnedPlane)(cell, context);
    });
}

} // namespace raygrove::inline accel
#endif
