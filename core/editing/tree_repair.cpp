#include "core/editing/tree_repair.h"

#include "core/accel/kdtree/kd_builder.h"
#include "core/base/parallel.h"
#include "core/editing/subtree_graft.h"

#include <algorithm>

namespace raygrove::inline editing {
namespace {

class TreeRepairer {
public:
    TreeRepairer(const Tree& tree, Accelerator& accelerator, const NodeView& root, Progress& progress)
        : m_tree(tree), m_accelerator(accelerator), m_root(root), m_progress(progress)
    {
    }

    size_t refitBoxes()
    {
        Bvh* bvh = m_accelerator.getIf<Bvh>();
        size_t changeCount = 0;
        if (bvh)
            visitPostorder(m_root, m_progress, [&](const NodeView& node) {
                Aabb box;
                for (const uint32_t triangle : node.triangles())
                    box.extend(m_tree.mesh->getTriangle(triangle).bounds());
                for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
                    box.extend(node.getChild(childIndex).box);
                // The intersection preserves spatial splits.
                if (m_tree.validation.isValid())
                    box = computeIntersection(box, node.box);
                if (!box.isEmpty())
                    changeCount += std::exchange(bvh->nodes[node.index].box, box) != box;
            });
        return changeCount;
    }

    template <Hierarchy Kind>
    size_t removeDuplicates(Kind& structure)
    {
        // In a BVH, one leaf that encloses a triangle makes all other references to it redundant.
        constexpr uint32_t noLeaf = UINT32_MAX;
        std::vector<uint32_t> enclosingLeaves(m_tree.mesh->triangleCount(), noLeaf);
        std::vector<uint32_t> lastLeaves = enclosingLeaves;
        if constexpr (!Kind::traits.hasSplitPlanes)
            visitPostorder(m_root, m_progress, [&](const NodeView& node) {
                for (const uint32_t triangle : node.triangles())
                    if (enclosingLeaves[triangle] == noLeaf &&
                        contains(getPaddedBox(node, triangle), m_tree.mesh->getTriangle(triangle).bounds()))
                        enclosingLeaves[triangle] = node.index;
            });

        size_t removedCount = 0;
        visitPostorder(m_root, m_progress, [&](const NodeView& node) {
            if (!node.isLeaf())
                return;
            const auto isRedundant = [&](uint32_t triangle) {
                return std::exchange(lastLeaves[triangle], node.index) == node.index ||
                       (enclosingLeaves[triangle] != noLeaf && enclosingLeaves[triangle] != node.index) ||
                       (m_tree.validation.isValid() &&
                        computeIntersection(getPaddedBox(node, triangle),
                                            m_tree.mesh->getTriangle(triangle).bounds())
                            .isEmpty());
            };
            auto& leaf = structure.nodes[node.index];
            const size_t count =
                std::ranges::remove_if(std::span(structure.primIndices).subspan(leaf.first, leaf.count),
                                       isRedundant)
                    .size();
            leaf.count -= count;
            removedCount += count;
        });
        if (removedCount > 0) {
            visitPostorder(m_root, m_progress, [&](const NodeView& node) { bypassNode(structure, node); });
            refitBoxes();
        }
        return removedCount;
    }

    size_t rebuildNodes(const auto& isSelected)
    {
        std::vector<NodeView> nodes;
        m_root.visitDepthFirst([&](const NodeView& node) {
            m_progress.throwIfCancelled();
            if (!isSelected(node))
                return true;
            nodes.push_back(node);
            return false;
        });
        const TreeBuild reference = getReferenceBuild(m_accelerator);
        const std::vector<Accelerator> subtrees =
            parallelMapChunks(nodes.size(), 1, m_progress, [&](size_t index, size_t) {
                Progress nodeProgress(m_progress, 1.0 / nodes.size());
                return buildReferenceSubtree(*m_tree.mesh, reference, nodes[index], nodeProgress);
            });
        for (size_t index = 0; index < nodes.size(); ++index)
            graftSubtree(m_accelerator, nodes[index].index, subtrees[index]);
        return nodes.size();
    }

    template <Hierarchy Kind>
    size_t collapseNodes(Kind& structure)
    {
        size_t removedCount = 0;
        visitPostorder(m_root, m_progress, [&](const NodeView& node) {
            const uint32_t childCount = node.childCount();
            if (bypassNode(structure, node) || mergeLeaves(structure, node))
                removedCount += childCount;
        });
        return removedCount;
    }

private:
    Aabb getPaddedBox(const NodeView& leaf, uint32_t triangle) const
    {
        return {leaf.box.min - m_tree.getPadding(triangle), leaf.box.max + m_tree.getPadding(triangle)};
    }

    /// Replaces `node` by its only child that is not an empty leaf, unless the others cut off empty space.
    template <Hierarchy Kind>
    static bool bypassNode(Kind& structure, const NodeView& node)
    {
        if (node.childCount() == 0)
            return false;
        NodeView occupiedChild = node.getChild(0);
        uint32_t occupiedCount = 0;
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex) {
            if (const NodeView child = node.getChild(childIndex);
                !child.isLeaf() || !child.triangles().empty()) {
                occupiedChild = child;
                ++occupiedCount;
            }
        }
        if (occupiedCount > 1 ||
            (Kind::traits.hasSplitPlanes && occupiedCount == 1 && occupiedChild.box != node.box))
            return false;
        structure.nodes[node.index] = structure.nodes[occupiedChild.index];
        return true;
    }

    bool mergeLeaves(Hierarchy auto& structure, const NodeView& node)
    {
        constexpr size_t maxMergedCount = 64; // Bounds the time for a chain of merges.
        const bool isPlanar = m_tree.mesh->planar;
        double splitCost = node.computeCost(reportedSahModel) * computeHalfArea(node.box, isPlanar);
        m_mergedTriangles.clear();
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex) {
            const NodeView child = node.getChild(childIndex);
            if (!child.isLeaf() || child.triangles().size() > maxMergedCount)
                return false;
            m_mergedTriangles.append_range(child.triangles());
            splitCost += child.triangles().empty()
                             ? 0
                             : child.computeCost(reportedSahModel) * computeHalfArea(child.box, isPlanar);
        }
        std::ranges::sort(m_mergedTriangles);
        m_mergedTriangles.erase(std::ranges::unique(m_mergedTriangles).begin(), m_mergedTriangles.end());
        if (node.isLeaf() || !(reportedSahModel.computeLeafCost(m_mergedTriangles.size()) *
                                   computeHalfArea(node.box, isPlanar) <
                               splitCost))
            return false;
        auto& leaf = structure.nodes[node.index];
        leaf.leafReason = LeafReason::SahTermination;
        leaf.first = structure.primIndices.size();
        leaf.count = m_mergedTriangles.size();
        structure.primIndices.append_range(m_mergedTriangles);
        return true;
    }

    const Tree& m_tree;
    Accelerator& m_accelerator;
    NodeView m_root;
    Progress& m_progress;
    std::vector<uint32_t> m_mergedTriangles;
};

} // namespace

Text getLabel(TreeRepair::Kind kind)
{
    switch (kind) {
    case TreeRepair::Kind::Refit:
        return Text::tr("Refit AABBs");
    case TreeRepair::Kind::RemoveDuplicates:
        return Text::tr("Remove duplicate references");
    case TreeRepair::Kind::SplitLeaves:
        return Text::tr("Split large leaves");
    case TreeRepair::Kind::Collapse:
        return Text::tr("Collapse redundant nodes");
    case TreeRepair::Kind::RebuildSubtree:
        break;
    }
    return Text::tr("Rebuild subtree");
}

TreeBuild getReferenceBuild(const Accelerator& accelerator)
{
    TreeBuild build{&getDefaultBuilder(accelerator)};
    if (const Bvh* bvh = accelerator.getIf<Bvh>())
        for (const BvhNode& node : bvh->nodes)
            build.settings.branchingFactor =
                std::clamp<int>(node.childCount(), build.settings.branchingFactor, 16);
    return build;
}

Accelerator buildReferenceSubtree(const Mesh& mesh, TreeBuild reference, const NodeView& node,
                                  Progress& progress)
{
    const std::vector<uint32_t> triangles = node.collectTriangles();
    if (reference.builder->kind == KdTree::traits.key)
        reference.settings.maxDepth = computeDefaultKdDepth(std::max<size_t>(triangles.size(), 1));
    return buildSubtree(mesh, reference, triangles, node.box, progress);
}

RepairResult applyRepair(const Tree& tree, Accelerator accelerator, const TreeRepair& repair,
                         Progress& progress)
{
    const size_t changeCount = visitEditable(accelerator, [&](auto& structure) -> size_t {
        const std::optional<NodeView> root = NodeView::fromRoot(accelerator);
        if (!root)
            return 0;
        TreeRepairer repairer(tree, accelerator, *root, progress);
        switch (repair.kind) {
        case TreeRepair::Kind::Refit:
            return repairer.refitBoxes();
        case TreeRepair::Kind::RemoveDuplicates:
            return repairer.removeDuplicates(structure);
        case TreeRepair::Kind::SplitLeaves:
            return repairer.rebuildNodes(
                [&](const NodeView& node) { return std::ssize(node.triangles()) > repair.maxLeafSize; });
        case TreeRepair::Kind::Collapse:
            return repairer.collapseNodes(structure);
        case TreeRepair::Kind::RebuildSubtree:
            break;
        }
        return repairer.rebuildNodes([&](const NodeView& node) { return node.index == repair.node; });
    });
    return {std::move(accelerator), changeCount};
}

Tree repairTree(const Tree& tree, const TreeRepair& repair, Progress& progress)
{
    tree.accelerator.requireSingleLevel();
    const Accelerator repaired = applyRepair(tree, tree.accelerator, repair, progress).accelerator;
    const std::optional<NodeView> root = NodeView::fromRoot(repaired);
    return root ? deriveFromRoot(tree, repaired, *root, tree_operations::Update{getLabel(repair.kind), false},
                                 progress)
                : tree;
}

} // namespace raygrove::inline editing
