#include "core/analysis/diagnosis/split_regret.h"

#include "core/base/parallel.h"
#include "core/editing/tree_repair.h"

namespace raygrove::inline analysis {

SplitRegret computeSplitRegret(const Mesh& mesh, const Accelerator& accelerator, const SahDomain& domain,
                               int maxLevelCount, Progress& progress)
{
    const auto root = NodeView::fromRoot(accelerator);
    if (!root)
        return {};
    const TreeBuild reference = getReferenceBuild(accelerator);
    const auto computeReferenceCosts = [&](const std::vector<NodeView>& nodes) {
        return parallelMapChunks(nodes.size(), 1, progress, [&](size_t index, size_t) {
            Progress nodeProgress(progress, 1.0 / (maxLevelCount + 1) / nodes.size());
            return domain.computeCost(buildReferenceSubtree(mesh, reference, nodes[index], nodeProgress),
                                      nodeProgress);
        });
    };

    std::vector nodes{*root};
    std::vector<double> referenceCosts = computeReferenceCosts(nodes);
    SplitRegret result{.treeCost = domain.computeCost(accelerator, progress),
                       .referenceCost = referenceCosts[0]};
    result.deeperRegret = result.total();
    for (int level = 0; level < maxLevelCount && !nodes.empty(); ++level) {
        std::vector<NodeView> children;
        for (const NodeView& node : nodes)
            for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
                children.push_back(node.getChild(childIndex));
        std::vector<double> childCosts = computeReferenceCosts(children);

        LevelRegret& entry = result.levels.emplace_back(level, nodes.size());
        for (size_t index = 0, child = 0; index < nodes.size(); ++index) {
            double regret = domain.computeNodeCost(nodes[index]) - referenceCosts[index];
            for (uint32_t childIndex = 0; childIndex < nodes[index].childCount(); ++childIndex)
                regret += childCosts[child++];
            entry.regret += regret;
            if (regret > entry.maxRegret)
                std::tie(entry.maxRegret, entry.maxRegretNode) = std::pair(regret, nodes[index].index);
        }
        result.deeperRegret = children.empty() ? 0 : result.deeperRegret - entry.regret;
        nodes = std::move(children);
        referenceCosts = std::move(childCosts);
    }
    return result;
}

} // namespace raygrove::inline analysis
