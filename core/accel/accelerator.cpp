#include "core/accel/accelerator.h"

#include "core/base/error.h"
#include "core/base/overloaded.h"
#include "core/base/parallel.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace raygrove::inline accel {
namespace {

/// Returns a value-initialized `Result` if `accelerator` has no hierarchy.
template <class Result>
Result visitHierarchy(const Accelerator& accelerator, const auto& visitor)
{
    return accelerator.visit(Overloaded{[&](const Hierarchy auto& tree) -> Result { return visitor(tree); },
                                        [&](const TwoLevelBvh& tree) -> Result { return visitor(tree.tlas); },
                                        [](const BruteForce&) { return Result(); }});
}

/// Replaces `level`, a list of node indices, with their children.
template <class Node>
void advanceLevel(std::span<const Node> nodes, std::vector<uint32_t>& level, std::vector<uint32_t>& scratch)
{
    // Whether a node is a leaf is unpredictable, so each node writes two indices, which a leaf discards.
    scratch.resize(2 * level.size());
    size_t count = 0;
    for (const uint32_t index : level) {
        const Node& node = nodes[index];
        scratch[count] = node.first;
        scratch[count + 1] = node.first + 1;
        if (node.childCount() > 2) [[unlikely]] {
            scratch.resize(scratch.size() + node.childCount());
            std::iota(&scratch[count], &scratch[count + node.childCount()], node.first);
        }
        count += node.childCount();
    }
    scratch.resize(count);
    std::swap(level, scratch);
}

/// Descends breadth-first while `level` has 1 to `maxWidth` nodes. Returns the number of steps.
template <class Node>
int descendLevels(std::span<const Node> nodes, std::vector<uint32_t>& level, size_t maxWidth = SIZE_MAX)
{
    int stepCount = 0;
    for (std::vector<uint32_t> scratch; !level.empty() && level.size() <= maxWidth; ++stepCount)
        advanceLevel(nodes, level, scratch);
    return stepCount;
}

template <class Node>
int computeMaxLevel(std::span<const Node> nodes)
{
    if (nodes.empty())
        return 0;
    constexpr size_t subtreesPerTask = 16;
    std::vector<uint32_t> roots{0};
    const int topLevelCount = descendLevels(nodes, roots, subtreesPerTask + nodes.size() / 512);
    const std::vector<int> levelCounts =
        parallelMapChunks(roots.size(), subtreesPerTask, Progress(), [&](size_t begin, size_t end) {
            std::vector level(roots.begin() + begin, roots.begin() + end);
            return descendLevels(nodes, level);
        });
    return topLevelCount + (levelCounts.empty() ? 0 : std::ranges::max(levelCounts)) - 1;
}

} // namespace

const AcceleratorTraits& Accelerator::traits() const
{
    return visit([]<class Kind>(const Kind&) -> const AcceleratorTraits& { return Kind::traits; });
}

void Accelerator::requireSingleLevel() const
{
    if (hasInstances())
        throwNotSingleLevelError();
}

void throwNotSingleLevelError()
{
    throw Error(Text::tr("This needs a tree whose leaves hold triangles, but the leaves of a TLAS hold "
                         "instances. Use an Extract BLAS node to work on one mesh's tree."));
}

size_t Accelerator::nodeCount() const
{
    return visitHierarchy<size_t>(*this, [](const auto& tree) { return tree.nodes.size(); });
}

size_t Accelerator::byteCount() const
{
    if (const auto* grid = getIf<Grid>())
        return std::span(grid->nodes).size_bytes() + std::span(grid->cellNodes).size_bytes() +
               std::span(grid->primIndices).size_bytes();
    if (const auto* twoLevel = getIf<TwoLevelBvh>())
        return twoLevel->byteCount();
    return visitHierarchy<size_t>(*this, [](const auto& tree) {
        return std::span(tree.nodes).size_bytes() + std::span(tree.primIndices).size_bytes();
    });
}

std::pair<uint32_t, uint32_t> Accelerator::getChildRange(uint32_t node) const
{
    return visitHierarchy<std::pair<uint32_t, uint32_t>>(*this, [&](const auto& tree) {
        return std::pair(tree.nodes[node].first, tree.nodes[node].childCount());
    });
}

int Accelerator::computeDepth() const
{
    if (const auto* twoLevel = getIf<TwoLevelBvh>())
        return twoLevel->computeDepth();
    return visitHierarchy<int>(*this,
                               [](const auto& tree) { return computeMaxLevel(std::span(tree.nodes)); });
}

std::vector<uint32_t> Accelerator::computeParentIndices() const
{
    std::vector<uint32_t> parents(nodeCount());
    visitHierarchy<void>(*this, [&](const auto& tree) {
        for (uint32_t index = 0; index < tree.nodes.size(); ++index)
            for (uint32_t childIndex = 0; childIndex < tree.nodes[index].childCount(); ++childIndex)
                parents[tree.nodes[index].first + childIndex] = index;
    });
    return parents;
}

} // namespace raygrove::inline accel
