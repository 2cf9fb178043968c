#include "core/analysis/tree_diff.h"

#include "core/analysis/sah_domain.h"
#include "core/analysis/subtree_metrics.h"
#include "core/base/error.h"
#include "core/geometry/random.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>

namespace raygrove::inline analysis {
namespace {

constexpr uint32_t noCounterpart = UINT32_MAX;

uint64_t mixDiffKey(uint64_t value)
{
    return Random::mixBits(value + Random::goldenGamma);
}

uint64_t hashBounds(const Aabb& box)
{
    uint64_t hash = 0;
    for (const Vec3& corner : {box.min, box.max})
        for (int axis = 0; axis < 3; ++axis) // Adding 0 turns -0 into +0.
            hash = mixDiffKey(hash ^ std::bit_cast<uint32_t>(corner[axis] + 0.0f));
    return hash;
}

/// The per-node data of one of the two trees.
struct DiffSide {
    DiffSide(const Tree& source, const Progress& progress) : tree(source)
    {
        const SahDomain domain(*tree.mesh);
        getNodePath(tree, 0).front().visitDepthFirst([&](const NodeView& node) {
            progress.throwIfCancelled();
            preorder.push_back(node.index);
            boundsHashes[node.index] = hashBounds(node.box);
            referenceCounts[node.index] = node.triangles().size();
            for (const uint32_t triangle : node.triangles())
                triangleHashes[node.index] += mixDiffKey(triangle);
            costs[node.index] = domain.computeNodeCost(node);
            return true;
        });
        triangleHashes = accumulateSubtrees(tree, std::move(triangleHashes));
        referenceCounts = accumulateSubtrees(tree, std::move(referenceCounts));
    }

    uint32_t getChildCount(uint32_t node) const { return tree.accelerator.getChildRange(node).second; }
    bool partitionsTriangles() const
    {
        return !tree.accelerator.hasSplitPlanes() && std::ranges::max(getReferenceCounts(tree)) <= 1;
    }

    /// Returns (key, position in `preorder`) for each node but the root, in ascending order.
    std::vector<std::pair<uint64_t, uint32_t>> sortKeys(bool usesTriangles) const
    {
        std::vector<std::pair<uint64_t, uint32_t>> keys;
        for (uint32_t position = 1; position < preorder.size(); ++position)
            keys.emplace_back((usesTriangles ? triangleHashes : boundsHashes)[preorder[position]], position);
        std::ranges::sort(keys);
        return keys;
    }

    /// Adds the cost of each node without a counterpart to its nearest ancestor that has one.
    void mergeUnmatchedCosts()
    {
        const std::vector<uint32_t>& parents = getParentIndices(tree);
        for (const uint32_t node : preorder | std::views::reverse)
            if (counterparts[node] == noCounterpart)
                costs[parents[node]] += costs[node];
    }

    const Tree& tree;
    size_t nodeCount = tree.accelerator.nodeCount();
    std::vector<uint32_t> preorder;
    std::vector<uint64_t> boundsHashes = std::vector<uint64_t>(nodeCount);
    std::vector<uint64_t> triangleHashes = std::vector<uint64_t>(nodeCount); ///< Order-independent.
    std::vector<uint32_t> referenceCounts = std::vector<uint32_t>(nodeCount);
    std::vector<double> costs = std::vector<double>(nodeCount);
    std::vector<uint32_t> counterparts = std::vector<uint32_t>(nodeCount, noCounterpart);
};

/// Nodes with equal keys are paired in preorder.
void matchNodes(DiffSide& before, DiffSide& after)
{
    const bool usesTriangles = before.partitionsTriangles() && after.partitionsTriangles();
    const auto beforeKeys = before.sortKeys(usesTriangles);
    const auto afterKeys = after.sortKeys(usesTriangles);
    before.counterparts[0] = after.counterparts[0] = 0;
    auto beforeKey = beforeKeys.begin();
    for (const auto& [key, position] : afterKeys) {
        while (beforeKey != beforeKeys.end() && beforeKey->first < key)
            ++beforeKey;
        if (beforeKey == beforeKeys.end() || beforeKey->first != key)
            continue;
        const uint32_t beforeNode = before.preorder[beforeKey++->second];
        before.counterparts[beforeNode] = after.preorder[position];
        after.counterparts[after.preorder[position]] = beforeNode;
    }
}

std::optional<DifferenceKind> classifyDifference(const DiffSide& before, const DiffSide& after, uint32_t node)
{
    const uint32_t counterpart = after.counterparts[node];
    const auto [firstChild, childCount] = after.tree.accelerator.getChildRange(node);
    if ((childCount == 0) != (before.getChildCount(counterpart) == 0))
        return DifferenceKind::Leaf;
    if (childCount != before.getChildCount(counterpart))
        return DifferenceKind::Split;
    for (const uint32_t child :
         std::span(after.counterparts).subspan(childCount ? firstChild : 0, childCount))
        if (child == noCounterpart || getParentIndices(before.tree)[child] != counterpart)
            return DifferenceKind::Split;
    if (childCount == 0 && after.triangleHashes[node] != before.triangleHashes[counterpart])
        return DifferenceKind::Triangles;
    if (after.boundsHashes[node] != before.boundsHashes[counterpart])
        return DifferenceKind::Bounds;
    return std::nullopt;
}

} // namespace

TreeDiff diffTrees(const Tree& baseline, const Tree& tree, const Progress& progress)
{
    for (const Tree* input : {&baseline, &tree}) {
        if (input->accelerator.hasInstances())
            throw Error(
                Text::tr("\"%1\" has two levels; a diff requires trees whose leaves hold triangles. Compare "
                         "the trees' instance tables, or diff the outputs of Extract BLAS nodes.")
                    .arg(input->label()));
        if (!NodeView::fromRoot(input->accelerator))
            throw Error(Text::tr("%1 has no hierarchy; expected two trees with nodes.").arg(input->label()));
    }
    if (baseline.mesh->triangleCount() != tree.mesh->triangleCount())
        throw Error(
            Text::tr("The triangle counts of the trees are %1 and %2; expected two trees over the same mesh.")
                .arg(Text::fromCount(baseline.mesh->triangleCount()))
                .arg(Text::fromCount(tree.mesh->triangleCount())));
    DiffSide before(baseline, progress);
    DiffSide after(tree, progress);
    TreeDiff diff{{std::reduce(before.costs.begin(), before.costs.end()),
                   std::reduce(after.costs.begin(), after.costs.end())}};
    matchNodes(before, after);
    before.mergeUnmatchedCosts();
    after.mergeUnmatchedCosts();

    // A fault such as padding changes every AABB, so connected nodes share one difference.
    std::vector<std::optional<uint32_t>> boundsDifferences(after.nodeCount);
    for (const uint32_t node : after.preorder) {
        progress.throwIfCancelled();
        const uint32_t counterpart = after.counterparts[node];
        const auto kind =
            counterpart == noCounterpart ? std::nullopt : classifyDifference(before, after, node);
        if (!kind)
            continue;
        const std::array costs{before.costs[counterpart], after.costs[node]};
        if (kind == DifferenceKind::Bounds) {
            const std::optional<uint32_t> parentIndex = boundsDifferences[getParentIndices(tree)[node]];
            boundsDifferences[node] = parentIndex.value_or(diff.differences.size());
            if (parentIndex) {
                TreeDifference& difference = diff.differences[*parentIndex];
                difference.costs = {difference.costs[0] + costs[0], difference.costs[1] + costs[1]};
                ++difference.nodeCount;
                continue;
            }
        }
        diff.differences.push_back({*kind,
                                    {counterpart, node},
                                    {before.referenceCounts[counterpart], after.referenceCounts[node]},
                                    costs});
    }
    std::ranges::stable_sort(diff.differences, std::greater(), [](const TreeDifference& difference) {
        return std::abs(difference.costChange());
    });
    return diff;
}

} // namespace raygrove::inline analysis
