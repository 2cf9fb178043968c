#include "core/accel/bvh/refit.h"

#include "core/base/parallel.h"

namespace raygrove::inline accel {
namespace {

void refitNodes(Bvh& bvh, const auto& getPrimitiveBounds, std::span<const uint32_t> nodes,
                const Progress& progress)
{
    const auto refitNode = [&](BvhNode& node) {
        Aabb box;
        for (uint32_t childIndex = node.first; childIndex < node.first + node.count; ++childIndex)
            box.extend(node.isLeaf() ? getPrimitiveBounds(bvh.primIndices[childIndex])
                                     : bvh.nodes[childIndex].box);
        node.box = box;
    };
    // Leaves dominate the cost and are independent, so they are refitted in parallel.
    parallelFor(nodes.size(), 4096, progress, [&](size_t listIndex) {
        if (BvhNode& node = bvh.nodes[nodes[listIndex]]; node.isLeaf())
            refitNode(node);
    });
    for (const uint32_t index : nodes)
        if (!bvh.nodes[index].isLeaf())
            refitNode(bvh.nodes[index]);
}

} // namespace

std::vector<uint32_t> findDirtyNodes(const Bvh& bvh, const std::vector<bool>& movingTriangles)
{
    std::vector<bool> isDirty(bvh.nodes.size());
    std::vector<uint32_t> nodes;
    for (size_t index = bvh.nodes.size(); index-- > 0;) {
        const BvhNode& node = bvh.nodes[index];
        for (uint32_t childIndex = node.first; childIndex < node.first + node.count && !isDirty[index];
             ++childIndex)
            isDirty[index] =
                node.isLeaf() ? movingTriangles[bvh.primIndices[childIndex]] : isDirty[childIndex];
        if (isDirty[index])
            nodes.push_back(index);
    }
    return nodes;
}

void refitBvh(Bvh& bvh, const Mesh& mesh, std::span<const uint32_t> nodes, const Progress& progress)
{
    refitNodes(bvh, [&](uint32_t triangle) { return mesh.getTriangle(triangle).bounds(); }, nodes, progress);
}

void refitTlas(TwoLevelBvh& tree, std::span<const uint32_t> nodes, const Progress& progress)
{
    refitNodes(
        tree.tlas, [&](uint32_t entry) { return tree.computeWorldBounds(tree.entries[entry]); }, nodes,
        progress);
}

} // namespace raygrove::inline accel
