// Evaluates the SAH for the SBVH's spatial split candidates.
#pragma once

#include "core/accel/bvh/top_down.h"

namespace raygrove::inline accel {

struct SpatialSplit {
    float cost = infinity; ///< Sum of half area times reference count over both children.
    int axis = 0;
    float position = 0;
    Aabb left, right; ///< Estimated child AABBs; not conservatively rounded.
    size_t leftCount = 0, rightCount = 0;
};

/// Returns the lowest-cost uniformly spaced plane on `axis` whose duplicates fit in `record.extraCapacity`.
SpatialSplit findBestSpatialSplit(int axis, const BuildRecord& record, const BvhBuildContext& context);

} // namespace raygrove::inline accel
