// Progressively renders a tree as a shaded image or as a heatmap of per-pixel traversal cost.
#pragma once

#include "core/render/film.h"
#include "core/render/heatmap.h"

namespace raygrove::inline render {

struct RenderSettings {
    Shading shading = Shading::Rendered;
    int sampleCount = 64;
    int maxBounceCount = 2;
    bool selfCheck = false; ///< Compares a subset of the rays with brute force; throws Error on a mismatch.

    int ancestorLevel = 3;
    bool clay = false; ///< Replaces every material with the default one.

    /// These apply only to the path-traced shadings, and never to an invalid tree or one with injected
    /// faults.
    bool denoise = true;
    bool adaptiveSampling = true; ///< A tile that has converged stops before `sampleCount`.

    bool operator==(const RenderSettings&) const = default;
};

/// All inputs that determine the image of a ProgressiveRenderer.
struct RenderRequest {
    std::shared_ptr<const Tree> tree;
    Camera camera;
    std::variant<RenderSettings, HeatmapSettings> settings;
    /// If set, a heatmap shows `tree` minus `baselineTree`; both must be built over the same mesh. For
    /// Shading::Mismatch, a valid tree that provides the reference hits.
    std::shared_ptr<const Tree> baselineTree;

    bool operator==(const RenderRequest&) const = default;
};

/// Returns one ray per pixel from `firstPixel` to `lastPixel`: the first counted ray for a heatmap, or the
/// primary ray for a render. `stride` is the pixel step along each axis.
std::vector<Ray> generatePixelRays(const RenderRequest& request, glm::ivec2 size, glm::ivec2 firstPixel,
                                   glm::ivec2 lastPixel, int stride = 1);

/// With the mesh's AABB as `box`, returns whether `ray` counts toward a heatmap's statistics.
bool intersectsBounds(const Ray& ray, const Aabb& box);

class ProgressiveRenderer {
public:
    ProgressiveRenderer(RenderRequest request, glm::ivec2 size, const std::optional<Crop>& crop = {});

    /// See TilePasses::advance().
    void refine(Clock::time_point deadline, const Progress& progress);

    const RenderRequest& request() const { return m_request; }
    const Projection& projection() const { return m_projection; }
    const TilePasses& passes() const { return m_passes; }
    /// Counts the rays of a render only, not those of a heatmap.
    uint64_t tracedRayCount() const { return m_tracedRayCount; }

    /// The pixel buffers are row-major. All except colors() are final after the first sample.
    const std::vector<float>& depths() const { return m_depths; }
    /// For a render: linear RGB, with the mesh's pixel coverage in alpha.
    const std::vector<glm::vec4>& colors() const { return m_film.colors(); }
    /// For a heatmap: the counter values, or NaN where no counted ray enters the tree.
    const std::vector<float>& heat() const { return m_heat; }

    /// Returns the triangle that each pixel's primary ray hits, or `invalidTriangleIndex`. The buffer is
    /// never modified: it is a copy until the first sample completes, and the same one from then on.
    std::shared_ptr<const std::vector<uint32_t>> shareHitTriangles() const;

    /// Returns the heatmap values of the pixels whose counted rays intersect the mesh bounds. This pixel set
    /// is the same for every tree.
    std::vector<float> collectComparableHeat() const;

private:
    TileStatus renderTile(const Tile& tile, const RenderSettings& settings, const Lighting& lighting,
                          const Progress& progress);
    HeatmapTile collectHeatmapRays(const Tile& tile, const HeatmapSettings& settings,
                                   const Lighting& lighting, const Progress& progress) const;
    void renderHeatmapTiles(std::span<const HeatmapTile> tiles, const HeatmapSettings& settings,
                            const Progress& progress);
    void refineHeatmapOnGpu(const HeatmapSettings& settings, const Lighting& lighting,
                            const Progress& progress);
    void renderPrimaryHeatOnGpu(std::span<const Tile> tiles, const HeatmapSettings& settings,
                                const Progress& progress);
    /// `baselineValue` is NaN if there is no baseline tree, or if no ray entered it.
    void storeHeatPixel(size_t pixelIndex, const Hit& hit, bool intersectsMeshBounds, float value,
                        float baselineValue);
    void traceRayBatch(const Tile& tile, const RayBatch& batch, std::span<Hit> hits,
                       const Progress& progress) const;

    RenderRequest m_request;
    Projection m_fullProjection, m_projection;
    TilePasses m_passes;
    std::optional<Lighting> m_lighting;
    std::optional<Tree> m_bruteForce;
    std::vector<float> m_depths;
    std::shared_ptr<std::vector<uint32_t>> m_hitTriangles =
        std::make_shared<std::vector<uint32_t>>(m_depths.size(), invalidTriangleIndex);
    Film m_film;
    std::vector<float> m_heat;
    std::vector<uint8_t> m_intersectsMeshBounds;
    size_t m_gpuBatchTileCount = 256;
    std::atomic<uint64_t> m_tracedRayCount = 0;
};

} // namespace raygrove::inline render
