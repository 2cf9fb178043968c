#include "core/analysis/diagnosis/scene_costs.h"

#include "core/analysis/diagnosis/triangle_costs.h"
#include "core/analysis/ranking.h"
#include "core/analysis/two_level/instance_metrics.h"
#include "core/scene/instances.h"
#include "core/scene/objects.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace raygrove::inline analysis {
namespace {

/// The costs of the triangles of a single-level tree, or of one BLAS.
struct HierarchyCosts {
    std::vector<float> sahFractions, epoFractions; ///< `epoFractions` may be empty.
    std::vector<uint32_t> referenceCounts;
    std::vector<uint32_t> topTriangles = findTopIndices(sahFractions, SceneCosts::maxListedTriangleCount);
    std::map<std::pair<uint32_t, uint32_t>, SceneCost> rangeSums; ///< Shared by the instances of a BLAS.

    const SceneCost& sumRange(uint32_t begin, uint32_t end)
    {
        const auto [entry, isNew] =
            rangeSums.try_emplace({begin, end}, SceneCost{.triangle = begin, .triangleCount = end - begin});
        SceneCost& sum = entry->second;
        for (uint32_t triangle = begin; isNew && triangle < end; ++triangle) {
            sum.triangle = sahFractions[triangle] > sahFractions[sum.triangle] ? triangle : sum.triangle;
            sum.referenceCount += referenceCounts[triangle];
            sum.sahFraction += sahFractions[triangle];
            sum.epoFraction += epoFractions.empty() ? 0 : epoFractions[triangle];
        }
        return sum;
    }
};

/// An instance, or the whole of a single-level tree.
struct ScenePart {
    HierarchyCosts* costs;
    uint32_t firstTriangle = 0;
    double sahFraction = 1;

    /// `begin`, `end` and the result's triangle are indices of the scene.
    SceneCost sumRange(uint32_t begin, uint32_t end) const
    {
        SceneCost sum = costs->sumRange(begin - firstTriangle, end - firstTriangle);
        sum.triangle += firstTriangle;
        sum.sahFraction *= sahFraction;
        return sum;
    }
    double getFraction(uint32_t triangle) const
    {
        return sahFraction * costs->sahFractions[triangle - firstTriangle];
    }
};

std::vector<SceneCost> sumByObject(const Mesh& mesh, std::span<const ScenePart> parts,
                                   const TriangleTestCounts& testCounts, const Progress& progress)
{
    std::vector<SceneCost> objects;
    std::vector<double> maxFractions;
    std::unordered_map<std::string_view, size_t> indices;
    for (const ScenePart& part : parts) {
        const uint32_t partEnd = part.firstTriangle + part.costs->sahFractions.size();
        for (uint32_t begin = part.firstTriangle; begin < partEnd;) {
            progress.throwIfCancelled();
            const auto next = std::ranges::upper_bound(mesh.objects, begin, {}, &MeshObject::firstTriangle);
            const SceneCost sum = part.sumRange(
                begin, next == mesh.objects.end() ? partEnd : std::min(partEnd, next->firstTriangle));
            const auto [entry, isNew] = indices.try_emplace(findObjectName(mesh, begin), objects.size());
            if (isNew) {
                objects.push_back({std::string(entry->first)});
                maxFractions.push_back(-1);
            }
            SceneCost& object = objects[entry->second];
            if (const double fraction = part.getFraction(sum.triangle);
                fraction > maxFractions[entry->second])
                std::tie(object.triangle, maxFractions[entry->second]) = std::pair(sum.triangle, fraction);
            object.triangleCount += sum.triangleCount;
            object.referenceCount += sum.referenceCount;
            object.sahFraction += sum.sahFraction;
            object.epoFraction += sum.epoFraction;
            begin += sum.triangleCount;
        }
    }
    for (const auto& [triangle, count] : testCounts)
        objects[indices.at(findObjectName(mesh, triangle))].testCount += count;
    std::ranges::stable_sort(objects, std::greater(), &SceneCost::sahFraction);
    return objects;
}

std::vector<SceneCost> listCostliestTriangles(const Mesh& mesh, std::span<const ScenePart> parts,
                                              const TriangleTestCounts& testCounts)
{
    constexpr size_t maxCount = SceneCosts::maxListedTriangleCount;
    std::vector<double> maxFractions;
    for (const ScenePart& part : parts)
        maxFractions.push_back(part.costs->topTriangles.empty()
                                   ? 0
                                   : part.getFraction(part.firstTriangle + part.costs->topTriangles.front()));
    std::vector<SceneCost> triangles;
    for (const uint32_t index : findTopIndices(maxFractions, maxCount)) {
        const ScenePart& part = parts[index];
        for (const uint32_t triangle : part.costs->topTriangles)
            triangles.push_back(
                part.sumRange(part.firstTriangle + triangle, part.firstTriangle + triangle + 1));
    }
    std::ranges::stable_sort(triangles, std::greater(), &SceneCost::sahFraction);
    triangles.resize(std::min(triangles.size(), maxCount));
    for (SceneCost& cost : triangles) {
        cost.object = findObjectName(mesh, cost.triangle);
        cost.testCount = testCounts.contains(cost.triangle) ? testCounts.at(cost.triangle) : 0;
    }
    return triangles;
}

SceneCosts sumSceneCosts(const Mesh& mesh, std::span<const ScenePart> parts,
                         const TriangleTestCounts& testCounts, const auto& findLeaf, const Progress& progress)
{
    SceneCosts costs{sumByObject(mesh, parts, testCounts, progress),
                     listCostliestTriangles(mesh, parts, testCounts),
                     std::ranges::fold_left(testCounts | std::views::values, uint64_t{0}, std::plus())};
    for (std::vector<SceneCost>* rows : {&costs.objects, &costs.triangles})
        for (SceneCost& cost : *rows)
            cost.leaf = findLeaf(cost.triangle);
    return costs;
}

SceneCosts computeTwoLevelSceneCosts(const Tree& tree, const TwoLevelBvh& twoLevel,
                                     const TriangleTestCounts& testCounts, const Progress& progress)
{
    std::vector<HierarchyCosts> blasCosts;
    for (const TreeStructure& blas : *twoLevel.blases)
        blasCosts.push_back(
            {computeSahFractions(*blas.mesh, blas.accelerator, SahDomain(*blas.mesh), progress),
             {},
             computeReferenceCounts(blas)});
    const Instancing& instancing = *twoLevel.instancing;
    const std::vector<InstanceMetrics> metrics = measureTwoLevelTree(tree, progress).instances;
    std::vector<ScenePart> parts;
    double tlasFraction = 1;
    for (const auto& [instance, measured] : std::views::zip(instancing.instances, metrics)) {
        parts.push_back({&blasCosts[instance.prototype], instance.firstTriangle, measured.sahFraction});
        tlasFraction -= measured.sahFraction;
    }
    const auto findLeaf = [&](uint32_t triangle) {
        return metrics[&instancing.findInstance(triangle) - instancing.instances.data()].tlasLeaf;
    };
    SceneCosts costs = sumSceneCosts(*tree.mesh, parts, testCounts, findLeaf, progress);
    costs.tlasFraction = std::max(tlasFraction, 0.0);
    return costs;
}

} // namespace

SceneCosts computeSceneCosts(const Tree& tree, std::span<const float> nodeEpo,
                             const TriangleTestCounts& testCounts, const Progress& progress)
{
    if (const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>())
        return computeTwoLevelSceneCosts(tree, *twoLevel, testCounts, progress);
    const Mesh& mesh = *tree.mesh;
    const SahDomain domain = SahDomain::excludeOutliers(mesh, progress);
    HierarchyCosts triangleCosts{
        computeSahFractions(mesh, tree.accelerator, domain, progress), {}, getReferenceCounts(tree)};
    if (!nodeEpo.empty())
        triangleCosts.epoFractions = attributeToTriangles(
            mesh, tree.accelerator, domain, [&](const NodeView& node) { return nodeEpo[node.index]; },
            progress);
    const std::vector<std::optional<uint32_t>> leaves = findTriangleLeaves(tree, progress);
    SceneCosts costs = sumSceneCosts(
        mesh, std::array{ScenePart{&triangleCosts}}, testCounts,
        [&](uint32_t triangle) { return leaves[triangle]; }, progress);
    costs.outlierCount = domain.outliers().triangles.size();
    return costs;
}

} // namespace raygrove::inline analysis
