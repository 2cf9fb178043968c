// Entry points of the BVH builders, each implemented in its own file.
#pragma once

#include "core/accel/build_input.h"
#include "core/accel/build_settings.h"
#include "core/accel/bvh/bvh.h"

namespace raygrove::inline accel {

Bvh buildMidpointBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildMedianBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildSweepBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildBinnedBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildLbvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildPlocBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildSbvh(BuildInput& input, const BuildSettings& settings, Progress& progress);

/// The presets have the constants of their originals, and read only `maxDepth` from `settings`.
inline constexpr SahModel pbrtBvhSahModel{0.5f, 1};
inline constexpr SahModel bikkerSahModel{0, 1};
Bvh buildPbrtBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildBikkerBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);
Bvh buildShirleyBvh(BuildInput& input, const BuildSettings& settings, Progress& progress);

/// Optimizes the binary `bvh` by reinserting subtrees where they add the least surface area.
Bvh reinsertSubtrees(const Bvh& bvh, bool isPlanar, const BuildSettings& settings, Progress& progress);
/// Collapses the binary `bvh` into a wide BVH with up to `branchingFactor` children per node.
Bvh collapseToWideBvh(Bvh bvh, int branchingFactor, bool planar, const Progress& progress);

} // namespace raygrove::inline accel
