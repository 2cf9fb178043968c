#include "core/accel/node_view.h"

#include "core/base/overloaded.h"
#include "core/base/parallel.h"

namespace raygrove::inline accel {

std::optional<NodeView> NodeView::fromRoot(const Accelerator& accelerator)
{
    using Result = std::optional<NodeView>;
    return accelerator.visit(Overloaded{
        [](const BruteForce&) { return Result(); },
        [](const Bvh& bvh) { return Result(NodeView(&bvh, nullptr, 0, bvh.nodes[0].box, 0)); },
        [](const TwoLevelBvh& tree) {
            return Result(NodeView(&tree.tlas, nullptr, 0, tree.tlas.nodes[0].box, 0, true));
        },
        [](const Grid& grid) { return Result(NodeView(nullptr, &grid, 0, grid.bounds, 0, false, true)); },
        [](const KdTree& tree) { return Result(NodeView(nullptr, &tree, 0, tree.bounds, 0)); }});
}

std::vector<uint32_t> NodeView::collectTriangles() const
{
    if (m_isTlas)
        throwNotSingleLevelError();
    std::vector<uint32_t> indices;
    visitDepthFirst([&](const NodeView& node) {
        indices.append_range(node.triangles());
        return true;
    });
    parallelSort(indices, std::less());
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
    return indices;
}

} // namespace raygrove::inline accel
