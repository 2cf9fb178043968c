// The packet state and operations shared by all traversal algorithms. Each ray performs exactly the same
// steps as in single-ray traversal. Included by packet_traversal-inl.h once per instruction set.

/// A node, the mask of rays that intersect it, and each ray's parametric interval inside it.
struct StackEntry {
    VecF32 tNear, tFar;
    Mask rayMask;
    uint32_t node;
    uint32_t depth;
    uint32_t rank; ///< The visit order among the intersected siblings, in single-ray traversal.

    /// The implicit assignment copies whole vectors, whose loads stall on the narrower stores of the
    /// integers.
    HWY_INLINE void assign(const StackEntry& other)
    {
        tNear = other.tNear;
        tFar = other.tFar;
        rayMask = other.rayMask;
        node = other.node;
        depth = other.depth;
        rank = other.rank;
    }
    HWY_INLINE NodeVisit toFirstRayVisit() const { return {node, hn::GetLane(tNear), hn::GetLane(tFar)}; }
};

HWY_INLINE bool isAnyLaneSet(Mask mask)
{
    return !hn::AllFalse(floatTag, mask);
}

/// A direct-mapped cache of the triangles tested against a ray. A hash collision evicts the older entry.
class Mailbox {
public:
    void clear() { m_slots.fill(invalidTriangleIndex); }
    bool tryInsert(uint32_t triangle)
    {
        return std::exchange(m_slots[triangle * 0x9e3779b1 >> 24], triangle) != triangle;
    }

private:
    std::array<uint32_t, 256> m_slots;
};

/// SIMD version of `TraversalStats`.
struct PacketStats {
    VecI32 visitedNodeCount, boxTestCount, planeTestCount, triangleTestCount, visitedLeafCount, maxStackDepth;
    VecI32 pathLength; ///< The number of nodes on the path from the root to the closest hit.
    VecI32 enteredInstanceCount, blasNodeCount;

    HWY_INLINE void storeStats(std::span<TraversalStats> stats) const
    {
        const std::array counters{toArray(intTag, visitedNodeCount),
                                  toArray(intTag, boxTestCount),
                                  toArray(intTag, planeTestCount),
                                  toArray(intTag, triangleTestCount),
                                  toArray(intTag, visitedLeafCount),
                                  toArray(intTag, maxStackDepth),
                                  toArray(intTag, visitedNodeCount - Min(pathLength, visitedNodeCount)),
                                  toArray(intTag, enteredInstanceCount),
                                  toArray(intTag, blasNodeCount)};
        for (size_t lane = 0; lane < stats.size(); ++lane) {
            const auto getCounter = [&](size_t counterIndex) {
                return static_cast<uint32_t>(counters[counterIndex][lane]);
            };
            stats[lane] = {getCounter(0), getCounter(1), getCounter(2), getCounter(3), getCounter(4),
                           getCounter(5), getCounter(6), getCounter(7), getCounter(8)};
        }
    }
};

struct PacketTraversalState {
    /// `inputRays` has at most `laneCount` elements, and exactly one if `rayMailbox` is not null.
    HWY_INLINE PacketTraversalState(TraversalPolicy traversalPolicy, const TraversalRequest& traversalRequest,
                                    std::span<const Ray> inputRays, Mailbox* rayMailbox)
        : packet(RayPacket::fromRays(inputRays)), sheared(packet),
          tMax(Min(packet.tMax, splat(maxHitDistance))), closestT(tMax),
          closestTriangle(hn::Set(uintTag, invalidTriangleIndex)),
          activeMask(hn::FirstN(floatTag, inputRays.size())),
          inPlaneMask(hn::And(packet.origin[2] == splat(0), packet.direction[2] == splat(0))),
          request(traversalRequest), mesh(traversalRequest.tree.mesh.get()), rays(inputRays),
          mailbox(rayMailbox), observer(traversalRequest.observer), policy(traversalPolicy),
          isPlanar(mesh->planar)
    {
        const float epsilon = policy.slabEpsilon();
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            packet.inverseDirection[axis] =
                policy.selectInverseDirection(packet.direction[axis], packet.inverseDirection[axis]);
            inverseNear[axis] = packet.inverseDirection[axis] * splat(1 - epsilon);
            inverseFar[axis] = packet.inverseDirection[axis] * splat(1 + epsilon);
            dirIsNeg[axis] = packet.inverseDirection[axis] < splat(0);
        }
        const VecI32 zero = hn::Zero(intTag);
        stats = {zero, zero, zero, zero, zero, zero, zero, zero, zero};
    }

    template <class Callback>
    HWY_INLINE void notifyObserver(const Callback& callback) const
    {
        if (observer) [[unlikely]] {
            updateObserverStats();
            callback(*observer);
        }
    }

    /// Removes inactive rays from `entry.rayMask` and, if `cullByDistance` is set, rays whose closest hit
    /// precedes the node. Counts a visit for the remaining rays and returns whether there are any.
    HWY_INLINE bool visitNode(StackEntry& entry, bool cullByDistance)
    {
        const Mask activeLanes = hn::And(entry.rayMask, activeMask);
        entry.rayMask = cullByDistance ? hn::And(activeLanes, entry.tNear <= closestT) : activeLanes;
        if (!isAnyLaneSet(entry.rayMask)) {
            notifyObserver([&](TraversalObserver& target)
                               HWY_ATTR { target.onNodeCulled(entry.toFirstRayVisit()); });
            return false;
        }
        stats.visitedNodeCount = incrementIf(stats.visitedNodeCount, entry.rayMask);
        notifyObserver([&](TraversalObserver& target) HWY_ATTR {
            target.onNodeVisited(entry.toFirstRayVisit(), hn::CountTrue(floatTag, entry.rayMask));
        });
        return true;
    }

    HWY_INLINE StackEntry intersectAabb(Mask activeLanes, uint32_t node, const Aabb& box, float margin)
    {
        return intersectExpandedAabb(activeLanes, node, box, splat(margin));
    }

    HWY_INLINE StackEntry intersectExpandedAabb(Mask activeLanes, uint32_t node, const Aabb& box,
                                                VecF32 margin)
    {
        StackEntry result{packet.tMin, tMax, activeLanes, node, 0, 0};
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            const VecF32 lowerOffset = splat(box.min[axis]) - packet.origin[axis] - margin;
            const VecF32 upperOffset = splat(box.max[axis]) - packet.origin[axis] + margin;
            VecF32 tNear = hn::IfThenElse(dirIsNeg[axis], upperOffset, lowerOffset) * inverseNear[axis];
            VecF32 tFar = hn::IfThenElse(dirIsNeg[axis], lowerOffset, upperOffset) * inverseFar[axis];
            tFar = policy.adjustSlabExit(tNear, tFar);
            if (axis == 2 && isPlanar) [[unlikely]] {
                tNear = hn::IfThenElse(inPlaneMask, result.tNear, tNear);
                tFar = hn::IfThenElse(inPlaneMask, result.tFar, tFar);
            }
            result.tNear = Max(tNear, result.tNear);
            result.tFar = Min(tFar, result.tFar);
        }
        result.rayMask = hn::And(activeLanes, result.tNear <= result.tFar);
        stats.boxTestCount = incrementIf(stats.boxTestCount, activeLanes);
        notifyObserver([&](TraversalObserver& target)
                           HWY_ATTR { target.onBoxTested(result.toFirstRayVisit()); });
        return result;
    }

    HWY_INLINE void intersectPrimitive(Mask activeLanes, uint32_t primitive, int depth)
    {
        const VecF32 t = computeHitDistances(activeLanes, mesh->getTriangle(primitive));
        const uint32_t index = firstTriangle + primitive;
        stats.triangleTestCount = incrementIf(stats.triangleTestCount, activeLanes);
        notifyObserver([&](TraversalObserver& target) HWY_ATTR {
            target.onTriangleTested({hn::GetLane(t), index}, hn::CountTrue(floatTag, activeLanes));
        });
        const Mask closer = updateClosestHits(activeLanes, t, index, depth);
        if (request.query == Query::AnyHit)
            activeMask = hn::AndNot(closer, activeMask);
        notifyObserver([&](TraversalObserver& target) HWY_ATTR {
            if (isAnyLaneSet(closer))
                target.onClosestHitUpdated({hn::GetLane(t), index});
        });
    }

    /// Returns the lanes whose closest hit changed.
    HWY_INLINE Mask updateClosestHits(Mask activeLanes, VecF32 t, uint32_t triangle, int depth)
    {
        const Mask closer =
            hn::And(activeLanes, areCloserHits(t, triangle, packet.tMin, closestT, closestTriangle));
        closestT = hn::IfThenElse(closer, t, closestT);
        closestTriangle =
            hn::IfThenElse(hn::RebindMask(uintTag, closer), hn::Set(uintTag, triangle), closestTriangle);
        stats.pathLength =
            hn::IfThenElse(hn::RebindMask(intTag, closer), hn::Set(intTag, depth + 1), stats.pathLength);
        return closer;
    }

    /// `offsets` are from the ray origins to the vertices, with the dominant axis last.
    HWY_INLINE EdgeTerms<VecF32> computeEdgeTerms(const std::array<Vec3Lanes, 3>& offsets) const
    {
        const auto shearVertex = [&](const Vec3Lanes& offset) HWY_ATTR {
            return shear(offset[0], offset[1], offset[2], sheared.slopeX, sheared.slopeY);
        };
        return {shearVertex(offsets[0]), shearVertex(offsets[1]), shearVertex(offsets[2])};
    }

    /// Returns NaN in the lanes that are not `inside`.
    HWY_INLINE VecF32 computeHitDistances(Mask inside, const EdgeTerms<VecF32>& terms,
                                          const Triangle& triangle) const
    {
        const VecF32 t = hn::IfThenElse(inside, terms.depth() * sheared.inverseZ, hn::NaN(floatTag));
        const Mask impreciseMask = hn::AndNot(isSinglePrecisionSafe(terms), inside);
        return isAnyLaneSet(impreciseMask) ? intersectScalarFallback(t, impreciseMask, triangle) : t;
    }

    /// Writes to `hits` and `allStats`, unless they are empty, from index `first` on.
    HWY_INLINE void storeResults(size_t first, std::span<Hit> hits, std::span<TraversalStats> allStats) const
    {
        if (!hits.empty())
            storeHits(closestT, closestTriangle, hits.subspan(first, rays.size()));
        if (!allStats.empty())
            stats.storeStats(allStats.subspan(first, rays.size()));
    }

    template <class TreeType>
    HWY_INLINE void intersectLeaf(const TreeType& tree, const StackEntry& leaf)
    {
        stats.visitedLeafCount = incrementIf(stats.visitedLeafCount, leaf.rayMask);
        for (const uint32_t triangle :
             std::span(tree.primIndices).subspan(tree.nodes[leaf.node].first, tree.nodes[leaf.node].count)) {
            const Mask activeLanes = hn::And(leaf.rayMask, activeMask);
            if (!isAnyLaneSet(activeLanes))
                return;
            if (!mailbox || mailbox->tryInsert(triangle))
                intersectPrimitive(activeLanes, triangle, leaf.depth);
            else
                notifyObserver([&](TraversalObserver& target) { target.onMailboxHit(triangle); });
        }
    }

    RayPacket packet;
    ShearedRayPacket sheared;
    Vec3Lanes inverseNear,
        inverseFar; ///< Scaled by 1 - epsilon and 1 + epsilon, for a conservative `tNear` and `tFar`.
    VecF32 tMax, closestT;
    VecU32 closestTriangle;
    PacketStats stats;
    std::array<Mask, 3> dirIsNeg;
    Mask activeMask;
    Mask inPlaneMask; ///< Rays in the plane z = 0. Used only if `isPlanar` is set.
    const TraversalRequest& request;
    const Mesh* mesh;           ///< In a BLAS, its prototype.
    uint32_t firstTriangle = 0; ///< In a BLAS, the offset from its triangle indices to those of the scene.
    std::span<const Ray> rays;
    Mailbox* mailbox;
    TraversalObserver* observer;
    TraversalPolicy policy;
    bool isPlanar;

private:
    HWY_NOINLINE void updateObserverStats() const
    {
        if (observer->requiresSingleRays)
            stats.storeStats({&observer->stats, 1});
    }

    /// Returns NaN in the lanes that miss `triangle`.
    HWY_INLINE VecF32 computeHitDistances(Mask activeLanes, const Triangle& triangle) const
    {
        if (isPlanar || policy.replacesTriangleTest()) [[unlikely]]
            return intersectScalarFallback(hn::NaN(floatTag), activeLanes, triangle);
        const auto getOffsets = [&](Vec3 point) HWY_ATTR {
            const Vec3Lanes offset{splat(point.x) - packet.origin[0], splat(point.y) - packet.origin[1],
                                   splat(point.z) - packet.origin[2]};
            return Vec3Lanes{sheared.getPermutedComponent(offset, 0), sheared.getPermutedComponent(offset, 1),
                             sheared.getPermutedComponent(offset, 2)};
        };
        const EdgeTerms terms =
            computeEdgeTerms({getOffsets(triangle.a), getOffsets(triangle.b), getOffsets(triangle.c)});
        const Mask inside = hn::And(activeLanes, isInside(terms));
        return isAnyLaneSet(inside) ? computeHitDistances(inside, terms, triangle) : hn::NaN(floatTag);
    }

    HWY_NOINLINE VecF32 intersectScalarFallback(VecF32 t, Mask activeLanes, Triangle triangle) const
    {
        auto laneDistances = toArray(floatTag, t);
        for (uint32_t bits = toBitMask(activeLanes); bits; bits &= bits - 1) {
            const int lane = std::countr_zero(bits);
            const Ray& ray = rays[lane];
            if (isPlanar && toBitMask(inPlaneMask) >> lane & 1)
                laneDistances[lane] = intersectTriangleEdges(triangle, ray);
            else
                laneDistances[lane] = policy.intersect(triangle, ray);
        }
        return hn::LoadU(floatTag, laneDistances.data());
    }
};

HWY_INLINE void prefetchContents(const Bvh& tree, std::span<const float> margins, uint32_t index)
{
    const BvhNode& node = tree.nodes[index];
    const uint32_t firstChild = node.isLeaf() ? 0 : node.first;
    hwy::Prefetch(tree.nodes.data() + firstChild);
    hwy::Prefetch(margins.data() + firstChild);
    hwy::Prefetch(tree.primIndices.data() + (node.first - firstChild));
}

inline const Aabb& getRootBounds(const Bvh& bvh, uint32_t root)
{
    return bvh.nodes[root].box;
}

inline const Aabb& getRootBounds(const KdTree& tree, uint32_t /*root*/)
{
    return tree.bounds;
}
