// The textbook, non-watertight ray-triangle test, which a lesson uses to demonstrate cracks.
#pragma once

#include "core/geometry/watertight.h"

namespace raygrove::inline geometry {

/// Möller and Trumbore 1997. Adjacent triangles round their shared edge differently, so a ray can miss both.
float intersectMollerTrumbore(const Triangle& triangle, const Ray& ray);

} // namespace raygrove::inline geometry
