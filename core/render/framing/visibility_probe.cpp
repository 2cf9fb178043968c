#include "core/render/framing/visibility_probe.h"

#include "core/base/parallel.h"
#include "core/geometry/random.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace raygrove::inline render {
namespace {

constexpr size_t maxProxyTriangleCount = 50'000;
constexpr size_t detailSampleCount = 512;
/// The width of a typical viewport, relative to its height.
constexpr float probeAspectRatio = 1.35f;

/// Vertex clustering (Rossignac and Borrel 1993): snapping the vertices to a grid collapses most small
/// triangles, and opens no holes. Returns nullopt for a collapsed triangle. A `resolution` of 0 disables it.
std::optional<Triangle> snapToGrid(Triangle triangle, float resolution)
{
    if (resolution > 0)
        for (Vec3* vertex : {&triangle.a, &triangle.b, &triangle.c})
            *vertex = glm::floor(*vertex * resolution + 0.5f) / resolution;
    if (triangle.a == triangle.b || triangle.b == triangle.c || triangle.c == triangle.a)
        return std::nullopt;
    return triangle;
}

/// Returns the finest grid resolution that leaves about `maxProxyTriangleCount` of `triangleCount` triangles.
float chooseGridResolution(const std::vector<Triangle>& sample, size_t triangleCount)
{
    if (triangleCount <= maxProxyTriangleCount)
        return 0;
    int resolution = 512;
    const auto isKept = [&](const Triangle& triangle) {
        return snapToGrid(triangle, resolution).has_value();
    };
    while (resolution > 48 &&
           std::ranges::count_if(sample, isKept) * triangleCount > maxProxyTriangleCount * sample.size())
        resolution = resolution * 3 / 4;
    return resolution;
}

Mesh makeProxyMesh(const Mesh& mesh, const auto& normalize, float resolution)
{
    // Geometry beyond this range is too far from the subject to occlude it, and may have overflowed.
    const Aabb validRange{Vec3(-1e9f), Vec3(1e9f)};
    const auto simplifyChunk = [&](size_t begin, size_t end) {
        std::vector<Triangle> triangles;
        for (size_t index = begin; index < end; ++index)
            if (const auto triangle = snapToGrid(normalize(mesh.getTriangle(index)), resolution);
                triangle && contains(validRange, triangle->bounds()))
                triangles.push_back(*triangle);
        return triangles;
    };
    const auto chunks = parallelMapChunks(mesh.triangleCount(), 1 << 15, Progress(), simplifyChunk);
    // Long, thin triangles, such as hair, survive any grid, and are subsampled instead.
    const size_t keptCount = std::ranges::distance(chunks | std::views::join);
    const size_t stride = 1 + keptCount / (4 * maxProxyTriangleCount);
    Mesh proxy;
    for (const Triangle& triangle : chunks | std::views::join | std::views::stride(stride)) {
        const uint32_t firstVertex = proxy.positions.size();
        proxy.positions.insert(proxy.positions.end(), {triangle.a, triangle.b, triangle.c});
        proxy.triangles.push_back({firstVertex, firstVertex + 1, firstVertex + 2});
    }
    proxy.updateBounds();
    return proxy;
}

/// A triangle's weight is the fourth root of its area: weighting by area would find only walls, and equal
/// weights only the most finely tessellated object.
std::vector<DetailSample> generateDetailSamples(std::vector<Triangle> triangles, const Aabb& subjectBounds)
{
    const Aabb paddedBounds{subjectBounds.min - 1e-3f, subjectBounds.max + 1e-3f};
    std::erase_if(triangles, [&](const Triangle& triangle) {
        return !contains(paddedBounds, triangle.bounds()) || !(triangle.area() > 0);
    });
    const auto getWeight = [](const Triangle& triangle) { return std::sqrt(std::sqrt(triangle.area())); };
    const double totalWeight =
        std::ranges::fold_left(triangles | std::views::transform(getWeight), 0.0, std::plus());

    Random random;
    std::vector<DetailSample> samples;
    double expectedCount = 0;
    for (const Triangle& triangle : triangles) {
        expectedCount += detailSampleCount * getWeight(triangle) / totalWeight;
        while (samples.size() + 0.5 < expectedCount) {
            const Vec3 edgePoint = glm::mix(triangle.b, triangle.c, random.nextFloat());
            samples.push_back({glm::mix(triangle.a, edgePoint, std::sqrt(random.nextFloat())),
                               triangle.normal(), 1,
                               triangle.area() > 0.04 * computeHalfArea(subjectBounds)});
        }
    }
    for (DetailSample& sample : samples) {
        const auto isCoplanar = [&](const DetailSample& other) {
            return glm::dot(sample.normal, other.normal) > 0.999f &&
                   std::abs(glm::dot(sample.normal, other.point - sample.point)) < 0.005f;
        };
        sample.weight = 1 / std::sqrt(1 + std::ranges::count_if(samples, isCoplanar) / 10.0f);
    }
    return samples;
}

} // namespace

bool ProbeView::containsPoint(Vec3 point) const
{
    const Vec3 right = glm::normalize(glm::cross(forward, up));
    const Vec3 offset = point - eye;
    const float halfHeight = tanHalfFov * glm::dot(offset, forward);
    return std::abs(glm::dot(offset, right)) < probeAspectRatio * halfHeight &&
           std::abs(glm::dot(offset, glm::cross(right, forward))) < halfHeight;
}

std::vector<Ray> ProbeView::generateRays() const
{
    const Vec3 right = glm::normalize(glm::cross(forward, up));
    const Vec3 imageUp = glm::cross(right, forward);
    std::vector<Ray> rays;
    rays.reserve(raysPerTile);
    for (int index = 0; index < raysPerTile; ++index) {
        const Vec2 offset = tanHalfFov * ((Vec2(getTilePixel(index)) + 0.5f) * (2.0f / tileSize) - 1.0f);
        rays.push_back(
            {eye, 0, glm::normalize(forward + probeAspectRatio * offset.x * right + offset.y * imageUp)});
    }
    return rays;
}

VisibilityProbe::VisibilityProbe(const Mesh& mesh, const Aabb& subjectBounds,
                                 const std::vector<Triangle>& triangleSample)
    : m_fileCenter(DVec3(subjectBounds.center()) + mesh.offset),
      m_diagonal(glm::length(DVec3(subjectBounds.size())))
{
    const auto normalizePoint = [center = subjectBounds.center(), scale = float(1 / m_diagonal)](Vec3 point) {
        return (point - center) * scale;
    };
    const auto normalize = [&](const Triangle& triangle) {
        return Triangle{normalizePoint(triangle.a), normalizePoint(triangle.b), normalizePoint(triangle.c)};
    };
    m_subjectBounds = {normalizePoint(subjectBounds.min), normalizePoint(subjectBounds.max)};
    const auto normalizedSample =
        triangleSample | std::views::transform(normalize) | std::ranges::to<std::vector>();
    const float resolution = chooseGridResolution(normalizedSample, mesh.triangleCount());
    m_tolerance = resolution > 0 ? 1.5f / resolution : 1e-3f;

    if (auto proxy = std::make_shared<const Mesh>(makeProxyMesh(mesh, normalize, resolution));
        !proxy->triangles.empty()) {
        Progress progress;
        m_tree = std::make_unique<const Tree>(
            buildTree(std::move(proxy), "bvh-binned", {.binCount = 8}, progress));
    }
    m_samples = generateDetailSamples(normalizedSample, m_subjectBounds);
    measureEnclosure();
}

void VisibilityProbe::measureEnclosure()
{
    constexpr int directionCount = 20;
    Random random;
    int detailCount = 0;
    int enclosedCount = 0;
    int innerCount = 0;
    int totalEscapeCount = 0;
    Vec3 escapeDirectionSum(0);
    for (DetailSample& sample : m_samples) {
        if (sample.isOnShell)
            continue;
        // Starting at a distance keeps the embedded part of a rivet or a knob from counting as enclosed.
        std::array<Ray, directionCount> rays;
        for (Ray& ray : rays)
            ray = {sample.point, std::max(m_tolerance, 0.01f), random.sampleUnitSphere(), 1};
        int escapeCount = 0;
        Vec3 directionSum(0);
        for (const auto& [ray, hit] : std::views::zip(rays, traceRays(rays, Query::AnyHit))) {
            escapeCount += !hit;
            directionSum += hit ? Vec3(0) : ray.direction;
        }
        sample.isEnclosed = escapeCount <= 2;
        ++detailCount;
        enclosedCount += sample.isEnclosed;
        // A sample with more escaping rays is on the outside or touches it, and does not indicate an opening.
        if (escapeCount <= directionCount / 4) {
            ++innerCount;
            totalEscapeCount += escapeCount;
            escapeDirectionSum += directionSum;
        }
    }
    m_enclosedFraction = float(enclosedCount) / std::max(detailCount, 1);
    if (innerCount > 0.55f * detailCount && totalEscapeCount > 0.2f * innerCount &&
        glm::length(escapeDirectionSum) > 0.6f * totalEscapeCount)
        m_openingDirection = glm::normalize(escapeDirectionSum);
}

std::vector<Hit> VisibilityProbe::traceRays(std::span<const Ray> rays, Query query) const
{
    std::vector<Hit> hits(rays.size());
    if (m_tree && !rays.empty())
        intersectRays(*m_tree, query, rays, hits, Progress());
    return hits;
}

std::vector<DetailSample> VisibilityProbe::findVisibleSamples(Vec3 eye,
                                                              std::vector<DetailSample> candidates) const
{
    std::vector<Ray> rays;
    rays.reserve(candidates.size());
    for (const DetailSample& sample : candidates)
        rays.push_back({eye, 0, sample.point - eye,
                        1 - m_tolerance / std::max(glm::distance(sample.point, eye), m_tolerance)});
    const std::vector<Hit> hits = traceRays(rays, Query::AnyHit);
    size_t visibleCount = 0;
    for (size_t index = 0; index < hits.size(); ++index)
        if (!hits[index])
            candidates[visibleCount++] = candidates[index];
    candidates.resize(visibleCount);
    return candidates;
}

std::vector<DetailSample> VisibilityProbe::findVisibleSamples(const ProbeView& view) const
{
    std::vector<DetailSample> candidates = m_samples;
    std::erase_if(candidates, [&](const DetailSample& sample) { return !view.containsPoint(sample.point); });
    return findVisibleSamples(view.eye, std::move(candidates));
}

} // namespace raygrove::inline render
