// An AABB and a primitive count packed into eight SIMD lanes. Included once per Highway target.

constexpr hn::FixedTag<int32_t, 4> intTag4;
constexpr hn::CappedTag<float, 8> floatTag8;
constexpr hn::RebindToUnsigned<decltype(floatTag8)> uintTag8;
constexpr hn::RebindToSigned<decltype(floatTag8)> intTag8;
constexpr size_t boundsLaneCount = hn::MaxLanes(floatTag8);

using BoundsVec = hn::Vec<decltype(floatTag8)>;

HWY_INLINE PointBlock computeDoubledCentroid(const PrimRef& primRef)
{
    return hn::Load(floatTag4, &primRef.min.x) + hn::Load(floatTag4, &primRef.max.x);
}

HWY_INLINE void swapPrimRefs(PrimRef& a, PrimRef& b)
{
    HWY_UNROLL(2)
    for (size_t lane = 0; lane < 8; lane += boundsLaneCount) {
        const BoundsVec temporary = hn::LoadU(floatTag8, &a.min.x + lane);
        hn::StoreU(hn::LoadU(floatTag8, &b.min.x + lane), floatTag8, &a.min.x + lane);
        hn::StoreU(temporary, floatTag8, &b.min.x + lane);
    }
}

/// Lane layout: negated `min`, count, `max`, zero. The union of two AABBs is then a single SIMD max.
struct PackedBounds {
    using Lanes = std::array<float, 8>;
    static constexpr size_t vectorCount = 8 / boundsLaneCount;
    static constexpr Lanes signAndCountBits{-0.0f, -0.0f, -0.0f, 1, 0, 0, 0, 0};
    static constexpr Lanes emptyLanes{-infinity, -infinity, -infinity, 0, -infinity, -infinity, -infinity, 0};
    static constexpr std::array<uint32_t, 8> coordinateMask{~0U, ~0U, ~0U, 0, ~0U, ~0U, ~0U, 0};

    std::array<BoundsVec, vectorCount> vectors;

    /// Initializes each of `vectors` with `generator(firstLane)`.
    template <class Generator>
    static HWY_INLINE PackedBounds fromGenerator(const Generator& generator)
    {
        PackedBounds result;
        HWY_UNROLL(2)
        for (size_t vectorIndex = 0; vectorIndex < vectorCount; ++vectorIndex)
            result.vectors[vectorIndex] = generator(vectorIndex * boundsLaneCount);
        return result;
    }
    static HWY_INLINE BoundsVec loadCoordinateMask(size_t lane)
    {
        return hn::BitCast(floatTag8, hn::LoadU(uintTag8, &coordinateMask[lane]));
    }
    static HWY_INLINE BoundsVec encodeLanes(BoundsVec rawLanes, size_t lane)
    {
        return hn::Xor(hn::And(rawLanes, loadCoordinateMask(lane)),
                       hn::LoadU(floatTag8, &signAndCountBits[lane]));
    }

    static HWY_INLINE PackedBounds makeEmpty()
    {
        return fromGenerator([](size_t lane) HWY_ATTR { return hn::LoadU(floatTag8, &emptyLanes[lane]); });
    }
    static HWY_INLINE PackedBounds fromPrimRef(const PrimRef& primRef)
    {
        return fromGenerator([&](size_t lane) HWY_ATTR {
            return encodeLanes(hn::LoadU(floatTag8, &primRef.min.x + lane), lane);
        });
    }

    HWY_INLINE void merge(const PackedBounds& other)
    {
        *this = fromGenerator([&](size_t lane) HWY_ATTR {
            const BoundsVec otherLanes = other.vectors[lane / boundsLaneCount];
            return Max(vectors[lane / boundsLaneCount] + hn::AndNot(loadCoordinateMask(lane), otherLanes),
                       otherLanes);
        });
    }
    /// Equals merge() if the count of `other` is 1, with one instruction less.
    HWY_INLINE void addPrimitive(const PackedBounds& other)
    {
        *this = fromGenerator([&](size_t lane) HWY_ATTR {
            return Max(vectors[lane / boundsLaneCount] + hn::LoadU(floatTag8, &signAndCountBits[lane]),
                       other.vectors[lane / boundsLaneCount]);
        });
    }
    /// Extends the AABB without accumulating the count.
    HWY_INLINE void extend(const PackedBounds& other)
    {
        *this = fromGenerator([&](size_t lane) HWY_ATTR {
            return Max(vectors[lane / boundsLaneCount], other.vectors[lane / boundsLaneCount]);
        });
    }

    HWY_INLINE Lanes lanes() const
    {
        Lanes values;
        HWY_UNROLL(2)
        for (size_t vectorIndex = 0; vectorIndex < vectorCount; ++vectorIndex)
            hn::StoreU(vectors[vectorIndex], floatTag8, &values[vectorIndex * boundsLaneCount]);
        return values;
    }
    HWY_INLINE PointBlock getLowerHalf() const { return hn::LoadU(floatTag4, lanes().data()); }
    /// The last lane is unspecified.
    HWY_INLINE PointBlock computeSize() const
    {
        const Lanes values = lanes();
        return hn::LoadU(floatTag4, values.data()) + hn::LoadU(floatTag4, &values[4]);
    }
    HWY_INLINE Aabb toAabb() const
    {
        const Lanes values = lanes();
        return {-Vec3(values[0], values[1], values[2]), Vec3(values[4], values[5], values[6])};
    }
};
