// The rays of a stream, and the tests of one ray against a SIMD vector of AABBs or triangles. Included by
// kernels.cpp once per instruction set.

/// The distances at which a ray enters and exits each child's slab, by axis.
struct Slabs {
    Vec3Lanes entries, exits;
};

struct ChildIntersections {
    VecF32 tNear;
    Mask isMissed;

    HWY_INLINE uint32_t getHitMask() const { return toBitMask(isMissed) ^ allLanesMask; }
};

/// The result of intersecting one ray with one leaf.
struct LeafIntersection {
    LaneArray distances; ///< NaN where single precision does not suffice.
    const float* leaf;
    uint32_t ray;
    uint32_t candidateMask; ///< One bit per triangle.
};

/// A ray and the node or leaf that it visits.
struct RayVisit {
    uint32_t ray;
    const float* rows;
};

class StreamRays {
public:
    /// Extending `tFar` by this fraction covers the error of both ends of an interval.
    static constexpr float farTolerance = 2.5f * distanceRelativeError;

    /// `rays` has at most `raysPerTile` elements.
    HWY_NOINLINE StreamRays(std::span<const Ray> rays, Query query)
        : m_rays(rays), m_isAnyHit(query == Query::AnyHit)
    {
        for (size_t first = 0; first < rays.size(); first += laneCount)
            initializeRays(RayPacket::fromRays(rays.subspan(first)), first);
    }

    size_t count() const { return m_rays.size(); }
    std::span<const Ray> span() const { return m_rays; }
    HWY_INLINE Hit getClosestHit(uint32_t ray) const { return {m_closestT[ray], m_triangles[ray]}; }
    HWY_INLINE const float* getClosestDistances() const { return m_closestT.data(); }
    HWY_INLINE float getInverseDirection(uint32_t ray, size_t axis) const
    {
        return m_inverseDirection[axis][ray];
    }
    /// Returns whether an any-hit query has found its hit.
    HWY_INLINE bool isTerminated(uint32_t ray) const { return m_tMin[ray] == infinity; }

    HWY_INLINE void copyHits(std::span<Hit> hits) const
    {
        for (size_t first = 0; first < count(); first += laneCount)
            storeHits(load(&m_closestT[first]), hn::Load(uintTag, &m_triangles[first]),
                      hits.subspan(first, std::min(laneCount, count() - first)));
    }

    /// The padding of the AABBs covers the rounding of `m_slabOffsets`.
    HWY_INLINE Slabs computeSlabs(uint32_t ray, const float* node) const
    {
        Slabs slabs;
        HWY_UNROLL(3)
        for (size_t axis = 0; axis < 3; ++axis) {
            const VecF32 scale = splat(m_inverseDirection[axis][ray]);
            const VecF32 offset = splat(m_slabOffsets[axis][ray]);
            const size_t nearOffset = m_nearOffsets[axis][ray];
            slabs.entries[axis] = hn::MulAdd(load(node + nearOffset, 2 * axis), scale, offset);
            slabs.exits[axis] = hn::MulAdd(load(node + (nearOffset ^ laneCount), 2 * axis), scale, offset);
        }
        return slabs;
    }

    HWY_INLINE ChildIntersections clipToSlabs(uint32_t ray, const Slabs& slabs) const
    {
        return clipToSlabs(slabs, splat(m_tMin[ray]), splat(m_closestT[ray]));
    }

    /// Returns the mask of the rays from index `first` on that intersect the AABB from `lower` to `upper`.
    HWY_INLINE uint32_t intersectPacket(size_t first, const Vec3Lanes& lower, const Vec3Lanes& upper) const
    {
        Slabs slabs;
        HWY_UNROLL(3)
        for (size_t axis = 0; axis < 3; ++axis) {
            const VecF32 scale = load(&m_inverseDirection[axis][first]);
            const VecF32 offset = load(&m_slabOffsets[axis][first]);
            const VecF32 tLower = hn::MulAdd(lower[axis], scale, offset);
            const VecF32 tUpper = hn::MulAdd(upper[axis], scale, offset);
            slabs.entries[axis] = Min(tLower, tUpper);
            slabs.exits[axis] = Max(tLower, tUpper);
        }
        return clipToSlabs(slabs, load(&m_tMin[first]), load(&m_closestT[first])).getHitMask();
    }

    HWY_INLINE EdgeTerms<VecF32> computeEdgeTerms(uint32_t ray, const float* leaf) const
    {
        const auto shearVertex = [&](size_t row) HWY_ATTR {
            const auto loadRelativeCoordinate = [&](int axis) HWY_ATTR {
                return load(leaf + m_permutedRowOffsets[axis][ray], row) - splat(m_permutedOrigin[axis][ray]);
            };
            return shear(loadRelativeCoordinate(0), loadRelativeCoordinate(1), loadRelativeCoordinate(2),
                         splat(m_slopeX[ray]), splat(m_slopeY[ray]));
        };
        return {shearVertex(0), shearVertex(3), shearVertex(6)};
    }

    HWY_INLINE void intersectLeaf(RayVisit visit, LeafIntersection& intersection) const
    {
        const auto [ray, leaf] = visit;
        const EdgeTerms<VecF32> terms = computeEdgeTerms(ray, leaf);
        const VecF32 t = hn::Or(terms.depth() * splat(m_inverseZ[ray]),
                                hn::VecFromMask(floatTag, hn::Not(isSinglePrecisionSafe(terms))));
        const Mask isOutOfRange = hn::Or(splat(m_tMin[ray]) > t, t > splat(m_closestT[ray]));
        hn::Store(t, floatTag, intersection.distances.data());
        std::tie(intersection.leaf, intersection.ray, intersection.candidateMask) =
            std::tuple(leaf, ray, toBitMask(hn::AndNot(isOutOfRange, isInside(terms))));
    }

    /// Tests `getVisit(index)` for each index below `count`, which is at most `raysPerTile`. Calls
    /// `onHit(ray)` after each leaf that may have changed the ray's closest hit.
    HWY_INLINE void intersectLeaves(size_t count, const auto& getVisit, const auto& onHit)
    {
        std::array<LeafIntersection, raysPerTile> intersections;
        size_t candidateCount = 0;
        for (size_t index = 0; index < count; ++index) {
            intersectLeaf(getVisit(index), intersections[candidateCount]);
            candidateCount += intersections[candidateCount].candidateMask != 0;
        }
        for (const LeafIntersection& intersection : std::span(intersections).first(candidateCount)) {
            updateClosestHit(intersection);
            onHit(intersection.ray);
        }
    }

    HWY_INLINE void updateClosestHit(const LeafIntersection& intersection)
    {
        const uint32_t ray = intersection.ray;
        for (uint32_t bits = intersection.candidateMask; bits; bits &= bits - 1) {
            const int lane = std::countr_zero(bits);
            const float t = !std::isnan(intersection.distances[lane])
                                ? intersection.distances[lane]
                                : intersectTriangleScalar(intersection.leaf, lane,
                                                          {m_rays[ray].origin, m_rays[ray].direction});
            updateClosestHit(ray, {t, getTriangleIndex(intersection.leaf, lane)});
        }
    }

    HWY_INLINE void updateClosestHit(uint32_t ray, Hit hit)
    {
        if (isCloserHit(hit.t, hit.triangle, m_tMin[ray], getClosestHit(ray))) {
            m_closestT[ray] = std::abs(hit.t);
            m_triangles[ray] = hit.triangle;
            if (m_isAnyHit)
                m_tMin[ray] = infinity;
        }
    }

private:
    template <class Value>
    struct alignas(LaneArray) PerRayArray : std::array<Value, raysPerTile> {
        HWY_INLINE void storeLanes(size_t first, hn::Vec<hn::Rebind<Value, decltype(floatTag)>> values)
        {
            hn::Store(values, hn::Rebind<Value, decltype(floatTag)>(), this->data() + first);
        }
    };

    /// Compares the distances as integers, which have more execution units and a lower latency. Only two
    /// negative distances compare incorrectly, and neither of those is in the ray's interval. `tMin` and
    /// `tMax` must not be negative zero.
    static HWY_INLINE ChildIntersections clipToSlabs(const Slabs& slabs, VecF32 tMin, VecF32 tMax)
    {
        const auto toBits = [](VecF32 values) HWY_ATTR { return hn::BitCast(intTag, values); };
        const auto& [entries, exits] = slabs;
        const VecI32 tNear =
            Max(Max(toBits(entries[0]), toBits(entries[1])), Max(toBits(entries[2]), toBits(tMin)));
        const VecI32 tFar = Min(Min(toBits(exits[0]), toBits(exits[1])), Min(toBits(exits[2]), toBits(tMax)));
        return {hn::BitCast(floatTag, tNear),
                hn::RebindMask(floatTag,
                               tNear > tFar + hn::Set(intTag, static_cast<int32_t>(farTolerance * 0x1p24f)))};
    }

    HWY_INLINE void initializeRays(const RayPacket& packet, size_t first)
    {
        const ShearedRayPacket sheared(packet);
        const Vec3Lanes axisRowOffsets{splat(0), splat(laneCount), splat(2 * laneCount)};
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            // The limit keeps the slab offset finite.
            const VecF32 limit =
                splat(1e38f) * hn::ApproximateReciprocal(Abs(packet.origin[axis]) + splat(1));
            const VecF32 inverse = Max(Min(packet.inverseDirection[axis], limit), Neg(limit));
            m_inverseDirection[axis].storeLanes(first, inverse);
            m_slabOffsets[axis].storeLanes(first, Neg(packet.origin[axis]) * inverse);
            m_nearOffsets[axis].storeLanes(
                first,
                hn::IfThenElseZero(hn::RebindMask(uintTag, inverse < splat(0)), hn::Set(uintTag, laneCount)));
            m_permutedOrigin[axis].storeLanes(first, sheared.getPermutedComponent(packet.origin, axis));
            m_permutedRowOffsets[axis].storeLanes(
                first, hn::BitCast(uintTag, hn::ConvertTo(
                                                intTag, sheared.getPermutedComponent(axisRowOffsets, axis))));
        }
        m_slopeX.storeLanes(first, sheared.slopeX);
        m_slopeY.storeLanes(first, sheared.slopeY);
        m_inverseZ.storeLanes(first, sheared.inverseZ);
        m_tMin.storeLanes(first, Abs(packet.tMin));
        m_closestT.storeLanes(first, Min(packet.tMax + splat(0), splat(maxHitDistance)));
        m_triangles.storeLanes(first, hn::Set(uintTag, invalidTriangleIndex));
    }

    std::array<PerRayArray<float>, 3> m_inverseDirection, m_slabOffsets, m_permutedOrigin;
    std::array<PerRayArray<uint32_t>, 3> m_nearOffsets;        ///< Into a node's two rows for an axis.
    std::array<PerRayArray<uint32_t>, 3> m_permutedRowOffsets; ///< Into a leaf's three rows for a vertex.
    PerRayArray<float> m_slopeX, m_slopeY, m_inverseZ, m_tMin, m_closestT;
    PerRayArray<uint32_t> m_triangles;
    std::span<const Ray> m_rays;
    bool m_isAnyHit;
};

/// Calls `traceBatch(streamRays)` for each batch of `raysPerTile` rays, and stores their hits.
HWY_INLINE void traceInBatches(Query query, std::span<const Ray> rays, std::span<Hit> hits,
                               const Progress& progress, const auto& traceBatch)
{
    for (size_t first = 0; first < rays.size(); first += raysPerTile) {
        progress.throwIfCancelled();
        StreamRays batch(rays.subspan(first, std::min<size_t>(raysPerTile, rays.size() - first)), query);
        traceBatch(batch);
        batch.copyHits(hits.subspan(first));
    }
}
