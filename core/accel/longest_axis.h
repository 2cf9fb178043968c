// The longest axis as the presets' originals choose it.
#pragma once

#include "core/geometry/aabb.h"

namespace raygrove::inline accel {

/// Resolves a tie to the last axis, as pbrt and Ray Tracing: The Next Week do; getMaxAxis() resolves it to
/// the first.
inline int getLastLongestAxis(const Aabb& box)
{
    const Vec3 size = box.size();
    return 2 - getMaxAxis(Vec3(size.z, size.y, size.x));
}

} // namespace raygrove::inline accel
