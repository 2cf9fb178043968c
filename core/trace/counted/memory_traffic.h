// Simulates the memory reads of the counted traversal, for a chosen node layout and cache.
//
// A BVH or octree node is read when its AABB is tested, and a KD-tree node or a grid cell when it is visited.
// A triangle test reads a 4-byte reference and a 36-byte triangle, and entering an instance a reference and a
// 64-byte record. Each of these has its own array, aligned to a cache line. The cache is 8-way
// set-associative with LRU replacement, and is not used by the stack or by the rays.
#pragma once

#include "core/trace/counted/memory_layout.h"
#include "core/trace/trace.h"

#include <optional>

namespace raygrove::inline trace {

struct MemoryModel {
    std::optional<int> nodeSize; ///< In bytes. If unset, that of the tree's own nodes.
    NodeOrder nodeOrder = NodeOrder::AsBuilt;
    int lineSize = 64;  ///< In bytes.
    int cacheSize = 32; ///< In KiB.

    bool operator==(const MemoryModel&) const = default;
};

/// The reads of one ray, or the mean over several.
struct MemoryTraffic {
    double byteCount = 0;
    double lineCount = 0; ///< Distinct cache lines.
    double missCount = 0;
};

size_t getNodeSize(const Accelerator& accelerator, const MemoryModel& model);
Text getLabel(NodeOrder order);
Text describeMemoryModel(const Accelerator& accelerator, const MemoryModel& model);

/// Traces `rays` one after another through a cache that starts empty. `stats` may be empty.
std::vector<MemoryTraffic> measureMemoryTraffic(const Tree& tree, Query query,
                                                const TraversalOptions& options, const MemoryModel& model,
                                                std::span<const Ray> rays, std::span<TraversalStats> stats,
                                                const Progress& progress);
MemoryTraffic computeMeanTraffic(std::span<const MemoryTraffic> traffic);

} // namespace raygrove::inline trace
