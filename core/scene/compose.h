// Mesh composition: transforming, merging, instancing and filtering.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <span>

namespace raygrove::inline scene {

/// An instance of a mesh. `transform` applies to the mesh file's coordinates.
struct MeshInstance {
    const Mesh* mesh;
    glm::dmat4 transform{1};
    std::string name; ///< If not empty, names the objects; their own names become qualifiers.
};

/// Copies the name, the up axis and the handedness.
void copySceneConventions(const Mesh& source, Mesh& target);
[[noreturn]] void throwAllFilteredError(const Mesh& mesh);

/// Returns `name` with `qualifier` appended. Either may be empty.
std::string qualifyName(const std::string& name, const std::string& qualifier);

/// Copies the triangles of the flattened meshes of `instances`, without keeping them as instances.
/// Throws Error up front if the result would exceed `maxTriangleCount` or `maxVertexCount`.
/// `importNotes` goes to the result, or into the error if there are no triangles.
Mesh flattenInstances(std::span<const MeshInstance> instances, const Progress& progress,
                      const ImportNotes& importNotes = {});

/// Scales, rotates about x, y and z in that order, then translates. Preserves triangle indices.
Mesh transformMesh(const Mesh& mesh, DVec3 scale, DVec3 rotationDegrees, DVec3 translation,
                   const Progress& progress);

struct ScatterSettings {
    int instanceCount = 16;
    double spacing = 1.2; ///< Grid cell size, relative to the mesh's horizontal extent.
    double jitter = 0.5;  ///< Random variation of each instance's position, yaw and scale, in [0, 1].
    uint64_t seed = 1;
    std::optional<UpAxis> up; ///< The normal of the ground plane. If not set, `Mesh::up`.
};

Mesh scatterInstances(const Mesh& mesh, const ScatterSettings& settings, const Progress& progress);

/// Returns the triangles selected by `triangleMask`, preserving their file indices. Throws Error if none is
/// selected. `mesh` must be flattened.
Mesh filterTriangles(const Mesh& mesh, const std::vector<bool>& triangleMask);

} // namespace raygrove::inline scene
