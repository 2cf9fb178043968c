// Builds a two-level BVH with the BVH builders of the registry, and updates its TLAS.
#pragma once

#include "core/accel/tree_origin.h"

namespace raygrove::inline accel {

inline constexpr std::string_view defaultLevelBuilderName = "bvh-binned";

bool canBuildBlas(const Builder& builder);
/// Spatial splits are excluded: rebraiding is their counterpart for instances.
bool canBuildTlas(const Builder& builder);

/// Returns the build of each BLAS of a two-level BVH with `settings`.
TreeBuild makeBlasBuild(BuildSettings settings);

/// Returns the instances of `mesh`. If it has none, or if `usesObjects` is set, each object is one. Throws
/// Error for a 2D mesh.
std::shared_ptr<const Instancing> selectInstances(const Mesh& mesh, bool usesObjects,
                                                  const Progress& progress);

TwoLevelBvh buildTwoLevelBvh(const Mesh& mesh, const BuildSettings& settings, Progress& progress);

/// Replaces the entries and the TLAS of `tree` with those for `tree.instancing`.
void rebuildTlas(TwoLevelBvh& tree, const BuildSettings& settings, Progress& progress);

} // namespace raygrove::inline accel
