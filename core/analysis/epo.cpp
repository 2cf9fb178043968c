#include "core/analysis/epo.h"

#include "core/analysis/node_overlaps.h"
#include "core/base/parallel.h"
#include "core/trace/node_path.h"

#include <algorithm>

namespace raygrove::inline analysis {
namespace {

/// Returns a BVH with the same node indices, whose AABBs are the cells of `tree`.
Bvh convertCellsToBvh(const KdTree& tree, const NodeView& root)
{
    Bvh bvh{.primIndices = tree.primIndices};
    bvh.nodes.resize(tree.nodes.size());
    root.visitDepthFirst([&](const NodeView& node) {
        const KdNode& cell = tree.nodes[node.index];
        bvh.nodes[node.index] =
            BvhNode{node.box, cell.first, cell.isLeaf() ? cell.count : cell.childCount(), cell.leafReason};
        return true;
    });
    return bvh;
}

struct EpoSums {
    double cost = 0;
    double area = 0;
    size_t operationCount = 0;
    size_t triangleCount = 0;
    std::vector<std::pair<uint32_t, float>> nodeCosts; ///< (node index, cost) pairs.
};

class EpoAccumulator {
public:
    EpoAccumulator(const Bvh& bvh, bool hasDisjointCells, const SahModel& model, bool withNodeCosts)
        : m_search{bvh, hasDisjointCells}, m_model(model), m_withNodeCosts(withNodeCosts)
    {
    }

    void addTriangle(const Triangle& triangle, uint32_t index)
    {
        const std::span overlaps = m_search.findOverlaps(triangle);
        ++sums.triangleCount;
        sums.area += triangle.area();
        sums.operationCount += overlaps.size();
        m_isReferenced.assign(overlaps.size(), false);
        for (size_t position = overlaps.size(); position-- > 0;) {
            const NodeOverlap& overlap = overlaps[position];
            const BvhNode& node = m_search.bvh.nodes[overlap.node];
            if (m_isReferenced[position] || (node.isLeaf() && searchLeaf(node, index))) {
                m_isReferenced[overlap.parent] = true;
                continue;
            }
            const double cost = m_model.computeNodeCost(node.isLeaf(), node.count) * overlap.area;
            sums.cost += cost;
            if (m_withNodeCosts)
                sums.nodeCosts.emplace_back(overlap.node, cost);
        }
    }

    EpoSums sums;

private:
    /// Returns whether `leaf` references `triangle`.
    bool searchLeaf(const BvhNode& leaf, uint32_t triangle)
    {
        sums.operationCount += leaf.count / 64;
        return std::ranges::contains(std::span(m_search.bvh.primIndices).subspan(leaf.first, leaf.count),
                                     triangle);
    }

    OverlapSearch m_search;
    SahModel m_model;
    bool m_withNodeCosts;
    std::vector<uint8_t> m_isReferenced; ///< Per overlap, whether the node's subtree references the triangle.
};

Epo measureEpo(const Bvh& bvh, const Tree& tree, const SahModel& model, bool withNodeValues,
               Progress& progress)
{
    const Mesh& mesh = *tree.mesh;
    // Each round processes small chunks strided across the mesh, so that the rounds completed within
    // `maxOperationCount` form a representative sample.
    constexpr size_t chunkSize = 8;
    const size_t chunkCount = (mesh.triangleCount() + chunkSize - 1) / chunkSize;
    const size_t roundCount = (chunkCount + 63) / 64;
    const size_t maxOperationCount = 20'000'000 + 200 * size_t{mesh.triangleCount()};
    EpoSums total;
    std::vector<float> costs(withNodeValues ? bvh.nodes.size() : 0);
    for (size_t round = 0; round < roundCount && total.operationCount < maxOperationCount; ++round) {
        const auto measureChunk = [&](size_t taskIndex, size_t) {
            EpoAccumulator accumulator(bvh, tree.accelerator.hasDisjointCells(), model, withNodeValues);
            const size_t first = (taskIndex * roundCount + round) * chunkSize;
            for (size_t index = first; index < std::min<size_t>(first + chunkSize, mesh.triangleCount());
                 ++index)
                accumulator.addTriangle(mesh.getTriangle(index), index);
            return std::move(accumulator.sums);
        };
        for (const EpoSums& partial : parallelMapChunks(64, 1, progress, measureChunk)) {
            total = {total.cost + partial.cost, total.area + partial.area,
                     total.operationCount + partial.operationCount,
                     total.triangleCount + partial.triangleCount};
            for (const auto& [node, nodeCost] : partial.nodeCosts)
                costs[node] += nodeCost;
        }
        progress.advance(1.0 / roundCount);
    }
    const double inverseArea = total.area > 0 ? 1 / total.area : 0;
    for (float& cost : costs)
        cost *= inverseArea;
    // Flush to zero the rounding error from triangles that only touch an AABB along an edge.
    const double value = total.cost * inverseArea;
    return {value < 1e-12 ? 0 : value, double(total.triangleCount) / mesh.triangleCount(), std::move(costs)};
}

} // namespace

Epo computeEpo(const Tree& tree, Progress& progress, bool withNodeValues, const SahModel& model)
{
    const Accelerator& accelerator = tree.accelerator;
    accelerator.requireSingleLevel();
    if (const auto* bvh = accelerator.getIf<Bvh>())
        return measureEpo(*bvh, tree, model, withNodeValues, progress);
    if (const auto* kdTree = accelerator.getIf<KdTree>(); kdTree && !tree.validation.isValid())
        return measureEpo(convertCellsToBvh(*kdTree, getNodePath(tree, 0).front()), tree, model,
                          withNodeValues, progress);
    // Valid disjoint cells each reference every triangle that they overlap, so no area is outside its
    // subtree.
    return {.nodeValues = std::vector<float>(withNodeValues ? accelerator.nodeCount() : 0)};
}

} // namespace raygrove::inline analysis
