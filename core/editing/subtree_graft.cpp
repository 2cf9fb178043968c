#include "core/editing/subtree_graft.h"

#include <algorithm>

namespace raygrove::inline editing {
namespace {

/// Copies the nodes reachable from `root`. `sourceIndices` receives each copied node's index in `tree`.
template <Hierarchy Kind>
Kind compactNodes(const Kind& tree, const NodeView& root, std::vector<uint32_t>& sourceIndices)
{
    Kind compacted;
    if constexpr (Kind::traits.hasSplitPlanes)
        compacted.bounds = root.box;
    sourceIndices = {root.index};
    while (compacted.nodes.size() < sourceIndices.size()) {
        auto& node = compacted.nodes.emplace_back(tree.nodes[sourceIndices[compacted.nodes.size()]]);
        const uint32_t first =
            std::exchange(node.first, node.isLeaf() ? compacted.primIndices.size() : sourceIndices.size());
        if (node.isLeaf())
            std::copy_n(tree.primIndices.begin() + first, node.count,
                        std::back_inserter(compacted.primIndices));
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
            sourceIndices.push_back(first + childIndex);
    }
    return compacted;
}

} // namespace

bool isEditable(const Accelerator& accelerator)
{
    return accelerator.getIf<Bvh>() || accelerator.getIf<KdTree>();
}

Accelerator buildSubtree(const Mesh& mesh, const TreeBuild& build, std::span<const uint32_t> triangles,
                         const Aabb& box, Progress& progress)
{
    if (triangles.empty() && build.builder->kind == KdTree::traits.key)
        return KdTree{box, {KdNode{0, 0, 0, 0, LeafReason::Empty}}};
    if (triangles.empty())
        return Bvh{{BvhNode{box, 0, 0, LeafReason::Empty}}};
    Accelerator subtree = build.builder->build(BuildInput::fromTriangles(mesh, triangles, box, progress),
                                               build.settings, progress);

    // An ancestor's spatial split may have clipped `box`.
    if (Bvh* bvh = subtree.getIf<Bvh>())
        for (BvhNode& node : bvh->nodes)
            if (const Aabb clippedBounds = computeIntersection(node.box, box); !clippedBounds.isEmpty())
                node.box = clippedBounds;
    return subtree;
}

void graftSubtree(Accelerator& accelerator, uint32_t node, const Accelerator& subtree)
{
    visitEditable(accelerator, [&]<class Kind>(Kind& tree) {
        const Kind& source = *subtree.getIf<Kind>();
        const size_t nodeOffset = tree.nodes.size();
        for (auto relocated : source.nodes) {
            relocated.first += relocated.isLeaf() ? tree.primIndices.size() : nodeOffset;
            tree.nodes.push_back(relocated);
        }
        tree.nodes[node] = tree.nodes[nodeOffset];
        tree.primIndices.append_range(source.primIndices);
    });
}

Tree deriveFromRoot(const Tree& tree, const Accelerator& accelerator, const NodeView& root,
                    TreeOperation operation, const Progress& progress)
{
    std::vector<uint32_t> sourceIndices;
    TreeStructure result{tree.mesh, visitEditable(accelerator, [&](const auto& source) {
                             return Accelerator(compactNodes(source, root, sourceIndices));
                         })};

    // Existing nodes keep their node numbers; new nodes are numbered after the largest existing one.
    const size_t oldNodeCount = tree.accelerator.nodeCount();
    uint32_t nextNodeNumber =
        tree.nodeNumbers.empty() ? oldNodeCount : std::ranges::max(tree.nodeNumbers) + 1;
    std::ranges::transform(sourceIndices, std::back_inserter(result.nodeNumbers), [&](uint32_t sourceIndex) {
        return sourceIndex < oldNodeCount ? tree.getNodeNumber(sourceIndex) : nextNodeNumber++;
    });
    return tree.derive(std::move(result), std::move(operation), progress);
}

} // namespace raygrove::inline editing
