// Frustum traversal of a two-level BVH. The rays of a tile keep their common origin in object space, so the
// same traversal applies to both levels. Included by kernels.cpp once per instruction set.

/// Rounds exactly as WorldToObject::transformRay() does.
HWY_INLINE void transformTile(const WorldToObject& transform, const RayTile& rays, RayTile& objectRays)
{
    objectRays.origin = transform.transformPoint(rays.origin);
    objectRays.intervals = rays.intervals;
    for (size_t packet = 0; packet < packetCount; ++packet) {
        const auto loadDirection = [&](int axis)
                                       HWY_ATTR { return load(rays.directions[axis].data(), packet); };
        const Vec3Lanes direction{loadDirection(0), loadDirection(1), loadDirection(2)};
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis)
            hn::Store(splat(transform.linear[0][axis]) * direction[0] +
                          splat(transform.linear[1][axis]) * direction[1] +
                          splat(transform.linear[2][axis]) * direction[2],
                      floatTag, &objectRays.directions[axis][packet * laneCount]);
    }
}

/// Returns false if traversal was aborted.
HWY_NOINLINE bool traceTileInBlas(const WideEntry& entry, const RayTile& rays, HitTile& hits)
{
    RayTile objectRays;
    transformTile(entry.worldToObject, rays, objectRays);
    for (uint64_t pendingMask = UINT64_MAX; pendingMask;) {
        const TileFrustum frustum(objectRays, pendingMask);
        if (!TileTracer(frustum, hits, entry.firstTriangle)
                 .traverseTree(*entry.blas, frustum.computeMaxDepth(hits.t.data())))
            return false;
    }
    return true;
}

void traceTwoLevelTile(const TwoLevelData& data, const RayTile& rays, HitTile& hits, const Progress& progress)
{
    /// A frustum with more entries than this sends most of its rays into instances that they miss.
    constexpr int maxEntryCount = 12;
    constexpr int maxNodeCount = 2 * raysPerTile;
    progress.throwIfCancelled();
    clearHits(rays, hits);
    std::array<LaneArray, 6> expandedRows;
    const auto expandNode = [&](const float* node) HWY_ATTR {
        const VecF32 margin = TlasChildren(node, rays.origin, data.relativeMargin).margin;
        HWY_UNROLL(6)
        for (size_t row = 0; row < 6; ++row)
            hn::Store(row % 2 ? load(node, row) + margin : load(node, row) - margin, floatTag,
                      expandedRows[row].data());

        return expandedRows[0].data();
    };
    bool isComplete = true;
    int entryCount = 0;
    int nodeCount = 0;
    for (uint64_t pendingMask = UINT64_MAX; pendingMask && isComplete;) {
        const TileFrustum frustum(rays, pendingMask);
        const auto visitEntry = [&](const FrustumEntry& entry, float& maxDepth, size_t) HWY_ATTR {
            if (!(entry.getRef() & WideTree::leafFlag))
                return ++nodeCount > maxNodeCount ? FrustumAction::Abort : FrustumAction::Descend;
            if (++entryCount > maxEntryCount ||
                !traceTileInBlas(data.wideEntries[entry.getRef() & ~WideTree::leafFlag], rays, hits))
                return FrustumAction::Abort;
            maxDepth = frustum.computeMaxDepth(hits.t.data());
            return FrustumAction::Skip;
        };
        isComplete = frustum.traverseNodes(data.wideTlas, maxHitDistance, expandNode, visitEntry);
    }
    if (!isComplete)
        completeTileAsStream(rays, hits, [&](StreamRays& streamRays) HWY_ATTR {
            traverseTwoLevel<Query::ClosestHit>(data, streamRays);
        });
}
