// Exact SAH KD-tree builder: finds the lowest-cost plane among all events of the clipped triangles (perfect
// splits; Wald and Havran 2006). Uses branch and bound instead of sorting: probe planes give a lower bound on
// the cost of each interval, and only intervals that can contain the minimum are refined.
#include "core/accel/kdtree/builders.h"
#include "core/accel/kdtree/kd_builder.h"
#include "core/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/accel/kdtree/sah.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline accel::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

#include "core/accel/kdtree/sah_evaluator-inl.h"

/// Uniformly spaced probe planes over an EventRange. Interval i is [`planes[i]`, `planes[i + 1]`).
struct ProbePlanes {
    std::array<float, laneCount + 1> planes;
    /// Per plane, the counts of primitives with start < plane and with end >= plane.
    std::array<int32_t, laneCount + 1> belowCounts, aboveCounts;
    LaneArray costLowerBounds; ///< Lower bound on the SAH cost in each interval.
};

class SahPlaneSearch {
public:
    HWY_INLINE SahPlaneSearch(const KdCell& cell, const KdBuildContext& context)
        : evaluator(cell, context), m_progress(context.progress)
    {
    }

    /// If `events` has few events or a single position, evaluates it exhaustively and returns false.
    /// Otherwise fills `probes` and returns true.
    HWY_INLINE bool probeRange(const EventRange& events, ProbePlanes& probes)
    {
        if (events.startEvents.size() + events.endEvents.size() <= maxExhaustiveEventCount) {
            evaluateAllEvents(events);
            return false;
        }
        m_progress.throwIfCancelled();
        const auto [minPosition, maxPosition] = events.computeExtent();
        if (minPosition == maxPosition) {
            evaluator.evaluatePlanes(events, splat(minPosition));
            return false;
        }
        // The last plane is exactly `maxPosition`, so no interval contains all events and the recursion
        // terminates.
        const VecF32 planes =
            hn::IfThenElse(hn::FirstN(floatTag, laneCount - 1),
                           Min(splat(minPosition) + splat((maxPosition - minPosition) / (laneCount - 1)) *
                                                        hn::Iota(floatTag, 0),
                               splat(maxPosition)),
                           splat(maxPosition));
        const VecI32 belowCounts = events.countStartsBefore(planes);
        const VecI32 aboveCounts =
            countMatches(events.endEvents, events.aboveCount, planes,
                         [](VecF32 end, VecF32 plane) HWY_ATTR { return end >= plane; });
        hn::StoreU(planes, floatTag, probes.planes.data());
        hn::StoreU(belowCounts, intTag, probes.belowCounts.data());
        hn::StoreU(aboveCounts, intTag, probes.aboveCounts.data());
        probes.planes[laneCount] = infinity;
        probes.belowCounts[laneCount] = events.belowCount + events.startEvents.size();
        probes.aboveCounts[laneCount] = events.aboveCount;

        // The cost is linear between adjacent events, so one of them costs no more than a probe between them.
        // That event may be an invalid plane on the cell boundary, unless the probe's cost is below the leaf
        // cost.
        if (const float minCost =
                reduceMin(evaluator.computeCostIfValid(events.axis, planes, belowCounts, aboveCounts));
            minCost * (1 + costTolerance) < evaluator.leafCost())
            m_costUpperBound = std::min(m_costUpperBound, minCost);
        const VecI32 minAboveCounts = hn::LoadU(intTag, &probes.aboveCounts[1]);
        const VecF32 nextPlanes = Min(hn::LoadU(floatTag, &probes.planes[1]), splat(maxPosition));
        hn::Store(Min(evaluator.computeCost(events.axis, planes, belowCounts, minAboveCounts),
                      evaluator.computeCost(events.axis, nextPlanes, belowCounts, minAboveCounts)),
                  floatTag, probes.costLowerBounds.data());
        return true;
    }

    /// Recursively searches each interval whose cost lower bound does not exceed `m_costUpperBound`.
    void refineIntervals(const EventRange& events, const ProbePlanes& probes)
    {
        const auto getCostLimit = [&] { return m_costUpperBound * (1 + costTolerance); };
        for (uint32_t bits = toBitMask(load(probes.costLowerBounds.data()) <= splat(getCostLimit())); bits;
             bits &= bits - 1) {
            const size_t interval = std::countr_zero(bits);
            const size_t startCount = probes.belowCounts[interval + 1] - probes.belowCounts[interval];
            const size_t endCount = probes.aboveCounts[interval] - probes.aboveCounts[interval + 1];
            if (startCount + endCount == 0 || probes.costLowerBounds[interval] > getCostLimit())
                continue;
            m_progress.throwIfCancelled();
            PositionBuffer scratch(2 * startCount + endCount + 3 * laneCount);
            float* next = scratch.data();
            const auto filterEvents = [&](Positions positions) HWY_ATTR {
                size_t count = 0;
                for (size_t first = 0; first < positions.size(); first += laneCount) {
                    const VecF32 values = hn::LoadU(floatTag, &positions[first]);
                    count += compressStore(values,
                                           hn::And(values >= splat(probes.planes[interval]),
                                                   values < splat(probes.planes[interval + 1])),
                                           next + count);
                }
                return padPositions(std::exchange(next, next + count + laneCount), count);
            };
            const EventRange subrange{events.axis,
                                      filterEvents(events.startEvents),
                                      filterEvents(events.endEvents),
                                      filterEvents(events.planarEvents),
                                      size_t(probes.belowCounts[interval]),
                                      size_t(probes.aboveCounts[interval + 1])};
            if (ProbePlanes subrangeProbes; probeRange(subrange, subrangeProbes))
                refineIntervals(subrange, subrangeProbes);
        }
    }

    SahPlaneEvaluator evaluator;

private:
    static constexpr size_t maxExhaustiveEventCount = 4 * laneCount;
    static constexpr float costTolerance = 1e-5f;

    HWY_INLINE void evaluateAllEvents(const EventRange& events)
    {
        // Concatenate the start and end events to maximize SIMD lane utilization.
        std::array<float, 2 * maxExhaustiveEventCount + laneCount> candidates;
        size_t count = 0;
        const auto appendEvents = [&](Positions positions) HWY_ATTR {
            HWY_UNROLL(4)
            for (size_t first = 0; first < maxExhaustiveEventCount; first += laneCount)
                hn::StoreU(hn::LoadU(floatTag, positions.data() + std::min(first, positions.size())),
                           floatTag, &candidates[count + first]);
            count += positions.size();
        };
        appendEvents(events.startEvents);
        appendEvents(events.endEvents);
        padPositions(candidates.data(), count);
        for (size_t first = 0; first < count; first += laneCount)
            evaluator.evaluatePlanes(events, hn::LoadU(floatTag, &candidates[first]));
    }

    const Progress& m_progress;
    float m_costUpperBound = infinity; ///< Upper bound on the minimum cost over all events.
};

KdSplitDecision findBestSahPlane(const KdCell& cell, const KdBuildContext& context)
{
    // Probe all axes before refining any, since a low cost on one axis prunes many intervals on the others.
    SahPlaneSearch search(cell, context);
    PositionBuffer scratch(3 * (cell.size() + laneCount));
    std::array<EventRange, 3> axisEvents;
    std::array<ProbePlanes, 3> probes;
    std::array<bool, 3> needsRefinement{};
    for (int axis = 0; axis < context.axisCount(); ++axis) {
        axisEvents[axis] = EventRange::fromPrimitives(cell.primitives, axis,
                                                      scratch.data() + axis * (cell.size() + laneCount));
        needsRefinement[axis] = search.probeRange(axisEvents[axis], probes[axis]);
    }
    for (int axis = 0; axis < 3; ++axis)
        if (needsRefinement[axis])
            search.refineIntervals(axisEvents[axis], probes[axis]);
    return search.evaluator.getBestSplit();
}

} // namespace
} // namespace raygrove::inline accel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline accel {

HWY_EXPORT(findBestSahPlane);

KdTree buildSahKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return buildKdTree({input, settings, progress}, [](const KdCell& cell, const KdBuildContext& context) {
        return HWY_DYNAMIC_DISPATCH(findBestSahPlane)(cell, context);
    });
}

} // namespace raygrove::inline accel
#endif
