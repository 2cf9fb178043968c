#include "core/render/integrator.h"

#include "core/render/sampling.h"
#include "core/render/secondary_rays.h"
#include "core/render/self_intersection.h"
#include "core/scene/corner_attributes.h"
#include "core/scene/instances.h"

#include <numeric>

namespace raygrove::inline render {
namespace {

constexpr int maxSpecularBounceCount = 8;

struct PathState {
    Vec3 throughput{1};
    int diffuseBounceCount = 0;
    /// Zero unless the path's last surface limited its ray offset; then the geometric normal divided by
    /// `triangleError`.
    Vec3 inverseErrorVector{0};
};

/// A queue of rays that are traced as one batch.
struct RayQueue {
    std::array<Ray, raysPerTile> rays;
    std::array<uint8_t, raysPerTile> pixels{};
    size_t count = 0;

    void push(const Ray& ray, uint8_t pixel, bool isActive = true)
    {
        rays[count] = ray;
        pixels[count] = pixel;
        count += isActive;
    }
    RayBatch toBatch(RayKind kind, Query query) const
    {
        return {kind, query, {rays.data(), count}, {pixels.data(), count}};
    }
};

class TileShader {
public:
    TileShader(const RenderContext& context, const Tile& tile, const TraceBatch& traceBatch,
               TileRadiance& radiance)
        : m_context(context), m_mesh(*context.tree.mesh), m_tile(tile), m_traceBatch(traceBatch),
          m_radiance(radiance),
          m_cornerNormals(context.materialMode == MaterialMode::Basic ? m_mesh.vertexNormals
                                                                      : getShadingNormals(m_mesh))
    {
    }

    /// `hits` are those of `primaryRays`, and are overwritten. The depths of `m_radiance` must be set.
    [[gnu::flatten]] void shadePaths(const RayQueue& primaryRays, std::span<Hit, raysPerTile> hits)
    {
        const RayQueue* queue = &primaryRays;
        for (int bounce = 0;; ++bounce) {
            m_nextQueue = &m_queues[bounce % 2];
            m_nextQueue->count = m_shadowQueue.count = 0;
            shadeHits(*queue, hits, bounce);
            m_traceBatch(m_shadowQueue.toBatch(RayKind::Shadow, Query::AnyHit),
                         hits.first(m_shadowQueue.count));
            for (size_t index = 0; index < m_shadowQueue.count; ++index)
                addDirectLight(m_shadowQueue.pixels[index], m_directRadiance[index], !hits[index]);

            queue = m_nextQueue;
            if (queue->count == 0)
                return;
            const Query query = m_context.shading == Shading::Occlusion ? Query::AnyHit : Query::ClosestHit;
            m_traceBatch(queue->toBatch(RayKind::Secondary, query), hits.first(queue->count));
        }
    }

private:
    /// Fills `m_shadowQueue` and `m_nextQueue`.
    void shadeHits(const RayQueue& queue, std::span<const Hit> hits, int bounce)
    {
        const std::span hitIndices = compactHits(queue, hits, bounce);
        for (size_t slot = 0; const uint8_t index : hitIndices)
            m_shadingInputs.set(slot++,
                                makeShadingInput(queue.rays[index], hits[index], queue.pixels[index]));
        generateSecondaryRays(m_context, m_shadingInputs, hitIndices.size(), m_secondaryRays);
        for (size_t slot = 0; const uint8_t index : hitIndices)
            shadeHit(slot++, queue.rays[index], hits[index], queue.pixels[index], bounce);
        if (m_hasLimitedOffsets) {
            skipSpawnedSelfIntersections(m_shadowQueue);
            skipSpawnedSelfIntersections(*m_nextQueue);
        }
    }

    void addRadiance(uint8_t pixel, Vec3 radiance) { m_radiance.colors[pixel] += glm::vec4(radiance, 0); }
    void addDirectLight(uint8_t pixel, Vec3 radiance, bool isVisible)
    {
        addRadiance(pixel, radiance * float(isVisible));
        if (m_paths[pixel].diffuseBounceCount == 1) {
            FirstSurface& surface = m_radiance.surfaces[pixel];
            surface.directRadiance = radiance * float(isVisible);
            surface.visibleLightCosine = surface.lightCosine * float(isVisible);
        }
    }
    Vec2 samplePixel(uint8_t pixel, int dimension) const
    {
        return sampleSequence2d(m_tile.getPixel(pixel), m_tile.sampleIndex, dimension);
    }

    /// Terminates the paths whose rays missed. Returns the indices in `queue` of the remaining paths.
    std::span<const uint8_t> compactHits(const RayQueue& queue, std::span<const Hit> hits, int bounce)
    {
        const bool isOcclusion = m_context.shading == Shading::Occlusion;
        size_t hitCount = 0;
        for (size_t index = 0; index < queue.count; ++index) {
            const Hit& hit = hits[index];
            const uint8_t pixel = queue.pixels[index];
            if (bounce == 0) {
                m_radiance.colors[pixel].a = float(bool(hit));
            } else {
                addRadiance(pixel, float(!hit) * (isOcclusion ? Vec3(0.9f)
                                                              : m_paths[pixel].throughput *
                                                                    m_context.lighting.evaluateSky(
                                                                        queue.rays[index].direction)));
            }
            m_hitIndices[hitCount] = index;
            hitCount += bool(hit);
        }
        return {m_hitIndices.data(), bounce > 0 && isOcclusion ? 0 : hitCount};
    }

    /// The coarse pass is noise-free: it uses a point light and unoccluded sky light.
    bool isCoarse() const { return m_tile.stride > 1; }

    /// A ray offset of a thousandth of the view's extent at the pixel's depth is not visible.
    float computeMaxTriangleOffset(uint8_t pixel) const
    {
        const Projection& projection = m_context.projection;
        return projection.computePixelSize(m_radiance.depths[pixel]) *
               (0x1p-10f * std::min(projection.size.x, projection.size.y));
    }

    void skipSpawnedSelfIntersections(RayQueue& queue) const
    {
        std::array<float, raysPerTile> maxErrorDistances{};
        for (size_t index = 0; index < queue.count; ++index)
            if (const Vec3 inverseError = m_paths[queue.pixels[index]].inverseErrorVector;
                inverseError != Vec3(0))
                maxErrorDistances[index] = 1 / std::abs(glm::dot(queue.rays[index].direction, inverseError));
        skipSelfIntersections(m_context.tree, {queue.rays.data(), queue.count}, maxErrorDistances,
                              m_context.progress);
    }

    ShadingInput makeShadingInput(const Ray& ray, const Hit& hit, uint8_t pixel)
    {
        // All pixels sample the same region of the light for a given sample index, so a tile's shadow rays
        // are coherent.
        const int dimension = 1 + 2 * m_paths[pixel].diffuseBounceCount;
        if (std::exchange(m_lightDimension, dimension) != dimension)
            m_lightSample = glm::fract(sampleSequence2d({}, m_tile.sampleIndex, dimension + 1) -
                                       sampleSequence2d({}, 0, dimension + 1) + 0.5f) -
                            0.5f;
        const Vec2 lightOffset = 1.6f * m_lightSample + 0.7f * (samplePixel(pixel, dimension + 1) - 0.5f);
        HitGeometry hitGeometry = HitGeometry::fromHit(m_mesh, ray, hit, m_cornerNormals);
        if (m_twoLevel) [[unlikely]]
            addInstanceGeometry(hit.triangle, hitGeometry);
        return {hitGeometry, samplePixel(pixel, dimension),
                lightOffset * (isCoarse() ? 0 : m_context.lighting.lightRadius),
                computeMaxTriangleOffset(pixel)};
    }

    [[gnu::noinline]] void addInstanceGeometry(uint32_t triangle, HitGeometry& hitGeometry) const
    {
        const Instancing& instancing = *m_twoLevel->instancing;
        const Instance& instance = instancing.findInstance(triangle);
        hitGeometry.transformError = instance.computeTransformError(
            instancing.getPrototype(instance).getTriangle(triangle - instance.firstTriangle).bounds());
        if (!m_mesh.isFlattened())
            hitGeometry.vertexNormals = computeInstancedNormals(m_mesh, triangle);
    }

    struct SurfaceSample {
        const Material& material;
        Vec3 color; ///< The diffuse albedo at the hit point.
    };

    /// Returns the area over which a texture is averaged, relative to that of the triangle in `slot`. The
    /// samples already cover the pixel, so a smaller footprint removes aliasing noise without visible blur.
    /// Detail does not matter after a diffuse bounce, and a coarse mip level causes fewer cache misses.
    float computeFootprintFraction(size_t slot, uint8_t pixel) const
    {
        const double width = m_context.projection.computePixelSize(m_radiance.depths[pixel]) *
                             (m_paths[pixel].diffuseBounceCount > 0 ? 16 : 0.75);
        return static_cast<float>(width * width / m_shadingInputs[slot].hitGeometry.triangle.area());
    }

    SurfaceSample sampleSurface(size_t slot, const Hit& hit, uint8_t pixel)
    {
        if (m_context.materialMode != MaterialMode::Clay &&
            std::exchange(m_materialTriangle, hit.triangle) != hit.triangle)
            m_material = &m_mesh.getMaterial(hit.triangle);
        const Material& material = *m_material;
        const bool hasVaryingColor =
            m_context.materialMode == MaterialMode::Full && (material.texture || material.usesVertexColors);
        const Vec3 color = hasVaryingColor ? computeBaseColor(m_mesh, material, hit.triangle,
                                                              m_secondaryRays[slot].interaction.barycentrics,
                                                              computeFootprintFraction(slot, pixel))
                                           : material.color;
        return {material, applyMinAlbedo(color, material)};
    }

    void shadeHit(size_t slot, const Ray& ray, const Hit& hit, uint8_t pixel, int bounce)
    {
        if (const SurfaceInteraction interaction = m_secondaryRays[slot].interaction;
            interaction.triangleError > m_shadingInputs[slot].maxTriangleOffset) [[unlikely]] {
            m_hasLimitedOffsets = true;
            m_paths[pixel].inverseErrorVector = interaction.geometricNormal / interaction.triangleError;
        } else if (m_hasLimitedOffsets) {
            m_paths[pixel].inverseErrorVector = {};
        }
        if (m_context.shading == Shading::Occlusion) {
            m_radiance.surfaces[pixel] = {Vec3(1), m_secondaryRays[slot].interaction.normal};
            return m_nextQueue->push(m_context.projection.clipToSection(m_secondaryRays[slot].bounceRay),
                                     pixel);
        }
        const SurfaceSample surface = sampleSurface(slot, hit, pixel);
        if (m_context.shading != Shading::Rendered)
            addRadiance(pixel, computeLocalColor(m_secondaryRays[slot].interaction, surface.color, hit));
        else if (surface.material.surfaceType == SurfaceType::Diffuse)
            sampleDiffuse(m_secondaryRays[slot], surface.color, pixel);
        else if (bounce < m_context.maxBounceCount + maxSpecularBounceCount)
            sampleSpecular(m_secondaryRays[slot].interaction, surface.material, glm::normalize(ray.direction),
                           pixel, bounce);
    }

    Vec3 computeLocalColor(const SurfaceInteraction& interaction, Vec3 baseColor, const Hit& hit) const
    {
        if (m_context.shading == Shading::Normals)
            return glm::pow(interaction.normal * 0.5f + 0.5f, Vec3(2.2f));
        const Projection& projection = m_context.projection;
        const Vec3 headlight =
            glm::normalize(0.5f * projection.up - 0.4f * projection.right - projection.forward);
        const float intensity = 0.15f + 0.85f * std::abs(glm::dot(interaction.normal, headlight));
        if (m_context.shading == Shading::Solid)
            return baseColor * intensity;
        if (m_context.shading != Shading::Wireframe) // ProgressiveRenderer applies the debug color.
            return Vec3(0.25f + 0.7f * intensity);

        // The distance to an edge is the opposite vertex's barycentric coordinate times its altitude.
        const Triangle triangle = m_mesh.getTriangle(hit.triangle);
        const auto computeProjectedLength = [&](Vec3 edge) {
            return glm::length(glm::cross(edge, projection.forward));
        };
        const Vec3 edgeLengths{computeProjectedLength(triangle.c - triangle.b),
                               computeProjectedLength(triangle.a - triangle.c),
                               computeProjectedLength(triangle.b - triangle.a)};
        const auto area =
            static_cast<float>(std::abs(glm::dot(triangle.areaVector(), DVec3(projection.forward))));
        const float distance = -getMaxComponent(-interaction.barycentrics * area / edgeLengths);
        return Vec3(distance < 0.5f * projection.computePixelSize(hit.t) ? 0.5f : 0.05f) *
               (0.5f + 0.5f * intensity);
    }

    void sampleDiffuse(const SecondaryRays& secondaryRays, Vec3 baseColor, uint8_t pixel)
    {
        PathState& path = m_paths[pixel];
        path.throughput *= baseColor;
        if (path.diffuseBounceCount == 0)
            m_radiance.surfaces[pixel] = {path.throughput, secondaryRays.interaction.normal,
                                          std::max(secondaryRays.lightCosine, 0.0f)};
        m_directRadiance[m_shadowQueue.count] =
            path.throughput * Lighting::lightColor * secondaryRays.lightCosine;
        m_shadowQueue.push(m_context.projection.clipToSection(secondaryRays.shadowRay), pixel,
                           secondaryRays.lightCosine > 0);
        if (!isCoarse() && path.diffuseBounceCount++ < m_context.maxBounceCount)
            m_nextQueue->push(m_context.projection.clipToSection(secondaryRays.bounceRay), pixel);
        else
            addRadiance(pixel, path.throughput *
                                   m_context.lighting.evaluateSky(secondaryRays.interaction.normal) *
                                   (isCoarse() || m_context.maxBounceCount == 0 ? 0.85f : 0.4f));
    }

    void sampleSpecular(const SurfaceInteraction& interaction, const Material& material, Vec3 direction,
                        uint8_t pixel, int bounce)
    {
        const Vec3 normal =
            glm::dot(direction, interaction.normal) < 0 ? interaction.normal : interaction.geometricNormal;
        Vec3 outgoingDirection = glm::reflect(direction, normal);
        if (material.surfaceType == SurfaceType::Glass) {
            const float eta =
                interaction.faceSign > 0 ? 1 / material.refractiveIndex : material.refractiveIndex;
            const float cosThetaI = -glm::dot(direction, normal);
            const float cos2ThetaT = 1 - eta * eta * (1 - cosThetaI * cosThetaI);
            // Schlick's approximation of the Fresnel reflectance.
            const float f0 = std::pow((1 - eta) / (1 + eta), 2.0f);
            const float cosThetaT = std::sqrt(std::max(cos2ThetaT, 0.0f));
            if (samplePixel(pixel, 40 + bounce).x >
                f0 + (1 - f0) * std::pow(1 - std::min(cosThetaI, cosThetaT), 5.0f))
                outgoingDirection = eta * direction + (eta * cosThetaI - cosThetaT) * normal;
        }
        if (material.surfaceType == SurfaceType::Mirror || interaction.faceSign > 0)
            m_paths[pixel].throughput *= material.color;
        m_nextQueue->push(m_context.projection.clipToSection(interaction.spawnRay(outgoingDirection)), pixel);
    }

    const RenderContext& m_context;
    const Mesh& m_mesh;
    const Tile& m_tile;
    const TraceBatch& m_traceBatch;
    TileRadiance& m_radiance;
    std::span<const uint32_t> m_cornerNormals;
    const TwoLevelBvh* m_twoLevel = m_context.tree.accelerator.getIf<TwoLevelBvh>();
    Material m_clay;
    const Material* m_material = &m_clay; ///< Of `m_materialTriangle`, which neighboring pixels often share.
    uint32_t m_materialTriangle = invalidTriangleIndex;
    bool m_hasLimitedOffsets = false; ///< Whether any path has had a nonzero `inverseErrorVector`.
    std::array<PathState, raysPerTile> m_paths;
    std::array<Vec3, raysPerTile> m_directRadiance;
    std::array<uint8_t, raysPerTile> m_hitIndices{};
    SoaBuffer<ShadingInput> m_shadingInputs{}; ///< Zeroed, since the SIMD loop reads whole vectors.
    SoaBuffer<SecondaryRays> m_secondaryRays;
    std::array<RayQueue, 2> m_queues; ///< Double buffer: one queue is traced while the other is filled.
    RayQueue* m_nextQueue = m_queues.data();
    RayQueue m_shadowQueue;
    int m_lightDimension = 0;
    Vec2 m_lightSample{0};
};

} // namespace

[[gnu::flatten]] std::array<Ray, raysPerTile> generatePrimaryRays(const Projection& projection,
                                                                  const Tile& tile)
{
    std::array<Ray, raysPerTile> rays;
    const Vec2 offset = samplePixelArea(tile.sampleIndex) * float(tile.stride);
    for (int index = 0; index < raysPerTile; ++index)
        rays[index] = projection.generateRay(Vec2(tile.getPixel(index)) + offset);
    return rays;
}

TileRadiance shadeTile(const RenderContext& context, const Tile& tile, const TraceBatch& traceBatch)
{
    RayQueue primaryRays{generatePrimaryRays(context.projection, tile), {}, raysPerTile};
    std::ranges::iota(primaryRays.pixels, 0);
    std::array<Hit, raysPerTile> hits;
    traceBatch(primaryRays.toBatch(RayKind::Primary, Query::ClosestHit), hits);
    TileRadiance radiance;
    std::ranges::transform(hits, radiance.depths.begin(), &Hit::t);
    if (std::ranges::any_of(hits, &Hit::operator bool))
        TileShader(context, tile, traceBatch, radiance).shadePaths(primaryRays, hits);
    return radiance;
}

} // namespace raygrove::inline render
