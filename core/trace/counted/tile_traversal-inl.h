// Stack traversal of a binary BVH for a tile of camera rays. Each ray performs exactly the steps that it
// would in `StackTraverser`, but all packets share each node's loads and branches, and the work that depends
// only on the ray origin. Included by traversal.cpp once per instruction set.

/// Returns whether `rays` have the same origin, direction signs and dominant axis.
HWY_INLINE bool areRaysCoherent(std::span<const Ray> rays)
{
    const int z = getMaxAxis(glm::abs(rays[0].direction));
    const auto origin = hn::LoadU(floatTag4, &rays[0].origin.x);
    const auto signs = hn::And(hn::LoadU(floatTag4, &rays[0].direction.x), hn::Set(floatTag4, -0.0f));
    const auto otherAxes = hn::Iota(floatTag4, 0) != hn::Set(floatTag4, z);
    auto isCoherent = hn::FirstN(floatTag4, 3);
    for (const Ray& ray : rays) {
        const auto direction = hn::Xor(hn::LoadU(floatTag4, &ray.direction.x), signs);
        const auto isMinor = direction < hn::Set(floatTag4, std::abs((&ray.direction.x)[z]));
        isCoherent =
            hn::And(hn::AndNot(hn::Xor(isMinor, otherAxes), isCoherent),
                    hn::And(direction > hn::Zero(floatTag4), hn::LoadU(floatTag4, &ray.origin.x) == origin));
    }
    return hn::CountTrue(floatTag4, isCoherent) == 3;
}

class TileTraverser {
public:
    static bool supportsRequest(const TraversalRequest& request)
    {
        const Tree& tree = request.tree;
        const Bvh* bvh = tree.accelerator.getIf<Bvh>();
        return bvh && bvh->nodes[0].childCount() == 2 && tree.depth() <= maxTreeDepth && !tree.mesh->planar &&
               !request.observer && request.query == Query::ClosestHit &&
               request.options.stack == StackKind::Full;
    }

    /// `rays` has `raysPerTile` elements, and satisfies areRaysCoherent().
    HWY_INLINE TileTraverser(const TraversalRequest& request, std::span<const Ray> rays)
        : m_packets([&]<size_t... Index>(std::index_sequence<Index...>) HWY_ATTR {
              return std::array{
                  PacketTraversalState({}, request, rays.subspan(Index * laneCount, laneCount), nullptr)...};
          }(std::make_index_sequence<packetCount>())),
          m_tree(*request.tree.accelerator.getIf<Bvh>()), m_margins(request.tree.traversalData()->margins),
          m_options(request.options), m_firstRay(rays[0]), m_shearedRay(rays[0].origin, rays[0].direction),
          m_distanceStorage(2 * request.tree.depth() + 3)
    {
    }

    /// Returns false at a node that does not have two children.
    HWY_INLINE bool traverse()
    {
        for (size_t index = 0; index < m_distanceStorage.size(); ++index)
            m_stack[index].distances = &m_distanceStorage[index];
        Entry& root = m_stack[0];
        root = {.distances = root.distances};
        const Faces faces = computeFaces(0);
        for (size_t packet = 0; packet < packetCount; ++packet) {
            root.rayMask |= intersectChild(packet, faces, hn::FirstN(floatTag, laneCount), *root.distances);
            m_packets[packet].stats.boxTestCount = hn::Set(intTag, 1);
        }
        for (m_stackSize = root.rayMask != 0; m_stackSize > 0;) {
            const BvhNode& node = m_tree.nodes[m_stack[--m_stackSize].node];
            if (node.isLeaf())
                intersectLeaf(node, m_stack[m_stackSize]);
            else if (node.count == 2)
                pushChildren(node.first);
            else
                return false;
        }
        return true;
    }

    HWY_INLINE void storeResults(std::span<Hit> hits, std::span<TraversalStats> stats)
    {
        for (size_t packet = 0; packet < packetCount; ++packet) {
            PacketStats& counts = m_packets[packet].stats;
            counts.boxTestCount += counts.visitedNodeCount + counts.visitedNodeCount;
            counts.visitedNodeCount += counts.visitedLeafCount;
            counts.maxStackDepth = hn::PromoteTo(intTag, hn::LoadU(hn::Rebind<uint8_t, decltype(intTag)>(),
                                                                   &m_maxPendingCounts[packet * laneCount]));
            m_packets[packet].storeResults(packet * laneCount, hits, stats);
        }
    }

private:
    /// Each ray's `tNear`, or NaN if the ray does not visit the node.
    using Distances = std::array<LaneArray, packetCount>;
    using ByteCounts = std::array<uint8_t, raysPerTile>;

    struct Entry {
        ByteCounts pendingCounts; ///< For each ray, the size of its own stack when it visits the node.
        Distances* distances;     ///< Every element of `m_stack` has a different one.
        uint64_t rayMask;
        uint32_t node, depth;
    };

    /// The offsets from the ray origin to the near and far faces of an AABB.
    struct Faces {
        Vec3Lanes nearOffsets, farOffsets;
    };

    HWY_INLINE Faces computeFaces(uint32_t node) const
    {
        const Aabb& box = m_tree.nodes[node].box;
        Faces faces;
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            const bool isNegative = m_firstRay.direction[axis] < 0;
            const float margin = isNegative ? -m_margins[node] : m_margins[node];
            faces.nearOffsets[axis] =
                splat((isNegative ? box.max : box.min)[axis] - m_firstRay.origin[axis] - margin);
            faces.farOffsets[axis] =
                splat((isNegative ? box.min : box.max)[axis] - m_firstRay.origin[axis] + margin);
        }
        return faces;
    }

    static HWY_INLINE void forEachPacket(uint64_t rayMask, const auto& visitPacket)
    {
        // The addition carries into a packet's last lane if any of its other lanes is set.
        constexpr uint64_t lastLanes = firstLanes << (laneCount - 1);
        for (uint64_t bits = (((rayMask & ~lastLanes) + ~lastLanes) | rayMask) & lastLanes; bits;
             bits &= bits - 1)
            visitPacket(std::countr_zero(bits) / laneCount);
    }

    /// Returns the rays of `packet` that visit the node of `distances`.
    HWY_INLINE Mask findVisitingRays(size_t packet, const Distances& distances) const
    {
        const PacketTraversalState& state = m_packets[packet];
        return load(distances[packet].data()) <= (m_options.pruneByDistance ? state.closestT : state.tMax);
    }

    /// Returns the bits of the rays that hit, at their indices in the tile.
    HWY_INLINE uint64_t intersectChild(size_t packet, const Faces& faces, Mask activeLanes,
                                       Distances& distances) const
    {
        const PacketTraversalState& state = m_packets[packet];
        VecF32 tNear = state.packet.tMin;
        VecF32 tFar = state.tMax;
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            tNear = Max(faces.nearOffsets[axis] * state.inverseNear[axis], tNear);
            tFar = Min(faces.farOffsets[axis] * state.inverseFar[axis], tFar);
        }
        const Mask isHit = hn::And(activeLanes, tNear <= tFar);
        hn::Store(hn::Or(tNear, hn::VecFromMask(floatTag, hn::Not(isHit))), floatTag,
                  distances[packet].data());
        return uint64_t{toBitMask(isHit)} << packet * laneCount;
    }

    /// Replaces the entry above the top of the stack with its children.
    HWY_INLINE void pushChildren(uint32_t firstChild)
    {
        Entry& left = m_stack[m_stackSize];
        Entry& right = m_stack[m_stackSize + 1];
        const Faces leftFaces = computeFaces(firstChild);
        const Faces rightFaces = computeFaces(firstChild + 1);
        prefetchContents(m_tree, m_margins, firstChild);
        prefetchContents(m_tree, m_margins, firstChild + 1);
        Distances& leftDistances = *left.distances;
        Distances& rightDistances = *right.distances;
        uint64_t leftMask = 0;
        uint64_t rightMask = 0;
        forEachPacket(left.rayMask, [&](size_t packet) HWY_ATTR {
            const Mask activeLanes = findVisitingRays(packet, leftDistances);
            // Until storeResults(), this counts only interior nodes.
            VecI32& visitCounts = m_packets[packet].stats.visitedNodeCount;
            visitCounts = incrementIf(visitCounts, activeLanes);
            leftMask |= intersectChild(packet, leftFaces, activeLanes, leftDistances);
            rightMask |= intersectChild(packet, rightFaces, activeLanes, rightDistances);
        });
        ++left.depth;
        if (leftMask == 0 || rightMask == 0) {
            left.node = firstChild + (leftMask == 0);
            left.rayMask = leftMask | rightMask;
            left.distances = leftMask ? &leftDistances : &rightDistances;
            right.distances = leftMask ? &rightDistances : &leftDistances;
            m_stackSize += left.rayMask != 0;
            return;
        }

        const uint64_t bothMask = leftMask & rightMask;
        uint64_t rightFirstMask = 0;
        forEachPacket(m_options.nearChildFirst ? bothMask : 0, [&](size_t packet) HWY_ATTR {
            rightFirstMask |=
                uint64_t{toBitMask(load(rightDistances[packet].data()) < load(leftDistances[packet].data()))}
                << packet * laneCount;
        });
        const uint64_t leftFirstMask = bothMask & ~rightFirstMask;
        const Entry leftEntry{addPending(left.pendingCounts, leftFirstMask), &leftDistances, leftMask,
                              firstChild, left.depth};
        const Entry rightEntry{addPending(left.pendingCounts, rightFirstMask), &rightDistances, rightMask,
                               firstChild + 1, left.depth};
        m_stack[m_stackSize++] = rightFirstMask ? leftEntry : rightEntry;
        m_stack[m_stackSize++] = rightFirstMask ? rightEntry : leftEntry;
        if (leftFirstMask && rightFirstMask) [[unlikely]]
            deferRays(leftFirstMask);
    }

    /// Returns `counts` with one added for each ray in `rayMask`, and records their maximum.
    HWY_INLINE ByteCounts addPending(const ByteCounts& counts, uint64_t rayMask)
    {
        constexpr hn::CappedTag<uint8_t, raysPerTile> byteTag;
        const auto maskBytes = std::bit_cast<std::array<uint8_t, 16>>(std::array<uint64_t, 2>{rayMask});
        ByteCounts sums;
        HWY_UNROLL(4)
        for (size_t first = 0; first < raysPerTile; first += hn::Lanes(byteTag)) {
            const auto values = hn::LoadU(byteTag, &counts[first]) -
                                hn::VecFromMask(byteTag, hn::LoadMaskBits(byteTag, &maskBytes[first / 8]));
            hn::StoreU(values, byteTag, &sums[first]);
            hn::StoreU(Max(values, hn::LoadU(byteTag, &m_maxPendingCounts[first])), byteTag,
                       &m_maxPendingCounts[first]);
        }
        return sums;
    }

    /// Moves the rays in `rayMask` from the top entry to a new entry below its sibling.
    HWY_NOINLINE void deferRays(uint64_t rayMask)
    {
        Entry* const end = &m_stack[m_stackSize++];
        Distances* const distances = end->distances;
        std::shift_right(end - 2, end + 1, 1);
        end[-2] = end[0];
        end[-2].distances = distances;
        end[-2].rayMask = rayMask;
        end[0].rayMask &= ~rayMask;
        for (size_t packet = 0; packet < packetCount; ++packet) {
            const auto maskBytes = std::bit_cast<std::array<uint8_t, 8>>(rayMask >> packet * laneCount);
            const Mask isDeferred = hn::LoadMaskBits(floatTag, maskBytes.data());
            float* const source = (*end->distances)[packet].data();
            hn::Store(hn::IfThenElse(isDeferred, load(source), hn::NaN(floatTag)), floatTag,
                      (*distances)[packet].data());
            hn::Store(hn::IfThenElse(isDeferred, hn::NaN(floatTag), load(source)), floatTag, source);
        }
    }

    HWY_INLINE void intersectLeaf(const BvhNode& leaf, const Entry& entry)
    {
        std::array<Mask, packetCount> activeLanes;
        uint64_t rayMask = 0;
        forEachPacket(entry.rayMask, [&](size_t packet) HWY_ATTR {
            const Mask active = activeLanes[packet] = findVisitingRays(packet, *entry.distances);
            PacketStats& counts = m_packets[packet].stats;
            counts.visitedLeafCount = incrementIf(counts.visitedLeafCount, active);
            counts.triangleTestCount +=
                hn::IfThenElseZero(hn::RebindMask(intTag, active), hn::Set(intTag, leaf.count));
            rayMask |= uint64_t{toBitMask(active)} << packet * laneCount;
        });
        for (const uint32_t index :
             std::span(m_tree.primIndices).subspan(leaf.first, rayMask ? leaf.count : 0)) {
            const Triangle triangle = m_packets[0].mesh->getTriangle(index);
            const auto getOffsets = [&](const Vec3& point) HWY_ATTR {
                const auto getOffset = [&](int axis) HWY_ATTR {
                    return splat((&point.x)[axis] - (&m_firstRay.origin.x)[axis]);
                };
                return Vec3Lanes{getOffset(m_shearedRay.x), getOffset(m_shearedRay.y),
                                 getOffset(m_shearedRay.z)};
            };
            const std::array offsets{getOffsets(triangle.a), getOffsets(triangle.b), getOffsets(triangle.c)};
            forEachPacket(rayMask, [&](size_t packet) HWY_ATTR {
                PacketTraversalState& state = m_packets[packet];
                const EdgeTerms<VecF32> terms = state.computeEdgeTerms(offsets);
                if (const Mask inside = hn::And(activeLanes[packet], isInside(terms)); isAnyLaneSet(inside))
                    state.updateClosestHits(inside, state.computeHitDistances(inside, terms, triangle), index,
                                            entry.depth);
            });
        }
    }

    std::array<PacketTraversalState, packetCount> m_packets;
    const Bvh& m_tree;
    std::span<const float> m_margins;
    TraversalOptions m_options;
    Ray m_firstRay;
    ShearedRay m_shearedRay;
    Buffer<Distances> m_distanceStorage;
    ByteCounts m_maxPendingCounts{};
    size_t m_stackSize = 0;
    /// If the rays disagree on the order of two children, one of them has two entries.
    std::array<Entry, 2 * maxTreeDepth + 3> m_stack;
};

/// Returns false if `rays` are incoherent or the tree is not binary.
[[gnu::flatten]] HWY_NOINLINE bool traverseTile(const TraversalRequest& request, std::span<const Ray> rays,
                                                std::span<Hit> hits, std::span<TraversalStats> stats)
{
    if (rays.size() != raysPerTile || !areRaysCoherent(rays))
        return false;
    request.progress.throwIfCancelled();
    TileTraverser traverser(request, rays);
    if (!traverser.traverse())
        return false;
    traverser.storeResults(hits, stats);
    return true;
}
