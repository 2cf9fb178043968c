// Completes a parallel partition of primitive references.
#pragma once

#include "core/accel/bvh/top_down.h"

namespace raygrove::inline accel {

/// `chunks` are consecutive ranges of `record`, each partitioned on its own. Swaps the ranges that are on the
/// wrong side of the overall boundary, and returns the two children of `record`.
ChildRecords mergePartitions(const BuildRecord& record, std::span<const ChildRecords> chunks,
                             const Progress& progress);

} // namespace raygrove::inline accel
