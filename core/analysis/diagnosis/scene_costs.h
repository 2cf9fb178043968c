// Sums the cost of a tree by object, and lists its costliest triangles.
#pragma once

#include "core/trace/counted/visit_counts.h"

#include <optional>
#include <string>

namespace raygrove::inline analysis {

/// The cost of one triangle, or the sum over an object.
struct SceneCost {
    std::string object;
    uint32_t triangle = 0;        ///< For an object, its triangle with the highest SAH cost.
    std::optional<uint32_t> leaf; ///< A leaf that references `triangle`.
    uint32_t triangleCount = 0;
    uint64_t referenceCount = 0;
    double sahFraction = 0, epoFraction = 0;
    uint64_t testCount = 0;
};

struct SceneCosts {
    /// Both are in descending order of SAH cost, and `triangles` has at most `maxListedTriangleCount`
    /// entries.
    std::vector<SceneCost> objects, triangles;
    uint64_t testCount = 0;
    size_t outlierCount = 0; ///< See SahDomain.
    double tlasFraction = 0; ///< The cost of the interior nodes of a TLAS, which belongs to no object.

    static constexpr size_t maxListedTriangleCount = 100;
};

/// `nodeEpo` is `Epo::nodeValues`, and `testCounts` has the ray-triangle tests per triangle. Either may be
/// empty. In a two-level BVH, the cost of an instance is divided among its triangles as that of its BLAS is
/// in object space, and `SceneCost::leaf` is a leaf of the TLAS.
SceneCosts computeSceneCosts(const Tree& tree, std::span<const float> nodeEpo,
                             const TriangleTestCounts& testCounts, const Progress& progress);

} // namespace raygrove::inline analysis
