// Diagnoses a two-level BVH: loose instances, overlapping instances, and meshes to split or merge.
#pragma once

#include "core/analysis/diagnosis/diagnostic.h"

namespace raygrove::inline analysis {

/// `tree` must be two-level.
Diagnosis diagnoseTwoLevelTree(const Tree& tree, Progress& progress);

} // namespace raygrove::inline analysis
