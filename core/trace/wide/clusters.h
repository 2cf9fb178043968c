// The first stage of wide BVH construction: converts any tree to a binary tree of clusters, whose leaves are
// the maximal subtrees with at most one SIMD vector of triangles.
#pragma once

#include "core/trace/wide/wide_tree.h"

#include <tbb/enumerable_thread_specific.h>

namespace raygrove::inline trace {

struct Cluster {
    Aabb box;

    uint32_t leafCount;

    bool isLeaf() const { return leafCount == 1; }
};

struct LeafCluster : Cluster {
    std::array<uint32_t, maxLaneCount> triangles;
    uint32_t triangleCount;
};

struct InnerCluster : Cluster {
    std::array<const Cluster*, 2> children;
    /// `leftSlotCounts[k]` is the number of slots assigned to `children[0]` when k + 1 child slots are
    /// available to this subtree, or 0 if a single slot has the minimum cost.
    std::array<uint8_t, maxLaneCount> leftSlotCounts;
    uint8_t rootLeftSlotCount;
};

/// Owns a tree of clusters and deallocates them all on destruction.
struct ClusterArena : tbb::enumerable_thread_specific<std::pmr::monotonic_buffer_resource> {
    ClusterArena() : enumerable_thread_specific(1 << 16, &getLargeBlockResource()) {}
};

/// Returns the root cluster, which `arena` owns.
const Cluster& buildClusters(const Bvh& bvh, const Mesh& mesh, size_t width, ClusterArena& arena,
                             const Progress& progress, uint32_t rootNode = 0);
/// Each leaf cluster has one entry of `tlas`.
const Cluster& buildTlasClusters(const Bvh& tlas, size_t width, ClusterArena& arena,
                                 const Progress& progress);
const Cluster& buildClusters(const KdTree& tree, const Mesh& mesh, size_t width, ClusterArena& arena,
                             const Progress& progress);

} // namespace raygrove::inline trace
