#include "core/analysis/probe_rays.h"

#include "core/geometry/random.h"

namespace raygrove::inline analysis {
namespace {

/// Returns the mesh's AABB, padded along degenerate axes.
Aabb computeSamplingBounds(const Mesh& mesh)
{
    const Vec3 padding =
        glm::max(0.1f * getMaxComponent(mesh.bounds.size()) - mesh.bounds.size(), 0.0f) * 0.5f;
    return {mesh.bounds.min - padding, mesh.bounds.max + padding};
}

} // namespace

std::vector<Ray> generateRandomRays(const Mesh& mesh, size_t rayCount, uint64_t seed)
{
    Random random(seed);
    std::vector<Ray> rays(rayCount);
    for (Ray& ray : rays)
        ray = {random.samplePoint(computeSamplingBounds(mesh)) * Vec3(1, 1, !mesh.planar), 0,
               random.sampleUnitSphere() * Vec3(1, 1, !mesh.planar)};
    return rays;
}

std::vector<Ray> generateTargetedRays(const Mesh& mesh, size_t rayCount, uint64_t seed)
{
    Random random(seed, 1);
    std::vector<Ray> rays(rayCount);
    for (size_t index = 0; index < rayCount; ++index) {
        const Triangle triangle = mesh.getTriangle(random.uniformInt(mesh.triangleCount()));
        const std::array vertices{triangle.a, triangle.b, triangle.c};
        const uint32_t firstVertex = random.uniformInt(3);
        Vec3 target = vertices[firstVertex];
        for (size_t vertexOffset = 1; vertexOffset <= index % 3; ++vertexOffset)
            target = glm::mix(target, vertices[(firstVertex + vertexOffset) % 3], random.nextFloat());

        Vec3 direction = random.sampleUnitSphere();
        if (const int axis = random.uniformInt(12); axis < 6) {
            direction[axis % 3] = 0;
            direction[(axis + 1) % 3] *= axis < 3 ? 0 : 1;
        }
        const Aabb& scaleBounds = random.uniformInt(4) == 0 ? triangle.bounds() : mesh.bounds;
        const Vec3 origin = target + direction * glm::length(scaleBounds.size()) * random.nextFloat();
        rays[index] = {origin, 0, target - origin, random.uniformInt(8) == 0 ? 1 : infinity};
    }
    return rays;
}

} // namespace raygrove::inline analysis
