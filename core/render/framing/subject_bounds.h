// Separates the subject of a scene from its backdrop.
#pragma once

#include "core/scene/mesh.h"

#include <span>

namespace raygrove::inline render {

/// Returns the triangles of a stratified sample of `mesh`, or all of them if there are only a few thousand.
std::vector<Triangle> sampleTriangles(const Mesh& mesh);

/// Element i of the result bounds `boxes` without the i outermost on each side.
std::vector<Aabb> computeTrimmedBounds(std::span<const Aabb> boxes);

/// Returns the bounds of the finely tessellated geometry and of everything near it, except for the
/// ground. Sky boxes, stray triangles and small, distant objects are not near it. `sample` is from
/// sampleTriangles().
Aabb findSubjectBounds(const Mesh& mesh, const std::vector<Triangle>& sample);

} // namespace raygrove::inline render
