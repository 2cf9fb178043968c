// Ordered ray stream traversal: each ray visits its nodes front to back, with a stack of its own. Included by
// kernels.cpp once per instruction set.
//
// The traversal steps of one ray are data-dependent and their branches are unpredictable, so rays are
// interleaved: each iteration partitions them into a node queue and a leaf queue, and processes each queue in
// branchless loops. Each loop is short, and its stores have addresses that do not depend on its arithmetic,
// so that the CPU overlaps many rays; as a single loop, the node step takes twice as long.

/// `Trees` is `SharedTree`, or another type that tells which wide BVH each ray traverses.
struct SharedTree {
    const WideTree& tree;
    const float* nodes = tree.nodes.data();

    HWY_INLINE const WideTree& get(uint32_t /*ray*/) const { return tree; }
    HWY_INLINE const float* getNodes(uint32_t /*ray*/) const { return nodes; }
    HWY_INLINE size_t depth() const { return tree.depth; }
};

template <Query QueryType, class Trees = SharedTree>
class RayStream {
public:
    HWY_INLINE RayStream(Trees trees, StreamRays& rays)
        : m_rays(rays), m_trees(trees), m_stacks(trees.depth(), rays.count())
    {
        for (size_t first = 0; first < rays.count(); first += laneCount)
            hn::Store(hn::Iota(uintTag, first), uintTag, &m_nodeQueue.rays[first]);
        m_nodeQueue.size = rays.count();
    }

    HWY_INLINE void traverseTree()
    {
        StreamRays& rays = m_rays;
        while (m_nodeQueue.size + m_leafQueue.size > 0) {
            intersectNodes([&](uint32_t ray, const float* node)
                               HWY_ATTR { return rays.computeSlabs(ray, node); });
            rays.intersectLeaves(
                m_leafQueue.size,
                [&](size_t index)
                    HWY_ATTR { return RayVisit{m_leafQueue.rays[index], getQueuedLeaf(index)}; },
                [&](uint32_t ray) HWY_ATTR { cullStack(ray); });
            popNextNodes({&m_nodeQueue, &m_leafQueue});
            for (size_t index = 0; index < m_leafQueue.size; ++index)
                prefetchLeaf(getQueuedLeaf(index));
        }
    }

protected:
    static HWY_INLINE uint32_t findNearestLane(const LaneArray& distances)
    {
        const VecU32 keys = hn::Or(
            hn::And(hn::BitCast(uintTag, load(distances.data())), hn::Set(uintTag, ~uint32_t{laneCount - 1})),
            hn::Iota(uintTag, 0));
        return hn::GetLane(hn::MinOfLanes(uintTag, keys)) % laneCount;
    }

    HWY_INLINE void intersectNodes(const auto& computeSlabs)
    {
        const size_t count = m_nodeQueue.size;
        const Trees trees = m_trees;
        const StreamRays& rays = m_rays;
        const auto getNode = [&](size_t index) HWY_ATTR {
            return trees.getNodes(m_nodeQueue.rays[index]) +
                   m_nodeQueue.refs[index] * (WideTree::nodeRowCount * laneCount);
        };
        std::array<LaneArray, raysPerTile> distances; // All bits are set for a child that the ray misses.
        std::array<uint32_t, raysPerTile> hitMasks;
        for (size_t index = 0; index < count; ++index) {
            const uint32_t ray = m_nodeQueue.rays[index];
            const ChildIntersections children = rays.clipToSlabs(ray, computeSlabs(ray, getNode(index)));
            hitMasks[index] = children.getHitMask();
            if constexpr (QueryType == Query::ClosestHit)
                hn::Store(hn::Or(children.tNear, hn::VecFromMask(floatTag, children.isMissed)), floatTag,
                          distances[index].data());
        }
        if constexpr (QueryType == Query::AnyHit) {
            for (size_t index = 0; index < count; ++index)
                m_stacks.pushUnordered(m_nodeQueue.rays[index], load(getNode(index), 6), hitMasks[index]);
        } else {
            std::array<uint32_t, raysPerTile> nearestLanes;
            for (size_t index = 0; index < count; ++index)
                nearestLanes[index] = findNearestLane(distances[index]);
            for (size_t index = 0; index < count; ++index)
                m_stacks.pushChildren(m_nodeQueue.rays[index], load(distances[index].data()),
                                      load(getNode(index), 6), hitMasks[index], nearestLanes[index]);
        }
    }

    HWY_INLINE const float* getQueuedLeaf(size_t index) const
    {
        return getLeafRows(m_trees.get(m_leafQueue.rays[index]), m_leafQueue.refs[index]);
    }

    /// Removes the stack entries that the closest hit of `ray`, if it has one, makes unnecessary.
    HWY_INLINE void cullStack(uint32_t ray)
    {
        if constexpr (QueryType == Query::ClosestHit)
            m_stacks.cullEntries(ray, m_rays.getClosestHit(ray).t * (1 + StreamRays::farTolerance));
        else if (m_rays.isTerminated(ray))
            m_stacks.clear(ray);
    }

    /// Empties `queues`, pops each of their rays' stacks, and queues the ray by the kind of that entry. The
    /// sentinel ends its traversal.
    HWY_INLINE void popNextNodes(std::initializer_list<StreamQueue*> queues)
    {
        size_t count = 0;
        for (StreamQueue* queue : queues) {
            for (const uint32_t ray : std::span(queue->rays.data(), std::exchange(queue->size, 0))) {
                m_popped.rays[count] = ray;
                m_popped.refs[count++] = m_stacks.popRef(ray);
            }
        }
        const VecI32 sentinel = hn::Set(intTag, StreamStacks::sentinelRef);
        for (size_t first = 0; first < count; first += laneCount) {
            const VecU32 rays = hn::Load(uintTag, &m_popped.rays[first]);
            const VecU32 refs = hn::Load(uintTag, &m_popped.refs[first]);
            const VecI32 signedRefs =
                hn::IfThenElse(hn::FirstN(intTag, count - first), hn::BitCast(intTag, refs), sentinel);
            m_nodeQueue.append(rays, refs, toBitMask(hn::RebindMask(floatTag, signedRefs > sentinel)));
            m_leafQueue.append(rays, refs, toBitMask(hn::RebindMask(floatTag, signedRefs < sentinel)));
        }
    }

    StreamQueue m_nodeQueue, m_leafQueue, m_popped;
    StreamRays& m_rays;
    Trees m_trees;
    StreamStacks m_stacks;
};

template <Query QueryType>
HWY_NOINLINE void traverseInOrder(const WideTree& tree, StreamRays& rays)
{
    RayStream<QueryType>({tree}, rays).traverseTree();
}

HWY_NOINLINE void intersectAllLeaves(const WideTree& tree, StreamRays& rays, const Progress& progress)
{
    std::array<uint32_t, raysPerTile> activeRays;
    std::ranges::iota(activeRays, 0);
    size_t activeCount = rays.count();
    for (uint32_t leafIndex = 0; leafIndex < tree.leafCount() && activeCount > 0; ++leafIndex) {
        const float* leaf = getLeafRows(tree, leafIndex);
        for (size_t index = activeCount; index-- > 0;) {
            const uint32_t ray = activeRays[index];
            // A triangle whose sheared x coordinates have one sign cannot contain the ray. That test is
            // exact, rejects nearly every triangle, and takes half of the arithmetic.
            const EdgeTerms<VecF32> terms = rays.computeEdgeTerms(ray, leaf);
            if (hn::AllFalse(floatTag, hn::And(Min(terms.a.x, Min(terms.b.x, terms.c.x)) <= splat(0),
                                               Max(terms.a.x, Max(terms.b.x, terms.c.x)) >= splat(0))))
                continue;
            LeafIntersection intersection;
            rays.intersectLeaf({ray, leaf}, intersection);
            rays.updateClosestHit(intersection);
            if (rays.isTerminated(ray))
                activeRays[index] = activeRays[--activeCount];
        }
        if (leafIndex % 1024 == 0)
            progress.throwIfCancelled();
    }
}
