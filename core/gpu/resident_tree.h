// The copies of BVHs that stay on the device between traversals.
#pragma once

#include "core/gpu/context.h"

namespace raygrove::inline gpu {

/// A BVH in the layout of traversal.comp.
struct ResidentTree {
    static constexpr size_t minBatchSize = 1 << 14;

    std::weak_ptr<const TraversalData> owner;
    GpuBuffer nodes, escapeIndices, triangles;
    uint32_t maxChildCount;
    uint32_t maxStackSize; ///< The number of entries that an ordered traversal can need.
    /// In rays. Grows while a batch takes less than the target cancellation latency.
    size_t batchSize = minBatchSize;
};

/// Uploads `tree` unless it is one of the four most recently used. Throws `Error` if it is not a plain BVH.
/// Must be called within `runOnGpu()`.
ResidentTree& getResidentTree(const Tree& tree, const Progress& progress);

} // namespace raygrove::inline gpu
