// Groups the nodes and triangles that one ray visited by subtree and by object.
#pragma once

#include "core/trace/counted/recording.h"

#include <optional>
#include <string>

namespace raygrove::inline analysis {

struct VisitGroup {
    /// The subtree's root. Unset for an object, and for the visits outside all listed subtrees.
    std::optional<uint32_t> node;
    /// The objects of the tested triangles, in descending order of test count.
    std::vector<std::string> objects;
    /// Indices of the group's `Enter` and `TestTriangle` events, in ascending order.
    std::vector<uint32_t> steps;
    uint32_t nodeCount = 0, triangleTestCount = 0;
    /// The visits off the path from the root to the hit leaf, plus the tests of other triangles than the hit.
    uint32_t wastedCount = 0;
};

struct RayVisits {
    /// Disjoint subtrees in descending order of `wastedCount`, then a group of all other visits.
    std::vector<VisitGroup> subtrees;
    /// The triangle tests of each object, in descending order of count.
    std::vector<VisitGroup> objects;

    std::optional<uint32_t> findMaxWastedSubtree() const
    {
        return subtrees.empty() ? std::nullopt : subtrees.front().node;
    }
};

/// `events` is a result of recordTraversal() for `tree`.
RayVisits groupRayVisits(const Tree& tree, std::span<const TraversalEvent> events);

} // namespace raygrove::inline analysis
