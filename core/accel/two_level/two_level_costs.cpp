#include "core/accel/two_level/two_level_costs.h"

#include "core/accel/sah_model.h"
#include "core/scene/instances.h"

#include <algorithm>
#include <functional>

namespace raygrove::inline accel {
namespace {

/// For each node, the face areas of its subtree, weighted by the node costs.
std::vector<DVec3> accumulateFaceCosts(const Bvh& bvh)
{
    std::vector<DVec3> costs(bvh.nodes.size());
    for (size_t index = costs.size(); index-- > 0;) {
        const BvhNode& node = bvh.nodes[index];
        costs[index] =
            reportedSahModel.computeNodeCost(node.isLeaf(), node.count) * computeFaceAreas(node.box);
        for (uint32_t child = 0; child < node.childCount(); ++child)
            costs[index] += costs[node.first + child];
    }
    return costs;
}

std::vector<double> computeUnnormalizedEntryCosts(const TwoLevelBvh& tree)
{
    std::vector<std::vector<DVec3>> faceCosts;
    for (const TreeStructure& blas : *tree.blases)
        faceCosts.push_back(accumulateFaceCosts(getBlasBvh(blas)));
    std::vector<double> costs;
    costs.reserve(tree.entries.size());
    for (const TlasEntry& entry : tree.entries) {
        const Instance& instance = tree.getInstance(entry);
        costs.push_back(
            glm::dot(faceCosts[instance.prototype][entry.blasNode], instance.computeAreaScales()));
    }
    return costs;
}

} // namespace

DVec3 computeFaceAreas(const Aabb& box)
{
    const DVec3 size = box.isEmpty() ? Vec3(0) : box.size();
    return {size.y * size.z, size.z * size.x, size.x * size.y};
}

std::vector<double> computeEntryCosts(const TreeStructure& tree)
{
    std::vector<double> costs = computeUnnormalizedEntryCosts(*tree.accelerator.getIf<TwoLevelBvh>());
    const double referenceArea = std::max(computeSahReferenceArea(*tree.mesh), 1e-37f);
    for (double& cost : costs)
        cost /= referenceArea;
    return costs;
}

double computeUnnormalizedCost(const TwoLevelBvh& tree)
{
    double cost = std::ranges::fold_left(computeUnnormalizedEntryCosts(tree), 0.0, std::plus());
    for (const BvhNode& node : tree.tlas.nodes)
        cost += double(reportedSahModel.traversalCost) * (node.isLeaf() ? node.count : 1) *
                computeHalfArea(node.box);
    return cost;
}

std::vector<std::vector<DVec3>> computeBlasNodeScales(const TwoLevelBvh& tree)
{
    std::vector<std::vector<DVec3>> scales;
    for (const TreeStructure& blas : *tree.blases)
        scales.emplace_back(blas.accelerator.nodeCount(), DVec3(0));
    for (const TlasEntry& entry : tree.entries)
        scales[tree.getInstance(entry).prototype][entry.blasNode] +=
            tree.getInstance(entry).computeAreaScales();
    for (size_t blas = 0; blas < scales.size(); ++blas) {
        const BlockVector<BvhNode>& nodes = getBlasBvh((*tree.blases)[blas]).nodes;
        for (size_t index = 0; index < nodes.size(); ++index)
            for (uint32_t child = 0; child < nodes[index].childCount(); ++child)
                scales[blas][nodes[index].first + child] += scales[blas][index];
    }
    return scales;
}

} // namespace raygrove::inline accel
