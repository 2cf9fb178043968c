#include "core/analysis/region_costs.h"

#include "core/analysis/subtree_metrics.h"
#include "core/analysis/subtree_selection.h"
#include "core/scene/objects.h"

#include <cmath>
#include <map>

namespace raygrove::inline analysis {
namespace {

constexpr size_t maxRegionRowCount = 20;

/// The costs of one ray set, per ray.
struct RaySetCosts {
    double nodeVisits = 0, triangleTests = 0;
    std::vector<double> subtreeCosts, triangleCosts;
    std::map<std::string_view, double> objectCosts;
};

std::vector<double> distributeToTriangles(const Tree& tree, const std::vector<double>& subtreeCosts,
                                          const std::vector<uint32_t>& referenceCounts,
                                          const Progress& progress)
{
    const uint32_t triangleCount = tree.mesh->triangleCount();
    const auto root = NodeView::fromRoot(tree.accelerator);
    std::vector<double> triangleCosts(triangleCount, root ? 0 : subtreeCosts[0] / triangleCount);
    if (!root)
        return triangleCosts;
    std::vector<double> assignedCosts(subtreeCosts.size());
    assignedCosts[0] = subtreeCosts[0];
    root->visitDepthFirst([&](const NodeView& node) {
        progress.throwIfCancelled();
        const double cost = assignedCosts[node.index];
        if (cost <= 0 || referenceCounts[node.index] == 0)
            return false;
        for (const uint32_t triangle : node.triangles())
            triangleCosts[triangle] += cost / node.triangles().size();
        const auto [firstChild, childCount] = tree.accelerator.getChildRange(node.index);
        double childCostSum = 0;
        for (uint32_t child = firstChild; child < firstChild + childCount; ++child)
            childCostSum += referenceCounts[child] > 0 ? subtreeCosts[child] : 0;
        // If no ray entered a child that has triangles, the reference counts are the weights.
        for (uint32_t child = firstChild; child < firstChild + childCount; ++child)
            assignedCosts[child] = childCostSum > 0
                                       ? cost * subtreeCosts[child] / childCostSum
                                       : cost * referenceCounts[child] / referenceCounts[node.index];
        return true;
    });
    return triangleCosts;
}

RaySetCosts measureRaySet(const Tree& tree, const RaySet& raySet,
                          const std::vector<uint32_t>& referenceCounts, const Progress& progress)
{
    const NodeVisitCounts counts =
        countNodeVisits(tree, raySet.rays, raySet.query, raySet.traversalOptions, progress);
    const double rayCount = std::max<size_t>(raySet.rays.size(), 1);
    RaySetCosts costs;
    for (size_t node = 0; node < counts.visitCounts.size(); ++node) {
        const double visitCount = counts.visitCounts[node] + counts.blasVisitCounts[node];
        costs.nodeVisits += visitCount;
        costs.triangleTests += counts.triangleTestCounts[node];
        costs.subtreeCosts.push_back(visitCount + counts.triangleTestCounts[node]);
    }
    costs.nodeVisits /= rayCount;
    costs.triangleTests /= rayCount;
    costs.subtreeCosts = accumulateSubtrees(tree, std::move(costs.subtreeCosts));
    for (double& cost : costs.subtreeCosts)
        cost /= rayCount;
    if (tree.accelerator.hasInstances() || !tree.mesh->isFlattened())
        return costs;
    costs.triangleCosts = distributeToTriangles(tree, costs.subtreeCosts, referenceCounts, progress);
    for (uint32_t triangle = 0; triangle < costs.triangleCosts.size(); ++triangle)
        if (costs.triangleCosts[triangle] > 0)
            costs.objectCosts[findObjectName(*tree.mesh, triangle)] += costs.triangleCosts[triangle];
    return costs;
}

std::string findMainObject(const Tree& tree, uint32_t subtreeRoot, const std::vector<double>& triangleCosts)
{
    if (triangleCosts.empty())
        return {};
    std::map<std::string_view, double> objectCosts;
    for (const uint32_t triangle : getNodePath(tree, subtreeRoot).back().collectTriangles())
        objectCosts[findObjectName(*tree.mesh, triangle)] += triangleCosts[triangle];
    const auto mainObject =
        std::ranges::max_element(objectCosts, {}, [](const auto& entry) { return entry.second; });
    return mainObject == objectCosts.end() ? std::string() : std::string(mainObject->first);
}

std::array<Vec3, 4> computeRegionCorners(const RenderRequest& request, glm::ivec2 size, Vec2 minPosition,
                                         Vec2 maxPosition, const Progress& progress)
{
    const Tree& tree = *request.tree;
    const Projection projection(request.camera, *tree.mesh, size);
    constexpr int gridSize = 8;
    std::vector<Ray> rays;
    rays.reserve(gridSize * gridSize);
    for (int index = 0; index < gridSize * gridSize; ++index)
        rays.push_back(projection.generateRay(
            glm::mix(minPosition, maxPosition,
                     (Vec2(glm::ivec2(index % gridSize, index / gridSize)) + 0.5f) / float(gridSize))));
    std::vector<Hit> hits(rays.size());
    intersectRays(tree, Query::ClosestHit, rays, hits, progress);
    std::erase_if(hits, [](const Hit& hit) { return !hit; });
    std::ranges::sort(hits, {}, &Hit::t);
    const float depth =
        hits.empty() ? glm::distance(projection.eye, tree.mesh->bounds.center()) : hits[hits.size() / 2].t;
    const auto unproject = [&](float x, float y) {
        return projection.generateUnclippedRay({x, y}).at(depth);
    };
    return {unproject(minPosition.x, minPosition.y), unproject(maxPosition.x, minPosition.y),
            unproject(maxPosition.x, maxPosition.y), unproject(minPosition.x, maxPosition.y)};
}

} // namespace

RaySet generateRegionRays(const RenderRequest& request, glm::ivec2 size, glm::ivec2 minPixel,
                          glm::ivec2 maxPixel)
{
    const auto* settings = std::get_if<HeatmapSettings>(&request.settings);
    const double pixelCount = double(maxPixel.x - minPixel.x + 1) * (maxPixel.y - minPixel.y + 1);
    // A ray that is not primary needs a path per pixel.
    const double maxRayCount = settings && settings->rayKind != RayKind::Primary ? 3000 : 400'000;
    const int stride = 1 + static_cast<int>(std::sqrt(pixelCount / maxRayCount));
    return {generatePixelRays(request, size, minPixel, maxPixel, stride), request.tree->mesh->offset,
            settings && (settings->anyHit || settings->rayKind == RayKind::Shadow) ? Query::AnyHit
                                                                                   : Query::ClosestHit,
            settings ? settings->traversalOptions : TraversalOptions()};
}

ImageRegion makeImageRegion(const RenderRequest& request, glm::ivec2 size, glm::ivec2 minPixel,
                            glm::ivec2 maxPixel, const Progress& progress)
{
    ImageRegion region{generateRegionRays(request, size, minPixel, maxPixel),
                       generateRegionRays(request, size, {0, 0}, size - 1),
                       computeRegionCorners(request, size, minPixel, maxPixel + 1, progress)};
    for (RaySet* raySet : {&region.rays, &region.imageRays})
        std::erase_if(raySet->rays,
                      [&](const Ray& ray) { return !intersectsBounds(ray, request.tree->mesh->bounds); });
    return region;
}

RegionCosts computeRegionCosts(const Tree& tree, const ImageRegion& region, const Progress& progress)
{
    const std::vector<uint32_t> referenceCounts = computeSubtreeMetrics(tree, progress).referenceCounts;
    const RaySetCosts regionCosts = measureRaySet(tree, region.rays, referenceCounts, progress);
    RaySetCosts imageCosts = measureRaySet(tree, region.imageRays, referenceCounts, progress);
    RegionCosts costs{region.rays.rays.size(),
                      {regionCosts.nodeVisits, imageCosts.nodeVisits},
                      {regionCosts.triangleTests, imageCosts.triangleTests}};
    const double minExcess = 0.01 * costs.total().image;

    std::vector<SubtreeScore> candidates;
    if (const auto root = NodeView::fromRoot(tree.accelerator))
        root->visitDepthFirst([&](const NodeView& node) {
            const double regionCost = regionCosts.subtreeCosts[node.index];
            if (const double excess = regionCost - imageCosts.subtreeCosts[node.index]; excess > minExcess)
                candidates.push_back({node.index, node.level, excess});
            return regionCost > minExcess;
        });
    for (const uint32_t node : selectDisjointSubtrees(tree, std::move(candidates), maxRegionRowCount))
        costs.subtrees.push_back({{regionCosts.subtreeCosts[node], imageCosts.subtreeCosts[node]},
                                  node,
                                  findMainObject(tree, node, regionCosts.triangleCosts)});

    for (const auto& [name, regionCost] : regionCosts.objectCosts)
        if (const CostPerRay cost{regionCost, imageCosts.objectCosts[name]}; cost.excess() > minExcess)
            costs.objects.push_back({cost, std::string(name)});
    std::ranges::stable_sort(costs.objects, std::greater(), &ObjectExcess::excess);
    costs.objects.resize(std::min(costs.objects.size(), maxRegionRowCount));
    return costs;
}

} // namespace raygrove::inline analysis
