// Parallel locally-ordered clustering (Meister and Bittner 2018): clusters are kept in Morton order, and two
// merge if they are mutual nearest neighbors within `BuildSettings::searchRadius`.
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/linked_tree.h"
#include "core/accel/bvh/morton.h"
#include "core/accel/bvh/nearest_neighbors.h"

#include <numeric>
#include <utility>

namespace raygrove::inline accel {
namespace {

class PlocBuilder {
public:
    explicit PlocBuilder(const BvhBuildContext& context) : m_context(context) {}

    LinkedTree buildTree() &&
    {
        createLeaves();
        while (m_clusters.count > 1) {
            parallelForChunks(
                m_clusters.count, clustersPerTask, m_context.progress, [&](size_t begin, size_t end) {
                    findNearestNeighbors(m_clusters, begin, end, m_context.settings.searchRadius,
                                         m_context.input.isPlanar, m_neighbors.data());
                });
            std::vector<ChunkCounts> offsets = computeChunkOffsets();
            // Nested AABBs merge one pair per iteration, which takes quadratic time. If too few pairs are
            // mutual, merge adjacent clusters instead.
            if (offsets.back().mergeCount * 128 < m_clusters.count) {
                for (size_t index = 0; index < m_clusters.count; ++index)
                    m_neighbors[index] = std::min(index ^ 1, m_clusters.count - 1);
                offsets = computeChunkOffsets();
            }
            parallelForChunks(
                m_clusters.count, clustersPerTask, m_context.progress,
                [&](size_t begin, size_t end) { mergeChunk(begin, end, offsets[begin / clustersPerTask]); });
            std::swap(m_clusters, m_nextClusters);
            m_clusters.count = offsets.back().outputCount;
            m_nodeCount += offsets.back().mergeCount;
            m_context.progress.advance(0.8 * offsets.back().mergeCount / m_primCount);
        }
        m_tree.root = m_clusters.nodes[0];
        return std::move(m_tree);
    }

private:
    static constexpr size_t clustersPerTask = 2048;

    struct ChunkCounts {
        size_t mergeCount = 0;  ///< New nodes.
        size_t outputCount = 0; ///< Clusters of the next iteration.

        ChunkCounts operator+(const ChunkCounts& other) const
        {
            return {mergeCount + other.mergeCount, outputCount + other.outputCount};
        }
    };

    void createLeaves()
    {
        const std::span primRefs = m_context.input.primRefs.span();
        const MortonOrder order = computeMortonOrder(primRefs, m_context.progress);
        parallelFor(m_primCount, primRefsPerTask, m_context.progress, [&](uint32_t index) {
            const PrimRef& primRef = primRefs[order.indices[index]];
            m_tree.nodes[index] = {.box = primRef.box(),
                                   .primCount = 1,
                                   .firstPrim = index,
                                   .leafReason = LeafReason::LeafSizeThreshold};
            m_tree.primIndices[index] = primRef.id;
            m_costs[index] = m_context.computeArea(primRef.box()) * m_sah.computeLeafCost(1);
            m_clusters.setCluster(index, index, primRef.box());
        });
        m_clusters.count = m_primCount;
    }

    /// A mutual pair is replaced by its parent, at the lower of its two indices.
    ChunkCounts classifyCluster(size_t index) const
    {
        const size_t neighbor = m_neighbors[index];
        const size_t isMutual = m_neighbors[neighbor] == index;
        return {isMutual & size_t(index < neighbor), 1 - (isMutual & size_t(index > neighbor))};
    }

    /// Returns the counts that precede each chunk, followed by the totals.
    std::vector<ChunkCounts> computeChunkOffsets() const
    {
        std::vector<ChunkCounts> offsets = parallelMapChunks(
            m_clusters.count, clustersPerTask, m_context.progress, [&](size_t begin, size_t end) {
                ChunkCounts counts;
                for (size_t index = begin; index < end; ++index)
                    counts = counts + classifyCluster(index);
                return counts;
            });
        offsets.emplace_back();
        std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), ChunkCounts());
        return offsets;
    }

    /// Whether a cluster merges is unpredictable, so the indices are first collected without branches.
    void mergeChunk(size_t begin, size_t end, const ChunkCounts& offsets)
    {
        std::array<uint32_t, clustersPerTask> sourceIndices;
        std::array<uint32_t, clustersPerTask> mergedSlots;
        ChunkCounts counts;
        for (size_t index = begin; index < end; ++index) {
            sourceIndices[counts.outputCount] = index;
            mergedSlots[counts.mergeCount] = counts.outputCount;
            counts = counts + classifyCluster(index);
        }
        const auto copyRow = [&](const auto* source, auto* destination) {
            for (size_t slot = 0; slot < counts.outputCount; ++slot)
                destination[offsets.outputCount + slot] = source[sourceIndices[slot]];
        };
        copyRow(m_clusters.nodes.data(), m_nextClusters.nodes.data());
        for (size_t row = 0; row < 6; ++row)
            copyRow(m_clusters.getRow(row), m_nextClusters.getRow(row));
        for (size_t merge = 0; merge < counts.mergeCount; ++merge) {
            const uint32_t index = sourceIndices[mergedSlots[merge]];
            const uint32_t parent = m_nodeCount + offsets.mergeCount + merge;
            createParent(parent, m_clusters.nodes[index], m_clusters.nodes[m_neighbors[index]]);
            m_nextClusters.setCluster(offsets.outputCount + mergedSlots[merge], parent,
                                      m_tree.nodes[parent].box);
        }
    }

    /// Marks `parent` as a leaf if its subtree costs more than one leaf of its primitives.
    void createParent(uint32_t parent, uint32_t left, uint32_t right)
    {
        LinkedNode& node = m_tree.nodes[parent] = {};
        m_tree.linkChildren(parent, left, right);
        const double area = m_context.computeArea(node.box);
        const double splitCost = area * m_sah.traversalCost + m_costs[left] + m_costs[right];
        m_costs[parent] = area * m_sah.computeLeafCost(node.primCount);
        if (std::cmp_less_equal(node.primCount, m_context.settings.leafSize))
            return;
        if (m_costs[parent] < splitCost && m_context.settings.allowsLeaf(node.primCount))
            node.leafReason = LeafReason::SahTermination;
        else
            m_costs[parent] = splitCost;
    }

    const BvhBuildContext& m_context;
    SahModel m_sah = m_context.settings.sahModel();
    size_t m_primCount = m_context.input.primRefs.size();
    size_t m_nodeCount = m_primCount;
    LinkedTree m_tree{makeUninitializedVector<LinkedNode>(2 * m_primCount - 1),
                      makeUninitializedVector<uint32_t>(m_primCount)};
    Buffer<double> m_costs{
        m_tree.nodes.size()}; ///< The SAH cost of each node's subtree, times the root's area.
    ClusterArray m_clusters{m_primCount, size_t(m_context.settings.searchRadius)};
    ClusterArray m_nextClusters{m_primCount, size_t(m_context.settings.searchRadius)};
    Buffer<uint32_t> m_neighbors{m_primCount + maxLaneCount};
};

} // namespace

Bvh buildPlocBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    const LinkedTree tree = PlocBuilder({input, settings, progress}).buildTree();
    input.primRefs = {};
    Progress flattenProgress(progress, 0.2);
    return flattenTree(tree, settings, flattenProgress);
}

} // namespace raygrove::inline accel
