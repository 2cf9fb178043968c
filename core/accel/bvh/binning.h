// SIMD binning and partitioning for the top-down builders, with one lane per axis.
#pragma once

#include "core/accel/bvh/top_down.h"

namespace raygrove::inline accel {

/// An object split at a boundary between uniform bins over a BuildRecord's centroid bounds.
struct BinnedSplit {
    /// Sum of half area times primitive count over both children. Infinite if there is no valid split.
    float cost = infinity;
    int axis = 0;
    ChildRecords children;
};

/// Limits the bin count for a small `primCount`, where most bins would be empty.
inline int computeBinCount(size_t primCount, const BuildSettings& settings)
{
    return std::min<size_t>(settings.binCount, 4 + primCount / 2);
}

/// Returns the extent of the centroid bounds in units of bins. It is slightly below `binCount`, so that the
/// largest centroid is in the last bin.
inline float computeBinSpan(int binCount)
{
    return binCount - 0.01f;
}

BuildRecord computeRecordBounds(std::span<PrimRef> primRefs);
/// Finds the split with the lowest cost and, if there is one, partitions `record.primRefs` by it.
BinnedSplit splitByBinning(const BuildRecord& record, const BvhBuildContext& context);

} // namespace raygrove::inline accel
