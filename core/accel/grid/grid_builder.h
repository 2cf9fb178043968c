// Builds a uniform grid.
#pragma once

#include "core/accel/build_input.h"
#include "core/accel/build_settings.h"
#include "core/accel/grid/grid.h"

namespace raygrove::inline accel {

inline constexpr size_t maxGridCellCount = size_t{1} << 23;

/// Makes about `settings.gridDensity` nearly cubic cells for each primitive, and at most `maxGridCellCount`.
/// It makes fewer if they would hold more than 16 references for each primitive plus 4 for each cell.
Grid buildGrid(BuildInput& input, const BuildSettings& settings, Progress& progress);

} // namespace raygrove::inline accel
