// Joins the holes of a polygon to its outline, so that it can be triangulated as one weakly simple polygon.
#pragma once

#include "core/base/progress.h"
#include "core/geometry/vector.h"

#include <cstdint>
#include <span>
#include <vector>

namespace raygrove::inline scene {

/// A closed loop of vertex indices.
using Contour = std::vector<uint32_t>;

/// Returns `outline` with a bridge edge to each of `holes`, which may have either winding order. Throws Error
/// if the search exceeds its step limit.
Contour bridgeHoles(Contour outline, std::vector<Contour> holes, std::span<const DVec3> positions,
                    const Progress& progress);

} // namespace raygrove::inline scene
