#include "core/figure/diagrams/visit_states.h"

#include <ranges>

namespace raygrove::inline figure {

std::map<uint32_t, VisitState> computeVisitStates(std::span<const TraversalEvent> steps)
{
    std::map<uint32_t, VisitState> states;
    for (const TraversalEvent& step : steps) {
        if (step.blasPosition)
            continue;
        if (step.kind == TraversalEvent::Enter)
            states[step.node] = VisitState::Visited;
        if (step.kind == TraversalEvent::Prune)
            states[step.node] = VisitState::Culled;
        if (step.kind == TraversalEvent::TestBox && step.tNear > step.tFar)
            states[step.node] = VisitState::Missed;
    }
    if (!steps.empty())
        for (const uint32_t node : steps.back().stackEntries | std::views::keys)
            states[node] = VisitState::Stacked;
    return states;
}

} // namespace raygrove::inline figure
