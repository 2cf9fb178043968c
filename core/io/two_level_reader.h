// Matches the instances of a two-level tree file with those of a scene.
#pragma once

#include "core/accel/tree_structure.h"
#include "core/io/tree_source.h"

#include <functional>

namespace raygrove::inline io {

/// Returns the transform of `instance` between the file coordinates of `prototype` and of `scene`.
glm::dmat4 computeFileTransform(const Instance& instance, const Mesh& prototype, const Mesh& scene);

/// Reads the nodes of `source` into `blas`, whose mesh is set, and validates them.
using BlasReader = std::function<void(const TreeSource& source, TreeStructure& blas)>;

/// Returns a two-level BVH over `scene.mesh` without its TLAS. Adds to `scene.validation` each transform that
/// differs from the scene's. Throws Error if the file's instances are not those of the scene.
TwoLevelBvh readBottomLevel(const TreeFileInstancing& file, TreeStructure& scene, const BlasReader& readBlas,
                            const Progress& progress);

} // namespace raygrove::inline io
