// Computes per-pixel traversal cost for heatmap tiles, on the CPU or a GPU.
#pragma once

#include "core/gpu/gpu.h"
#include "core/render/integrator.h"
#include "core/trace/counted/memory_traffic.h"

namespace raygrove::inline render {

enum class Counter {
    Nodes,
    Triangles,
    BoxTests,
    PlaneTests,
    Leaves,
    MaxStackDepth,
    WastedNodes,
    WeightedCost,
    IdleLanes,
    Instances,
    TlasNodes,
    BlasNodes,
    Bytes,
    CacheLines,
    CacheMisses
};

inline bool isMemoryCounter(Counter counter)
{
    return counter == Counter::Bytes || counter == Counter::CacheLines || counter == Counter::CacheMisses;
}

struct HeatmapSettings {
    Counter counter = Counter::Nodes;
    /// If unset, counts all rays of the pixel's first path.
    std::optional<RayKind> rayKind = RayKind::Primary;
    bool anyHit = false; ///< Trace the counted rays as any-hit queries.
    TraversalOptions traversalOptions;
    Vec3 weights = defaultTestWeights;
    Device device = Device::Cpu;
    MemoryModel memoryModel; ///< Used only by the memory counters, which are computed on the CPU.

    bool operator==(const HeatmapSettings&) const = default;
};

/// The rays of one tile for which traversal statistics are collected.
struct HeatmapTile {
    struct RayGroup {
        Query query;
        std::vector<Ray> rays;
        std::vector<uint8_t> pixels;
    };

    Tile tile;
    std::vector<RayGroup> rayGroups;
    std::array<float, raysPerTile> depths{};
    std::array<uint32_t, raysPerTile> hitTriangles{};
};

/// The counter value per pixel of a tile, or NaN where no ray entered the tree.
using TileHeat = std::array<float, raysPerTile>;

/// The rays of all `tiles` are submitted to a GPU in one batch per query type.
std::vector<TileHeat> computeHeatmap(std::span<const HeatmapTile> tiles, const Tree& tree,
                                     const HeatmapSettings& settings, const Progress& progress);

/// Generates the primary rays of `tiles` on the GPU and counts their traversal there. Returns `raysPerTile`
/// elements per tile, each with the closest hit and with a `value` as in `TileHeat`.
std::vector<GpuPixel> computePrimaryHeatOnGpu(std::span<const Tile> tiles, const Projection& projection,
                                              const Tree& tree, const HeatmapSettings& settings,
                                              const Progress& progress);

/// Returns the primary rays of sample 0 of `tiles`, in the form from which the GPU generates them.
GpuCameraRays describeCameraRays(std::span<const Tile> tiles, const Projection& projection);

} // namespace raygrove::inline render
