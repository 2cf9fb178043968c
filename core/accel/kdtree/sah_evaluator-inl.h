// Evaluates the SAH for one SIMD vector of planes at a time, and tracks the minimum. Each SAH builder
// includes this once per Highway target.

/// Positions along an axis, padded with one SIMD vector of NaNs.
using Positions = std::span<const float>;
using PositionBuffer = SmallBuffer<float, 256>;

/// Writes one vector of NaNs after the first `count` elements of `positions`.
HWY_INLINE Positions padPositions(float* positions, size_t count)
{
    hn::StoreU(hn::NaN(floatTag), floatTag, positions + count);
    return {positions, count};
}

template <class Compare>
HWY_INLINE VecI32 countMatchesSerially(Positions positions, VecF32 planes, const Compare& compare)
{
    VecI32 evenCounts = hn::Zero(intTag);
    VecI32 oddCounts = hn::Zero(intTag);
    for (const float* next = positions.data(); next < positions.data() + positions.size(); next += 4) {
        evenCounts = incrementIf(incrementIf(evenCounts, compare(splat(next[0]), planes)),
                                 compare(splat(next[2]), planes));
        oddCounts = incrementIf(incrementIf(oddCounts, compare(splat(next[1]), planes)),
                                compare(splat(next[3]), planes));
    }
    return evenCounts + oddCounts;
}

constexpr size_t positionsPerTask = 4 * primRefsPerTask;

template <class Compare>
HWY_NOINLINE VecI32 countMatchesInParallel(Positions positions, VecF32 planes, const Compare& compare)
{
    VecI32 counts = hn::Zero(intTag);
    for (const auto& chunkCounts : parallelMapChunks(
             positions.size(), positionsPerTask, Progress(), [&](size_t begin, size_t end) HWY_ATTR {
                 return toArray(intTag,
                                countMatchesSerially(positions.subspan(begin, end - begin), planes, compare));
             }))
        counts += hn::LoadU(intTag, chunkCounts.data());
    return counts;
}

/// Returns, per lane, `initialCount` plus the number of `positions` that satisfy `compare(position, plane)`.
template <class Compare>
HWY_INLINE VecI32 countMatches(Positions positions, size_t initialCount, VecF32 planes,
                               const Compare& compare)
{
    return hn::Set(intTag, initialCount) + (HWY_UNLIKELY(positions.size() > positionsPerTask)
                                                ? countMatchesInParallel(positions, planes, compare)
                                                : countMatchesSerially(positions, planes, compare));
}

/// The events of a cell's primitives within one interval of `axis`.
struct EventRange {
    int axis;
    Positions startEvents, endEvents;
    Positions planarEvents; ///< Zero-extent primitives; also in `startEvents` and `endEvents`.
    size_t belowCount = 0;  ///< Number of primitives that start before the interval.
    size_t aboveCount = 0;  ///< Number of primitives that end after the interval.

    /// Returns all events on `axis`. `scratch` must hold `primitives.count + laneCount` floats.
    static HWY_INLINE EventRange fromPrimitives(const KdPrimitivesSoa& primitives, int axis, float* scratch)
    {
        size_t planarCount = 0;
        for (size_t first = 0; first < primitives.count; first += laneCount) {
            const VecF32 start = hn::LoadU(floatTag, primitives.getLowerBounds(axis).data() + first);
            planarCount += compressStore(
                start, start == hn::LoadU(floatTag, primitives.getUpperBounds(axis).data() + first),
                scratch + planarCount);
        }
        return {axis, primitives.getLowerBounds(axis), primitives.getUpperBounds(axis),
                padPositions(scratch, planarCount)};
    }

    HWY_INLINE VecI32 countStartsBefore(VecF32 planes) const
    {
        return countMatches(startEvents, belowCount, planes,
                            [](VecF32 start, VecF32 plane) HWY_ATTR { return start < plane; });
    }
    HWY_INLINE VecI32 countEndsAfter(VecF32 planes) const
    {
        return countMatches(endEvents, aboveCount, planes,
                            [](VecF32 end, VecF32 plane) HWY_ATTR { return end > plane; });
    }
    HWY_INLINE VecI32 countPlanarEvents(VecF32 planes) const
    {
        return countMatches(planarEvents, 0, planes,
                            [](VecF32 position, VecF32 plane) HWY_ATTR { return position == plane; });
    }

    /// Returns the minimum and maximum event positions.
    HWY_INLINE std::pair<float, float> computeExtent() const
    {
        VecF32 minPositions = splat(infinity);
        VecF32 maxPositions = splat(-infinity);
        for (const Positions events : {startEvents, endEvents}) {
            for (size_t first = 0; first < events.size(); first += laneCount) {
                const VecF32 positions = hn::LoadU(floatTag, &events[first]);
                minPositions = hn::IfThenElse(positions < minPositions, positions, minPositions);
                maxPositions = hn::IfThenElse(positions > maxPositions, positions, maxPositions);
            }
        }
        return {reduceMin(minPositions), reduceMax(maxPositions)};
    }
};

class SahPlaneEvaluator {
public:
    HWY_INLINE SahPlaneEvaluator(const KdCell& cell, const KdBuildContext& context)
        : m_costs(splat(infinity)), m_planeKeys(splat(0)), m_positions(splat(0)), m_box(cell.box),
          m_sah(context.settings.sahModel()), m_area(computeHalfArea(cell.box, context.input.isPlanar)),
          m_leafCost(m_sah.intersectionCost * cell.size() * m_area)
    {
        // A child's half area is `m_capAreas + m_halfPerimeters * length`, with `length` along the split
        // axis.
        const Vec3 size = cell.box.size();
        const Vec3 u(size.y, size.z, size.x);
        const Vec3 v(size.z, size.x, size.y);
        m_capAreas = context.input.isPlanar ? Vec3(size.y, size.x, 0) : u * v;
        m_halfPerimeters = context.input.isPlanar ? Vec3(1) : u + v;
    }

    float leafCost() const { return m_leafCost; }

    /// The SIMD form of `SahModel::computeSplitCost()`, multiplied by the cell's area.
    HWY_INLINE VecF32 computeCost(int axis, VecF32 planes, VecI32 belowCount, VecI32 aboveCount) const
    {
        const auto computeWeightedArea = [&](VecF32 length, VecI32 count) HWY_ATTR {
            return (splat((&m_capAreas.x)[axis]) + splat((&m_halfPerimeters.x)[axis]) * length) *
                   hn::ConvertTo(floatTag, count);
        };
        const VecF32 baseCost =
            splat(m_sah.traversalCost * m_area) +
            splat(m_sah.intersectionCost) * (computeWeightedArea(planes - getCellBound(0, axis), belowCount) +
                                             computeWeightedArea(getCellBound(1, axis) - planes, aboveCount));
        return hn::IfThenElse(isZero(Min(belowCount, aboveCount)), baseCost * splat(1 - m_sah.emptyBonus),
                              baseCost);
    }

    /// A plane on the cell boundary has infinite cost unless the zero-thickness child receives triangles.
    HWY_INLINE VecF32 computeCostIfValid(int axis, VecF32 planes, VecI32 belowCount, VecI32 aboveCount) const
    {
        const Mask isDegenerate = hn::Or(hn::And(isZero(belowCount), planes <= getCellBound(0, axis)),
                                         hn::And(isZero(aboveCount), planes >= getCellBound(1, axis)));
        return hn::IfThenElse(isDegenerate, splat(infinity),
                              computeCost(axis, planes, belowCount, aboveCount));
    }

    /// Each lane of `planes` must be within the interval of `events`, or NaN.
    HWY_INLINE void evaluatePlanes(const EventRange& events, VecF32 planes)
    {
        const VecI32 belowCount = events.countStartsBefore(planes);
        const VecI32 aboveCount = events.countEndsAfter(planes);
        if (events.planarEvents.empty())
            return updateBestPlanes(computeCostIfValid(events.axis, planes, belowCount, aboveCount),
                                    2 * events.axis, planes);
        const VecI32 planarCount = events.countPlanarEvents(planes);
        updateBestPlanes(computeCostIfValid(events.axis, planes, belowCount + planarCount, aboveCount),
                         2 * events.axis, planes);
        updateBestPlanes(computeCostIfValid(events.axis, planes, belowCount, aboveCount + planarCount),
                         2 * events.axis + 1, planes);
    }

    HWY_INLINE KdSplitDecision getBestSplit() const
    {
        const float minCost = reduceMin(m_costs);
        if (minCost >= m_leafCost)
            return minCost == infinity ? LeafReason::NoValidSplit : LeafReason::SahTermination;
        const VecF32 planeKeys = hn::IfThenElse(m_costs == splat(minCost), m_planeKeys, splat(infinity));
        const float planeKey = reduceMin(planeKeys);
        return KdPlane{int(planeKey) / 2,
                       reduceMin(hn::IfThenElse(planeKeys == splat(planeKey), m_positions, splat(infinity))),
                       int(planeKey) % 2 == 0};
    }

private:
    static HWY_INLINE Mask isZero(VecI32 counts)
    {
        return hn::RebindMask(floatTag, counts == hn::Zero(intTag));
    }
    HWY_INLINE VecF32 getCellBound(int side, int axis) const
    {
        return splat((&(side ? m_box.max : m_box.min).x)[axis]);
    }

    /// Ties resolve to the lower `planeKey`, then the lower position, so the result is independent of the
    /// SIMD width.
    HWY_INLINE void updateBestPlanes(VecF32 costs, int planeKey, VecF32 planes)
    {
        const Mask isTiePreferred = hn::Or(splat(planeKey) < m_planeKeys,
                                           hn::And(splat(planeKey) == m_planeKeys, planes < m_positions));
        const Mask isBetter = hn::Or(costs < m_costs, hn::And(costs == m_costs, isTiePreferred));
        m_costs = hn::IfThenElse(isBetter, costs, m_costs);
        m_planeKeys = hn::IfThenElse(isBetter, splat(planeKey), m_planeKeys);
        m_positions = hn::IfThenElse(isBetter, planes, m_positions);
    }

    /// The lowest-cost candidate per lane. A plane key is `2 * axis`, plus 1 if planar primitives go above.
    VecF32 m_costs, m_planeKeys, m_positions;
    const Aabb& m_box;
    SahModel m_sah;
    float m_area, m_leafCost;
    Vec3 m_capAreas{}, m_halfPerimeters{};
};
