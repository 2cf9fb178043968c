// Detects mesh defects that degrade acceleration structures.
#pragma once

#include "core/base/progress.h"
#include "core/base/translatable_string.h"
#include "core/scene/mesh.h"

namespace raygrove::inline scene {

struct DefectSummary {
    Text label;
    Text colorName;                        ///< The color of the affected triangles in the highlighted mesh.
    int64_t count = 0;                     ///< Faces or edges.
    std::optional<uint32_t> firstTriangle; ///< The lowest affected index, as numbered in the mesh file.
};

struct MeshReport {
    std::vector<DefectSummary> defects; ///< One entry per defect type.
    Mesh highlightedMesh; ///< The same triangles, with an object name and color per defect type.
};

double computeMaxEdgeLength(const Triangle& triangle);
/// True if `triangle` has nonzero area and an aspect ratio above 50.
bool isSliver(const Triangle& triangle);

MeshReport computeMeshReport(const Mesh& mesh, const Progress& progress);

} // namespace raygrove::inline scene
