// Stack-based BVH and KD-tree traversal, with either a full stack or a short stack and a restart trail (Laine
// 2010). The rays of a packet share the full stack, and each entry has a mask of its active rays. Included by
// packet_traversal-inl.h once per instruction set.

template <class TreeType, class State = PacketTraversalState>
class StackTraverser {
public:
    StackTraverser(const TreeType& tree, std::span<const float> margins, int depth)
        : m_tree(&tree), m_margins(margins), m_depth(depth)
    {
    }

    /// Switches to the subtree of `tree` at `root`, and keeps the allocated stack.
    void setTree(const TreeType& tree, std::span<const float> margins, int depth, uint32_t root)
    {
        m_tree = &tree;
        m_margins = margins;
        m_depth = depth;
        m_root = root;
    }

    /// `state` must contain a single ray if the stack is `StackKind::Short` or the policy is not exact.
    [[gnu::flatten]] HWY_NOINLINE void traverse(State& state)
    {
        const TraversalOptions& options = state.request.options;
        const bool cullByDistance = isKdTree ? options.earlyExit : options.pruneByDistance;
        const bool isShortStack = options.stack == StackKind::Short;
        const bool isFastPath = !isShortStack && TraversalPolicy::isExact;
        const bool canDescendPairs = isFastPath && !isKdTree && !state.observer;
        if (!isFastPath)
            m_trail.resize(m_depth + 1);
        const StackEntry root =
            state.intersectAabb(state.activeMask, m_root, getRootBounds(*m_tree, m_root), m_margins[m_root]);
        if (!isAnyLaneSet(root.rayMask))
            return;
        m_entryCounts = hn::Zero(intTag);
        size_t size = 0;
        for (StackEntry entry = root;;) {
            const bool isVisited = state.visitNode(entry, cullByDistance) &&
                                   (!canDescendPairs || descendPairs(entry, size, cullByDistance, state));
            const size_t base = size;
            if (isVisited)
                size = expandNode(entry, base, state);
            if (!isFastPath) [[unlikely]] {
                m_trail[entry.depth].rank = entry.rank;
                size = trimShortStack(entry.depth, 0, base, size, state);
                if (isKdTree && state.policy.acceptsHitBeyondCell() &&
                    hn::GetLane(state.closestTriangle) != invalidTriangleIndex)
                    return;
                if (size == 0 && isShortStack)
                    size = restartFromRoot(root, entry.depth, cullByDistance, state);
            } else if (size > base) {
                recordStackDepth(size, state);
            }
            if (size == 0 || !isAnyLaneSet(state.activeMask))
                return;
            entry.assign(m_stack[--size]);
            m_entryCounts = hn::IfThenElse(hn::RebindMask(intTag, entry.rayMask),
                                           m_entryCounts - hn::Set(intTag, 1), m_entryCounts);
        }
    }

private:
    static constexpr bool isKdTree = TreeType::traits.hasSplitPlanes;

    /// One level of the restart trail: the traversal's position among the siblings at that depth.
    struct TrailLevel {
        uint32_t rank = 0;
        uint32_t siblingCount = 0;
        float lastTNear = 0;
    };

    /// Intersects a leaf, or pushes the intersected children of an interior node. `base` is the current stack
    /// size; returns the new size.
    HWY_INLINE size_t expandNode(const StackEntry& entry, size_t base, State& state)
    {
        const auto& node = m_tree->nodes[entry.node];
        if (node.isLeaf()) {
            state.intersectLeaf(*m_tree, entry);
            return base;
        }

        return pushChildren(node, entry, base, state);
    }

    /// Advances `entry` through BVH nodes with two children, as expandNode() and a pop would, but keeps the
    /// nearer child in registers. Returns true at a visited node of another kind, and false if no ray can
    /// descend.
    HWY_INLINE bool descendPairs(StackEntry& entry, size_t& size, bool cullByDistance, State& state)
    {
        if constexpr (!isKdTree) {
            const Mask sortMask = hn::FirstN(floatTag, state.request.options.nearChildFirst ? laneCount : 0);
            const BvhNode* const nodes = m_tree->nodes.data();
            while (nodes[entry.node].childCount() == 2) {
                const uint32_t first = nodes[entry.node].first;
                const auto intersectChild = [&](uint32_t index) HWY_ATTR {
                    prefetchContents(*m_tree, m_margins, index);
                    StackEntry child =
                        state.intersectAabb(entry.rayMask, index, nodes[index].box, m_margins[index]);
                    child.depth = entry.depth + 1;
                    return child;
                };
                const StackEntry left = intersectChild(first);
                const StackEntry right = intersectChild(first + 1);
                if (!isAnyLaneSet(right.rayMask)) {
                    entry.assign(left);
                } else if (!isAnyLaneSet(left.rayMask)) {
                    entry.assign(right);
                } else {
                    entry.assign(
                        pushFarChild(left, right, hn::And(sortMask, right.tNear < left.tNear), size, state));
                }
                if (!state.visitNode(entry, cullByDistance))
                    return false;
            }
        }
        return true;
    }

    /// Returns the entry to visit first. If the rays disagree on the order, `right` is divided around `left`.
    HWY_INLINE StackEntry pushFarChild(const StackEntry& left, StackEntry right, Mask isRightNearer,
                                       size_t& size, State& state)
    {
        if (size + 2 > m_stack.size()) [[unlikely]]
            growStack(2 * (size + laneCount));
        const Mask bothMask = hn::And(left.rayMask, right.rayMask);
        state.stats.maxStackDepth =
            Max(state.stats.maxStackDepth,
                hn::IfThenElseZero(hn::RebindMask(intTag, bothMask), m_entryCounts + hn::Set(intTag, 1)));
        const auto push = [&](StackEntry child, Mask rayMask) HWY_ATTR {
            child.rayMask = rayMask;
            m_stack[size++].assign(child);
            m_entryCounts = incrementIf(m_entryCounts, rayMask);
        };
        if (!isAnyLaneSet(hn::And(bothMask, isRightNearer))) {
            push(right, right.rayMask);
            return left;
        }
        const Mask trailingMask = hn::AndNot(isRightNearer, bothMask);
        if (isAnyLaneSet(trailingMask))
            push(right, trailingMask);
        push(left, left.rayMask);
        right.rayMask = hn::AndNot(trailingMask, right.rayMask);
        return right;
    }

    HWY_NOINLINE void growStack(size_t size)
    {
        Buffer<StackEntry> newStack(size);
        std::ranges::copy(m_stack.span(), newStack.data());
        m_stack = std::move(newStack);
    }

    HWY_INLINE size_t pushChildren(const BvhNode& node, const StackEntry& parent, size_t base, State& state)
    {
        const Mask sortMask = hn::FirstN(floatTag, state.request.options.nearChildFirst ? laneCount : 0);
        size_t size = base;
        for (uint32_t index = node.first, end = index + node.count; index < end; ++index) {
            StackEntry child =
                state.intersectAabb(parent.rayMask, index, m_tree->nodes[index].box, m_margins[index]);
            child.depth = parent.depth + 1;
            size = insertEntry(child, base, size, [&](const StackEntry& sibling) HWY_ATTR {
                return hn::And(sortMask, child.tNear < sibling.tNear);
            });
        }
        return size;
    }

    HWY_INLINE size_t pushChildren(const KdNode& node, const StackEntry& parent, size_t base, State& state)
    {
        const int axis = node.axis;
        const Mask dirIsNeg = state.dirIsNeg[axis];
        const VecF32 offset = splat(node.split) - state.packet.origin[axis];
        const auto makeChildEntry = [&](uint32_t index, VecF32 planeOffset, Mask isFar) HWY_ATTR {
            const VecF32 tNear =
                hn::IfThenElse(isFar, Max(planeOffset * state.inverseNear[axis], parent.tNear), parent.tNear);
            const VecF32 tFar =
                hn::IfThenElse(isFar, parent.tFar, Min(planeOffset * state.inverseFar[axis], parent.tFar));
            return StackEntry{tNear, tFar, hn::And(parent.rayMask, tNear <= tFar), index, parent.depth + 1,
                              0};
        };
        const StackEntry below = makeChildEntry(node.first, offset + splat(m_margins[node.first]), dirIsNeg);
        const StackEntry above =
            makeChildEntry(node.first + 1, offset - splat(m_margins[node.first + 1]), hn::Not(dirIsNeg));
        state.stats.planeTestCount = incrementIf(state.stats.planeTestCount, parent.rayMask);
        state.notifyObserver([&](TraversalObserver& observer) HWY_ATTR {
            std::array children{below.toFirstRayVisit(), above.toFirstRayVisit()};
            std::swap(children[0], children[toBitMask(dirIsNeg) & 1]);
            observer.onPlaneTested(parent.node, children);
        });
        const Mask aboveFirst =
            hn::And(dirIsNeg, hn::FirstN(floatTag, state.request.options.nearChildFirst ? laneCount : 0));
        const auto precedes = [&](const StackEntry&) HWY_ATTR { return aboveFirst; };
        return insertEntry(above, base, insertEntry(below, base, base, precedes), precedes);
    }

    /// For each ray, inserts `child` above the first sibling for which `precedes` is true. If the order
    /// differs between rays, `child` occupies several entries. Returns the new stack size.
    template <class Precedes>
    HWY_INLINE size_t insertEntry(StackEntry child, size_t base, size_t size, const Precedes& precedes)
    {
        m_entryCounts = incrementIf(m_entryCounts, child.rayMask);
        if (size + laneCount > m_stack.size()) [[unlikely]]
            growStack(2 * (size + laneCount));
        StackEntry* const stack = m_stack.data();
        Mask pendingMask = child.rayMask;
        for (size_t slot = size; isAnyLaneSet(pendingMask); --slot) {
            child.rayMask = pendingMask;
            if (slot > base) {
                const StackEntry& sibling = stack[slot - 1];
                child.rayMask = hn::And(pendingMask, hn::And(sibling.rayMask, precedes(sibling)));
                if (!isAnyLaneSet(child.rayMask))
                    continue;
                if (slot == base + 1) // Merge in the rays that miss `sibling`.
                    child.rayMask = hn::Or(child.rayMask, hn::AndNot(sibling.rayMask, pendingMask));
            }
            for (size_t shiftSlot = size++; shiftSlot > slot; --shiftSlot)
                stack[shiftSlot].assign(stack[shiftSlot - 1]);
            stack[slot].assign(child);
            pendingMask = hn::AndNot(child.rayMask, pendingMask);
        }
        return size;
    }

    HWY_INLINE void recordStackDepth(size_t size, State& state) const
    {
        // The top entry is popped immediately, so it does not count toward the stack depth.
        state.stats.maxStackDepth = Max(state.stats.maxStackDepth, m_entryCounts - hn::Set(intTag, 1));
        state.notifyObserver([&](TraversalObserver& observer) HWY_ATTR {
            std::vector<NodeVisit> topEntries;
            for (size_t slot = size - std::min<size_t>(size, observer.requiresSingleRays ? 32 : 0);
                 slot < size; ++slot)
                topEntries.push_back(m_stack[slot].toFirstRayVisit());
            observer.onStackChanged(topEntries, size);
        });
    }

    /// Records the newly pushed children in `m_trail`, discards those with a rank below `firstRank`, and
    /// truncates the stack to its capacity.
    HWY_NOINLINE size_t trimShortStack(uint32_t parentDepth, uint32_t firstRank, size_t base, size_t size,
                                       State& state)
    {
        if (size == base)
            return size;
        const uint32_t siblingCount = size - base;
        for (uint32_t rank = 0; rank < siblingCount; ++rank)
            m_stack[size - 1 - rank].rank = rank;
        m_trail[parentDepth + 1] = {firstRank, siblingCount, hn::GetLane(m_stack[base].tNear)};
        size -= firstRank;

        const size_t capacity = state.request.options.shortStackSize + 1;
        if (state.request.options.stack == StackKind::Short && size > capacity) {
            std::copy_n(&m_stack[size - capacity], capacity, m_stack.data());
            size = capacity;
        }
        if (const size_t limit = state.policy.limitStackSize(size); limit < size) {
            m_stack[limit - 1] =
                m_stack[size - 1]; // The top entry is visited next, so only the others are lost.
            size = limit;
        }
        m_entryCounts = hn::Set(intTag, size);
        recordStackDepth(size, state);
        return size;
    }

    /// Descends from `root` along `m_trail` to the deepest discarded sibling, if any. Returns the new stack
    /// size.
    HWY_NOINLINE size_t restartFromRoot(const StackEntry& root, int depth, bool cullByDistance, State& state)
    {
        // KD-tree cells are disjoint and ordered along the ray, so a hit before the next cell terminates
        // traversal without a restart.
        const float closestT = hn::GetLane(state.closestT);
        const auto isLevelFinished = [&](const TrailLevel& level) {
            return level.rank + 1 >= level.siblingCount ||
                   (isKdTree && cullByDistance && level.lastTNear > closestT);
        };
        while (depth > 0 && isLevelFinished(m_trail[depth]))
            --depth;
        if (depth == 0 || !isAnyLaneSet(state.activeMask))
            return 0;
        state.notifyObserver([](TraversalObserver& observer) { observer.onRestart(); });
        ++m_trail[depth].rank;
        size_t size = 0;
        for (StackEntry entry = root;; entry = m_stack[--size]) {
            state.visitNode(entry, false);
            size = trimShortStack(entry.depth, m_trail[entry.depth + 1].rank, size,
                                  expandNode(entry, size, state), state);
            if (std::cmp_equal(entry.depth + 1, depth))
                return size;
        }
    }

    VecI32 m_entryCounts; ///< For each ray, the number of stack entries in which it is active.
    const TreeType* m_tree;
    uint32_t m_root = 0;
    std::span<const float> m_margins;
    int m_depth;
    Buffer<StackEntry> m_stack;
    std::vector<TrailLevel> m_trail;
};
