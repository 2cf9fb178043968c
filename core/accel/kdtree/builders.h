// Entry points of the KD-tree builders.
#pragma once

#include "core/accel/build_input.h"
#include "core/accel/build_settings.h"
#include "core/accel/kdtree/kd_tree.h"

namespace raygrove::inline accel {

KdTree buildCycleKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress);
KdTree buildMidpointKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress);
KdTree buildBinnedKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress);
KdTree buildSahKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress);

/// A preset with the constants of the original. It reads only `maxDepth` from `settings`.
inline constexpr SahModel pbrtKdSahModel{1, 5, 0.5f};
KdTree buildPbrtKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress);

} // namespace raygrove::inline accel
