// The generic KD-tree builder: gets a plane from `findSplit` and partitions the triangles, recursively.
#pragma once

#include "core/accel/kdtree/cell.h"

namespace raygrove::inline accel {

/// Returns the max depth that applies if BuildSettings::maxDepth is unset.
int computeDefaultKdDepth(size_t primCount);

using KdSplitFunction = KdSplitDecision (*)(const KdCell&, const KdBuildContext&);

/// Starts at `firstAxis`, and tries the next axis if the midpoint rounds to the cell boundary.
KdSplitDecision findSpatialMedianPlane(int firstAxis, const KdCell& cell, const KdBuildContext& context);

/// Returns a midpoint plane if, with up to `levelCount` levels that include it, it costs less than a leaf.
std::optional<KdPlane> findPlaneByLookahead(const KdCell& cell, int levelCount, const KdBuildContext& context,
                                            KdSplitFunction findSplit);

KdTree buildKdTree(const KdBuildContext& context, KdSplitFunction findSplit);

} // namespace raygrove::inline accel
