// Partial rebraiding (Benthin, Woop, Wald and Áfra 2017): opens large, overlapping instances, so that the
// TLAS can group their subtrees by position.
#pragma once

#include "core/accel/two_level/two_level_bvh.h"
#include "core/base/progress.h"

namespace raygrove::inline accel {

/// Returns at most `rebraidFactor` times as many entries as `tree` has instances, sorted by instance. They
/// cover every BLAS leaf of every instance once. Reads only `tree.instancing` and `tree.blases`.
std::vector<TlasEntry> selectTlasEntries(const TwoLevelBvh& tree, int rebraidFactor,
                                         const Progress& progress);

} // namespace raygrove::inline accel
