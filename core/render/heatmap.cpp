#include "core/render/heatmap.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace raygrove::inline render {

namespace {

/// Rays per warp; idle lanes are computed over groups of this size.
constexpr size_t warpSize = 32;

float getCounterValue(const TraversalStats& stats, const HeatmapSettings& settings)
{
    if (settings.counter == Counter::WeightedCost)
        return stats.computeWeightedCost(settings.weights);
    if (settings.counter == Counter::Instances)
        return stats.enteredInstanceCount;
    if (settings.counter == Counter::TlasNodes)
        return stats.visitedNodeCount - stats.blasNodeCount;
    if (settings.counter == Counter::BlasNodes)
        return stats.blasNodeCount;
    const std::array counterValues{stats.visitedNodeCount, stats.triangleTestCount, stats.boxTestCount,
                                   stats.planeTestCount,   stats.visitedLeafCount,  stats.maxStackDepth,
                                   stats.offPathNodeCount};
    return counterValues[static_cast<size_t>(settings.counter)];
}

/// Returns the percentage of a warp's lane time that is spent waiting for the ray with the highest test
/// count.
float computeIdlePercent(const std::ranges::sized_range auto& testCounts)
{
    return std::round(100 - 100 * std::ranges::fold_left(testCounts, 0.0, std::plus()) / testCounts.size() /
                                std::max<double>(std::ranges::max(testCounts), 1));
}

bool entersTree(const TraversalStats& stats)
{
    return stats.visitedNodeCount + stats.triangleTestCount > 0;
}

void accumulateHeat(TileHeat& heat, std::span<const uint8_t> pixels, std::span<const TraversalStats> stats,
                    const HeatmapSettings& settings)
{
    const bool isIdleLaneCounter = settings.counter == Counter::IdleLanes;
    float idlePercent = 0;
    for (size_t index = 0; index < pixels.size(); ++index) {
        if (isIdleLaneCounter && index % warpSize == 0)
            idlePercent = computeIdlePercent(stats.subspan(index, std::min(warpSize, pixels.size() - index)) |
                                             std::views::transform(&TraversalStats::testCount));
        float& sum = heat[pixels[index]];
        const float value = isIdleLaneCounter ? idlePercent : getCounterValue(stats[index], settings);
        if (!std::isnan(sum))
            sum = isIdleLaneCounter || settings.counter == Counter::MaxStackDepth ? std::max(sum, value)
                                                                                  : sum + value;
        else if (entersTree(stats[index]))
            sum = value;
    }
}

/// The rays of `rayGroup` share a cache. The first of them would get nearly all the misses, so each gets the
/// mean.
void accumulateMemoryHeat(TileHeat& heat, const HeatmapTile::RayGroup& rayGroup, const Tree& tree,
                          const HeatmapSettings& settings, const Progress& progress)
{
    std::vector<TraversalStats> stats(rayGroup.rays.size());
    const std::vector<MemoryTraffic> traffic =
        measureMemoryTraffic(tree, rayGroup.query, settings.traversalOptions, settings.memoryModel,
                             rayGroup.rays, stats, progress);
    const double meanMissCount = computeMeanTraffic(traffic).missCount;
    for (size_t index = 0; index < traffic.size(); ++index) {
        const double rayValue =
            settings.counter == Counter::Bytes ? traffic[index].byteCount : traffic[index].lineCount;
        if (float& sum = heat[rayGroup.pixels[index]]; !std::isnan(sum) || entersTree(stats[index]))
            sum = std::fmax(sum, 0.0f) +
                  float(settings.counter == Counter::CacheMisses ? meanMissCount : rayValue);
    }
}

} // namespace

std::vector<TileHeat> computeHeatmap(std::span<const HeatmapTile> tiles, const Tree& tree,
                                     const HeatmapSettings& settings, const Progress& progress)
{
    TileHeat emptyTile{};
    emptyTile.fill(std::numeric_limits<float>::quiet_NaN());
    std::vector heat(tiles.size(), emptyTile);
    if (isMemoryCounter(settings.counter)) {
        for (size_t tile = 0; tile < tiles.size(); ++tile)
            for (const HeatmapTile::RayGroup& rayGroup : tiles[tile].rayGroups)
                accumulateMemoryHeat(heat[tile], rayGroup, tree, settings, progress);
        return heat;
    }
    for (const Query query : {Query::ClosestHit, Query::AnyHit}) {
        const auto forEachRayGroup = [&](const auto& visit) {
            for (size_t tile = 0; tile < tiles.size(); ++tile)
                for (const HeatmapTile::RayGroup& rayGroup : tiles[tile].rayGroups)
                    if (rayGroup.query == query)
                        visit(tile, rayGroup);
        };
        std::vector<Ray> rays;
        forEachRayGroup([&](size_t, const auto& rayGroup) { rays.append_range(rayGroup.rays); });
        if (rays.empty())
            continue;
        std::vector<Hit> hits(rays.size());
        std::vector<TraversalStats> stats(rays.size());
        traceWithStatsOnDevice(settings.device, tree, query, settings.traversalOptions, rays, hits, stats,
                               progress);
        std::span<const TraversalStats> remainingStats = stats;
        forEachRayGroup([&](size_t tile, const auto& rayGroup) {
            accumulateHeat(heat[tile], rayGroup.pixels, remainingStats, settings);
            remainingStats = remainingStats.subspan(rayGroup.rays.size());
        });
    }
    return heat;
}

GpuCameraRays describeCameraRays(std::span<const Tile> tiles, const Projection& projection)
{
    const Aabb clipRegion = projection.clipRegion.value_or(Aabb());
    GpuCameraRays rays{{projection.eye, projection.pixelSize, projection.right, projection.principalPoint.x,
                        projection.up, projection.principalPoint.y, projection.forward,
                        projection.orthographic, clipRegion.min, projection.clipRegion.has_value(),
                        clipRegion.max}};
    for (const Tile& tile : tiles)
        rays.tiles.emplace_back(tile.origin, tile.stride);
    return rays;
}

std::vector<GpuPixel> computePrimaryHeatOnGpu(std::span<const Tile> tiles, const Projection& projection,
                                              const Tree& tree, const HeatmapSettings& settings,
                                              const Progress& progress)
{
    const bool isIdleLaneCounter = settings.counter == Counter::IdleLanes;
    const GpuCameraRays rays = describeCameraRays(tiles, projection);
    const auto traceRays = [&](Query query) {
        return traceCameraRaysOnGpu(
            tree, query, settings.traversalOptions, rays,
            [&](const TraversalStats& stats) {
                return isIdleLaneCounter ? float(stats.testCount()) : getCounterValue(stats, settings);
            },
            progress);
    };
    std::vector<GpuPixel> pixels = traceRays(settings.anyHit ? Query::AnyHit : Query::ClosestHit);
    if (settings.anyHit) {
        const std::vector<GpuPixel> closestPixels = traceRays(Query::ClosestHit);
        for (size_t index = 0; index < pixels.size(); ++index)
            pixels[index].hit = closestPixels[index].hit;
    }
    for (const auto warp : std::span(pixels) | std::views::chunk(warpSize)) {
        const float idlePercent =
            isIdleLaneCounter ? computeIdlePercent(warp | std::views::transform(&GpuPixel::value)) : 0;
        for (GpuPixel& pixel : warp) {
            const float value = isIdleLaneCounter ? idlePercent : pixel.value;
            pixel.value = pixel.entersTree ? value : std::numeric_limits<float>::quiet_NaN();
        }
    }
    return pixels;
}

} // namespace raygrove::inline render
