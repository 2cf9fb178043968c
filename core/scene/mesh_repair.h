// Finds and corrects the triangles that raise the cost of any tree: duplicates, outliers and long edges.
#pragma once

#include "core/scene/objects.h"

#include <span>

namespace raygrove::inline scene {

/// Returns, for each triangle, the lowest index of a triangle with the same three vertex positions.
/// `weldMap` is the result of computeWeldMap().
std::vector<uint32_t> findOriginalFaces(const Mesh& mesh, std::span<const uint32_t> weldMap,
                                        const Progress& progress);

/// The few triangles that extend so far beyond the others that the scene's bounds are at least 8 times as
/// wide.
struct Outliers {
    std::vector<uint32_t> triangles; ///< Sorted, and at most 6% of the mesh.
    Aabb inlierBounds;
};

Outliers findOutliers(const Mesh& mesh, const Progress& progress);

struct MeshRepair {
    enum class Kind { SplitEdges, RemoveDuplicates, RemoveOutliers };

    Kind kind = Kind::SplitEdges;
    /// These apply to `SplitEdges`. An empty set selects every object.
    ObjectNames objects;
    double maxEdgeLength = 1;
    bool splitsOnlySlivers = false;
};

/// Returns an upper estimate of the number of triangles that `SplitEdges` adds.
double estimateAddedTriangleCount(const Mesh& mesh, const MeshRepair& repair);

/// Removing triangles preserves the file indices of the others; splitting renumbers all. Throws Error if the
/// result would exceed `maxTriangleCount`.
Mesh repairMesh(const Mesh& mesh, const MeshRepair& repair, const Progress& progress);

} // namespace raygrove::inline scene
