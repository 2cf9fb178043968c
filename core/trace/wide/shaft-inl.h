// A shaft is an AABB swept from the origins of a batch of rays to their endpoints. It takes the rays through
// the top of the tree together. Included by kernels.cpp once per instruction set.

class Shaft {
public:
    /// Returns nullopt if a ray is unbounded.
    static HWY_INLINE std::optional<Shaft> fromRays(std::span<const Ray> rays)
    {
        auto minOrigin = hn::Set(floatTag4, infinity);
        auto minEnd = minOrigin;
        auto maxOrigin = Neg(minOrigin);
        auto maxEnd = maxOrigin;
        for (const Ray& ray : rays) { // With these operand orders, a NaN does not replace the bounds.
            const auto origin = hn::LoadU(floatTag4, &ray.origin.x);
            const auto end =
                hn::MulAdd(hn::LoadU(floatTag4, &ray.direction.x), hn::Set(floatTag4, ray.tMax), origin);
            minOrigin = Min(origin, minOrigin);
            maxOrigin = Max(origin, maxOrigin);
            minEnd = Min(end, minEnd);
            maxEnd = Max(end, maxEnd);
        }
        // The last lane of an endpoint is at least `tMax` squared.
        const Aabb endBounds{toVec3(minEnd), toVec3(maxEnd)};
        if (!(toArray(floatTag4, maxEnd)[3] < 1e36f &&
              getMaxComponent(glm::max(-endBounds.min, endBounds.max)) < 1e30f))
            return std::nullopt;
        return Shaft({toVec3(minOrigin), toVec3(maxOrigin)}, endBounds);
    }

    HWY_INLINE Shaft(const Aabb& originBounds, const Aabb& endBounds)
    {
        const Aabb totalBounds = computeUnion(originBounds, endBounds);
        const float epsilon =
            4 * distanceRelativeError * getMaxComponent(glm::max(-totalBounds.min, totalBounds.max)) + 1e-30f;
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            // A stationary face is treated as moving outward by `epsilon`.
            const float lowerDelta = endBounds.min[axis] - originBounds.min[axis];
            const float upperDelta = endBounds.max[axis] - originBounds.max[axis];
            m_startBounds[axis] = {originBounds.min[axis] - epsilon, originBounds.max[axis] + epsilon};
            m_inverseDeltas[axis] = {1 / (std::abs(lowerDelta) < epsilon ? -epsilon : lowerDelta),
                                     1 / (std::abs(upperDelta) < epsilon ? epsilon : upperDelta)};
        }
    }

    HWY_INLINE uint32_t intersectChildren(const float* node) const
    {
        VecF32 tNear = splat(0);
        VecF32 tFar = splat(1);
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            const VecF32 tLowerFace =
                (load(node, 2 * axis + 1) - splat(m_startBounds[axis][0])) * splat(m_inverseDeltas[axis][0]);
            const VecF32 tUpperFace =
                (load(node, 2 * axis) - splat(m_startBounds[axis][1])) * splat(m_inverseDeltas[axis][1]);
            if (m_inverseDeltas[axis][0] > 0)
                tFar = Min(tFar, tLowerFace);
            else
                tNear = Max(tNear, tLowerFace);
            if (m_inverseDeltas[axis][1] > 0)
                tNear = Max(tNear, tUpperFace);
            else
                tFar = Min(tFar, tUpperFace);
        }
        return toBitMask(tNear <= tFar);
    }

private:
    std::array<std::array<float, 2>, 3> m_startBounds, m_inverseDeltas;
};

/// Calls `visitSlot(slot)` for each of a few subtrees that together contain every leaf that `shaft` overlaps.
HWY_INLINE void findEntryPoints(const WideTree& tree, const Shaft& shaft, const auto& visitSlot)
{
    // Every ray is tested against every entry point, so there are no more of them than a node has children.
    constexpr size_t maxEntryCount = laneCount;
    std::array<const float*, 256> queue;
    size_t queueSize = 0;
    const auto queueChildren = [&](const float* node, uint32_t hitMask) {
        for (; hitMask; hitMask &= hitMask - 1)
            queue[queueSize++] = node + std::countr_zero(hitMask);
    };
    queueChildren(getNodeRows(tree, 0), shaft.intersectChildren(getNodeRows(tree, 0)));
    for (size_t index = 0, expandedCount = 0; index < queueSize; ++index) {
        if (const uint32_t ref = getChildRef(queue[index]);
            !(ref & WideTree::leafFlag) && queueSize + laneCount <= queue.size()) {
            const float* const node = getNodeRows(tree, ref);
            if (const uint32_t hitMask = shaft.intersectChildren(node);
                queueSize + std::popcount(hitMask) - (expandedCount + 1) <= maxEntryCount) {
                queueChildren(node, hitMask);
                ++expandedCount;
                continue;
            }
        }
        visitSlot(queue[index]);
    }
}
