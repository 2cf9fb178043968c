#include "core/trace/trace.h"

#include "core/trace/counted/traversal.h"
#include "core/trace/traversal_data.h"

#include <algorithm>

namespace raygrove::inline trace {

void intersectRays(const Tree& tree, Query query, std::span<const Ray> rays, std::span<Hit> hits,
                   const Progress& progress)
{
    if (tree.needsGenericTraversal())
        return traverseRays({tree, query, {}, progress}, rays, hits, {});
    if (const TwoLevelData* twoLevel = tree.traversalData()->twoLevel.get())
        return twoLevel->wideTlas.kernels.traceTwoLevelRays(*twoLevel, query, rays, hits, progress);
    const WideTree& wideTree = tree.traversalData()->wideTree;
    wideTree.kernels.traceRays(wideTree, query, rays, hits, progress);
}

RayTile RayTile::fromRays(std::span<const Ray> rays)
{
    RayTile tile;
    tile.origin = rays[0].origin;
    for (int index = 0; index < raysPerTile; ++index) {
        tile.directions[0][index] = rays[index].direction.x;
        tile.directions[1][index] = rays[index].direction.y;
        tile.directions[2][index] = rays[index].direction.z;
    }
    return tile;
}

void traceTile(const Tree& tree, const RayTile& rays, HitTile& hits, const Progress& progress)
{
    if (const TwoLevelData* twoLevel = tree.traversalData()->twoLevel.get())
        return twoLevel->wideTlas.kernels.traceTwoLevelTile(*twoLevel, rays, hits, progress);
    const WideTree& wideTree = tree.traversalData()->wideTree;
    wideTree.kernels.traceTile(wideTree, rays, hits, progress);
}

void intersectTileRays(const Tree& tree, std::span<const Ray> rays, std::span<Hit> hits,
                       const Progress& progress)
{
    if (tree.needsGenericTraversal() || tree.accelerator.getIf<BruteForce>())
        return intersectRays(tree, Query::ClosestHit, rays, hits, progress);
    RayTile tile = RayTile::fromRays(rays);
    RayTile::Intervals intervals;
    if (std::ranges::any_of(rays, [](const Ray& ray) { return ray.tMin > 0 || ray.tMax < infinity; })) {
        std::ranges::transform(rays, intervals.tMin.begin(), &Ray::tMin);
        std::ranges::transform(rays, intervals.tMax.begin(), &Ray::tMax);
        tile.intervals = &intervals;
    }
    HitTile tileHits;
    traceTile(tree, tile, tileHits, progress);
    for (int index = 0; index < raysPerTile; ++index)
        hits[index] = tileHits.getHit(index);
}

void traceWithStats(const Tree& tree, Query query, const TraversalOptions& options, std::span<const Ray> rays,
                    std::span<Hit> hits, std::span<TraversalStats> stats, const Progress& progress)
{
    traverseRays({tree, query, options, progress}, rays, hits, stats);
}

} // namespace raygrove::inline trace
