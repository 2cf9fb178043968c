// The SAH cost of a two-level BVH. A BLAS node costs the surface area of its box as oriented and scaled by
// each instance, and entering an instance costs as much as a node.
#pragma once

#include "core/accel/tree_structure.h"

namespace raygrove::inline accel {

/// Returns the areas of the faces of `box` that are perpendicular to x, y and z. Their dot product with
/// Instance::computeAreaScales() is half the area of the oriented box.
DVec3 computeFaceAreas(const Aabb& box);

/// For each TLAS entry, the cost of its BLAS subtree, with Ct = Ci = 1. `tree` must be two-level.
std::vector<double> computeEntryCosts(const TreeStructure& tree);

/// Returns the SAH cost of both levels, with Ct = Ci = 1, multiplied by the scene's half-area.
double computeUnnormalizedCost(const TwoLevelBvh& tree);

/// For each BLAS and each of its nodes, the sum of the area scales of the instances that can reach it.
std::vector<std::vector<DVec3>> computeBlasNodeScales(const TwoLevelBvh& tree);

} // namespace raygrove::inline accel
