#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/render/integrator.h"
#include "core/scene/compose.h"
#include "tests/benchmarks/embree_modes.h"

#include <format>

namespace raygrove {
namespace {

/// Rays of one `RayKind`, recorded from a 1280 x 720 render at one sample per pixel.
struct RendererRays : RayWorkload {
    std::vector<size_t> batchOffsets{0}; ///< Batch i is [batchOffsets[i], batchOffsets[i + 1]).
};

RendererRays recordRendererRays(const Tree& tree, RayKind kind)
{
    const Progress progress;
    const Projection projection({}, *tree.mesh, {1280, 720});
    const Lighting lighting(tree, projection, progress);
    RendererRays recordedRays;
    const auto traceBatch = [&](const RayBatch& batch, std::span<Hit> hits) {
        intersectRays(tree, batch.query, batch.rays, hits, progress);
        if (batch.kind != kind || batch.rays.empty())
            return;
        recordedRays.query = batch.query;
        recordedRays.rays.append_range(batch.rays);
        recordedRays.batchOffsets.push_back(recordedRays.rays.size());
    };
    // Sample 0 has no jitter.
    for (int y = 0; y < projection.size.y; y += tileSize)
        for (int x = 0; x < projection.size.x; x += tileSize)
            shadeTile({tree, progress, projection, lighting, Shading::Rendered, 1}, {{x, y}, 1, 1},
                      traceBatch);
    recordedRays.rays.resize(recordedRays.rays.size() / raysPerTile * raysPerTile);
    for (size_t& offset : recordedRays.batchOffsets)
        offset = std::min(offset, recordedRays.rays.size());
    return recordedRays;
}

/// The two ray-triangle intersection tests round differently at edges, so 1 mismatch per 5,000 rays is
/// allowed.
void checkHitsMatch(const BenchmarkVariant& mode, Query query, std::span<const Hit> embreeHits,
                    const std::function<Hit(size_t)>& getActualHit)
{
    mode.run();
    size_t mismatchCount = 0;
    for (size_t index = 0; index < embreeHits.size(); ++index) {
        const Hit actual = getActualHit(index);
        const Hit expected = embreeHits[index];
        mismatchCount += query == Query::AnyHit
                             ? bool(actual) != bool(expected)
                             : actual.triangle != expected.triangle &&
                                   !(std::abs(actual.t - expected.t) <= 1e-3f * expected.t && expected);
    }
    if (mismatchCount * 5000 > embreeHits.size())
        throw Error(
            Text::fromLiteral(std::format("{} of {} hits differ from Embree mode {}; expected at most 0.02%",
                                          mismatchCount, embreeHits.size(), mode.name)));
}

/// `traceBatch` takes a batch index. `getActualHit` takes a ray index and is called after the timed runs.
Measurement compareRayTimings(const Tree& tree, const RendererRays& workload,
                              const std::function<void(size_t)>& traceBatch,
                              const std::function<Hit(size_t)>& getActualHit)
{
    const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>();
    const Instancing* instancing = twoLevel ? twoLevel->instancing.get() : nullptr;
    EmbreeScene fastEmbree(*tree.mesh, instancing);
    EmbreeScene robustEmbree(*tree.mesh, instancing);
    fastEmbree.build(RTC_BUILD_QUALITY_HIGH, RTC_SCENE_FLAG_NONE);
    robustEmbree.build(RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_ROBUST);
    std::vector<Hit> embreeHits(workload.rays.size());
    std::vector<BenchmarkVariant> modes = listEmbreeModes(fastEmbree, workload, embreeHits);
    for (BenchmarkVariant& mode : listEmbreeModes(robustEmbree, workload, embreeHits))
        modes.push_back({mode.name + ", robust", mode.run, mode.setUp, true});

    const auto traceAllBatches = [&] {
        parallelFor(workload.batchOffsets.size() - 1, raysPerTask / raysPerTile, Progress(), traceBatch);
    };
    Measurement measurement = compareTimings({"", traceAllBatches}, modes, workload.rays.size());
    for (const BenchmarkVariant& mode : modes)
        checkHitsMatch(mode, workload.query, embreeHits, getActualHit);
    return measurement;
}

Measurement benchmarkSecondaryRays(const BenchmarkInput& input, RayKind kind)
{
    Progress progress;
    const Tree tree = buildTree(input.mesh, traceBuilder, {}, progress);
    const RendererRays workload = recordRendererRays(tree, kind);
    std::vector<Hit> hits(workload.rays.size());
    const auto traceBatch = [&](size_t batchIndex) {
        const size_t firstRayIndex = workload.batchOffsets[batchIndex];
        const size_t rayCount = workload.batchOffsets[batchIndex + 1] - firstRayIndex;
        intersectRays(tree, workload.query, std::span(workload.rays).subspan(firstRayIndex, rayCount),
                      std::span(hits).subspan(firstRayIndex, rayCount), progress);
    };
    return compareRayTimings(tree, workload, traceBatch, [&](size_t index) { return hits[index]; });
}

} // namespace

Measurement benchmarkPrimaryRays(const BenchmarkInput& input, std::string_view builder,
                                 const BuildSettings& settings)
{
    Progress progress;
    const Tree tree = buildTree(input.mesh, builder, settings, progress);
    const RendererRays workload = recordRendererRays(tree, RayKind::Primary);
    std::vector<RayTile> tiles;
    for (size_t firstRayIndex = 0; firstRayIndex < workload.rays.size(); firstRayIndex += raysPerTile)
        tiles.push_back(RayTile::fromRays(std::span(workload.rays).subspan(firstRayIndex, raysPerTile)));
    std::vector<HitTile> hits(tiles.size());
    return compareRayTimings(
        tree, workload,
        [&](size_t tileIndex) { traceTile(tree, tiles[tileIndex], hits[tileIndex], progress); },
        [&](size_t index) { return hits[index / raysPerTile].getHit(index % raysPerTile); });
}

Measurement benchmarkInstancedPrimaryRays(BenchmarkInput input)
{
    if (!input.mesh->instancing)
        input.mesh =
            std::make_shared<const Mesh>(scatterInstances(*input.mesh, {.instanceCount = 64}, Progress()));
    return benchmarkPrimaryRays(input, "tlas", {.blasBuilder = &getBuilder(traceBuilder)});
}

Measurement benchmarkHeatmap(const BenchmarkInput& input)
{
    Progress progress;
    const Tree tree = buildTree(input.mesh, traceBuilder, {}, progress);
    RendererRays workload = recordRendererRays(tree, RayKind::Primary);
    workload.allowsBatches = false;
    std::vector<Hit> hits(workload.rays.size());
    std::vector<TraversalStats> stats(workload.rays.size());
    const auto traceBatch = [&](size_t tileIndex) {
        const size_t firstRayIndex = tileIndex * raysPerTile;
        traceWithStats(
            tree, Query::ClosestHit, {}, std::span(workload.rays).subspan(firstRayIndex, raysPerTile),
            std::span(hits).subspan(firstRayIndex), std::span(stats).subspan(firstRayIndex), progress);
    };
    return compareRayTimings(tree, workload, traceBatch, [&](size_t index) { return hits[index]; });
}

Measurement benchmarkShadowRays(const BenchmarkInput& input)
{
    return benchmarkSecondaryRays(input, RayKind::Shadow);
}

Measurement benchmarkBounceRays(const BenchmarkInput& input)
{
    return benchmarkSecondaryRays(input, RayKind::Secondary);
}

} // namespace raygrove
