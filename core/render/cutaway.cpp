#include "core/render/cutaway.h"

#include "core/render/framing/automatic_camera.h"

#include <algorithm>

namespace raygrove::inline render {
namespace {

/// Returns the AABB that excludes the fraction `depth` of the triangle centroids on each side. Walls and
/// roofs have few triangles, so they are outside it.
Aabb computeUncutBounds(const SceneLayout& layout, double depth)
{
    const auto& table = layout.trimmedCentroidBounds;
    const double percent = std::clamp<double>(100 * depth, 0, table.size() - 1);
    const size_t index = std::min(size_t(percent), table.size() - 2);
    const Aabb bounds{glm::mix(table[index].min, table[index + 1].min, percent - index),
                      glm::mix(table[index].max, table[index + 1].max, percent - index)};
    // A wall exactly at the quantile is removed too.
    const Vec3 inset = 0.02f * bounds.size();
    return {bounds.min + inset, bounds.max - inset};
}

} // namespace

bool isCutawayEnabled(const Camera& camera, const Mesh& mesh)
{
    if (camera.cutaway != Cutaway::Automatic || !camera.showsTopLevels)
        return camera.cutaway == Cutaway::On;
    const SceneLayout layout = getSceneLayout(mesh);
    const Vec3 eye = camera.position - mesh.offset;
    return layout.isClosedInterior && !contains(layout.subjectBounds, {eye, eye});
}

std::optional<Aabb> computeCutawayRegion(const Camera& camera, Vec3 eye, const Mesh& mesh)
{
    if (mesh.planar || !isCutawayEnabled(camera, mesh))
        return std::nullopt;
    const Aabb subject = camera.cutawaySubject
                             ? *camera.cutawaySubject
                             : computeUncutBounds(getSceneLayout(mesh), camera.cutawayDepth);
    // Keeps the triangles that lie in a face of `subject`.
    const float margin = 1e-4f * getMaxComponent(subject.size());
    const Aabb unbounded{Vec3(-infinity), Vec3(infinity)};
    const Aabb region{glm::mix(unbounded.min, subject.min - margin, glm::lessThan(eye, subject.min)),
                      glm::mix(unbounded.max, subject.max + margin, glm::greaterThan(eye, subject.max))};
    return region == unbounded ? std::nullopt : std::optional(region);
}

ClippedLayer::ClippedLayer(const Mesh& mesh, const RayBatch& primaryBatch, const TraceBatch& traceBatch)
{
    const std::span rays = primaryBatch.rays;
    std::array<Ray, raysPerTile> unclippedRays;
    std::ranges::transform(rays, unclippedRays.begin(),
                           [](const Ray& ray) { return Ray{ray.origin, 0, ray.direction}; });
    std::array<Hit, raysPerTile> hits;
    traceBatch({primaryBatch.kind, primaryBatch.query, unclippedRays, primaryBatch.pixels}, hits);
    uint32_t triangle = invalidTriangleIndex;
    Vec3 normal(0);
    for (int index = 0; index < raysPerTile; ++index) {
        const Hit& hit = hits[index];
        if (!hit || (hit.t >= rays[index].tMin && hit.t <= rays[index].tMax))
            continue;
        if (std::exchange(triangle, hit.triangle) != hit.triangle)
            normal = mesh.getTriangle(triangle).normal();
        const float cosine = glm::dot(normal, glm::normalize(rays[index].direction));
        m_radiances[index] = 0.08f + 0.4f * cosine * cosine;
    }
}

void ClippedLayer::blendOver(std::span<glm::vec4, raysPerTile> colors) const
{
    constexpr float opacity = 0.18f;
    for (int index = 0; index < raysPerTile; ++index)
        if (m_radiances[index] > 0)
            colors[index] = glm::mix(colors[index], glm::vec4(Vec3(m_radiances[index]), 1), opacity);
}

} // namespace raygrove::inline render
