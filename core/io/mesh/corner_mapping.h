// Maps a file's per-vertex and per-face-corner data to the corners of the triangulated mesh.
#pragma once

#include "core/base/progress.h"
#include "core/scene/corner_attributes.h"

#include <span>

namespace raygrove::inline io {

/// `vertexAttributes` has one entry per vertex of `mesh`; the result has one per triangle corner.
CornerAttributes expandVertexAttributes(const CornerAttributes& vertexAttributes, const Mesh& mesh,
                                        const Progress& progress);

/// Packs the sRGB `colors` of an OBJ or PLY file, whose range is 1, 255 or 65,535, whichever fits. A NaN
/// color becomes the default material's. Returns no colors if all are black or all are white, which exporters
/// write as a placeholder.
std::vector<uint32_t> packFileColors(std::span<const Vec3> colors);

/// Stores `attributes` in a mesh from an OBJ or PLY file. Vertex colors replace the color of each material
/// that has no texture: scanners write the same colors in all three forms, so they must not be multiplied.
void assignAttributes(Mesh& mesh, CornerAttributes attributes);

/// Numbers the corners of polygons consecutively, and finds them again after MeshBuilder has triangulated.
class FaceCornerMap {
public:
    static constexpr uint32_t noCorner = UINT32_MAX;

    /// `firstTriangle` is MeshBuilder::triangleCount() before the face with `vertexIndices` is added.
    void addFace(size_t firstTriangle, std::span<const uint32_t> vertexIndices);

    /// Returns the face corner for each triangle corner of `mesh`, or `noCorner` if its face was not added.
    std::vector<uint32_t> mapTriangleCorners(const Mesh& mesh, const Progress& progress) const;

private:
    struct Face {
        uint32_t firstTriangle, firstCorner, cornerCount;
    };

    std::vector<Face> m_faces;
    std::vector<uint32_t> m_vertexIndices; ///< Indexed by face corner.
};

} // namespace raygrove::inline io
