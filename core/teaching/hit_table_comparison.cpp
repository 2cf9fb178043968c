#include "core/teaching/hit_table_comparison.h"

#include "core/base/parallel.h"
#include "core/teaching/textbook_traversal.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace raygrove::inline teaching {
namespace {

/// Whether the rays around `ray`, displaced by more than rounding error, all hit at about the distance of
/// `hit` or before. Then `hit` is not on a silhouette.
bool isSurroundedByHits(const Tree& tree, const Ray& ray, const Crossing& hit, double maxT)
{
    const DVec3 direction = glm::normalize(DVec3(ray.direction));
    const DVec3 tangent = glm::normalize(
        glm::cross(direction, std::abs(direction.x) < 0.5 ? DVec3(1, 0.2, 0) : DVec3(0, 1, 0.3)));
    const DVec3 bitangent = glm::cross(direction, tangent);
    std::array<Ray, 8> neighbors;
    for (size_t index = 0; index < neighbors.size(); ++index) {
        const double angle = 2 * std::numbers::pi * index / neighbors.size();
        neighbors[index] = ray;
        neighbors[index].origin +=
            4 * hit.lateralError * (std::cos(angle) * tangent + std::sin(angle) * bitangent);
    }
    std::array<Hit, neighbors.size()> hits;
    intersectRays(tree, Query::ClosestHit, neighbors, hits, Progress());
    return std::ranges::all_of(hits, [&](const Hit& neighbor) { return neighbor && neighbor.t < maxT; });
}

bool isExplainedByRounding(const Tree& tree, const Ray& ray, Query query, const ReportedHit& reported,
                           const Crossing& exact)
{
    const Mesh& mesh = *tree.mesh;
    if (exact && exact.determinant == 0)
        return false;
    if (!tree.accelerator.hasInstances())
        return isEquivalentHit(mesh, ray, query, reported, traceTextbook(tree, ray, query, {}, reported));
    // The textbook traversal does not enter instances, so only the two hits are examined.
    const Crossing crossing = findCrossing(mesh, reported, ray);
    if (reported && !(crossing && isEquivalentHit(mesh, ray, query, reported, crossing)))
        return false;
    return crossing.t < exact.t ? crossing.isOnEdge && crossing.t >= ray.tMin : exact.isOnEdge;
}

HitOutcome classifyHit(const HitTableComparison& comparison, size_t index)
{
    const Tree& tree = comparison.referenceTree;
    const Mesh& mesh = *tree.mesh;
    const Ray& ray = comparison.rays[index];
    const ReportedHit& reported = comparison.table.hits[index];
    const Crossing exact = toCrossing(mesh, comparison.exactHits[index], ray);
    if (isEquivalentHit(mesh, ray, comparison.query, reported, exact))
        return HitOutcome::Match;

    const double reportedT = reported.t.value_or(findCrossing(mesh, reported, ray).t);
    if (isExplainedByRounding(tree, ray, comparison.query, reported, exact)) {
        const bool skipsEdge = exact.isOnEdge && reportedT > exact.t &&
                               std::min(exact.t - ray.tMin, ray.tMax - exact.t) > exact.tError;
        // On a surface with a shallow slope, displaced rays hit much later or earlier.
        const double maxT = std::min(exact.t + 64 * exact.tError, std::midpoint(exact.t, reportedT));
        return skipsEdge && isSurroundedByHits(tree, ray, exact, maxT) ? HitOutcome::Leak
                                                                       : HitOutcome::WithinRounding;
    }
    if (!reported)
        return HitOutcome::Missed;
    if (!exact)
        return HitOutcome::Spurious;
    if (reported.triangle == mesh.getFileIndex(exact.triangle))
        return HitOutcome::WrongDistance;
    if (std::isinf(reportedT) || std::abs(reportedT - exact.t) <= reported.tTolerance + exact.tError)
        return HitOutcome::WrongTriangle;
    return reportedT > exact.t ? HitOutcome::Farther : HitOutcome::Spurious;
}

} // namespace

HitTableComparison::HitTableComparison(const std::shared_ptr<const Mesh>& mesh,
                                       std::span<const Ray> inputRays, Query rayQuery,
                                       const HitTable& hitTable, Progress& progress)
    : rays(inputRays), query(rayQuery), table(hitTable),
      referenceTree(Tree::fromBuilder(mesh, getDefaultBuilder(*mesh), {}, progress)), exactHits(rays.size()),
      outcomes(rays.size())
{
    parallelForChunks(rays.size(), 1024, progress, [&](size_t begin, size_t end) {
        intersectRays(referenceTree, Query::ClosestHit, rays.subspan(begin, end - begin),
                      std::span(exactHits).subspan(begin, end - begin), progress);
        for (size_t index = begin; index < end; ++index)
            outcomes[index] = classifyHit(*this, index);
    });
    for (uint32_t index = 0; index < rays.size(); ++index)
        if (isMismatch(outcomes[index]))
            mismatchIndices.push_back(index);
}

} // namespace raygrove::inline teaching
