#include "core/lessons/partial_evaluation.h"

#include "core/base/lock_suspension.h"

#include <algorithm>
#include <chrono>

namespace raygrove::inline lessons {

namespace {

double computeEvaluatedFraction(const NodeStates& states)
{
    double fraction = 0;
    for (const NodeState& state : states)
        if (state.status != NodeState::Status::Waiting)
            fraction += (state.progress ? std::min(state.progress->fraction(), 1.0) : 1) / states.size();
    return fraction;
}

} // namespace

NodeStates evaluateNodes(Evaluator& evaluator, Graph graph, const QStringList& ids, Progress& progress)
{
    const QStringList neededIds = graph.findUpstreamNodes(ids);
    std::erase_if(graph.nodes, [&](const Node& node) { return !neededIds.contains(node.id); });
    std::erase_if(graph.links, [&](const Link& link) { return !neededIds.contains(link.to.node); });
    const CpuLockSuspension suspension(progress);
    evaluator.setGraph(std::move(graph));
    while (!evaluator.waitUntilIdle(std::chrono::milliseconds(20)))
        progress.advance(std::max(computeEvaluatedFraction(evaluator.states()) - progress.fraction(), 0.0));
    progress.advance(1 - progress.fraction());
    return evaluator.states();
}

} // namespace raygrove::inline lessons
