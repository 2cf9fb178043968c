#include "core/render/progressive_renderer.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/random.h"
#include "core/render/cutaway.h"
#include "core/render/debug_shading.h"
#include "core/trace/hit_comparison.h"

#include <algorithm>

namespace raygrove::inline render {
namespace {

constexpr float invalidHeat = std::numeric_limits<float>::quiet_NaN();

Film::Settings getFilmSettings(const RenderRequest& request, glm::ivec2 size)
{
    const auto* settings = std::get_if<RenderSettings>(&request.settings);
    // One ray per pixel, so that picking a pixel identifies its ray.
    if (!settings || settings->shading == Shading::Mismatch)
        return {};
    if (settings->shading != Shading::Rendered && settings->shading != Shading::Occlusion)
        return {std::min(settings->sampleCount, 16)};
    // The artifacts of a faulty tree look like noise, and are the subject of the image.
    if (request.tree->traversalOverride() || !request.tree->validation.isValid())
        return {settings->sampleCount};
    // The denoiser needs 76 bytes per pixel while it renders.
    constexpr size_t maxDenoisedPixelCount = 1 << 24;
    return {settings->sampleCount, settings->denoise && size_t(size.x) * size.y <= maxDenoisedPixelCount,
            settings->adaptiveSampling};
}

TilePasses makeTilePasses(const RenderRequest& request, glm::ivec2 size)
{
    const Film::Settings settings = getFilmSettings(request, size);
    return {size, settings.sampleCount, settings.denoise ? denoiserBlockSize : 0};
}

/// Returns, for each pixel of `tile`, whether any of its rays intersects `box`.
std::array<bool, raysPerTile> findIntersectingPixels(const HeatmapTile& tile, const Aabb& box)
{
    std::array<bool, raysPerTile> intersects{};
    for (const HeatmapTile::RayGroup& rayGroup : tile.rayGroups) {
        for (size_t index = 0; index < rayGroup.rays.size(); ++index)
            intersects[rayGroup.pixels[index]] |= intersectsBounds(rayGroup.rays[index], box);
    }
    return intersects;
}

} // namespace

bool intersectsBounds(const Ray& ray, const Aabb& box)
{
    const Vec3 inverseDirection = glm::clamp(1.0f / ray.direction, -1e30f, 1e30f);
    const Vec3 t0 = (box.min - ray.origin) * inverseDirection;
    const Vec3 t1 = (box.max - ray.origin) * inverseDirection;
    return std::max(getMaxComponent(glm::min(t0, t1)), ray.tMin) <=
           std::min(-getMaxComponent(-glm::max(t0, t1)), ray.tMax);
}

std::vector<Ray> generatePixelRays(const RenderRequest& request, glm::ivec2 size, glm::ivec2 firstPixel,
                                   glm::ivec2 lastPixel, int stride)
{
    const Tree& tree = *request.tree;
    const Projection projection(request.camera, *tree.mesh, size);
    const auto* heatmapSettings = std::get_if<HeatmapSettings>(&request.settings);
    const RayKind kind =
        heatmapSettings ? heatmapSettings->rayKind.value_or(RayKind::Primary) : RayKind::Primary;
    const Progress progress;
    const auto lighting = kind == RayKind::Primary
                              ? std::nullopt
                              : std::optional<Lighting>(std::in_place, tree, projection, progress);

    std::vector<Ray> rays;
    const auto addPixel = [&](glm::ivec2 pixel) {
        if (!lighting)
            return rays.push_back(projection.generateRay(Vec2(pixel) + 0.5f));
        // A pixel's path does not depend on its tile, so only the tile's first ray needs tracing.
        const size_t initialRayCount = rays.size();
        shadeTile({tree, progress, projection, *lighting, Shading::Rendered, 1}, {pixel, 1, 0},
                  [&](const RayBatch& batch, std::span<Hit> hits) {
                      std::ranges::fill(hits, Hit{});
                      if (hits.empty() || batch.pixels[0] != 0)
                          return;
                      intersectRays(tree, batch.query, batch.rays.first(1), hits, progress);
                      if (batch.kind == kind && rays.size() == initialRayCount)
                          rays.push_back(batch.rays[0]);
                  });
    };
    for (int y = firstPixel.y; y <= lastPixel.y; y += stride)
        for (int x = firstPixel.x; x <= lastPixel.x; x += stride)
            addPixel({x, y});
    return rays;
}

ProgressiveRenderer::ProgressiveRenderer(RenderRequest request, glm::ivec2 size,
                                         const std::optional<Crop>& crop)
    : m_request(std::move(request)),
      m_fullProjection(m_request.camera, *m_request.tree->mesh, crop ? crop->fullSize : size),
      m_projection(crop ? m_fullProjection.applyCrop(*crop, size) : m_fullProjection),
      m_passes(makeTilePasses(m_request, size)), m_depths(size_t(size.x) * size.y, infinity)
{
    if (std::holds_alternative<RenderSettings>(m_request.settings))
        m_film = {size, getFilmSettings(m_request, size)};
    else
        m_heat.resize(m_depths.size(), invalidHeat);
    m_intersectsMeshBounds.resize(m_heat.size());
}

std::shared_ptr<const std::vector<uint32_t>> ProgressiveRenderer::shareHitTriangles() const
{
    return m_passes.completedSampleCount() > 0 ? m_hitTriangles
                                               : std::make_shared<std::vector<uint32_t>>(*m_hitTriangles);
}

std::vector<float> ProgressiveRenderer::collectComparableHeat() const
{
    std::vector<float> values;
    values.reserve(m_heat.size());
    for (size_t pixel = 0; pixel < m_heat.size(); ++pixel)
        if (m_intersectsMeshBounds[pixel])
            values.push_back(std::isnan(m_heat[pixel]) ? 0 : m_heat[pixel]);
    return values;
}

void ProgressiveRenderer::refine(Clock::time_point deadline, const Progress& progress)
{
    const auto* renderSettings = std::get_if<RenderSettings>(&m_request.settings);
    const Lighting& lighting =
        m_lighting ? *m_lighting : m_lighting.emplace(*m_request.tree, m_fullProjection, progress);
    if (renderSettings && renderSettings->selfCheck && !m_bruteForce)
        m_bruteForce = makeReferenceTree(*m_request.tree, progress);
    if (renderSettings) {
        m_passes.advance(
            deadline, [&](const Tile& tile) { return renderTile(tile, *renderSettings, lighting, progress); },
            [&](glm::ivec2 origin) { m_film.denoise(m_projection, origin); });
        if (m_passes.isDone())
            m_film.finish();
        return;
    }
    const auto& heatmapSettings = std::get<HeatmapSettings>(m_request.settings);
    if (heatmapSettings.device == Device::Cpu || isMemoryCounter(heatmapSettings.counter))
        return m_passes.advance(deadline, [&](const Tile& tile) {
            renderHeatmapTiles(std::array{collectHeatmapRays(tile, heatmapSettings, lighting, progress)},
                               heatmapSettings, progress);
            return TileStatus::NeedsSamples;
        });

    refineHeatmapOnGpu(heatmapSettings, lighting, progress);
}

void ProgressiveRenderer::refineHeatmapOnGpu(const HeatmapSettings& settings, const Lighting& lighting,
                                             const Progress& progress)
{
    m_passes.advanceBatch(m_gpuBatchTileCount, [&](std::span<const Tile> tiles) {
        const Clock::time_point start = Clock::now();
        if (settings.rayKind == RayKind::Primary) {
            renderPrimaryHeatOnGpu(tiles, settings, progress);
        } else {
            renderHeatmapTiles(parallelMapChunks(tiles.size(), 1, progress,
                                                 [&](size_t index, size_t) {
                                                     return collectHeatmapRays(tiles[index], settings,
                                                                               lighting, progress);
                                                 }),
                               settings, progress);
        }
        // Each batch has a fixed cost on the device, so it takes longer than a time slice of the CPU.
        constexpr std::chrono::duration<double> targetDuration = std::chrono::milliseconds(25);
        m_gpuBatchTileCount = static_cast<size_t>(std::clamp(
            targetDuration / (Clock::now() - start) * tiles.size(), 256.0, 8.0 * m_gpuBatchTileCount));
    });
}

void ProgressiveRenderer::renderPrimaryHeatOnGpu(std::span<const Tile> tiles, const HeatmapSettings& settings,
                                                 const Progress& progress)
{
    const auto pixels = computePrimaryHeatOnGpu(tiles, m_projection, *m_request.tree, settings, progress);
    const auto baselinePixels =
        m_request.baselineTree
            ? computePrimaryHeatOnGpu(tiles, m_projection, *m_request.baselineTree, settings, progress)
            : std::vector<GpuPixel>();
    parallelFor(tiles.size(), 64, Progress(), [&](size_t tileIndex) {
        tiles[tileIndex].forEachPixel(m_projection.size, [&](int rayIndex, size_t pixelIndex) {
            const size_t index = tileIndex * raysPerTile + rayIndex;
            storeHeatPixel(pixelIndex, pixels[index].hit, pixels[index].intersectsMeshBounds,
                           pixels[index].value,
                           baselinePixels.empty() ? invalidHeat : baselinePixels[index].value);
        });
    });
}

void ProgressiveRenderer::storeHeatPixel(size_t pixelIndex, const Hit& hit, bool intersectsMeshBounds,
                                         float value, float baselineValue)
{
    m_intersectsMeshBounds[pixelIndex] = intersectsMeshBounds;
    m_heat[pixelIndex] = std::isnan(baselineValue) ? value : std::fmax(value, 0.0f) - baselineValue;
    m_depths[pixelIndex] = hit.t;
    (*m_hitTriangles)[pixelIndex] = hit.triangle;
}

void ProgressiveRenderer::traceRayBatch(const Tile& tile, const RayBatch& batch, std::span<Hit> hits,
                                        const Progress& progress) const
{
    // The rays of a coarse tile are too incoherent for packet traversal.
    if (batch.kind == RayKind::Primary && !m_projection.orthographic && tile.stride == 1)
        intersectTileRays(*m_request.tree, batch.rays, hits, progress);
    else
        intersectRays(*m_request.tree, batch.query, batch.rays, hits, progress);
}

TileStatus ProgressiveRenderer::renderTile(const Tile& tile, const RenderSettings& settings,
                                           const Lighting& lighting, const Progress& progress)
{
    const Mesh& mesh = *m_request.tree->mesh;
    Random random(uint64_t(tile.origin.x) << 32 | tile.origin.y, tile.sampleIndex);
    std::array<glm::vec4, raysPerTile> tints{};
    std::array<uint32_t, raysPerTile> hitTriangles{};
    std::optional<ClippedLayer> clippedLayer;
    const auto traceBatch = [&](const RayBatch& batch, std::span<Hit> hits) {
        traceRayBatch(tile, batch, hits, progress);
        if (batch.kind == RayKind::Primary && m_projection.showsClippedGeometry &&
            settings.shading != Shading::Mismatch)
            clippedLayer.emplace(mesh, batch,
                                 [&](const RayBatch& unclippedBatch, std::span<Hit> unclippedHits) {
                                     traceRayBatch(tile, unclippedBatch, unclippedHits, progress);
                                 });
        if (tile.sampleIndex == 0 && batch.kind == RayKind::Primary)
            std::ranges::transform(hits, hitTriangles.begin(), &Hit::triangle);
        if (settings.shading >= Shading::Leaves && batch.kind == RayKind::Primary)
            computeDebugColors(m_request, batch.rays, hits, tints, progress);
        m_tracedRayCount.fetch_add(batch.rays.size(), std::memory_order_relaxed);
        // Subsample the self-check, so that brute force costs about as much as the rendering.
        if (!m_bruteForce || hits.empty() || random.uniformInt(1 + mesh.triangleCount() / 16384) > 0)
            return;
        const size_t index = random.uniformInt(hits.size());
        Hit referenceHit;
        intersectRays(*m_bruteForce, batch.query, batch.rays.subspan(index, 1), {&referenceHit, 1}, progress);
        if (const auto errorMessage =
                describeMismatch(mesh, batch.query, batch.rays[index], hits[index], referenceHit))
            throw Error(*errorMessage);
    };
    const TileRadiance radiance = shadeTile(
        {*m_request.tree, progress, m_projection, lighting, settings.shading, settings.maxBounceCount,
         settings.clay ? MaterialMode::Clay : MaterialMode::Full, m_request.tree->offsetsSecondaryRays()},
        tile, std::cref(traceBatch));
    std::array colors = radiance.colors;
    for (int rayIndex = 0; rayIndex < raysPerTile && settings.shading >= Shading::Leaves; ++rayIndex)
        colors[rayIndex] =
            tints[rayIndex].a > 0 ? tints[rayIndex] : colors[rayIndex] * glm::vec4(Vec3(tints[rayIndex]), 1);
    if (clippedLayer)
        clippedLayer->blendOver(colors);
    m_film.addSamples(tile, radiance, colors);
    if (tile.sampleIndex == 0) {
        tile.forEachPixel(m_projection.size, [&](int rayIndex, size_t pixelIndex) {
            m_depths[pixelIndex] = radiance.depths[rayIndex];
            (*m_hitTriangles)[pixelIndex] = hitTriangles[rayIndex];
        });
    }
    return m_film.hasConverged(tile) ? TileStatus::Converged : TileStatus::NeedsSamples;
}

HeatmapTile ProgressiveRenderer::collectHeatmapRays(const Tile& tile, const HeatmapSettings& settings,
                                                    const Lighting& lighting, const Progress& progress) const
{
    HeatmapTile heatmapTile{tile};
    const auto traceBatch = [&](const RayBatch& batch, std::span<Hit> hits) {
        // Paths continue from the correct hits, so every tree and traversal algorithm gets the same rays.
        traceRayBatch(tile, batch, hits, progress);
        if (batch.kind == RayKind::Primary)
            std::ranges::transform(hits, heatmapTile.hitTriangles.begin(), &Hit::triangle);
        if (settings.rayKind.value_or(batch.kind) == batch.kind)
            heatmapTile.rayGroups.push_back({settings.anyHit ? Query::AnyHit : batch.query,
                                             {batch.rays.begin(), batch.rays.end()},
                                             {batch.pixels.begin(), batch.pixels.end()}});

        // If only primary rays are counted, no further rays are needed, so shading is skipped.
        if (settings.rayKind == RayKind::Primary) {
            std::ranges::transform(hits, heatmapTile.depths.begin(), &Hit::t);
            std::ranges::fill(hits, Hit{});
        }
    };
    const TileRadiance radiance =
        shadeTile({*m_request.tree, progress, m_projection, lighting, Shading::Rendered, 1}, tile,
                  [&](const RayBatch& batch, std::span<Hit> hits) {
                      if (!hits.empty())
                          traceBatch(batch, hits);
                  });
    if (settings.rayKind != RayKind::Primary)
        heatmapTile.depths = radiance.depths;
    return heatmapTile;
}

void ProgressiveRenderer::renderHeatmapTiles(std::span<const HeatmapTile> tiles,
                                             const HeatmapSettings& settings, const Progress& progress)
{
    const auto heat = computeHeatmap(tiles, *m_request.tree, settings, progress);
    const auto baselineHeat = computeHeatmap(
        m_request.baselineTree ? tiles : tiles.first(0),
        m_request.baselineTree ? *m_request.baselineTree : *m_request.tree, settings, progress);
    for (size_t index = 0; index < tiles.size(); ++index) {
        const auto intersectsMeshBounds = findIntersectingPixels(tiles[index], m_request.tree->mesh->bounds);
        tiles[index].tile.forEachPixel(m_projection.size, [&](int rayIndex, size_t pixelIndex) {
            storeHeatPixel(pixelIndex, {tiles[index].depths[rayIndex], tiles[index].hitTriangles[rayIndex]},
                           intersectsMeshBounds[rayIndex], heat[index][rayIndex],
                           baselineHeat.empty() ? invalidHeat : baselineHeat[index][rayIndex]);
        });
    }
}

} // namespace raygrove::inline render
