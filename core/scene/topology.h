// Welds a triangle soup's vertices by position, and computes vertex normals from that connectivity.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

namespace raygrove::inline scene {

/// Maps each vertex to the lowest vertex index with the same position.
std::vector<uint32_t> computeWeldMap(const Mesh& mesh, const Progress& progress);

/// Computes `mesh.vertexNormals` with a crease angle of 40 degrees.
void computeSmoothNormals(Mesh& mesh, const Progress& progress);

} // namespace raygrove::inline scene
