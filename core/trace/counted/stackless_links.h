// Auxiliary traversal data: rounding-error margins, and the links used by stackless traversal.
#pragma once

#include "core/trace/tree.h"

namespace raygrove::inline trace {

inline constexpr uint32_t nullNodeIndex = UINT32_MAX;

/// Returns, for each node, the maximum distance by which a hit on one of its triangles can lie outside its
/// AABB.
std::vector<float> computeNodeMargins(const Tree& tree);

std::vector<float> computeBlasMargins(const TreeStructure& blas);

/// A KD-tree cell and, for each face, a rope to the smallest subtree that covers it (Havran, Bittner and Žára
/// 1998).
struct RopedCell {
    Aabb box;
    std::array<uint32_t, 6> ropes; ///< Face order: -x, +x, -y, +y, -z, +z.
};

struct StacklessLinks {
    std::vector<uint32_t> depths;
    /// For each BVH node, the first node after its subtree in depth-first order.
    std::vector<uint32_t> escapeIndices;
    std::vector<RopedCell> cells; ///< Indexed by KD-tree node.
};

StacklessLinks buildStacklessLinks(const Accelerator& accelerator);

} // namespace raygrove::inline trace
