// A primitive reference for the builders: a primitive's id and its AABB, which may be clipped.
#pragma once

#include "core/geometry/aabb.h"

#include <cstdint>

namespace raygrove::inline accel {

/// `min` with `id`, and `max` with `key`, each load as one 128-bit SIMD vector.
struct alignas(16) PrimRef {
    Vec3 min;
    uint32_t id;
    Vec3 max;
    uint32_t key; ///< Scratch field for the builder.

    static PrimRef fromBounds(uint32_t id, const Aabb& box) { return {box.min, id, box.max, 0}; }
    Aabb box() const { return {min, max}; }
    Vec3 centroid() const { return (min + max) * 0.5f; }
};

} // namespace raygrove::inline accel
