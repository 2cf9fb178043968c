// The ray and hit record types.
#pragma once

#include "core/geometry/vector.h"

#include <cstdint>

namespace raygrove::inline geometry {

/// The points `origin + t * direction` for t in [`tMin`, `tMax`]. `direction` need not be normalized.
struct Ray {
    Vec3 origin{0};
    float tMin = 0;
    Vec3 direction{0};
    float tMax = infinity;

    Vec3 at(float t) const { return origin + t * direction; }
};

inline constexpr uint32_t invalidTriangleIndex = UINT32_MAX;

struct Hit {
    float t = infinity;
    uint32_t triangle = invalidTriangleIndex;

    explicit operator bool() const { return triangle != invalidTriangleIndex; }
    bool operator==(const Hit&) const = default;
};

} // namespace raygrove::inline geometry
