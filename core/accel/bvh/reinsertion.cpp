// Parallel reinsertion (Meister and Bittner 2018): searches the best insertion position of many subtrees in
// parallel, then applies the non-conflicting moves in order of gain.
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/linked_tree.h"

namespace raygrove::inline accel {
namespace {

struct Move {
    uint32_t node = nullLink;
    uint32_t target = nullLink; ///< The node's new sibling.
    float gain = 0;             ///< Reduction in surface area.
};

class Reinserter {
public:
    Reinserter(LinkedTree& tree, bool planar) : m_tree(tree), m_nodes(tree.nodes), m_planar(planar) {}

    /// Ascends from `node` to the root, accumulating the area reduction from its removal, and searches each
    /// sibling subtree with branch and bound.
    Move findBestMove(uint32_t node) const
    {
        Move best{node};
        if (node == m_tree.root)
            return best;
        int visitBudget = 512; // If all AABBs overlap, the bound prunes nothing.
        float areaReduction = computeArea(m_nodes[m_nodes[node].parent].box);
        Aabb remainingBounds;
        for (uint32_t child = node; child != m_tree.root; child = m_nodes[child].parent) {
            searchSubtree(getSibling(child), areaReduction, best, visitBudget);
            remainingBounds.extend(m_nodes[getSibling(child)].box);
            if (child != node)
                areaReduction +=
                    computeArea(m_nodes[m_nodes[child].parent].box) - computeArea(remainingBounds);
        }
        return best;
    }

    /// Earlier moves may have invalidated `move`, so it is reverted unless it reduces the surface area.
    void tryMove(const Move& move)
    {
        const uint32_t parent = m_nodes[move.node].parent;
        if (parent == nullLink || move.target == parent)
            return;
        for (uint32_t ancestor = move.target; ancestor != nullLink; ancestor = m_nodes[ancestor].parent)
            if (ancestor == move.node)
                return;
        const uint32_t sibling = getSibling(move.node);
        if (reinsertAsSibling(move.node, move.target) >= 0)
            reinsertAsSibling(move.node, sibling);
    }

private:
    float computeArea(const Aabb& box) const { return computeHalfArea(box, m_planar); }

    uint32_t getSibling(uint32_t node) const
    {
        const auto& [left, right] = m_nodes[m_nodes[node].parent].children;
        return left == node ? right : left;
    }

    void searchSubtree(uint32_t target, float areaReduction, Move& best, int& visitBudget) const
    {
        const Aabb& box = m_nodes[best.node].box;
        if (areaReduction - computeArea(box) <= best.gain || --visitBudget < 0)
            return;
        const float gain = areaReduction - computeArea(computeUnion(box, m_nodes[target].box));
        if (gain > best.gain)
            best = {best.node, target, gain};
        if (!m_nodes[target].isLeaf())
            for (const uint32_t child : m_nodes[target].children)
                searchSubtree(child, gain + computeArea(m_nodes[target].box), best, visitBudget);
    }

    void replaceNode(uint32_t oldNode, uint32_t replacement)
    {
        const uint32_t parent = m_nodes[replacement].parent = m_nodes[oldNode].parent;
        (parent == nullLink ? m_tree.root
                            : m_nodes[parent].children[m_nodes[parent].children[1] == oldNode]) = replacement;
    }

    /// Refits `node` and its ancestors, and returns the change in surface area.
    double refitAncestors(uint32_t node)
    {
        double areaDelta = 0;
        for (; node != nullLink; node = m_nodes[node].parent) {
            areaDelta -= computeArea(m_nodes[node].box);
            m_tree.linkChildren(node, m_nodes[node].children[0], m_nodes[node].children[1]);
            areaDelta += computeArea(m_nodes[node].box);
        }
        return areaDelta;
    }

    /// Reinserts `node` as the sibling of `target`, reusing its parent node. Returns the change in surface
    /// area.
    double reinsertAsSibling(uint32_t node, uint32_t target)
    {
        const uint32_t parent = m_nodes[node].parent;
        replaceNode(parent, getSibling(node));
        const double areaDelta = refitAncestors(m_nodes[parent].parent);
        replaceNode(target, parent);
        m_nodes[parent].children = {target, node};
        return areaDelta + refitAncestors(parent);
    }

    LinkedTree& m_tree;
    BlockVector<LinkedNode>& m_nodes;
    bool m_planar;
};

LinkedTree toLinkedTree(const Bvh& bvh)
{
    LinkedTree tree{BlockVector<LinkedNode>(bvh.nodes.size()), bvh.primIndices};
    for (size_t index = bvh.nodes.size(); index-- > 0;) {
        const BvhNode& node = bvh.nodes[index];
        if (node.isLeaf())
            tree.nodes[index] = {.box = node.box,
                                 .primCount = node.count,
                                 .firstPrim = node.first,
                                 .leafReason = node.leafReason};
        else
            tree.linkChildren(index, node.first, node.first + 1);
    }
    return tree;
}

} // namespace

Bvh reinsertSubtrees(const Bvh& bvh, bool isPlanar, const BuildSettings& settings, Progress& progress)
{
    LinkedTree tree = toLinkedTree(bvh);
    Reinserter reinserter(tree, isPlanar);
    // Each batch takes every fourth node, since adjacent nodes would produce conflicting moves.
    constexpr size_t batchCount = 4;
    for (size_t iteration = 0; iteration < batchCount * settings.reinsertionPassCount; ++iteration) {
        const size_t firstNode = iteration % batchCount;
        std::vector<Move> moves((tree.nodes.size() + batchCount - 1 - firstNode) / batchCount);
        parallelFor(moves.size(), 256, progress, [&](size_t index) {
            moves[index] = reinserter.findBestMove(firstNode + index * batchCount);
        });
        std::erase_if(moves, [](const Move& move) { return move.target == nullLink; });
        std::ranges::stable_sort(moves, std::greater(), &Move::gain);
        for (const Move& move : moves) {
            progress.throwIfCancelled();
            reinserter.tryMove(move);
        }
        progress.advance(0.9 / (batchCount * settings.reinsertionPassCount));
    }
    Progress flattenProgress(progress, 0.1);
    return flattenTree(tree, settings, flattenProgress);
}

} // namespace raygrove::inline accel
