// Traversal of a two-level BVH: each level runs the BVH traversal, with a stack of its own. Included by
// packet_traversal-inl.h once per instruction set.

/// The state in world space. Its leaves transform the rays into object space, and traverse a BLAS.
class TlasTraversalState : public PacketTraversalState {
public:
    HWY_INLINE TlasTraversalState(const PacketTraversalState& state, const TwoLevelBvh& tree,
                                  StackTraverser<Bvh>& blasTraverser)
        : PacketTraversalState(state), m_tree(tree), m_data(*request.tree.traversalData()->twoLevel),
          m_blasTraverser(blasTraverser)
    {
    }

    /// See `TwoLevelData::relativeMargin`.
    HWY_INLINE StackEntry intersectAabb(Mask activeLanes, uint32_t node, const Aabb& box, float margin)
    {
        VecF32 distance = splat(0);
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis)
            distance = Max(distance, Max(packet.origin[axis] - splat(box.min[axis]),
                                         splat(box.max[axis]) - packet.origin[axis]));
        return intersectExpandedAabb(activeLanes, node, box,
                                     splat(margin) + distance * splat(m_data.relativeMargin));
    }

    HWY_INLINE void intersectLeaf(const Bvh& tlas, const StackEntry& leaf)
    {
        stats.visitedLeafCount = incrementIf(stats.visitedLeafCount, leaf.rayMask);
        for (const uint32_t entry :
             std::span(tlas.primIndices).subspan(tlas.nodes[leaf.node].first, tlas.nodes[leaf.node].count))
            if (isAnyLaneSet(hn::And(leaf.rayMask, activeMask)))
                enterInstance(entry, leaf);
    }

private:
    HWY_NOINLINE void enterInstance(uint32_t entryIndex, const StackEntry& leaf)
    {
        const TlasEntry& entry = m_tree.entries[entryIndex];
        const Mask activeLanes = hn::And(leaf.rayMask, activeMask);
        stats.enteredInstanceCount = incrementIf(stats.enteredInstanceCount, activeLanes);
        for (size_t lane = 0; lane < rays.size(); ++lane)
            m_objectRays[lane] = m_data.worldToObject[entry.instance].transformRay(rays[lane]);

        PacketTraversalState blasState(policy, request, {m_objectRays.data(), rays.size()}, nullptr);
        blasState.mesh = m_tree.getBlas(entry).mesh.get();
        blasState.firstTriangle = m_tree.getInstance(entry).firstTriangle;
        blasState.activeMask = activeLanes;
        blasState.closestT = closestT;
        blasState.closestTriangle = closestTriangle;
        blasState.stats = stats;
        notifyObserver([&](TraversalObserver& target) {
            blasState.observer = target.onInstanceEntered(entryIndex) ? &target : nullptr;
        });
        traverseBlas(entry, blasState);

        const auto hasNewHit = hn::RebindMask(intTag, blasState.closestTriangle != closestTriangle);
        blasState.stats.pathLength = hn::IfThenElse(
            hasNewHit, blasState.stats.pathLength + hn::Set(intTag, leaf.depth + 1), stats.pathLength);
        blasState.stats.blasNodeCount =
            stats.blasNodeCount + blasState.stats.visitedNodeCount - stats.visitedNodeCount;
        stats = blasState.stats;
        closestT = blasState.closestT;
        closestTriangle = blasState.closestTriangle;
        activeMask = hn::Or(hn::AndNot(activeLanes, activeMask), blasState.activeMask);
        notifyObserver([](TraversalObserver& target) { target.onInstanceExited(); });
    }

    HWY_INLINE void traverseBlas(const TlasEntry& entry, PacketTraversalState& blasState)
    {
        const TreeStructure& blas = m_tree.getBlas(entry);
        const BlasData& data = (*m_data.blasData)[m_tree.getInstance(entry).prototype];
        if (request.options.stack == StackKind::Stackless) {
            std::call_once(data.linksOnceFlag, [&] { data.links = buildStacklessLinks(blas.accelerator); });
            traverseStackless(getBlasBvh(blas), data.margins, data.links, blasState, entry.blasNode);
        } else {
            m_blasTraverser.setTree(getBlasBvh(blas), data.margins, data.depth, entry.blasNode);
            m_blasTraverser.traverse(blasState);
        }
    }

    const TwoLevelBvh& m_tree;
    const TwoLevelData& m_data;
    StackTraverser<Bvh>& m_blasTraverser;
    std::array<Ray, laneCount> m_objectRays;
};

class TwoLevelTraverser {
public:
    TwoLevelTraverser(const TwoLevelBvh& accelerator, const Tree& tree)
        : m_tlasTraverser(accelerator.tlas, tree.traversalData()->margins, tree.depth()),
          m_blasTraverser(accelerator.tlas, {}, 0), m_accelerator(accelerator),
          m_traversalData(*tree.traversalData())
    {
    }

    void traverse(PacketTraversalState& state)
    {
        TlasTraversalState tlasState(state, m_accelerator, m_blasTraverser);
        if (state.request.options.stack == StackKind::Stackless)
            traverseStackless(m_accelerator.tlas, m_traversalData.margins, m_traversalData.links, tlasState);
        else
            m_tlasTraverser.traverse(tlasState);
        state.closestT = tlasState.closestT;
        state.closestTriangle = tlasState.closestTriangle;
        state.stats = tlasState.stats;
    }

private:
    StackTraverser<Bvh, TlasTraversalState> m_tlasTraverser;
    StackTraverser<Bvh> m_blasTraverser; ///< Each instance sets its tree.
    const TwoLevelBvh& m_accelerator;
    const TraversalData& m_traversalData;
};
