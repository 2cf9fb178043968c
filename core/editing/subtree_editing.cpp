#include "core/editing/subtree_editing.h"

#include "core/accel/kdtree/kd_builder.h"
#include "core/base/error.h"
#include "core/editing/subtree_graft.h"
#include "core/geometry/random.h"

#include <algorithm>
#include <format>

namespace raygrove::inline editing {
namespace {

/// Returns the build of `tree`, or the default one if it was imported, for a subtree at depth `level`.
TreeBuild getSubtreeBuild(const Tree& tree, int level)
{
    const TreeBuild* originalBuild = tree.origin().findBuild();
    TreeBuild build = originalBuild ? *originalBuild : TreeBuild{&getDefaultBuilder(tree.accelerator)};
    if (std::optional<int>& maxDepth = build.settings.maxDepth; maxDepth || tree.accelerator.hasSplitPlanes())
        maxDepth = std::max(maxDepth.value_or(computeDefaultKdDepth(tree.mesh->triangleCount())) - level, 0);
    return build;
}

/// Makes `node` an interior node with two new, uninitialized children, and returns the index of the first.
template <Hierarchy Kind>
uint32_t appendChildren(Kind& tree, uint32_t node, const Split& split)
{
    auto& parent = tree.nodes[node];
    parent.leafReason = LeafReason::Interior;
    parent.first = tree.nodes.size();
    parent.count = 2;
    if constexpr (Kind::traits.hasSplitPlanes) {
        parent.axis = split.axis;
        parent.split = split.position;
    }
    tree.nodes.resize(tree.nodes.size() + 2);
    return tree.nodes.size() - 2;
}

} // namespace

Tree extractSubtree(const Tree& tree, const NodeView& node, const Progress& progress)
{
    if (node.collectTriangles().empty())
        return tree;
    return deriveFromRoot(tree, tree.accelerator, node,
                          tree_operations::ExtractSubtree{tree.getNodeNumber(node.index)}, progress);
}

Tree resplitNode(const Tree& tree, const NodeView& node, const Split& split, Progress& progress)
{
    const SplitCostAnalysis analysis(tree, node, progress);
    const auto triangles = analysis.partitionTriangles(split);
    if (tree.accelerator.hasSplitPlanes()
            ? split.position < node.box.min[split.axis] || split.position > node.box.max[split.axis]
            : triangles[0].empty() || triangles[1].empty())
        throw Error(Text::tr("The split plane %1 = %2 does not partition node %3.")
                        .arg(std::string(1, "XYZ"[split.axis]))
                        .arg(split.position + tree.mesh->offset[split.axis])
                        .arg(tree.getNodeNumber(node.index)));

    const SplitCost splitCost = analysis.evaluateSplit(split);
    Accelerator modified = tree.accelerator;
    const uint32_t firstChild = visitEditable(
        modified, [&](auto& structure) { return appendChildren(structure, node.index, split); });
    for (uint32_t side = 0; side < 2; ++side) {
        Progress childProgress(progress, 0.5);
        graftSubtree(modified, firstChild + side,
                     buildSubtree(*tree.mesh, getSubtreeBuild(tree, node.level + 1), triangles[side],
                                  splitCost.boxes[side], childProgress));
    }
    return deriveFromRoot(tree, modified, getNodePath(tree, 0).front(), tree_operations::EditSplit(),
                          progress);
}

std::string computeFingerprint(const NodeView& node)
{
    uint64_t hash = 0;
    for (const uint32_t triangle : node.collectTriangles())
        hash = Random(hash, triangle).nextUint64();
    return std::format("{:016x}", hash);
}

} // namespace raygrove::inline editing
