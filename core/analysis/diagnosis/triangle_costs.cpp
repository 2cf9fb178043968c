#include "core/analysis/diagnosis/triangle_costs.h"

#include "core/editing/subtree_graft.h"

#include <algorithm>

namespace raygrove::inline analysis {

std::vector<float> attributeToTriangles(const Mesh& mesh, const Accelerator& accelerator,
                                        const SahDomain& domain,
                                        const std::function<double(const NodeView&)>& getNodeValue,
                                        const Progress& progress)
{
    const auto root = NodeView::fromRoot(accelerator);
    if (!root)
        return std::vector(mesh.triangleCount(), 1.0f / mesh.triangleCount());
    // The lower bound gives degenerate AABBs equal weights.
    const auto computeWeight = [&](const Aabb& box) {
        return std::max(domain.computeHitProbability(box), 1e-30);
    };
    std::vector<double> weights(accelerator.nodeCount());
    visitPostorder(*root, progress, [&](const NodeView& node) {
        weights[node.index] = node.triangles().size() * computeWeight(node.box);
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
            weights[node.index] += weights[node.getChild(childIndex).index];
    });

    std::vector<double> values(weights.size());
    std::vector<double> triangleValues(mesh.triangleCount());
    std::vector<double> triangleWeights;
    double total = 0;
    root->visitDepthFirst([&](const NodeView& node) {
        progress.throwIfCancelled();
        if (weights[node.index] == 0)
            return false;
        const double value = values[node.index] + getNodeValue(node);
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex) {
            const uint32_t child = node.getChild(childIndex).index;
            values[child] = value * weights[child] / weights[node.index];
        }
        triangleWeights.clear();
        double weightSum = 0;
        for (const uint32_t triangle : node.triangles())
            weightSum += triangleWeights.emplace_back(
                computeWeight(computeIntersection(mesh.getTriangle(triangle).bounds(), node.box)));
        for (size_t index = 0; index < triangleWeights.size(); ++index)
            triangleValues[node.triangles()[index]] += value * triangleWeights[index] / weightSum;
        total += node.isLeaf() ? value : 0;
        return true;
    });
    std::vector<float> fractions(triangleValues.size());
    std::ranges::transform(triangleValues, fractions.begin(),
                           [&](double value) { return total > 0 ? float(value / total) : 0; });
    return fractions;
}

std::vector<float> computeSahFractions(const Mesh& mesh, const Accelerator& accelerator,
                                       const SahDomain& domain, const Progress& progress)
{
    return attributeToTriangles(
        mesh, accelerator, domain, [&](const NodeView& node) { return domain.computeNodeCost(node); },
        progress);
}

std::vector<std::optional<uint32_t>> findTriangleLeaves(const Tree& tree, const Progress& progress)
{
    std::vector<std::optional<uint32_t>> leaves(tree.mesh->triangleCount());
    if (const auto root = NodeView::fromRoot(tree.accelerator))
        visitPostorder(*root, progress, [&](const NodeView& node) {
            for (const uint32_t triangle : node.triangles())
                leaves[triangle] = node.index;
        });
    return leaves;
}

} // namespace raygrove::inline analysis
