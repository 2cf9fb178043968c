#include "core/trace/wide/wide_tree.h"

#include "core/base/parallel.h"
#include "core/trace/wide/clusters.h"

#include <bit>
#include <numeric>
#include <ranges>

namespace raygrove::inline trace {
namespace {

/// The children of one wide node.
struct WideChildren {
    std::array<const Cluster*, maxLaneCount> clusters{};
    size_t count = 0;

    WideChildren(const Cluster& parent, size_t width)
    {
        collectChildren(parent, std::min<size_t>(parent.leafCount, width),
                        parent.isLeaf() ? 0 : static_cast<const InnerCluster&>(parent).rootLeftSlotCount);
    }

private:
    /// Expands `cluster` into at most `slotCount` child slots, following the minimum-cost collapse.
    void collectChildren(const Cluster& cluster, size_t slotCount, size_t leftSlotCount)
    {
        if (leftSlotCount == 0) {
            clusters[count++] = &cluster;
            return;
        }
        for (int side = 0; side < 2; ++side) {
            const Cluster& child = *static_cast<const InnerCluster&>(cluster).children[side];
            const size_t childSlotCount = side ? slotCount - leftSlotCount : leftSlotCount;
            collectChildren(child, childSlotCount,
                            childSlotCount == 1
                                ? 0
                                : static_cast<const InnerCluster&>(child).leftSlotCounts[childSlotCount - 1]);
        }
    }
};

/// Writes consecutive leaves, and returns their margins. See `WideKernels::writeLeaves`.
using LeafWriter =
    std::function<std::array<float, maxLaneCount>(size_t firstLeaf, std::span<const LeafTriangles>)>;

/// Writes nodes and leaves top-down. Threads allocate node indices atomically, so the memory order of nodes
/// is nondeterministic; the hits are unaffected.
class WideTreeWriter {
public:
    WideTreeWriter(WideTree& wideTree, const LeafWriter& writeLeaves, const Progress& progress)
        : m_wideTree(wideTree), m_writeLeaves(writeLeaves), m_progress(progress)
    {
    }

    /// Returns the node count. It is known only after writing, so `m_wideTree.nodes` is overallocated.
    size_t writeTree(const Cluster& root)
    {
        m_wideTree.nodes = Buffer<float>(root.leafCount * WideTree::nodeRowCount * m_width);

        m_wideTree.depth = writeSubtree({&root, 0, 0}).depth;
        return m_nodeCount;
    }

private:
    struct Subtree {
        const Cluster* cluster;
        uint32_t node, firstLeaf;
    };

    struct SubtreeResult {
        uint32_t depth;
        float margin; ///< The maximum distance by which a hit can lie outside the subtree's AABB.
    };

    SubtreeResult writeSubtree(const Subtree& subtree)
    {
        m_progress.throwIfCancelled();
        const WideChildren children(*subtree.cluster, m_width);
        std::array<LeafTriangles, maxLaneCount> leaves;
        std::array<Subtree, maxLaneCount> innerSubtrees;
        std::array<uint32_t, maxLaneCount> childRefs{};
        const std::span childClusters(children.clusters.data(), children.count);
        const uint32_t leafCount = std::ranges::count(childClusters, 1U, &Cluster::leafCount);
        const uint32_t innerCount = childClusters.size() - leafCount;
        const uint32_t firstNode = innerCount > 0 ? m_nodeCount.fetch_add(innerCount) : 0;
        for (uint32_t leaf = 0, inner = 0, nextLeaf = subtree.firstLeaf + leafCount;
             const Cluster* child : childClusters) {
            if (child->isLeaf()) {
                const auto& leafCluster = static_cast<const LeafCluster&>(*child);
                childRefs[leaf + inner] = WideTree::leafFlag | (subtree.firstLeaf + leaf);
                leaves[leaf++] = {leafCluster.triangles.data(), leafCluster.triangleCount};
            } else {
                childRefs[leaf + inner] = firstNode + inner;
                innerSubtrees[inner] = {child, firstNode + inner,
                                        std::exchange(nextLeaf, nextLeaf + child->leafCount)};
                ++inner;
            }
        }
        const auto leafMargins = m_writeLeaves(subtree.firstLeaf, {leaves.data(), leafCount});

        std::array<SubtreeResult, maxLaneCount> results{};
        const auto writeChild = [&](size_t inner) { results[inner] = writeSubtree(innerSubtrees[inner]); };
        if (subtree.cluster->leafCount > 256)
            parallelFor(innerCount, 1, m_progress, writeChild);
        else
            std::ranges::for_each(std::views::iota(0U, innerCount), writeChild);
        std::array<float, maxLaneCount> margins{};
        for (size_t slot = 0; slot < childClusters.size(); ++slot)
            margins[slot] = childRefs[slot] & WideTree::leafFlag
                                ? leafMargins[childRefs[slot] - WideTree::leafFlag - subtree.firstLeaf]
                                : results[childRefs[slot] - firstNode].margin;
        writeNode(subtree.node, children, childRefs, margins);
        return {1 + std::ranges::max(results, {}, &SubtreeResult::depth).depth, std::ranges::max(margins)};
    }

    void writeNode(size_t index, const WideChildren& children, std::span<const uint32_t> childRefs,
                   std::span<const float> margins) const
    {
        float* rows = &m_wideTree.nodes[index * WideTree::nodeRowCount * m_width];
        for (size_t slot = 0; slot < m_width; ++slot) {
            Aabb box;
            if (const Cluster* child = children.clusters[slot]) {
                // The second term covers the rounding of this sum, and of the terms of the slab test.
                const Vec3 margin = margins[slot] + glm::max(-child->box.min, child->box.max) * 0x1p-22f;
                box = {child->box.min - margin, child->box.max + margin};
            }
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis) {
                rows[2 * axis * m_width + slot] = box.min[axis];
                rows[(2 * axis + 1) * m_width + slot] = box.max[axis];
            }
            rows[6 * m_width + slot] = std::bit_cast<float>(childRefs[slot]);
        }
    }

    WideTree& m_wideTree;
    const LeafWriter& m_writeLeaves;
    size_t m_width = m_wideTree.kernels.width;

    const Progress& m_progress;
    std::atomic<uint32_t> m_nodeCount = 1;
};

WideTree collapseAccelerator(const BruteForce&, const Tree& tree, const Progress& progress)
{
    const Mesh& mesh = *tree.mesh;
    WideTree wideTree;
    const size_t width = wideTree.kernels.width;
    const size_t leafCount = (mesh.triangleCount() + width - 1) / width;
    wideTree.leaves = Buffer<float>(leafCount * WideTree::leafRowCount * width);
    parallelFor(leafCount, 512, progress, [&](size_t leaf) {
        std::array<uint32_t, maxLaneCount> triangles{};
        std::ranges::iota(triangles, leaf * width);
        const LeafTriangles leafTriangles{triangles.data(),
                                          std::min(width, mesh.triangleCount() - leaf * width)};
        wideTree.kernels.writeLeaves(wideTree, leaf, {&leafTriangles, 1}, mesh);
    });
    return wideTree;
}

/// Frees `arena`, which owns `root`, before it compacts the nodes.
void writeWideNodes(WideTree& wideTree, const Cluster& root, std::unique_ptr<ClusterArena> arena,
                    const LeafWriter& writeLeaves, const Progress& progress)
{
    const size_t nodeCount = WideTreeWriter(wideTree, writeLeaves, progress).writeTree(root);
    arena.reset();
    const Buffer<float> oversizedNodes = std::exchange(
        wideTree.nodes, Buffer<float>(nodeCount * WideTree::nodeRowCount * wideTree.kernels.width));
    parallelForChunks(wideTree.nodes.size(), 1 << 15, progress, [&](size_t begin, size_t end) {
        std::copy_n(&oversizedNodes[begin], end - begin, &wideTree.nodes[begin]);
    });
}

/// `rootNode` is empty, or the index of the BVH node to start at.
WideTree collapseAccelerator(const Hierarchy auto& accelerator, const TreeStructure& tree,
                             const Progress& progress, auto... rootNode)
{
    WideTree wideTree;
    auto arena = std::make_unique<ClusterArena>();
    const Cluster& root =
        buildClusters(accelerator, *tree.mesh, wideTree.kernels.width, *arena, progress, rootNode...);
    wideTree.leaves = Buffer<float>(root.leafCount * WideTree::leafRowCount * wideTree.kernels.width);
    const auto writeLeaves = [&](size_t firstLeaf, std::span<const LeafTriangles> leaves) {
        auto margins = wideTree.kernels.writeLeaves(wideTree, firstLeaf, leaves, *tree.mesh);
        for (size_t leaf = 0; leaf < leaves.size() && !tree.trianglePadding.empty(); ++leaf) {
            float padding = 0;
            for (const uint32_t triangle : leaves[leaf])
                padding = std::max(padding, tree.trianglePadding[triangle]);
            margins[leaf] += padding;
        }
        return margins;
    };
    writeWideNodes(wideTree, root, std::move(arena), writeLeaves, progress);
    return wideTree;
}

/// Its wide BVHs are in `TwoLevelData`.
WideTree collapseAccelerator(const TwoLevelBvh&, const Tree&, const Progress&)
{
    return {};
}

} // namespace

WideTree buildWideTree(const Tree& tree, const Progress& progress)
{
    return tree.accelerator.visit(
        [&](const auto& accelerator) { return collapseAccelerator(accelerator, tree, progress); });
}

WideTree buildWideSubtree(const TreeStructure& tree, uint32_t root, const Progress& progress)
{
    return collapseAccelerator(*tree.accelerator.getIf<Bvh>(), tree, progress, root);
}

WideTree buildWideTlas(const Bvh& tlas, const Progress& progress,
                       const std::function<float(size_t, uint32_t)>& writeLeaf)
{
    WideTree wideTree;
    auto arena = std::make_unique<ClusterArena>();
    const Cluster& root = buildTlasClusters(tlas, wideTree.kernels.width, *arena, progress);
    const auto writeLeaves = [&](size_t firstLeaf, std::span<const LeafTriangles> leaves) {
        std::array<float, maxLaneCount> margins{};
        for (size_t leaf = 0; leaf < leaves.size(); ++leaf)
            margins[leaf] = writeLeaf(firstLeaf + leaf, leaves[leaf].front());
        return margins;
    };
    writeWideNodes(wideTree, root, std::move(arena), writeLeaves, progress);
    return wideTree;
}

} // namespace raygrove::inline trace
