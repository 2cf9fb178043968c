// Validates both levels of a two-level BVH.
#pragma once

#include "core/accel/tree_structure.h"
#include "core/accel/validation/coordinate_tolerance.h"
#include "core/base/progress.h"

namespace raygrove::inline accel {

/// Checks each BLAS against its prototype, that the entries cover every instance, and that each TLAS node
/// contains its entries. `tree` must be two-level. Sets `entryPadding` to the largest shortfall of an entry
/// that is within `tolerance`.
ValidationReport validateTwoLevelBvh(const TreeStructure& tree, const CoordinateTolerance& tolerance,
                                     float& entryPadding, const Progress& progress);

} // namespace raygrove::inline accel
