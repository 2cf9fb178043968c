// Refits a BVH's AABBs to an animated mesh, preserving the tree topology.
#pragma once

#include "core/accel/bvh/bvh.h"
#include "core/accel/two_level/two_level_bvh.h"
#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <span>

namespace raygrove::inline accel {

/// Returns the leaves that reference any of `movingTriangles`, and their ancestors, in bottom-up order.
std::vector<uint32_t> findDirtyNodes(const Bvh& bvh, const std::vector<bool>& movingTriangles);

/// Updates only `nodes`, which must be in bottom-up order, so the cost is proportional to their count.
void refitBvh(Bvh& bvh, const Mesh& mesh, std::span<const uint32_t> nodes, const Progress& progress);

/// Like refitBvh(), for the current transforms of `tree.instancing`. The BLASes are unchanged.
void refitTlas(TwoLevelBvh& tree, std::span<const uint32_t> nodes, const Progress& progress);

} // namespace raygrove::inline accel
