// Quantized child AABBs, which trade extra intersection tests for smaller nodes (Mahovsky and Wyvill 2006).
#pragma once

#include "core/accel/bvh/bvh.h"

namespace raygrove::inline accel {

/// Rounds each child AABB outward to a grid of 2^`bitCount` planes per axis over its parent's rounded AABB.
void quantizeBvh(Bvh& bvh, int bitCount);

} // namespace raygrove::inline accel
