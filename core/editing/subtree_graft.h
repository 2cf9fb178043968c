// The steps that every edit of a BVH or KD-tree shares: build a subtree, graft it, and compact the result.
#pragma once

#include "core/trace/node_path.h"

namespace raygrove::inline editing {

/// Whether `accelerator` is a BVH or a KD-tree.
bool isEditable(const Accelerator& accelerator);

/// Calls `visitor` with the BVH or KD-tree in `accelerator`. Throws Error for any other kind.
decltype(auto) visitEditable(auto& accelerator, const auto& visitor)
{
    if (auto* bvh = accelerator.template getIf<Bvh>())
        return visitor(*bvh);
    if (auto* kdTree = accelerator.template getIf<KdTree>())
        return visitor(*kdTree);
    throw Error(Text::tr("Only a BVH or a KD-tree can be edited; the input is of kind \"%1\".")
                    .arg(std::string(accelerator.traits().key)));
}

/// Calls `visitor` on each node of the subtree at `root` after its children. It may modify that node.
void visitPostorder(const NodeView& root, const Progress& progress, const auto& visitor)
{
    for (std::vector<std::pair<NodeView, uint32_t>> stack{{root, 0}}; !stack.empty();) {
        auto& [node, nextChild] = stack.back();
        if (nextChild < node.childCount()) {
            stack.emplace_back(node.getChild(nextChild++), 0);
            continue;
        }
        progress.throwIfCancelled();
        visitor(node);
        stack.pop_back();
    }
}

/// Builds a subtree over the sorted `triangles`, clipped to `box`.
Accelerator buildSubtree(const Mesh& mesh, const TreeBuild& build, std::span<const uint32_t> triangles,
                         const Aabb& box, Progress& progress);

/// Replaces `node` by the root of `subtree`, which must be of the same kind. All other nodes keep their
/// indices, and the former descendants of `node` become unreachable.
void graftSubtree(Accelerator& accelerator, uint32_t node, const Accelerator& subtree);

/// Derives a tree from `tree` whose accelerator holds the nodes of `accelerator` that are reachable from
/// `root`.
Tree deriveFromRoot(const Tree& tree, const Accelerator& accelerator, const NodeView& root,
                    TreeOperation operation, const Progress& progress);

} // namespace raygrove::inline editing
