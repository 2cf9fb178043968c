// Bins primitives by centroid on all three axes, and finds the boundary with the lowest SAH cost. Included
// once per Highway target.

/// A bin's AABB and primitive count for each of the three axes.
struct alignas(128) Bin {
    std::array<PackedBounds, 3> axisBounds;

    static HWY_INLINE Bin makeEmpty()
    {
        return {{PackedBounds::makeEmpty(), PackedBounds::makeEmpty(), PackedBounds::makeEmpty()}};
    }
    HWY_INLINE void merge(const Bin& other)
    {
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis)
            axisBounds[axis].merge(other.axisBounds[axis]);
    }
    /// Extends the AABBs without accumulating the counts.
    HWY_INLINE void extend(const Bin& other)
    {
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis)
            axisBounds[axis].extend(other.axisBounds[axis]);
    }
    /// Returns the half area of each axis's AABB, which is infinite where it is empty.
    HWY_INLINE PointBlock computeAreas(bool planar) const
    {
        const auto [x, y, z] = transposePoints(floatTag4, [&](size_t lane) HWY_ATTR {
            return axisBounds[std::min<size_t>(lane, 2)].computeSize();
        });
        return planar ? x + y : x * y + (x + y) * z;
    }
    HWY_INLINE PointBlock getCounts() const
    {
        const auto getLowerHalf = [&](int axis) HWY_ATTR { return axisBounds[axis].getLowerHalf(); };
        return hn::ConcatUpperUpper(floatTag4, hn::Broadcast<3>(getLowerHalf(2)),
                                    hn::InterleaveUpper(floatTag4, getLowerHalf(0), getLowerHalf(1)));
    }
};

/// A primitive's bin indices for x, y and z, in bytes 0, 1 and 2. An array is padded to whole vectors.
using BinIndices = uint32_t;
static_assert(maxBinCount <= 256);

/// Maps centroids to their bins. It operates on doubled centroids, `min + max`.
class BinMapping {
public:
    HWY_INLINE BinMapping(const Aabb& centroidBounds, int binCount)
    {
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            const float size = 2 * (centroidBounds.max[axis] - centroidBounds.min[axis]);
            m_origin[axis] = hn::Set(floatTag8, 2 * centroidBounds.min[axis]);
            m_scale[axis] = hn::IfThenElseZero(hn::Set(floatTag8, size) > hn::Set(floatTag8, 1e-30f),
                                               hn::Set(floatTag8, computeBinSpan(binCount) / size));
        }
    }

    /// Maps one vector of primitives. The lanes after `lastLane` repeat it.
    HWY_INLINE void mapVector(const PrimRef* primRefs, size_t lastLane, BinIndices* binIndices) const
    {
        const auto centroids = transposePoints(floatTag8, [&](size_t lane) HWY_ATTR {
            return computeDoubledCentroid(primRefs[std::min(lane, lastLane)]);
        });
        const auto computeBins = [&](int axis) HWY_ATTR {
            // Adding 2^23 moves an integer to the lowest bits of the mantissa.
            return hn::BitCast(uintTag8, hn::Trunc((centroids[axis] - m_origin[axis]) * m_scale[axis]) +
                                             hn::Set(floatTag8, 0x1p23f));
        };
        hn::StoreU(computeBins(0) | hn::ShiftLeft<8>(computeBins(1)) | hn::ShiftLeft<16>(computeBins(2)),
                   uintTag8, binIndices);
    }

private:
    std::array<BoundsVec, 3> m_origin, m_scale;
};

/// Also writes each primitive's `binIndices`.
HWY_INLINE void fillBins(std::span<const PrimRef> primRefs, const Aabb& centroidBounds, std::span<Bin> bins,
                         BinIndices* binIndices)
{
    const BinMapping mapping(centroidBounds, bins.size());
    for (Bin& bin : bins)
        bin = Bin::makeEmpty();
    const auto addPrimRef = [&](size_t index) HWY_ATTR {
        const PackedBounds box = PackedBounds::fromPrimRef(primRefs[index]);
        const size_t indices = binIndices[index];
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis)
            bins[indices >> 8 * axis & 255].axisBounds[axis].addPrimitive(box);
    };
    // Adjacent primitives often map to the same bin, which creates a store-to-load dependency chain.
    // Interleaving distant ranges avoids it.
    const size_t quarterSize = primRefs.size() / (4 * boundsLaneCount) * boundsLaneCount;
    for (size_t first = 0; first < quarterSize; first += boundsLaneCount) {
        for (size_t start = first; start < 4 * quarterSize; start += quarterSize)
            mapping.mapVector(&primRefs[start], boundsLaneCount - 1, binIndices + start);
        for (size_t index = first; index < first + boundsLaneCount; ++index) {
            HWY_UNROLL(4)
            for (size_t quarter = 0; quarter < 4; ++quarter)
                addPrimRef(index + quarter * quarterSize);
        }
    }
    for (size_t first = 4 * quarterSize; first < primRefs.size(); first += boundsLaneCount)
        mapping.mapVector(&primRefs[first], primRefs.size() - first - 1, binIndices + first);
    for (size_t index = 4 * quarterSize; index < primRefs.size(); ++index)
        addPrimRef(index);
}

struct BinBoundary {
    float cost; ///< Sum of half area times primitive count over both children; infinite if there is no split.
    int axis;
    int firstRightBin;
};

HWY_INLINE BinBoundary sweepBins(std::span<const Bin> bins, size_t primCount, bool planar)
{
    const int binCount = bins.size();
    std::array<PointBlock, maxBinCount> rightAreas;
    Bin accumulated = Bin::makeEmpty();
    for (int bin = binCount - 1; bin > 0; --bin) {
        accumulated.extend(bins[bin]);
        rightAreas[bin] = accumulated.computeAreas(planar);
    }
    accumulated = Bin::makeEmpty();
    PointBlock leftCounts = hn::Zero(floatTag4);
    PointBlock bestCost = hn::Set(floatTag4, infinity);
    auto bestBin = hn::Zero(intTag4);
    for (int bin = 1; bin < binCount; ++bin) {
        accumulated.extend(bins[bin - 1]);
        leftCounts += bins[bin - 1].getCounts();
        // An empty child gives NaN, which fails the comparison.
        const PointBlock cost = accumulated.computeAreas(planar) * leftCounts +
                                rightAreas[bin] * (hn::Set(floatTag4, primCount) - leftCounts);
        const auto isLowerCost = cost < bestCost;
        bestBin = hn::IfThenElse(hn::RebindMask(intTag4, isLowerCost), hn::Set(intTag4, bin), bestBin);
        bestCost = hn::IfThenElse(isLowerCost, cost, bestCost);
    }
    const auto costs = toArray(floatTag4, bestCost);
    const int axis = getMaxAxis(-Vec3(costs[0], costs[1], costs[2]));
    return {costs[axis], axis, toArray(intTag4, bestBin)[axis]};
}
