// Tests whether a union of AABBs covers a triangle, and measures the uncovered distance.
#pragma once

#include "core/base/progress.h"
#include "core/geometry/triangle.h"

#include <span>

namespace raygrove::inline accel {

inline Aabb expandBox(const Aabb& box, Vec3 distance)
{
    return {box.min - distance, box.max + distance};
}

/// Returns the maximum per-axis distance by which `inner` extends outside `outer`, or 0 if it is contained.
float computeShortfall(const Aabb& outer, const Aabb& inner);

/// Returns whether every point of `triangle` is inside at least one of `boxes`.
bool isCovered(const Triangle& triangle, std::span<const Aabb> boxes, const Progress& progress);

/// Returns the minimum distance by which all `boxes` must be expanded to cover `triangle`, clamped to at
/// least `lowerBound`. `boxes` must not be empty.
float computeShortfall(const Triangle& triangle, std::span<const Aabb> boxes, float lowerBound,
                       const Progress& progress);

} // namespace raygrove::inline accel
