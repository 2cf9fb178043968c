#include "core/analysis/ray_visits.h"

#include "core/analysis/subtree_selection.h"
#include "core/scene/objects.h"
#include "core/trace/node_path.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace raygrove::inline analysis {
namespace {

constexpr size_t maxVisitGroupCount = 30;

/// Maps each visited node and each of its ancestors to its subtree's waste. A parent precedes its children.
std::map<uint32_t, SubtreeScore> accumulateWaste(const Tree& tree,
                                                 const std::map<uint32_t, double>& nodeWaste)
{
    const std::vector<uint32_t>& parents = getParentIndices(tree);
    std::map<uint32_t, SubtreeScore> scores;
    for (const auto& [node, waste] : nodeWaste) {
        // Rope traversal enters a node without visiting its ancestors.
        for (uint32_t ancestor = node; scores.try_emplace(ancestor, ancestor, 0, 0.0).second;)
            ancestor = parents[ancestor];
        scores.at(node).cost = waste;
    }
    for (auto& [node, score] : scores | std::views::drop(1))
        score.level = scores.at(parents[node]).level + 1;
    for (const auto& [node, score] : scores | std::views::drop(1) | std::views::reverse)
        scores.at(parents[node]).cost += score.cost;
    return scores;
}

void listGroupObjects(VisitGroup& group, const Mesh& mesh, std::span<const TraversalEvent> events)
{
    std::map<std::string_view, size_t> testCounts;
    for (const uint32_t step : group.steps)
        if (events[step].kind == TraversalEvent::TestTriangle)
            ++testCounts[findObjectName(mesh, events[step].testedHit.triangle)];
    for (const std::string_view name : testCounts | std::views::keys)
        group.objects.emplace_back(name);
    std::ranges::stable_sort(group.objects, std::greater(),
                             [&](const std::string& name) { return testCounts.at(name); });
}

} // namespace

RayVisits groupRayVisits(const Tree& tree, std::span<const TraversalEvent> events)
{
    if (events.empty())
        return {};
    const Hit& hit = events.back().closestHit;
    std::set<uint32_t> hitPath;
    for (const NodeView& node : hit ? getNodePath(tree, events.back().node) : NodePath())
        hitPath.insert(node.index);
    const auto isWasted = [&](const TraversalEvent& event) {
        return event.kind == TraversalEvent::Enter ? !hitPath.contains(event.node)
                                                   : event.testedHit.triangle != hit.triangle;
    };
    std::vector<uint32_t> steps;
    std::map<uint32_t, double> nodeWaste;
    for (uint32_t step = 0; step < events.size(); ++step) {
        if (events[step].kind == TraversalEvent::Enter || events[step].kind == TraversalEvent::TestTriangle) {
            steps.push_back(step);
            nodeWaste[events[step].node] += isWasted(events[step]);
        }
    }

    RayVisits visits;
    std::map<uint32_t, size_t> groupIndices;
    if (tree.accelerator.hasHierarchy()) {
        const std::map<uint32_t, SubtreeScore> scores = accumulateWaste(tree, nodeWaste);
        auto candidates = scores | std::views::values |
                          std::views::filter([](const SubtreeScore& score) { return score.cost > 0; });
        for (const uint32_t node :
             selectDisjointSubtrees(tree, std::ranges::to<std::vector>(candidates), maxVisitGroupCount)) {
            groupIndices[node] = visits.subtrees.size();
            visits.subtrees.push_back({node});
        }
        for (const uint32_t node : scores | std::views::keys)
            if (const auto parent = groupIndices.find(getParentIndices(tree)[node]);
                parent != groupIndices.end())
                groupIndices[node] = parent->second;
    }
    visits.subtrees.emplace_back();

    const auto addStep = [&](VisitGroup& group, uint32_t step) {
        group.steps.push_back(step);
        ++(events[step].kind == TraversalEvent::Enter ? group.nodeCount : group.triangleTestCount);
        group.wastedCount += isWasted(events[step]);
    };
    std::map<std::string_view, VisitGroup> objectGroups;
    for (const uint32_t step : steps) {
        const auto group = groupIndices.find(events[step].node);
        addStep(group == groupIndices.end() ? visits.subtrees.back() : visits.subtrees[group->second], step);
        if (events[step].kind == TraversalEvent::TestTriangle)
            addStep(objectGroups[findObjectName(*tree.mesh, events[step].testedHit.triangle)], step);
    }
    if (visits.subtrees.back().steps.empty())
        visits.subtrees.pop_back();
    visits.objects.append_range(objectGroups | std::views::values);
    std::ranges::stable_sort(visits.objects, std::greater(), &VisitGroup::triangleTestCount);
    for (std::vector<VisitGroup>* groups : {&visits.subtrees, &visits.objects})
        for (VisitGroup& group : *groups)
            listGroupObjects(group, *tree.mesh, events);
    return visits;
}

} // namespace raygrove::inline analysis
