// Generates seeded ray sets for benchmarking and verifying a tree.
#pragma once

#include "core/geometry/ray.h"
#include "core/scene/mesh.h"

namespace raygrove::inline analysis {

/// Samples origins uniformly in the mesh's AABB, and directions uniformly on the unit sphere.
std::vector<Ray> generateRandomRays(const Mesh& mesh, size_t rayCount, uint64_t seed);

/// Targets vertices, edges and faces in rotation, from origins inside and around the mesh. Some rays are
/// axis-aligned, and some have `tMax` exactly at the target.
std::vector<Ray> generateTargetedRays(const Mesh& mesh, size_t rayCount, uint64_t seed);

} // namespace raygrove::inline analysis
