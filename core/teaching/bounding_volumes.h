// Computes three bounding volumes of a 2D mesh, and their relative hit probabilities for random lines.
#pragma once

#include "core/base/translatable_string.h"
#include "core/scene/mesh.h"

namespace raygrove::inline teaching {

struct BoundingVolume {
    Text label;
    int floatCount; ///< Storage of the corresponding volume in 3D.
    std::vector<Vec2> outline;
    double perimeter;
};

/// The AABB, the bounding circle and the OBB, in that order.
using BoundingVolumes = std::array<BoundingVolume, 3>;

/// Throws Error if `mesh` is not planar.
BoundingVolumes computeBoundingVolumes(const Mesh& mesh);

} // namespace raygrove::inline teaching
