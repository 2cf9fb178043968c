// Subdivision and decimation with OpenMesh. Faces that a half-edge mesh cannot represent are copied
// unchanged.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

namespace raygrove::inline scene {

/// Loop subdivision (Loop 1987). Each of the `levelCount` levels splits every triangle into four.
Mesh subdivideMesh(const Mesh& mesh, int levelCount, Progress& progress);

/// Collapses edges by quadric error (Garland and Heckbert 1997) until the fraction `targetRatio` of the
/// triangles remains, or no edge is collapsible.
Mesh decimateMesh(const Mesh& mesh, double targetRatio, Progress& progress);

} // namespace raygrove::inline scene
