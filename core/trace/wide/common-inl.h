// Utilities shared by the wide BVH kernels. Included by kernels.cpp once per instruction set.

#include <vector>

/// Returns a mask with one bit for each of `rayCount` rays, which must be at least one.
HWY_INLINE uint64_t getRayMask(size_t rayCount)
{
    return UINT64_MAX >> (raysPerTile - rayCount);
}

HWY_INLINE const float* getNodeRows(const WideTree& tree, uint32_t nodeRef)
{
    return tree.nodes.data() + nodeRef * (WideTree::nodeRowCount * laneCount);
}

HWY_INLINE const float* getLeafRows(const WideTree& tree, uint32_t nodeRef)
{
    return tree.leaves.data() + (nodeRef & ~WideTree::leafFlag) * (WideTree::leafRowCount * laneCount);
}

/// `slot` points to a child's lane in the first row of its parent.
HWY_INLINE uint32_t getChildRef(const float* slot)
{
    return std::bit_cast<uint32_t>(slot[6 * laneCount]);
}

HWY_INLINE void prefetchLeaf(const float* rows)
{
    HWY_UNROLL(10)
    for (size_t offset = 0; offset < WideTree::leafRowCount * laneCount; offset += 16)
        hwy::Prefetch(rows + offset);
}

HWY_INLINE uint32_t getTriangleIndex(const float* leaf, size_t lane)
{
    return std::bit_cast<uint32_t>(leaf[9 * laneCount + lane]);
}

/// Stores the lanes in `mask` from `end` on, and returns the new end. Writes a full vector.
HWY_INLINE uint32_t* appendLanes(VecU32 values, uint32_t mask, uint32_t* end)
{
    hn::StoreU(hn::BitCast(uintTag, compressLanes(hn::BitCast(floatTag, values), mask)), uintTag, end);
    return end + std::popcount(mask);
}

/// Scalar fallback for the rare intersection tests that require double precision.
HWY_NOINLINE float intersectTriangleScalar(const float* leaf, size_t lane, const ShearedRay& ray)
{
    const auto loadVertex = [&](size_t row) {
        return Vec3(leaf[row * laneCount + lane], leaf[(row + 1) * laneCount + lane],
                    leaf[(row + 2) * laneCount + lane]);
    };
    return intersectTriangle({loadVertex(0), loadVertex(3), loadVertex(6)}, ray);
}

HWY_INLINE void clearHits(const RayTile& rays, HitTile& hits)
{
    for (size_t first = 0; first < raysPerTile; first += laneCount) {
        hn::Store(rays.intervals ? load(&rays.intervals->tMax[first]) : splat(infinity), floatTag,
                  &hits.t[first]);
        hn::Store(hn::Set(uintTag, invalidTriangleIndex), uintTag, &hits.triangles[first]);
    }
}

/// A stack of children. An entry packs a distance in its high 32 bits and the offset of the child's slot in
/// its low 32 bits, so that integer comparison sorts entries by distance.
class WideStack {
public:
    explicit WideStack(uint64_t* storage) : m_bottom(storage), m_top(storage) {}

    size_t size() const { return m_top - m_bottom; }
    bool isEmpty() const { return m_top == m_bottom; }

    /// Pushes the children in `hitMask` in far-to-near order.
    HWY_INLINE void pushChildren(uint32_t nodeOffset, uint32_t hitMask, VecF32 tNear)
    {
        LaneArray distances;
        hn::Store(hn::Abs(tNear), floatTag, distances.data());
        for (uint64_t* const firstPushed = m_top; hitMask; hitMask &= hitMask - 1) {
            const int lane = std::countr_zero(hitMask);
            uint64_t entry = uint64_t{std::bit_cast<uint32_t>(distances[lane])} << 32 | (nodeOffset + lane);
            // One branchless compare-and-swap pass of insertion sort.
            for (uint64_t* slot = firstPushed; slot != m_top; ++slot) {
                const uint64_t stored = *slot;
                *slot = stored > entry ? stored : entry;
                entry = stored > entry ? entry : stored;
            }
            *m_top++ = entry;
        }
    }

    /// Returns the offset and the distance of the top entry.
    HWY_INLINE std::pair<uint32_t, float> pop()
    {
        const uint64_t entry = *--m_top;
        return {static_cast<uint32_t>(entry), std::bit_cast<float>(static_cast<uint32_t>(entry >> 32))};
    }

private:
    uint64_t* m_bottom;
    uint64_t* m_top;
};
