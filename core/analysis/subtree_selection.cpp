#include "core/analysis/subtree_selection.h"

#include "core/trace/node_path.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace raygrove::inline analysis {

std::vector<uint32_t> selectDisjointSubtrees(const Tree& tree, std::vector<SubtreeScore> candidates,
                                             size_t maxCount)
{
    std::ranges::stable_sort(candidates, std::greater(),
                             [](const SubtreeScore& candidate) { return candidate.cost * candidate.level; });
    const std::vector<uint32_t>& parents = getParentIndices(tree);
    // The selected nodes with the rejected descendants found so far, and the ancestors of selected nodes.
    std::unordered_set<uint32_t> coveredNodes;
    std::unordered_set<uint32_t> ancestors;
    std::vector<SubtreeScore> selected;
    for (const SubtreeScore& candidate : candidates) {
        if (selected.size() == maxCount)
            break;
        if (ancestors.contains(candidate.node))
            continue;
        std::vector path{candidate.node};
        while (path.back() != 0 && !coveredNodes.contains(path.back()) && !ancestors.contains(path.back()))
            path.push_back(parents[path.back()]);
        if (coveredNodes.contains(path.back())) {
            coveredNodes.insert_range(path);
            continue;
        }
        selected.push_back(candidate);
        coveredNodes.insert(candidate.node);
        ancestors.insert_range(path | std::views::drop(1));
    }
    std::ranges::stable_sort(selected, std::greater(), &SubtreeScore::cost);
    return selected | std::views::transform(&SubtreeScore::node) | std::ranges::to<std::vector>();
}

} // namespace raygrove::inline analysis
