// The per-ray stacks and the ray queues of ray stream traversal. Included by kernels.cpp once per instruction
// set.

#if HWY_TARGET > HWY_AVX3
/// `pushOrderTable[mask * laneCount + last]` is the result of `computePushOrder(mask, last)`.
constexpr auto pushOrderTable = [] {
    std::array<std::array<uint8_t, laneCount>, laneCount << laneCount> table{};
    for (uint32_t row = 0; row < table.size(); ++row) {
        table[row].fill(row % laneCount);
        for (uint32_t lane = 0, count = 0; lane < laneCount; ++lane)
            if (row / laneCount >> lane & 1 && lane != row % laneCount)
                table[row][count++] = lane;
    }
    return table;
}();
#endif

/// Returns the indices of the lanes in `mask` other than `lastLane`, followed by copies of `lastLane`.
HWY_INLINE VecU32 computePushOrder(uint32_t mask, uint32_t lastLane)
{
#if HWY_TARGET > HWY_AVX3
    return hn::PromoteTo(uintTag, hn::LoadU(hn::Rebind<uint8_t, decltype(uintTag)>(),
                                            pushOrderTable[mask * laneCount + lastLane].data()));
#else
    const uint32_t otherLanes = mask & ~(1U << lastLane);
    return hn::IfThenElse(
        hn::FirstN(uintTag, std::popcount(otherLanes)),
        hn::BitCast(uintTag, compressLanes(hn::BitCast(floatTag, hn::Iota(uintTag, 0)), otherLanes)),
        hn::Set(uintTag, lastLane));
#endif
}

/// A stack of (`tNear`, node reference) entries for each ray, on top of a sentinel entry.
class StreamStacks {
public:
    /// As a signed integer, it is between the references of leaves and those of interior nodes.
    static constexpr int32_t sentinelRef = -1;

    HWY_INLINE StreamStacks(size_t treeDepth, size_t rayCount)
        : m_capacity((treeDepth + 2) * laneCount), m_storage(2 * m_capacity * rayCount)
    {
        for (uint32_t ray = 0; ray < rayCount; ++ray) {
            float* const bottom = getBottom(ray);
            bottom[0] = -infinity;
            bottom[m_capacity] = std::bit_cast<float>(sentinelRef);
            m_tops[ray] = bottom + 1;
        }
    }

    /// Pushes the lanes in `mask`, with `nearestLane` on top.
    HWY_INLINE void pushChildren(uint32_t ray, VecF32 tNear, VecF32 childRefs, uint32_t mask,
                                 uint32_t nearestLane)
    {
        float* const top = m_tops[ray];
        float* const refs = top + m_capacity;
        const auto order = hn::IndicesFromVec(floatTag, computePushOrder(mask, nearestLane));

        hn::StoreU(hn::TableLookupLanes(tNear, order), floatTag, top);
        hn::StoreU(hn::TableLookupLanes(childRefs, order), floatTag, refs);
        m_tops[ray] = top + std::popcount(mask);
    }

    /// For an any-hit query, which needs no `tNear`, and gains less from ordering than that costs.
    HWY_INLINE void pushUnordered(uint32_t ray, VecF32 childRefs, uint32_t mask)
    {
        float* const top = m_tops[ray];
        hn::StoreU(compressLanes(childRefs, mask), floatTag, top + m_capacity);
        m_tops[ray] = top + std::popcount(mask);
    }

    HWY_INLINE uint32_t popRef(uint32_t ray) { return std::bit_cast<uint32_t>((--m_tops[ray])[m_capacity]); }
    HWY_INLINE void clear(uint32_t ray) { m_tops[ray] = getBottom(ray) + 1; }

    /// Removes the entries whose `tNear` exceeds `maxDistance`, so that a pop needs no comparison.
    HWY_INLINE void cullEntries(uint32_t ray, float maxDistance)
    {
        const size_t capacity = m_capacity;
        const float* const end = m_tops[ray];
        float* top = getBottom(ray);
        for (const float* source = top; source < end; source += laneCount) {
            const VecF32 tNear = load(source);
            const Mask isKept = hn::And(tNear <= splat(maxDistance),
                                        hn::FirstN(floatTag, std::min<size_t>(end - source, laneCount)));
            compressStore(load(source + capacity), isKept, top + capacity);
            top += compressStore(tNear, isKept, top);
        }
        m_tops[ray] = top;
    }

private:
    HWY_INLINE float* getBottom(uint32_t ray) const { return m_storage.data() + 2 * m_capacity * ray; }

    size_t m_capacity; ///< Also the offset from an entry's `tNear` to its node reference.
    Buffer<float> m_storage;
    std::array<float*, raysPerTile> m_tops;
};

/// Rays, each with the reference of the node or leaf that it visits next.
struct StreamQueue {
    /// The padding allows full-vector loads and stores at the end.
    alignas(LaneArray) std::array<uint32_t, raysPerTile + laneCount> rays{};
    alignas(LaneArray) std::array<uint32_t, raysPerTile + laneCount> refs{};
    size_t size = 0;

    HWY_INLINE void append(VecU32 rayLanes, VecU32 refLanes, uint32_t mask)
    {
        const size_t first = size;
        appendLanes(rayLanes, mask, &rays[first]);
        size = appendLanes(refLanes, mask, &refs[first]) - refs.data();
    }
};
