#include "core/analysis/verification.h"

#include "core/accel/validation/validation.h"
#include "core/analysis/probe_rays.h"
#include "core/analysis/tree_statistics.h"
#include "core/base/parallel.h"
#include "core/geometry/watertight.h"
#include "core/render/surface_interaction.h"
#include "core/trace/hit_comparison.h"
#include "core/trace/node_path.h"

#include <ranges>

namespace raygrove::inline analysis {
namespace {

struct RayCheckResult {
    int64_t mismatchCount = 0;
    std::optional<Text> firstMismatch;

    void merge(const RayCheckResult& other)
    {
        mismatchCount += other.mismatchCount;
        firstMismatch = firstMismatch ? firstMismatch : other.firstMismatch;
    }
};

RayCheckResult checkRay(const Tree& tree, const Ray& ray, const Hit& referenceHit,
                        const std::array<Hit, 2>* gpuHits, const Progress& progress)
{

    for (const Query query : {Query::ClosestHit, Query::AnyHit}) {
        std::array<Hit, 3> actualHits{Hit(), Hit(),
                                      gpuHits ? (*gpuHits)[static_cast<size_t>(query)] : referenceHit};
        TraversalStats stats;
        intersectRays(tree, query, {&ray, 1}, {actualHits.data(), 1}, progress);
        traceWithStats(tree, query, {}, {&ray, 1}, {&actualHits[1], 1}, {&stats, 1}, progress);
        for (const Hit& actualHit : actualHits)
            if (auto errorMessage = describeMismatch(*tree.mesh, query, ray, actualHit, referenceHit))
                return {1, std::move(errorMessage)};
    }
    if (!referenceHit)
        return {};

    // A ray spawned from a surface, such as a shadow ray, must not self-intersect.
    const auto interaction = SurfaceInteraction::fromHitGeometry(
        HitGeometry::fromHit(*tree.mesh, ray, referenceHit), tree.offsetsSecondaryRays());
    const Ray spawnedRay = interaction.spawnRay(interaction.geometricNormal);
    if (intersectTriangle(tree.mesh->getTriangle(referenceHit.triangle),
                          {spawnedRay.origin, spawnedRay.direction}) > 0 &&
        tree.mesh->getTriangle(referenceHit.triangle).area() > 0)
        return {1, Text::tr("Self-intersection: a ray spawned from triangle %1 hits the same triangle.")
                       .arg(tree.mesh->getFileIndex(referenceHit.triangle))};
    return {};
}

/// Returns the hits indexed by ray, then by `Query`.
std::vector<std::array<Hit, 2>> traceQueriesOnGpu(const Tree& tree, std::span<const Ray> rays,
                                                  const Progress& progress)
{
    std::vector<std::array<Hit, 2>> queryHits(rays.size());
    std::vector<Hit> hits(rays.size());
    for (const Query query : {Query::ClosestHit, Query::AnyHit}) {
        traceOnGpu(tree, query, {}, rays, hits, {}, progress);
        for (size_t index = 0; index < rays.size(); ++index)
            queryHits[index][static_cast<size_t>(query)] = hits[index];
    }
    return queryHits;
}

/// Checks `options.rayCount` rays, half random and half targeted.
RayCheckResult checkRays(const Tree& tree, const VerificationOptions& options, Progress& progress)
{
    const Tree bruteForce = makeReferenceTree(tree, progress);
    std::vector<Ray> rays = generateRandomRays(*tree.mesh, options.rayCount / 2, options.seed);
    rays.append_range(generateTargetedRays(*tree.mesh, options.rayCount - rays.size(), options.seed));
    const auto gpuHits = options.device == Device::Gpu ? traceQueriesOnGpu(tree, rays, progress)
                                                       : std::vector<std::array<Hit, 2>>();

    const auto checkChunk = [&](size_t begin, size_t end) {
        std::array<Hit, raysPerTile> referenceHits;
        intersectRays(bruteForce, Query::ClosestHit, std::span(rays).subspan(begin, end - begin),
                      referenceHits, progress);
        RayCheckResult result;
        for (size_t index = begin; index < end; ++index)
            result.merge(checkRay(tree, rays[index], referenceHits[index - begin],
                                  gpuHits.empty() ? nullptr : &gpuHits[index], progress));
        progress.advance(double(end - begin) / rays.size());
        return result;
    };
    RayCheckResult total;
    for (const RayCheckResult& result : parallelMapChunks(rays.size(), raysPerTile, progress, checkChunk))
        total.merge(result);
    return total;
}

} // namespace

VerificationResult verifyTree(const Tree& tree, const VerificationOptions& options, Progress& progress)
{
    constexpr size_t maxListedErrorCount = 10;
    // A tree with a SPEC and no build is an imported one, which may have been renamed.
    const bool isValidated =
        !tree.validation.isValid() || (!tree.origin().findBuild() && !tree.origin().spec().empty());
    const ValidationReport report = isValidated ? tree.validation : validateTree(tree, progress);
    const RayCheckResult result = checkRays(tree, options, progress);
    const double sahCost = computeTreeStatistics(tree, progress).total.sahCost;

    std::vector<Text> failures;
    for (const ValidationError& error : report.errors | std::views::take(maxListedErrorCount))
        failures.push_back(error.message);
    if (const size_t errorCount = std::ranges::fold_left(report.errorCounts, 0, std::plus());
        errorCount > failures.size())
        failures.push_back(
            Text::tr("Further validation errors: %1.").arg(Text::fromCount(errorCount - failures.size())));
    if (result.firstMismatch)
        failures.push_back(*result.firstMismatch);
    if (options.maxSah && sahCost > *options.maxSah)
        failures.push_back(
            Text::tr("The SAH cost is %1, above the limit of %2.").arg(sahCost).arg(*options.maxSah));
    return {report, options.rayCount, result.mismatchCount, sahCost, failures};
}

} // namespace raygrove::inline analysis
