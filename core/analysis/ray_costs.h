// Attributes the traversal cost of a ray set to triangles and rays.
#pragma once

#include "core/analysis/statistics.h"
#include "core/gpu/gpu.h"
#include "core/trace/counted/visit_counts.h"
#include "core/trace/trace.h"

namespace raygrove::inline analysis {

/// Rays in mesh-local coordinates, with the query, traversal options and device used to trace them.
struct RaySet {
    std::vector<Ray> rays;
    DVec3 offset{0}; ///< `Mesh::offset`: the translation from mesh-local to file coordinates.
    Query query = Query::ClosestHit;
    TraversalOptions traversalOptions;
    Device device = Device::Cpu;
    std::vector<Text> notes; ///< What the reader of a ray file ignored.
};

struct RayCost {
    uint32_t index; ///< Into `RaySet::rays`.
    Hit hit;
    TraversalStats stats;
};

/// Lists at most `maxRayCount` rays in descending order of traversal cost.
std::vector<RayCost> rankRaysByCost(const Tree& tree, const RaySet& raySet, size_t maxRayCount,
                                    const Progress& progress);

/// Returns the number of ray-triangle tests of each triangle.
TriangleTestCounts countTriangleTests(const Tree& tree, const RaySet& raySet, const Progress& progress);

} // namespace raygrove::inline analysis
