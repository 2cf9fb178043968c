#include "core/trace/counted/memory_layout.h"

#include "core/accel/tree_structure.h"
#include "core/geometry/random.h"

#include <deque>
#include <numeric>

namespace raygrove::inline trace {
namespace {

/// Returns `count` slots in the order of their indices or, for `NodeOrder::Shuffled`, in a random order.
std::vector<uint32_t> makeIndexSlots(size_t count, uint32_t firstSlot, NodeOrder order)
{
    std::vector<uint32_t> slots(count);
    std::ranges::iota(slots, firstSlot);
    for (Random random; order == NodeOrder::Shuffled && count > 1; --count)
        std::swap(slots[count - 1], slots[random.uniformInt(count)]);
    return slots;
}

/// Returns the indices of the nodes in depth-first or breadth-first `order`.
std::vector<uint32_t> listNodesInOrder(const Accelerator& accelerator, NodeOrder order)
{
    std::vector<uint32_t> nodes;
    for (std::deque<uint32_t> pending(accelerator.hasHierarchy(), 0); !pending.empty();) {
        const auto [firstChild, childCount] = accelerator.getChildRange(nodes.emplace_back(pending.front()));
        pending.pop_front();
        for (uint32_t index = 0; index < childCount; ++index) {
            if (order == NodeOrder::BreadthFirst)
                pending.push_back(firstChild + index);
            else
                pending.push_front(firstChild + childCount - 1 - index);
        }
    }
    return nodes;
}

/// Only the cells have slots.
std::vector<uint32_t> computeCellSlots(const Accelerator& accelerator, const Grid& grid, NodeOrder order)
{
    std::vector<uint32_t> cells =
        order == NodeOrder::DepthFirst ? listNodesInOrder(accelerator, order) : grid.cellNodes;
    std::erase_if(cells, [&](uint32_t node) { return !grid.nodes[node].isLeaf(); });
    std::vector<uint32_t> slots(grid.nodes.size());
    for (size_t index = 0; const uint32_t slot : makeIndexSlots(cells.size(), 0, order))
        slots[cells[index++]] = slot;
    return slots;
}

std::vector<uint32_t> computeNodeSlots(const Accelerator& accelerator, NodeOrder order)
{
    if (const auto* grid = accelerator.getIf<Grid>())
        return computeCellSlots(accelerator, *grid, order);
    if (order == NodeOrder::AsBuilt || order == NodeOrder::Shuffled)
        return makeIndexSlots(accelerator.nodeCount(), order == NodeOrder::AsBuilt, order);
    std::vector<uint32_t> slots(accelerator.nodeCount());
    for (uint32_t slot = order == NodeOrder::BreadthFirst;
         const uint32_t node : listNodesInOrder(accelerator, order))
        slots[node] = slot++;
    return slots;
}

} // namespace

MemoryLayout computeMemoryLayout(const Accelerator& accelerator, NodeOrder order)
{
    MemoryLayout layout{{computeNodeSlots(accelerator, order)}};
    const auto* twoLevel = accelerator.getIf<TwoLevelBvh>();
    if (!twoLevel)
        return layout;
    HierarchyLayout next;
    for (const TreeStructure& blas : *twoLevel->blases) {
        layout.blases.emplace_back(next).nodeSlots = computeNodeSlots(blas.accelerator, order);
        next.firstSlot += (blas.accelerator.nodeCount() + 2) / 2 * 2; // Even, with the unused slot.
        next.firstReference += getBlasBvh(blas).primIndices.size();
        next.firstTriangle += blas.mesh->triangleCount();
    }
    return layout;
}

} // namespace raygrove::inline trace
