// The addresses that the memory model gives to the nodes, references and triangles of an accelerator.
#pragma once

#include "core/accel/accelerator.h"

#include <vector>

namespace raygrove::inline trace {

/// In the orders that keep siblings adjacent, an unused slot precedes the root, so that pairs are aligned. A
/// grid's cells are in row-major order, except that `DepthFirst` is the order of recursive halving.
enum class NodeOrder { AsBuilt, DepthFirst, BreadthFirst, Shuffled };

struct HierarchyLayout {
    std::vector<uint32_t> nodeSlots; ///< For each node, its index in the array of nodes.
    /// The offsets of a BLAS in the arrays that all BLASes share.
    size_t firstSlot = 0, firstReference = 0, firstTriangle = 0;
};

struct MemoryLayout {
    HierarchyLayout top; ///< The TLAS, or the only level.
    std::vector<HierarchyLayout> blases;
};

MemoryLayout computeMemoryLayout(const Accelerator& accelerator, NodeOrder order);

} // namespace raygrove::inline trace
