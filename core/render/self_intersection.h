// Spawns rays from a triangle that is so large that a safe ray offset would visibly displace its shadows.
#pragma once

#include "core/trace/trace.h"

namespace raygrove::inline render {

/// Raises the `tMin` of each ray past its initial hits that exist only through rounding, because the
/// triangle's plane is behind the origin. Tests ray i up to `maxErrorDistances[i]`, and not at all if that is
/// 0. Takes at most `raysPerTile` rays. The result is the same for every valid tree.
void skipSelfIntersections(const Tree& tree, std::span<Ray> rays, std::span<const float> maxErrorDistances,
                           const Progress& progress);

} // namespace raygrove::inline render
