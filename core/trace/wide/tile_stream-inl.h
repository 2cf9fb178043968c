// Traces a tile: with packets, or as a ray stream where the triangles are too small for those. Included by
// kernels.cpp once per instruction set.

/// Completes `hits` by calling `traceStream(streamRays)`.
HWY_INLINE void completeTileAsStream(const RayTile& rays, HitTile& hits, const auto& traceStream)
{
    std::array<Ray, raysPerTile> singleRays;
    for (int index = 0; index < raysPerTile; ++index) {
        singleRays[index] = rays.getRay(index);
        singleRays[index].tMax = hits.t[index];
    }
    StreamRays streamRays(singleRays, Query::ClosestHit);
    traceStream(streamRays);
    std::array<Hit, raysPerTile> singleHits;
    streamRays.copyHits(singleHits);
    std::ranges::transform(singleHits, hits.t.begin(), &Hit::t);
    std::ranges::transform(singleHits, hits.triangles.begin(), &Hit::triangle);
}

/// The frustum descends to subtrees that are about as wide as it, and the rays traverse those breadth first,
/// a layer at a time. Returns false if traversal was aborted.
HWY_NOINLINE bool traverseInLayers(const WideTree& tree, const TileFrustum& frustum, StreamRays& rays)
{
    /// Beyond this, most subtrees lie between the rays or behind their hits.
    constexpr int maxStepCount = 5 * raysPerTile;
    BreadthFirstStream stream(tree, rays);
    const SlopeBounds& slopes = frustum.slopeBounds;
    const float maxRelativeSize = 1.5f * std::max(slopes[0] + slopes[1], slopes[2] + slopes[3]);
    float layerEndDepth = 0;
    int stepCount = 0;
    const auto visitEntry = [&](const FrustumEntry& entry, float& maxDepth, size_t) HWY_ATTR {
        if (++stepCount > maxStepCount)
            return FrustumAction::Abort;
        if (stream.queuedCount() > (entry.depth > layerEndDepth ? 0 : raysPerTile * 3 / 2)) {
            if (!stream.traverseQueuedVisits())
                return FrustumAction::Abort;
            maxDepth = frustum.computeMaxDepth(rays.getClosestDistances());
            layerEndDepth = 0;
            if (entry.depth > maxDepth)
                return FrustumAction::Skip;
        }
        const auto getSize = [&](size_t axis) {
            return entry.slot[(2 * axis + 1) * laneCount] - entry.slot[2 * axis * laneCount];
        };
        const float size = std::max({getSize(0), getSize(1), getSize(2)});
        if (!(entry.getRef() & WideTree::leafFlag) && size > maxRelativeSize * entry.depth)
            return FrustumAction::Descend;
        stream.queueSubtree(entry.slot);
        layerEndDepth = std::max(layerEndDepth, entry.depth + size);
        return FrustumAction::Skip;
    };
    return frustum.traverseNodes(tree, frustum.computeMaxDepth(rays.getClosestDistances()), std::identity(),
                                 visitEntry) &&
           stream.traverseQueuedVisits();
}

HWY_NOINLINE void traceTileAsStream(const WideTree& tree, const RayTile& rays, HitTile& hits)
{
    completeTileAsStream(rays, hits, [&](StreamRays& streamRays) HWY_ATTR {
        bool isComplete = BreadthFirstStream::supportsTree(tree);
        for (uint64_t pendingMask = UINT64_MAX; pendingMask && isComplete;)
            isComplete = traverseInLayers(tree, TileFrustum(rays, pendingMask), streamRays);
        if (!isComplete)
            traverseInOrder<Query::ClosestHit>(tree, streamRays);
    });
}

void traceRayTile(const WideTree& tree, const RayTile& rays, HitTile& hits, const Progress& progress)
{
    progress.throwIfCancelled();
    clearHits(rays, hits);
    for (uint64_t pendingMask = UINT64_MAX; pendingMask;)
        if (const TileFrustum frustum(rays, pendingMask); !TileTracer(frustum, hits).traverseTree(tree))
            return traceTileAsStream(tree, rays, hits);
}
