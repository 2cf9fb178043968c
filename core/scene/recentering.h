// Chooses Mesh::offset, the origin relative to which single-precision positions are stored.
#pragma once

#include "core/geometry/vector.h"

#include <array>
#include <cstdint>
#include <span>

namespace raygrove::inline scene {

/// True if every coordinate converts to a float without loss.
bool isExactInFloat(std::span<const DVec3> positions);

/// Returns zero on each axis on which floats are accurate enough. `lower` and `upper` bound `triangles`.
DVec3 chooseMeshOffset(std::span<const DVec3> positions, std::span<const std::array<uint32_t, 3>> triangles,
                       const DVec3& lower, const DVec3& upper);

} // namespace raygrove::inline scene
