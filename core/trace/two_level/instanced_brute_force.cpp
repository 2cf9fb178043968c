#include "core/trace/two_level/instanced_brute_force.h"

#include "core/geometry/watertight.h"

#include <algorithm>

namespace raygrove::inline trace {
namespace {

/// The tolerance is hundreds of times the rounding error of the triangle test.
bool passesNear(const Ray& ray, const Aabb& bounds)
{
    const DVec3 offset = DVec3(bounds.center()) - DVec3(ray.origin);
    const DVec3 direction = ray.direction;
    const DVec3 size = bounds.size();
    const DVec3 moment = glm::cross(offset, direction);
    const double radiusSquared = 0.3 * glm::dot(size, size) + 1e-6 * glm::dot(offset, offset) +
                                 1e-12 * glm::dot(DVec3(bounds.max), DVec3(bounds.max));
    return glm::dot(moment, moment) <= radiusSquared * glm::dot(direction, direction);
}

class InstancedBruteForce : public TraversalOverride {
public:
    InstancedBruteForce(std::shared_ptr<const Instancing> instancing, const Progress& progress)
        : m_instancing(std::move(instancing))
    {
        for (const auto& prototype : m_instancing->prototypes)
            m_prototypeTrees.push_back(makeBruteForceTree(prototype, progress));
        for (const Instance& instance : m_instancing->instances)
            m_transforms.push_back(instance.computeWorldToObject());
    }

    void traverseRays(const TraversalRequest& request, std::span<const Ray> rays, std::span<Hit> hits,
                      std::span<TraversalStats> stats) const override
    {
        std::ranges::fill(stats.first(std::min(stats.size(), rays.size())), TraversalStats());
        hits = hits.first(std::min(hits.size(), rays.size()));
        std::ranges::fill(hits, Hit());
        for (size_t index = 0; index < m_transforms.size(); ++index) {
            request.progress.throwIfCancelled();
            const Instance& instance = m_instancing->instances[index];
            const Tree& tree = m_prototypeTrees[instance.prototype];
            for (size_t rayIndex = 0; rayIndex < hits.size(); ++rayIndex) {
                const Ray ray = m_transforms[index].transformRay(rays[rayIndex]);
                if (!passesNear(ray, tree.mesh->bounds))
                    continue;
                Hit hit;
                intersectRays(tree, request.query, {&ray, 1}, {&hit, 1}, request.progress);
                if (hit &&
                    isCloserHit(hit.t, instance.firstTriangle + hit.triangle, ray.tMin, hits[rayIndex]))
                    hits[rayIndex] = {hit.t, instance.firstTriangle + hit.triangle};
            }
        }
    }

    float adjustMargin(float margin, const Mesh&) const override { return margin; }
    bool offsetsSecondaryRays() const override { return true; }

private:
    std::shared_ptr<const Instancing> m_instancing;
    std::vector<Tree> m_prototypeTrees;
    std::vector<WorldToObject> m_transforms;
};

} // namespace

std::shared_ptr<const TraversalOverride> makeInstancedBruteForce(std::shared_ptr<const Instancing> instancing,
                                                                 const Progress& progress)
{
    return std::make_shared<const InstancedBruteForce>(std::move(instancing), progress);
}

} // namespace raygrove::inline trace
