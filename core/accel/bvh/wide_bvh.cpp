// Collapses a binary BVH into a wide BVH by repeatedly replacing the child of largest area with its children.
#include "core/accel/bvh/builders.h"

#include <algorithm>
#include <utility>

namespace raygrove::inline accel {

Bvh collapseToWideBvh(Bvh bvh, int branchingFactor, bool planar, const Progress& progress)
{
    const auto computePriority = [&](const BvhNode& node) {
        return node.isLeaf() ? -1.0f : computeHalfArea(node.box, planar);
    };
    BlockVector<BvhNode> wideNodes{bvh.nodes.front()};
    for (size_t index = 0; index < wideNodes.size(); ++index) {
        if (wideNodes[index].isLeaf())
            continue;
        progress.throwIfCancelled();
        const size_t firstChild = wideNodes.size();
        wideNodes.push_back(wideNodes[index]);
        while (std::cmp_less(wideNodes.size() - firstChild, branchingFactor)) {
            const auto largestChild = std::ranges::max_element(wideNodes.begin() + firstChild,
                                                               wideNodes.end(), {}, computePriority);
            if (largestChild->isLeaf())
                break;
            const uint32_t child = largestChild->first;
            *largestChild = bvh.nodes[child];
            wideNodes.insert(largestChild + 1, bvh.nodes[child + 1]);
        }
        wideNodes[index].first = firstChild;
        wideNodes[index].count = wideNodes.size() - firstChild;
    }
    bvh.nodes = std::move(wideNodes);
    return bvh;
}

} // namespace raygrove::inline accel
