#include "core/trace/wide/clusters.h"

#include "core/base/parallel.h"
#include "core/geometry/watertight.h"

#include <bit>

namespace raygrove::inline trace {
namespace {

/// The state of a subtree during the bottom-up collapse: either a finalized cluster, or a triangle list that
/// can still be merged into a larger leaf.
struct CollapseState {
    /// The `count` of a finalized cluster; greater than any SIMD width.
    static constexpr uint32_t finalizedMarker = 2 * maxLaneCount;

    const Cluster* cluster;
    uint32_t count;
    Aabb box;
    /// Copied in full SIMD vectors, so the elements from index `count` onward are unspecified.
    std::array<uint32_t, 2 * maxLaneCount> triangles;
    /// For an `InnerCluster`, `costs[k]` is the minimum total surface area of its wide nodes when it occupies
    /// at most k + 1 child slots.
    std::array<float, maxLaneCount> costs;
};

/// Each parallel task uses a separate instance.
template <class TreeType>
class WideCollapser {
public:
    /// `mesh` is null for a TLAS, whose leaves hold one entry each.
    WideCollapser(const TreeType& tree, const Mesh* mesh, size_t width, ClusterArena& arena,
                  const Progress& progress)
        : m_tree(tree), m_mesh(mesh), m_width(width), m_leafCapacity(mesh ? width : 1),
          m_hasDuplicates(mesh && tree.primIndices.size() > mesh->triangleCount()), m_arena(arena),
          m_progress(progress)
    {
    }

    /// Collapses the `count` consecutive BVH sibling nodes that start at index `first`.
    void collapseSiblings(uint32_t first, uint32_t count, int depth, CollapseState& result) const
    {
        collapseChildren(depth, result, [=](const WideCollapser& self, int side, CollapseState& childState) {
            self.collapseNodes(first + side * (count / 2), (count + side) / 2, depth + 1, childState);
        });
    }

    RAYGROVE_INLINE void collapseNodes(uint32_t first, uint32_t count, int depth, CollapseState& result) const
    {
        for (; count == 1 && !m_tree.nodes[first].isLeaf(); first = m_tree.nodes[first].first)
            count = m_tree.nodes[first].count;
        if (const BvhNode& node = m_tree.nodes[first]; count == 1)
            collectTriangles(node.first, node.count, node.box, result);
        else
            collapseSiblings(first, count, depth, result);
    }

    void collapseCell(uint32_t index, const Aabb& cell, int depth, CollapseState& result) const
    {
        const KdNode& node = m_tree.nodes[index];
        if (node.isLeaf())
            return collectTriangles(node.first, node.count, cell, result);
        collapseChildren(depth, result, [&](const WideCollapser& self, int side, CollapseState& childState) {
            Aabb childBounds = cell;
            (&(side ? childBounds.min : childBounds.max).x)[node.axis] = node.split;
            self.collapseCell(node.first + side, childBounds, depth + 1, childState);
        });
    }

    const Cluster* finalizeCluster(const CollapseState& state) const
    {
        if (state.count == CollapseState::finalizedMarker)
            return state.cluster;
        auto* leaf = allocateCluster<LeafCluster>();
        leaf->leafCount = 1;
        leaf->triangleCount = state.count;
        std::memcpy(leaf->triangles.data(), state.triangles.data(), sizeof leaf->triangles);
        leaf->box = state.box;
        if constexpr (TreeType::traits.hasSplitPlanes) { // A cell is not a tight bound.
            Aabb triangleBounds;
            for (const uint32_t triangle : std::span(state.triangles).first(state.count))
                triangleBounds.extend(m_mesh->getTriangle(triangle).bounds());
            leaf->box = computeIntersection(triangleBounds, state.box);
        }
        return leaf;
    }

private:
    template <class ClusterType>
    ClusterType* allocateCluster() const
    {
        return new (m_memory->allocate(sizeof(ClusterType), alignof(ClusterType))) ClusterType;
    }

    RAYGROVE_INLINE void collectTriangles(uint32_t first, uint32_t count, const Aabb& box,
                                          CollapseState& result) const
    {
        if (count > m_leafCapacity || first + maxLaneCount > m_tree.primIndices.size()) [[unlikely]]
            return collectTrianglesSlowPath(first, count, box, result);
        std::memcpy(result.triangles.data(), &m_tree.primIndices[first], maxLaneCount * sizeof(uint32_t));
        result.count = count;
        result.box = box;
    }

    /// Handles a `count` above `m_leafCapacity`, or a `first` at which a SIMD load would overrun
    /// `primIndices`.
    void collectTrianglesSlowPath(uint32_t first, uint32_t count, const Aabb& box,
                                  CollapseState& result) const
    {
        if (count > m_leafCapacity) {
            const uint32_t leftCount = (count / 2 + m_leafCapacity - 1) / m_leafCapacity * m_leafCapacity;
            return collapseChildren(m_maxParallelDepth, result,
                                    [&](const WideCollapser& self, int side, CollapseState& childState) {
                                        self.collectTriangles(first + side * leftCount,
                                                              side ? count - leftCount : leftCount, box,
                                                              childState);
                                    });
        }
        result = {.count = count, .box = box};
        std::copy_n(m_tree.primIndices.begin() + first, count, result.triangles.begin());
    }

    template <class CollapseChild>
    RAYGROVE_INLINE void collapseChildren(int depth, CollapseState& left,
                                          const CollapseChild& collapseChild) const
    {
        CollapseState right;
        if (depth < m_maxParallelDepth) [[unlikely]] {
            const auto runChildTask = [&](int side, CollapseState& childState) {
                collapseChild(WideCollapser(m_tree, m_mesh, m_width, m_arena, m_progress), side, childState);
            };
            parallelInvoke([&] { runChildTask(0, left); }, [&] { runChildTask(1, right); });
            m_progress.throwIfCancelled();
        } else {
            collapseChild(*this, 0, left);
            collapseChild(*this, 1, right);
        }
        if (left.count == 0) {
            left = right;
        } else if (right.count > 0 && !tryMergeLeaves(left, right)) {
            makeInnerCluster(left, right);
        }
    }

    RAYGROVE_INLINE bool tryMergeLeaves(CollapseState& left, const CollapseState& right) const
    {
        uint32_t count = left.count + right.count;
        if (count > (m_hasDuplicates ? 2 * m_leafCapacity : m_leafCapacity))
            return false;
        // A leaf that is mostly the gap between its two parts attracts more rays than both of them.
        const Aabb box = computeUnion(left.box, right.box);
        if (computeHalfArea(left.box) + computeHalfArea(right.box) < 0.75f * computeHalfArea(box))
            return false;
        if (m_hasDuplicates)
            count = appendUniqueTriangles(left, right);
        else
            std::memcpy(&left.triangles[left.count], right.triangles.data(), maxLaneCount * sizeof(uint32_t));
        if (count > m_leafCapacity)
            return false;
        left.count = count;
        left.box = box;
        return true;
    }

    /// Returns the size of the union of both triangle lists. The inner loop vectorizes to one SIMD
    /// comparison.
    static uint32_t appendUniqueTriangles(CollapseState& left, const CollapseState& right)
    {
        std::array<uint32_t, maxLaneCount> leftTriangles;
        for (uint32_t lane = 0; lane < maxLaneCount; ++lane)
            leftTriangles[lane] = left.triangles[lane] | -uint32_t(lane >= left.count);
        uint32_t count = left.count;
        for (const uint32_t triangle : std::span(right.triangles.data(), right.count)) {
            uint32_t matchMask = 0;
            for (const uint32_t leftTriangle : leftTriangles)
                matchMask |= -uint32_t(leftTriangle == triangle);
            left.triangles[count] = triangle;
            count += matchMask == 0;
        }
        return count;
    }

    /// Also computes the minimum-cost collapses by dynamic programming (Ylitie, Karras and Laine 2017).
    void makeInnerCluster(CollapseState& leftState, const CollapseState& rightState) const
    {
        m_progress.throwIfCancelled();
        const Cluster* left = finalizeCluster(leftState);
        const Cluster* right = finalizeCluster(rightState);
        auto* parent = allocateCluster<InnerCluster>();
        parent->box = computeUnion(left->box, right->box);

        parent->leafCount = left->leafCount + right->leafCount;
        parent->children = {left, right};

        static constexpr std::array<float, maxLaneCount> zeroCosts{};
        const auto& leftCosts = left->isLeaf() ? zeroCosts : leftState.costs;
        const auto& rightCosts = right->isLeaf() ? zeroCosts : rightState.costs;
        std::array<float, maxLaneCount> costs{};
        const size_t maxSlotCount = std::min<size_t>(parent->leafCount, m_width);
        for (size_t slotCount = 2; slotCount <= maxSlotCount; ++slotCount) {
            float minCost = infinity;
            size_t bestLeftCount = slotCount - std::min<size_t>(slotCount - 1, right->leafCount);
            for (size_t leftCount = bestLeftCount;
                 leftCount <= std::min<size_t>(slotCount - 1, left->leafCount); ++leftCount) {
                const float cost = leftCosts[leftCount - 1] + rightCosts[slotCount - leftCount - 1];
                bestLeftCount = cost < minCost ? leftCount : bestLeftCount;
                minCost = std::min(cost, minCost);
            }
            costs[slotCount - 1] = minCost;
            parent->leftSlotCounts[slotCount - 1] = bestLeftCount;
        }
        parent->rootLeftSlotCount = parent->leftSlotCounts[maxSlotCount - 1];
        const float singleNodeCost = computeHalfArea(parent->box) + costs[maxSlotCount - 1];
        costs[0] = singleNodeCost;
        parent->leftSlotCounts[0] = 0;
        for (size_t slot = 1; slot < maxSlotCount && singleNodeCost < costs[slot]; ++slot) {
            costs[slot] = singleNodeCost;
            parent->leftSlotCounts[slot] = 0;
        }
        leftState.cluster = parent;
        leftState.count = CollapseState::finalizedMarker;
        leftState.costs = costs;
    }

    const TreeType& m_tree;
    const Mesh* m_mesh;
    uint32_t m_width, m_leafCapacity;
    bool m_hasDuplicates;
    ClusterArena& m_arena;
    std::pmr::monotonic_buffer_resource* m_memory = &m_arena.local();
    const Progress& m_progress;
    /// A balanced tree has a few hundred nodes per task at this depth, which leaves room for an unbalanced
    /// one.
    int m_maxParallelDepth = std::bit_width(m_tree.nodes.size() / 1024);
};

const Cluster& collapseBvh(const WideCollapser<Bvh>& collapser, uint32_t rootNode)
{
    CollapseState root;
    collapser.collapseNodes(rootNode, 1, 0, root);
    return *collapser.finalizeCluster(root);
}

} // namespace

const Cluster& buildClusters(const Bvh& bvh, const Mesh& mesh, size_t width, ClusterArena& arena,
                             const Progress& progress, uint32_t rootNode)
{
    return collapseBvh({bvh, &mesh, width, arena, progress}, rootNode);
}

const Cluster& buildTlasClusters(const Bvh& tlas, size_t width, ClusterArena& arena, const Progress& progress)
{
    return collapseBvh({tlas, nullptr, width, arena, progress}, 0);
}

const Cluster& buildClusters(const KdTree& tree, const Mesh& mesh, size_t width, ClusterArena& arena,
                             const Progress& progress)
{
    const WideCollapser collapser(tree, &mesh, width, arena, progress);
    CollapseState root;
    collapser.collapseCell(0, tree.bounds, 0, root);
    return *collapser.finalizeCluster(root);
}

} // namespace raygrove::inline trace
