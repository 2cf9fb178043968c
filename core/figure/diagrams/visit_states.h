// Classifies the nodes that a traversal has reached.
#pragma once

#include "core/trace/counted/recording.h"

#include <map>

namespace raygrove::inline figure {

enum class VisitState {
    Stacked,
    Visited,
    Missed, ///< The ray does not intersect its AABB.
    Culled, ///< The ray enters it beyond the closest hit.
};

/// Returns the state after the last of `steps`, by node index.
std::map<uint32_t, VisitState> computeVisitStates(std::span<const TraversalEvent> steps);

} // namespace raygrove::inline figure
