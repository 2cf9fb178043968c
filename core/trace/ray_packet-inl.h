// SIMD ray packets, with one ray per lane. Included once per instruction set, in that target's namespace.

using Vec3Lanes = std::array<VecF32, 3>;

/// Packets per tile; a packet has `laneCount` rays.
constexpr size_t packetCount = raysPerTile / laneCount;
constexpr uint32_t allLanesMask = (1U << laneCount) - 1;
/// The bit of the first lane of each packet. Multiplying by this repeats a lane mask for each packet.
constexpr uint64_t firstLanes = UINT64_MAX / allLanesMask;

struct RayPacket {
    Vec3Lanes origin, direction;
    Vec3Lanes inverseDirection; ///< Clamped to finite values, to avoid 0 * infinity in the slab test.
    VecF32 tMin, tMax;

    /// Loads the first `laneCount` elements of `rays`. Unused lanes repeat the last ray.
    static HWY_INLINE RayPacket fromRays(std::span<const Ray> rays)
    {
        static_assert(sizeof(Ray) == 8 * sizeof(float));
        std::array<float, 8 * laneCount> padded;
        const float* source = &rays[0].origin.x;
        if (rays.size() < laneCount) {
            for (size_t lane = 0; lane < laneCount; ++lane)
                std::memcpy(&padded[8 * lane], &rays[std::min(lane, rays.size() - 1)], sizeof(Ray));
            source = padded.data();
        }
        std::array<VecF32, 4> lowerHalf;
        std::array<VecF32, 4> upperHalf;
        hn::LoadInterleaved4(floatTag, source, lowerHalf[0], lowerHalf[1], lowerHalf[2], lowerHalf[3]);
        hn::LoadInterleaved4(floatTag, source + 4 * laneCount, upperHalf[0], upperHalf[1], upperHalf[2],
                             upperHalf[3]);
        RayPacket packet;
        packet.tMin = hn::ConcatEven(floatTag, upperHalf[3], lowerHalf[3]);
        packet.tMax = hn::ConcatOdd(floatTag, upperHalf[3], lowerHalf[3]);
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            packet.origin[axis] = hn::ConcatEven(floatTag, upperHalf[axis], lowerHalf[axis]);
            packet.direction[axis] = hn::ConcatOdd(floatTag, upperHalf[axis], lowerHalf[axis]);
            packet.inverseDirection[axis] =
                Max(Min(splat(1) / packet.direction[axis], splat(1e38f)), splat(-1e38f));
        }
        return packet;
    }
};

HWY_INLINE Mask isInside(const EdgeTerms<VecF32>& terms)
{
    return terms.computeInsideMargin() >= splat(0);
}

/// Meaningful only in the lanes that are inside.
HWY_INLINE Mask isSinglePrecisionSafe(const EdgeTerms<VecF32>& terms)
{
    return terms.computePrecisionMargin(splat(maxCancellationRatio), splat(minSafeMagnitude)) > splat(0);
}

/// SIMD version of `isCloserHit()`.
HWY_INLINE Mask areCloserHits(VecF32 t, uint32_t triangle, VecF32 tMin, VecF32 closestT,
                              VecU32 closestTriangle)
{
    const Mask hasLowerIndex = hn::RebindMask(floatTag, hn::Set(uintTag, triangle) < closestTriangle);
    return hn::And(t >= tMin, hn::Or(t < closestT, hn::And(t == closestT, hasLowerIndex)));
}

/// Stores the first `hits.size()` lanes in `hits`.
HWY_INLINE void storeHits(VecF32 t, VecU32 triangles, std::span<Hit> hits)
{
    const Mask missed = hn::RebindMask(floatTag, triangles == hn::Set(uintTag, invalidTriangleIndex));
    const auto distances = toArray(floatTag, hn::IfThenElse(missed, splat(infinity), t));
    const auto indices = toArray(uintTag, triangles);
    for (size_t lane = 0; lane < hits.size(); ++lane)
        hits[lane] = {distances[lane], indices[lane]};
}

/// SIMD version of `ShearedRay`.
struct ShearedRayPacket {
    Mask isXDominant, isYDominant; ///< Lanes whose dominant axis is x or y; in all other lanes it is z.
    VecF32 inverseZ, slopeX, slopeY;

    HWY_INLINE explicit ShearedRayPacket(const RayPacket& rays)
        : isXDominant(Abs(rays.direction[0]) >= Max(Abs(rays.direction[1]), Abs(rays.direction[2]))),
          isYDominant(hn::AndNot(isXDominant, Abs(rays.direction[1]) >= Abs(rays.direction[2]))),
          inverseZ(splat(1) / getPermutedComponent(rays.direction, 2)),
          slopeX(getPermutedComponent(rays.direction, 0) * inverseZ),
          slopeY(getPermutedComponent(rays.direction, 1) * inverseZ)
    {
    }

    /// Returns component `axis` of `vector` after the cyclic permutation that makes the dominant axis z.
    HWY_INLINE VecF32 getPermutedComponent(const Vec3Lanes& vector, int axis) const
    {
        return hn::IfThenElse(isXDominant, vector[(axis + 1) % 3],
                              hn::IfThenElse(isYDominant, vector[(axis + 2) % 3], vector[axis]));
    }
};
