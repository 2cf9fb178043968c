#include "core/accel/bvh/linked_tree.h"

#include <utility>

namespace raygrove::inline accel {
namespace {

struct FlattenTask {
    uint32_t node;
    uint32_t primCount;
    int depth;

    size_t size() const { return primCount; }
};

/// Appends the unique primitive ids under `root`, and returns their count. Spatial splits may reference one
/// from several leaves.
size_t appendSubtreePrimitives(const LinkedTree& tree, uint32_t root, PrimIndexList& ids)
{
    const size_t firstId = ids.size();
    for (uint32_t node = root;; node = tree.nodes[tree.nodes[node].parent].children[1]) {
        while (tree.nodes[node].children[0] != nullLink)
            node = tree.nodes[node].children[0];
        for (uint32_t index = 0; index < tree.nodes[node].primCount; ++index)
            ids.push_back(tree.primIndices[tree.nodes[node].firstPrim + index]);
        while (node != root && tree.nodes[tree.nodes[node].parent].children[1] == node)
            node = tree.nodes[node].parent;
        if (node == root)
            break;
    }
    std::sort(ids.begin() + firstId, ids.end());
    ids.erase(std::unique(ids.begin() + firstId, ids.end()), ids.end());
    return ids.size() - firstId;
}

} // namespace

void LinkedTree::linkChildren(uint32_t parent, uint32_t left, uint32_t right)
{
    nodes[parent].children = {left, right};
    nodes[parent].box = computeUnion(nodes[left].box, nodes[right].box);
    nodes[parent].primCount = nodes[left].primCount + nodes[right].primCount;
    nodes[left].parent = nodes[right].parent = parent;
}

Bvh flattenTree(const LinkedTree& tree, const BuildSettings& settings, Progress& progress)
{
    const auto makeTask = [&](uint32_t node, int depth) {
        return FlattenTask{node, tree.nodes[node].primCount, depth};
    };
    const auto expandNode = [&](const FlattenTask& task, BvhNode& node,
                                PrimIndexList& primIndices) -> Subtasks<FlattenTask> {
        const LinkedNode& linkedNode = tree.nodes[task.node];
        node.box = linkedNode.box;
        node.leafReason = linkedNode.leafReason;
        if (std::cmp_less_equal(task.primCount, settings.leafSize))
            node.leafReason = LeafReason::LeafSizeThreshold;
        else if (!linkedNode.isLeaf() && task.depth >= settings.maxDepth.value_or(defaultMaxBvhDepth))
            node.leafReason = LeafReason::DepthLimit;
        if (!node.isLeaf()) {
            node.count = 2;
            return std::array{makeTask(linkedNode.children[0], task.depth + 1),
                              makeTask(linkedNode.children[1], task.depth + 1)};
        }
        node.count = appendSubtreePrimitives(tree, task.node, primIndices);
        return std::nullopt;
    };
    return buildTreeParallel<Bvh>(makeTask(tree.root, 0), expandNode, progress);
}

} // namespace raygrove::inline accel
