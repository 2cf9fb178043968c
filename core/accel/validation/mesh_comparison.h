// Compares the mesh embedded in a tree file with an expected mesh, ignoring triangulation and triangle order.
#pragma once

#include "core/accel/validation/coordinate_tolerance.h"
#include "core/base/progress.h"
#include "core/base/translatable_string.h"
#include "core/scene/mesh.h"

namespace raygrove::inline accel {

/// Describes the first difference in triangle count, bounds, vertices or area. `tolerance` is the coordinate
/// tolerance of `embedded`.
std::optional<Text> findMeshDifference(const Mesh& embedded, const Mesh& expected,
                                       const CoordinateTolerance& tolerance, Progress& progress);

} // namespace raygrove::inline accel
