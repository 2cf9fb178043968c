// Counts the visits and triangle tests of many rays by node, in the same traversal that the heatmap measures.
#pragma once

#include "core/trace/trace.h"

#include <unordered_map>

namespace raygrove::inline trace {

/// By triangle index. It is sparse, since an instanced scene can have billions of triangles.
using TriangleTestCounts = std::unordered_map<uint32_t, uint64_t>;

/// Indexed by node. The work in a BLAS counts toward the TLAS leaf from which it was entered.
struct NodeVisitCounts {
    std::vector<uint32_t> visitCounts;
    std::vector<uint64_t> blasVisitCounts, triangleTestCounts;
};

/// Also fills `testsByTriangle`, unless it is null.
NodeVisitCounts countNodeVisits(const Tree& tree, std::span<const Ray> rays, Query query,
                                const TraversalOptions& options, const Progress& progress,
                                TriangleTestCounts* testsByTriangle = nullptr);

} // namespace raygrove::inline trace
