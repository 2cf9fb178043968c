// Breadth-first ray stream traversal. Included by kernels.cpp once per instruction set.
//
// All rays share one queue of (ray, node) visits, so there are no stacks, no sorting, and only as many
// iterations as the tree has levels. A step is cheaper than one of ordered traversal, but a hit culls few
// nodes. That suits rays that overlap few leaves, as most shadow and bounce rays do.

class BreadthFirstStream {
public:
    /// A visit packs a child reference with a ray index, which is stored from this bit on.
    static constexpr int rayShift = 25;
    static_assert(uint32_t{raysPerTile} << rayShift == WideTree::leafFlag);

    static bool supportsTree(const WideTree& tree) { return tree.leafCount() <= 1U << rayShift; }

    HWY_INLINE BreadthFirstStream(const WideTree& tree, StreamRays& rays) : m_tree(tree), m_rays(rays) {}

    size_t queuedCount() const { return m_queuedCount; }

    /// Queues a visit of the child in `slot` for each ray that intersects its AABB. Requires `queuedCount()`
    /// to be at most `(maxVisitsPerRay * laneCount - 1) * raysPerTile`.
    HWY_INLINE void queueSubtree(const float* slot)
    {
        const auto getBounds = [&](size_t side) HWY_ATTR {
            return Vec3Lanes{splat(slot[side * laneCount]), splat(slot[(2 + side) * laneCount]),
                             splat(slot[(4 + side) * laneCount])};
        };
        const Vec3Lanes lower = getBounds(0);
        const Vec3Lanes upper = getBounds(1);
        VecU32 visits =
            hn::Or(hn::Set(uintTag, getChildRef(slot)), hn::ShiftLeft<rayShift>(hn::Iota(uintTag, 0)));
        uint32_t* end = &m_queuedVisits[m_queuedCount];
        const StreamRays& rays = m_rays;
        for (size_t first = 0, count = rays.count(); first < count; first += laneCount) {
            end = appendLanes(visits, rays.intersectPacket(first, lower, upper) & getRayMask(count) >> first,
                              end);
            visits += hn::Set(uintTag, laneCount << rayShift);
        }
        m_queuedCount = end - m_queuedVisits.data();
    }

    /// Queues a visit of each child of the root that a ray intersects.
    HWY_INLINE void queueRoot()
    {
        queueChildren(m_rays.count(),
                      [root = getNodeRows(m_tree, 0)](size_t ray) { return RayVisit{uint32_t(ray), root}; });
    }

    /// Returns false if traversal was aborted because the rays overlap too many nodes, as they do in hair.
    HWY_INLINE bool traverseQueuedVisits()
    {
        while (m_queuedCount > 0) {
            m_totalCount += m_queuedCount;
            if (const size_t limit = maxVisitsPerRay * std::max<size_t>(m_rays.count(), 4);
                m_queuedCount > limit || m_totalCount > 3 * limit)
                return false;
            const auto [nodeCount, leafCount] = partitionVisits();
            intersectLeaves(leafCount);
            queueChildren(nodeCount, [this, nodes = m_tree.nodes.data()](size_t index) HWY_ATTR {
                return unpackVisit(m_nodeVisits[index], nodes, WideTree::nodeRowCount);
            });
        }
        return true;
    }

private:
    static constexpr size_t maxVisitsPerRay = 8;
    static constexpr size_t maxVisitCount = maxVisitsPerRay * raysPerTile;

    static HWY_INLINE RayVisit unpackVisit(uint32_t visit, const float* rows, size_t rowCount)
    {
        return {(visit >> rayShift) % raysPerTile, rows + visit % (1U << rayShift) * rowCount * laneCount};
    }

    /// As a single loop, the arithmetic would delay the addresses of the stores.
    HWY_INLINE void queueChildren(size_t count, const auto& getVisit)
    {
        const StreamRays& rays = m_rays;
        std::array<uint32_t, maxVisitCount> hitMasks;
        for (size_t index = 0; index < count; ++index) {
            const auto [ray, node] = getVisit(index);
            hitMasks[index] = rays.clipToSlabs(ray, rays.computeSlabs(ray, node)).getHitMask();
        }
        uint32_t* end = &m_queuedVisits[m_queuedCount];
        for (size_t index = 0; index < count; ++index) {
            const auto [ray, node] = getVisit(index);
            end = appendLanes(hn::Or(hn::BitCast(uintTag, load(node, 6)), hn::Set(uintTag, ray << rayShift)),
                              hitMasks[index], end);
        }
        m_queuedCount = end - m_queuedVisits.data();
    }

    /// Moves the queued visits to `m_nodeVisits` and `m_leafVisits`. Returns the size of each.
    HWY_INLINE std::pair<size_t, size_t> partitionVisits()
    {
        const size_t count = std::exchange(m_queuedCount, 0);
        uint32_t* nodeEnd = m_nodeVisits.data();
        uint32_t* leafEnd = m_leafVisits.data();
        for (size_t first = 0; first < count; first += laneCount) {
            const VecU32 visits = hn::LoadU(uintTag, &m_queuedVisits[first]);
            const uint32_t validMask = allLanesMask >> (laneCount - std::min(laneCount, count - first));
            const uint32_t leafMask =
                toBitMask(hn::RebindMask(floatTag, hn::BitCast(intTag, visits) < hn::Zero(intTag)));
            nodeEnd = appendLanes(visits, validMask & ~leafMask, nodeEnd);
            leafEnd = appendLanes(visits, validMask & leafMask, leafEnd);
        }
        for (const uint32_t visit : std::span(m_leafVisits.data(), leafEnd))
            prefetchLeaf(unpackVisit(visit, m_tree.leaves.data(), WideTree::leafRowCount).rows);
        return {nodeEnd - m_nodeVisits.data(), leafEnd - m_leafVisits.data()};
    }

    HWY_NOINLINE void intersectLeaves(size_t count)
    {
        const float* const leaves = m_tree.leaves.data();
        for (size_t first = 0; first < count; first += raysPerTile)
            m_rays.intersectLeaves(
                std::min<size_t>(raysPerTile, count - first),
                [&](size_t index) HWY_ATTR {
                    return unpackVisit(m_leafVisits[first + index], leaves, WideTree::leafRowCount);
                },
                [](uint32_t) {});
    }

    const WideTree& m_tree;
    StreamRays& m_rays;
    size_t m_queuedCount = 0;
    size_t m_totalCount = 0; ///< Of all visits so far.
    // The padding allows full-vector stores at the end.
    std::array<uint32_t, maxVisitCount + laneCount> m_nodeVisits, m_leafVisits;
    std::array<uint32_t, (maxVisitCount + 1) * laneCount> m_queuedVisits;
};
