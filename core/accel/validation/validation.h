// Validates a tree's structure: each child is inside its parent, and each triangle is covered by its leaves.
#pragma once

#include "core/accel/tree_structure.h"
#include "core/accel/validation/coordinate_tolerance.h"
#include "core/base/progress.h"

namespace raygrove::inline accel {

/// Uses no tolerance other than `tree.trianglePadding`.
ValidationReport validateTree(const TreeStructure& tree, const Progress& progress);

/// Appends errors to `tree.validation`. A shortfall within `tolerance` is not an error; it is stored in
/// `tree.trianglePadding` so that traversal remains conservative.
void validateImportedTree(TreeStructure& tree, const CoordinateTolerance& tolerance,
                          const Progress& progress);

} // namespace raygrove::inline accel
