// Triangle pre-splitting (Karras and Aila 2013), which gives any BVH builder tighter primitive references.
#pragma once

#include "core/accel/build_input.h"
#include "core/accel/bvh/bvh.h"

namespace raygrove::inline accel {

/// Replaces the references with the loosest AABBs by several, adding at most `budget` times their number.
/// Does nothing unless the primitives are triangles.
void presplitTriangles(BuildInput& input, double budget, const Progress& progress);

/// Keeps one reference to each primitive in each leaf, since a leaf may have received several of its parts.
void removeLeafDuplicates(Bvh& bvh);

} // namespace raygrove::inline accel
