// A wavefront path tracer: advances all paths of a tile one bounce at a time, tracing rays in batches.
#pragma once

#include "core/render/lighting.h"
#include "core/render/tile_passes.h"

namespace raygrove::inline render {

enum class Shading {
    Rendered,
    Occlusion,
    Normals,
    Solid,
    Wireframe,
    Leaves,
    Ancestors,
    Duplication,
    Objects,
    Mismatch
};
/// Which parts of a mesh's appearance a render uses.
enum class MaterialMode {
    /// Ignores textures, vertex colors and stored normals, so that the rays are the same whether or not they
    /// are loaded.
    Basic,
    Full,
    Clay ///< The default material everywhere, with stored normals.
};
enum class RayKind { Primary, Shadow, Secondary };

struct RayBatch {
    RayKind kind;
    Query query;
    std::span<const Ray> rays;
    std::span<const uint8_t> pixels; ///< Each ray's pixel index within the tile.
};

using TraceBatch = std::function<void(const RayBatch&, std::span<Hit>)>;

struct RenderContext {
    const Tree& tree;
    const Progress& progress;
    const Projection& projection;
    const Lighting& lighting;
    Shading shading;
    int maxBounceCount; ///< Diffuse bounces only; specular bounces have a separate limit.
    MaterialMode materialMode = MaterialMode::Basic;
    bool useRayOffset = true;
};

/// The first diffuse surface of a path, which guides the denoiser. All zero if the path has none.
struct FirstSurface {
    Vec3 albedo{0}; ///< Includes the colors of the specular surfaces before it.
    Vec3 normal{0};
    float lightCosine = 0;
    float visibleLightCosine = 0; ///< `lightCosine`, or 0 in shadow.
    Vec3 directRadiance{0};
};

struct TileRadiance {
    std::array<glm::vec4, raysPerTile> colors{}; ///< Linear RGB; alpha is 1 where the primary ray hits.
    std::array<float, raysPerTile> depths{};
    std::array<FirstSurface, raysPerTile> surfaces{};
};

/// Generates the primary rays of `tile`. Sample 0 uses the pixel centers.
std::array<Ray, raysPerTile> generatePrimaryRays(const Projection& projection, const Tile& tile);

TileRadiance shadeTile(const RenderContext& context, const Tile& tile, const TraceBatch& traceBatch);

} // namespace raygrove::inline render
