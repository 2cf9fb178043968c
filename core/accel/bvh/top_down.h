// The generic top-down BVH builder: applies a SplitFunction recursively until a termination criterion holds.
#pragma once

#include "core/accel/bvh/bvh.h"
#include "core/accel/parallel_tree_builder.h"

#include "core/accel/build_input.h"
#include "core/accel/build_settings.h"

#include <functional>

namespace raygrove::inline accel {

inline constexpr int defaultMaxBvhDepth = 64;

/// The primitive references and bounds of one node under construction.
struct BuildRecord {
    std::span<PrimRef> primRefs;
    Aabb bounds;
    Aabb centroidBounds;
    size_t extraCapacity = 0; ///< Unused slots after `primRefs`, reserved for spatial split duplicates.
    int depth = 0;

    size_t size() const { return primRefs.size(); }
};

using ChildRecords = std::array<BuildRecord, 2>;

/// The inputs that all calls to a SplitFunction share.
struct BvhBuildContext {
    const BuildInput& input;
    const BuildSettings& settings;
    Progress& progress;

    float computeArea(const Aabb& box) const { return computeHalfArea(box, input.isPlanar); }
    /// SAH termination test. `childCost` is the sum of half area times primitive count over both children.
    bool shouldCreateLeaf(const BuildRecord& record, float childCost) const
    {
        return settings.allowsLeaf(record.size()) &&
               settings.sahModel().isLeafCheaper(record.size(), computeArea(record.bounds), childCost);
    }
};

/// The two child records after partitioning, or the termination criterion that makes the node a leaf.
using SplitResult = std::variant<ChildRecords, LeafReason>;
using SplitFunction = std::function<SplitResult(const BuildRecord&, const BvhBuildContext&)>;

BuildRecord computeBuildRecord(std::span<PrimRef> primRefs, const Progress& progress);
/// Splits `record` into its first `leftCount` references and the remainder.
ChildRecords splitRecordAt(const BuildRecord& record, size_t leftCount, const Progress& progress);
/// Fallback for coincident centroids: splits at the median index, unless the SAH favors a leaf.
SplitResult trySplitByIndex(const BuildRecord& record, const BvhBuildContext& context);

Bvh buildTopDown(const BuildRecord& root, const BvhBuildContext& context, const SplitFunction& splitFunction);
Bvh buildTopDown(const BvhBuildContext& context, const SplitFunction& splitFunction);

} // namespace raygrove::inline accel
