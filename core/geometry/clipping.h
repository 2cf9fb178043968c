// Clips a triangle to an AABB in double precision (Sutherland and Hodgman 1974).
#pragma once

#include "core/geometry/triangle.h"

#include <utility>

namespace raygrove::inline geometry {

/// Returns the area of the part of `triangle` that is inside `box`.
double computeClippedArea(const Triangle& triangle, const Aabb& box);

/// Returns the bounds of that part, rounded outward. They are empty if `triangle` is outside `box`.
Aabb computeClippedBounds(const Triangle& triangle, const Aabb& box);

/// Returns the bounds of that part below and above the plane at `position` on `axis`.
std::pair<Aabb, Aabb> splitClippedBounds(const Triangle& triangle, const Aabb& box, int axis, float position);

} // namespace raygrove::inline geometry
