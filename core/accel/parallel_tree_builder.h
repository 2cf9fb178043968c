// Builds a binary tree top-down in parallel, into arrays whose layout is independent of the thread count.
#pragma once

#include "core/base/buffer.h"
#include "core/base/parallel.h"

#include <array>
#include <memory>
#include <optional>

namespace raygrove::inline accel {

template <class Task>
using Subtasks = std::optional<std::array<Task, 2>>;

using PrimIndexList = BlockVector<uint32_t>;

/// `expand(task, node, primIndices)` sets every field of `node` except `first`. It returns the two child
/// tasks, or appends a leaf's triangles to `primIndices`. Task::size() decides between serial and parallel
/// execution. `join(node, leftChild, rightChild)` is called for each interior node in post-order.
template <class Tree, class Task, class Expand, class Join>
class ParallelTreeBuilder {
public:
    ParallelTreeBuilder(const Expand& expand, const Join& join, Progress& progress)
        : m_expand(expand), m_join(join), m_progress(progress)
    {
    }

    Tree build(Task task)
    {
        SubtreeChunk root;
        buildChunk(root, task, 1);
        assignOffsets(root, 0);
        Tree tree;
        tree.nodes = makeUninitializedVector<Node>(m_nodeCount);
        tree.primIndices = makeUninitializedVector<uint32_t>(m_primIndexCount);
        parallelFor(m_chunks.size(), 1, m_progress, [&](size_t index) { copyChunk(*m_chunks[index], tree); });
        return tree;
    }

private:
    using Node = decltype(Tree::nodes)::value_type;
    static constexpr size_t maxSerialTaskSize = 2048;

    /// Either a subtree built serially, or a single interior node with two child chunks.
    struct SubtreeChunk {
        BlockVector<Node> nodes = BlockVector<Node>(1);
        PrimIndexList primIndices;
        std::vector<SubtreeChunk> children;
        uint32_t rootSlot = 0;
        uint32_t nodeOffset = 0;
        uint32_t primIndexOffset = 0;
    };

    void buildChunk(SubtreeChunk& chunk, Task& task, double progressWeight)
    {
        if (task.size() <= maxSerialTaskSize) {
            chunk.nodes.reserve(task.size());
            chunk.primIndices.reserve(task.size() + 8);
            buildSubtree(chunk, 0, task);
        } else if (Subtasks<Task> tasks = m_expand(task, chunk.nodes[0], chunk.primIndices)) {
            m_progress.throwIfCancelled();
            const double leftWeight =
                progressWeight * (*tasks)[0].size() / ((*tasks)[0].size() + (*tasks)[1].size());
            chunk.nodes[0].first = 1;
            chunk.children.resize(2);
            parallelInvoke([&] { buildChunk(chunk.children[0], (*tasks)[0], leftWeight); },
                           [&] { buildChunk(chunk.children[1], (*tasks)[1], progressWeight - leftWeight); });
            m_progress.throwIfCancelled();
            return m_join(chunk.nodes[0], chunk.children[0].nodes[0], chunk.children[1].nodes[0]);
        }
        m_progress.advance(progressWeight);
    }

    [[gnu::flatten]] void buildSubtree(SubtreeChunk& chunk, size_t slot, Task& task)
    {
        m_progress.throwIfCancelled();
        chunk.nodes[slot].first = chunk.primIndices.size();
        if (Subtasks<Task> tasks = m_expand(task, chunk.nodes[slot], chunk.primIndices)) {
            const size_t firstChild = chunk.nodes.size();
            chunk.nodes[slot].first = firstChild;
            chunk.nodes.emplace_back();
            chunk.nodes.emplace_back();
            buildSubtree(chunk, firstChild, (*tasks)[0]);
            buildSubtree(chunk, firstChild + 1, (*tasks)[1]);
            m_join(chunk.nodes[slot], chunk.nodes[firstChild], chunk.nodes[firstChild + 1]);
        }
    }

    void assignOffsets(SubtreeChunk& chunk, uint32_t slot)
    {
        chunk.rootSlot = slot;
        chunk.nodeOffset = m_nodeCount - 1;
        chunk.primIndexOffset = m_primIndexCount;
        m_nodeCount += chunk.nodes.size() - 1 + chunk.children.size();
        m_primIndexCount += chunk.primIndices.size();
        m_chunks.push_back(&chunk);
        for (size_t child = 0; child < chunk.children.size(); ++child)
            assignOffsets(chunk.children[child], chunk.nodeOffset + 1 + child);
    }

    static void copyChunk(const SubtreeChunk& chunk, Tree& tree)
    {
        for (size_t index = 0; index < chunk.nodes.size(); ++index) {
            const Node& node = chunk.nodes[index];
            Node& copy = tree.nodes[index == 0 ? chunk.rootSlot : chunk.nodeOffset + index] = node;
            copy.first = node.first + (node.isLeaf() ? chunk.primIndexOffset : chunk.nodeOffset);
        }
        std::ranges::copy(chunk.primIndices, tree.primIndices.begin() + chunk.primIndexOffset);
    }

    const Expand& m_expand;
    const Join& m_join;
    Progress& m_progress;
    std::vector<const SubtreeChunk*> m_chunks;
    uint32_t m_nodeCount = 1;
    uint32_t m_primIndexCount = 0;
};

struct NoOpJoin {
    void operator()(const auto&...) const {}
};

template <class Tree, class Task, class Expand, class Join = NoOpJoin>
Tree buildTreeParallel(Task root, const Expand& expand, Progress& progress, const Join& join = {})
{
    Tree tree = ParallelTreeBuilder<Tree, Task, Expand, Join>(expand, join, progress).build(std::move(root));
    // The allocator would otherwise cache hundreds of megabytes of chunks during the collapse to a wide BVH.
    if (tree.nodes.size() > 10'000'000)
        releaseScratch();
    return tree;
}

} // namespace raygrove::inline accel
