// Triangulates a polygon of n vertices into n - 2 triangles.
#pragma once

#include "core/base/progress.h"
#include "core/geometry/vector.h"

#include <array>
#include <span>
#include <vector>

namespace raygrove::inline scene {

/// Returns index triples into `vertices`, or an empty vector if the polygon is convex and a fan from vertex 0
/// is valid. The polygon may be weakly simple, as with a bridge edge to a hole. Throws Error if ear clipping
/// exceeds its step limit.
std::vector<std::array<uint32_t, 3>> triangulateIfConcave(std::span<const DVec3> vertices,
                                                          const Progress& progress);

} // namespace raygrove::inline scene
