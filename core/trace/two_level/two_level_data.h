// Data derived from a two-level BVH for traversal.
#pragma once

#include "core/scene/instances.h"
#include "core/trace/counted/stackless_links.h"
#include "core/trace/wide/wide_tree.h"

#include <map>
#include <mutex>

namespace raygrove::inline trace {

/// What the counted traversal needs for one BLAS.
struct BlasData {
    std::vector<float> margins; ///< See computeNodeMargins().
    int depth = 0;
    mutable std::once_flag linksOnceFlag, referenceCountsOnceFlag;
    mutable std::vector<uint32_t> referenceCounts;
    mutable StacklessLinks links;
};

/// A leaf of the wide TLAS, in one cache line.
struct alignas(64) WideEntry {
    WorldToObject worldToObject;
    uint32_t firstTriangle;
    const WideTree* blas;
};

struct TwoLevelData {
    std::shared_ptr<const std::vector<TreeStructure>> blases;
    std::shared_ptr<const std::vector<BlasData>> blasData; ///< Indexed like `blases`.
    std::vector<WorldToObject> worldToObject;              ///< Indexed by instance.
    /// For each entry, the distance by which a hit can lie outside its world-space AABB.
    std::vector<float> entryMargins;
    /// The rounding errors of object space are not aligned with the world's axes, so the per-axis tolerance
    /// of the slab test does not cover them. A TLAS node is expanded by this fraction of its distance
    /// instead.
    float relativeMargin = 0;
    int firstBlasLevel = 0;

    WideTree wideTlas; ///< Has no `leaves`: its leaf references index `wideEntries`.
    std::vector<WideEntry> wideEntries;
    /// A wide BVH for each prototype and BLAS node at which an entry starts.
    std::map<std::pair<uint32_t, uint32_t>, std::shared_ptr<const WideTree>> wideBlases;
    size_t maxWideBlasDepth = 0;

    size_t byteCount() const;
};

/// `previous` may be null. If it has the same BLASes as `tree`, the result shares their data.
std::unique_ptr<const TwoLevelData> buildTwoLevelData(const TwoLevelBvh& tree, bool withWideTrees,
                                                      const TwoLevelData* previous, const Progress& progress);

/// Throws Error unless `tree` is a two-level BVH.
const TwoLevelBvh& requireTwoLevel(const Tree& tree);

} // namespace raygrove::inline trace
