// Stackless traversal with BVH escape links (Smits 1998) or KD-tree ropes (Popov et al. 2007). Each overload
// traces a single ray and returns whether its result is guaranteed to be exact. Included by
// packet_traversal-inl.h once per instruction set.

/// The escape links impose a fixed child order.
template <class State>
bool traverseStackless(const Bvh& bvh, std::span<const float> margins, const StacklessLinks& links,
                       State& state, uint32_t root = 0)
{
    for (uint32_t index = root; index != links.escapeIndices[root] && isAnyLaneSet(state.activeMask);) {
        const BvhNode& node = bvh.nodes[index];
        StackEntry current = state.intersectAabb(state.activeMask, index, node.box, margins[index]);
        current.depth = links.depths[index] - links.depths[root];
        const bool isVisited =
            isAnyLaneSet(current.rayMask) && state.visitNode(current, state.request.options.pruneByDistance);
        if (isVisited && node.isLeaf())
            state.intersectLeaf(bvh, current);
        index = isVisited && !node.isLeaf() ? node.first : links.escapeIndices[index];
    }
    return true;
}

/// Returns whether the point on `ray` at distance `t` is within rounding error of a face of `cell`, excluding
/// the faces perpendicular to `crossedAxis`.
inline bool isNearCellEdge(const Ray& ray, float t, int crossedAxis, const Aabb& cell, float margin)
{
    const Vec3 displacement = t * ray.direction;
    const Vec3 faceDistances =
        glm::min(displacement - (cell.min - ray.origin), (cell.max - ray.origin) - displacement) -
        glm::abs(displacement) * (4 * distanceRelativeError) - margin;
    return (crossedAxis != 0 && faceDistances.x <= 0) || (crossedAxis != 1 && faceDistances.y <= 0) ||
           (crossedAxis != 2 && faceDistances.z <= 0);
}

/// Rope traversal visits a single sequence of cells, so a ray that grazes a cell edge can miss a triangle in
/// an adjacent cell.
bool traverseStackless(const KdTree& tree, std::span<const float> margins, const StacklessLinks& links,
                       PacketTraversalState& state)
{
    StackEntry current = state.intersectAabb(state.activeMask, 0, tree.bounds, margins[0]);
    if (!isAnyLaneSet(current.rayMask))
        return true;
    const Ray& ray = state.rays[0];
    const Vec3 inverseDirection(hn::GetLane(state.packet.inverseDirection[0]),
                                hn::GetLane(state.packet.inverseDirection[1]),
                                hn::GetLane(state.packet.inverseDirection[2]));
    const auto dirIsNeg = glm::lessThan(inverseDirection, Vec3(0));
    const Vec3 slabTNear =
        (glm::mix(tree.bounds.min, tree.bounds.max, dirIsNeg) - ray.origin) * inverseDirection;
    float tNear = std::max(getMaxComponent(slabTNear), ray.tMin);
    int crossedAxis = tNear > ray.tMin ? getMaxAxis(slabTNear) : -1;

    bool isExact = true;
    uint32_t index = 0;
    for (size_t stepCount = 0; index != nullNodeIndex && isAnyLaneSet(state.activeMask); ++stepCount) {
        if (stepCount > 2 * tree.nodes.size())
            return false;
        current = {splat(tNear), current.tFar, current.rayMask, index, links.depths[index], 0};
        state.visitNode(current, false);
        if (const KdNode& node = tree.nodes[index]; !node.isLeaf()) {
            state.stats.planeTestCount = incrementIf(state.stats.planeTestCount, current.rayMask);
            state.notifyObserver([&](TraversalObserver& observer) { observer.onPlaneTested(index, {}); });
            const float t = (node.split - ray.origin[node.axis]) * inverseDirection[node.axis];
            const bool isNearSide = tNear < t || (tNear == t && std::cmp_equal(node.axis, crossedAxis));
            index = node.first + (isNearSide == dirIsNeg[node.axis]);
            continue;
        }
        state.intersectLeaf(tree, current);

        const RopedCell& cell = links.cells[index];
        Vec3 slabTFar = (glm::mix(cell.box.max, cell.box.min, dirIsNeg) - ray.origin) * inverseDirection;
        slabTFar.z = state.isPlanar && isAnyLaneSet(state.inPlaneMask) ? infinity : slabTFar.z;
        const int axis = getMaxAxis(-slabTFar);
        state.stats.boxTestCount = incrementIf(state.stats.boxTestCount, current.rayMask);
        state.notifyObserver(
            [&](TraversalObserver& observer) { observer.onBoxTested({index, tNear, slabTFar[axis]}); });
        isExact = isExact && !isNearCellEdge(ray, tNear, crossedAxis, cell.box, margins[0]) &&
                  !isNearCellEdge(ray, slabTFar[axis], axis, cell.box, margins[0]);
        const float minNextT =
            (slabTFar[axis] - margins[0] * std::abs(inverseDirection[axis])) * (1 - distanceRelativeError);
        if (minNextT > hn::GetLane(state.request.options.earlyExit ? state.closestT : current.tFar))
            break;
        tNear = std::max(tNear, slabTFar[axis]);
        crossedAxis = axis;
        index = cell.ropes[2 * axis + !dirIsNeg[axis]];
    }
    return isExact;
}
