// The reference for two-level traversal, which uses no TLAS and no BLAS.
#pragma once

#include "core/scene/instances.h"
#include "core/trace/counted/traversal.h"

namespace raygrove::inline trace {

/// Transforms each ray into the object space of every instance, and tests every triangle of its prototype,
/// unless the ray passes far from the prototype's bounding sphere. It counts nothing.
std::shared_ptr<const TraversalOverride> makeInstancedBruteForce(std::shared_ptr<const Instancing> instancing,
                                                                 const Progress& progress);

} // namespace raygrove::inline trace
