// A read-only view of one node of any hierarchy.
#pragma once

#include "core/accel/accelerator.h"
#include "core/accel/sah_model.h"

#include <optional>
#include <span>

namespace raygrove::inline accel {

class NodeView {
public:
    /// Returns `std::nullopt` if `accelerator` has no hierarchy.
    static std::optional<NodeView> fromRoot(const Accelerator& accelerator);

    /// Views the subtree of `bvh` at node `root`, which has level 0.
    static NodeView fromBvh(const Bvh& bvh, uint32_t root = 0)
    {
        return {&bvh, nullptr, root, bvh.nodes[root].box, 0};
    }

    LeafReason reason() const
    {
        return m_bvh ? m_bvh->nodes[index].leafReason : m_kdTree->nodes[index].leafReason;
    }
    bool isLeaf() const { return reason() != LeafReason::Interior; }
    [[gnu::always_inline]] uint32_t childCount() const
    {
        return m_bvh ? m_bvh->nodes[index].childCount() : m_kdTree->nodes[index].childCount();
    }

    [[gnu::always_inline]] NodeView getChild(uint32_t childIndex) const
    {
        if (m_bvh) {
            const uint32_t nodeIndex = m_bvh->nodes[index].first + childIndex;
            return {m_bvh, nullptr, nodeIndex, m_bvh->nodes[nodeIndex].box, level + 1, m_isTlas};
        }
        const KdNode& node = m_kdTree->nodes[index];
        const auto [below, above] = splitCell(box, node.axis, node.split);
        return {nullptr, m_kdTree, node.first + childIndex, childIndex == 0 ? below : above, level + 1,
                false,   m_isGrid};
    }

    /// Requires an interior node of an accelerator with split planes.
    int splitAxis() const { return m_kdTree->nodes[index].axis; }

    /// Returns the cost of visiting this node, without its descendants. Entering an instance costs Ct.
    double computeCost(const SahModel& model) const
    {
        if (m_isGrid) // A DDA step costs Ct, even into an empty cell.
            return isLeaf() ? model.traversalCost + model.computeLeafCost(triangles().size()) : 0;
        return entries().empty() ? model.computeNodeCost(isLeaf(), triangles().size())
                                 : double(model.traversalCost) * entries().size();
    }

    /// For a leaf of a TLAS, its indices into `TwoLevelBvh::entries`; otherwise empty.
    std::span<const uint32_t> entries() const
    {
        if (!m_isTlas || !isLeaf())
            return {};
        return std::span(m_bvh->primIndices).subspan(m_bvh->nodes[index].first, m_bvh->nodes[index].count);
    }

    /// The primitive indices of a leaf; empty for an interior node, and for any node of a TLAS.
    [[gnu::always_inline]] std::span<const uint32_t> triangles() const
    {
        const auto getLeafTriangles = [&](const auto& tree) {
            return std::span(tree.primIndices).subspan(tree.nodes[index].first, tree.nodes[index].count);
        };
        if (!isLeaf() || m_isTlas)
            return {};
        return m_bvh ? getLeafTriangles(*m_bvh) : getLeafTriangles(*m_kdTree);
    }

    /// Calls `visitor` on this subtree in preorder, skipping the children of nodes for which it returns
    /// false.
    void visitDepthFirst(const auto& visitor) const
    {
        // Iterative, since an imported tree can be arbitrarily deep.
        for (std::vector stack{*this}; !stack.empty();) {
            const NodeView node = stack.back();
            stack.pop_back();
            if (visitor(node))
                for (uint32_t childIndex = node.childCount(); childIndex-- > 0;)
                    stack.push_back(node.getChild(childIndex));
        }
    }

    /// Returns the triangle indices of the subtree, sorted and without duplicates. Throws Error in a TLAS.
    std::vector<uint32_t> collectTriangles() const;

    uint32_t index;
    Aabb box; ///< For a KD-tree node, the bounds of its cell.
    int level;

private:
    NodeView(const Bvh* bvh, const KdTree* kdTree, uint32_t nodeIndex, const Aabb& bounds, int depth,
             bool isTlas = false, bool isGrid = false)
        : index(nodeIndex), box(bounds), level(depth), m_bvh(bvh), m_kdTree(kdTree), m_isTlas(isTlas),
          m_isGrid(isGrid)
    {
    }

    const Bvh* m_bvh;
    const KdTree* m_kdTree;
    bool m_isTlas, m_isGrid;
};

} // namespace raygrove::inline accel
