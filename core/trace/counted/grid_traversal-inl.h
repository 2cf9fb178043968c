// The 3D-DDA of Amanatides and Woo (1987), for a single ray. Included by packet_traversal-inl.h once per
// instruction set.

/// Each layer of cells has a conservative interval along the ray, so the intervals of neighbors overlap by
/// the rounding error. A ray that passes that close to an edge visits the cells on both sides of it.
class GridTraverser {
public:
    GridTraverser(const Grid& grid, const Tree& tree)
        : m_grid(grid), m_resolution(grid.resolution()), m_margin(tree.traversalData()->margins[0])
    {
    }

    HWY_NOINLINE void traverse(PacketTraversalState& state)
    {
        const StackEntry root = state.intersectAabb(state.activeMask, 0, m_grid.bounds, m_margin);
        if (!isAnyLaneSet(root.rayMask))
            return;
        const float tEnd = hn::GetLane(root.tFar);
        float t = hn::GetLane(root.tNear);
        startRay(state, t);
        for (glm::ivec3 first = m_oldestLayer; visitCells(first, t, tEnd, state);) {
            const int axis = getMaxAxis(-m_tNext);
            if (m_layer[axis] + 1 == m_resolution[axis] || !(m_tNext[axis] <= tEnd))
                return;
            t = m_tNext[axis];
            state.stats.planeTestCount = incrementIf(state.stats.planeTestCount, state.activeMask);
            state.notifyObserver([&](TraversalObserver& observer) { observer.onGridStep({axis, m_tNext}); });
            for (int other = 0; other < 3; ++other)
                while (m_oldestLayer[other] < m_layer[other] && computeExit(other, m_oldestLayer[other]) < t)
                    ++m_oldestLayer[other];
            first = m_oldestLayer;
            first[axis] = ++m_layer[axis];
            m_tNext[axis] = computeEntry(axis, m_layer[axis] + 1);
        }
    }

private:
    /// Layers are numbered in the ray's direction. This is the distance to the boundary before `layer`.
    HWY_INLINE float computeBoundary(int axis, int layer, float offset, float inverseDirection) const
    {
        const float plane = m_grid.planes[axis][m_isNegative[axis] ? m_resolution[axis] - layer : layer];
        return (plane - m_origin[axis] + (m_isNegative[axis] ? -offset : offset)) * inverseDirection;
    }

    /// Beyond the last layer, returns the exit distance, so that the DDA leaves the grid there.
    HWY_INLINE float computeEntry(int axis, int layer) const
    {
        if (layer < m_resolution[axis])
            return computeBoundary(axis, layer, -m_margin, m_inverseNear[axis]);
        return m_resolution[axis] == 1 ? infinity : computeExit(axis, layer - 1);
    }

    HWY_INLINE float computeExit(int axis, int layer) const
    {
        return computeBoundary(axis, layer + 1, m_margin, m_inverseFar[axis]);
    }

    /// Finds the layers that contain the ray at `t`.
    HWY_INLINE void startRay(const PacketTraversalState& state, float t)
    {
        for (int axis = 0; axis < 3; ++axis) {
            m_origin[axis] = hn::GetLane(state.packet.origin[axis]);
            m_inverseNear[axis] = hn::GetLane(state.inverseNear[axis]);
            m_inverseFar[axis] = hn::GetLane(state.inverseFar[axis]);
            m_isNegative[axis] = m_inverseNear[axis] < 0;
            int layer = 0;
            for (int stride = static_cast<int>(std::bit_floor(uint32_t(m_resolution[axis]))); stride > 0;
                 stride /= 2)
                if (layer + stride < m_resolution[axis] && computeEntry(axis, layer + stride) <= t)
                    layer += stride;
            m_layer[axis] = layer;
            m_tNext[axis] = computeEntry(axis, layer + 1);
            while (layer > 0 && computeExit(axis, layer - 1) >= t)
                --layer;
            m_oldestLayer[axis] = layer;
        }
    }

    /// Visits the cells from the layers `first` to `m_layer`, which is usually one cell. Returns whether the
    /// traversal continues.
    HWY_INLINE bool visitCells(glm::ivec3 first, float t, float tEnd, PacketTraversalState& state) const
    {
        const float tExit = std::max(t, std::min({m_tNext.x, m_tNext.y, m_tNext.z, tEnd}));
        for (int z = first.z; z <= m_layer.z; ++z) {
            for (int y = first.y; y <= m_layer.y; ++y) {
                for (int x = first.x; x <= m_layer.x; ++x) {
                    const glm::ivec3 layers(x, y, z);
                    const glm::ivec3 cell = glm::mix(layers, m_resolution - 1 - layers, m_isNegative);
                    StackEntry entry{splat(t),
                                     splat(tExit),
                                     state.activeMask,
                                     m_grid.cellNodes[m_grid.getCellIndex(cell)],
                                     0,
                                     0};
                    if (!state.visitNode(entry, state.request.options.earlyExit))
                        return false;
                    state.intersectLeaf(m_grid, entry);
                }
            }
        }
        return isAnyLaneSet(state.activeMask) &&
               !(state.policy.acceptsHitBeyondCell() &&
                 hn::GetLane(state.closestTriangle) != invalidTriangleIndex);
    }

    const Grid& m_grid;
    glm::ivec3 m_resolution;
    float m_margin;

    Vec3 m_origin{0}, m_inverseNear{0}, m_inverseFar{0};
    glm::bvec3 m_isNegative{false};
    /// For each axis, the last layer that the ray has entered, and the first that it may not have left.
    glm::ivec3 m_layer{0}, m_oldestLayer{0};
    Vec3 m_tNext{0}; ///< For each axis, the distance at which the ray enters the next layer.
};
