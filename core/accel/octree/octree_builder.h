// Builds an octree.
#pragma once

#include "core/accel/build_input.h"
#include "core/accel/build_settings.h"
#include "core/accel/octree/octree.h"

namespace raygrove::inline accel {

/// Halves cells along each axis that has an extent, a level at a time. Stops before a level that would bring
/// the references to more than 16 for each primitive, plus 4096.
Octree buildOctree(BuildInput& input, const BuildSettings& settings, Progress& progress);

} // namespace raygrove::inline accel
