// Interprets the properties of a PLY file, and collects its colors, normals and texture coordinates.
#pragma once

#include "core/io/mesh/corner_mapping.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/io/mesh/ply_header.h"

#include <array>

namespace raygrove::inline io {

enum class PlyRole {
    X,
    Y,
    Z,
    Face,
    Strips,
    Unused,
    // The appearance roles.
    NormalX,
    NormalY,
    NormalZ,
    Red,
    Green,
    Blue,
    U,
    V,
    TextureIndex,
    CornerCoordinates
};

PlyRole getPropertyRole(const PlyElement& element, const PlyProperty& property);

/// The values of one vertex or face.
struct PlyRow {
    std::array<double, static_cast<size_t>(PlyRole::CornerCoordinates)> scalars{};
    std::vector<uint32_t> vertexIndices;
    std::vector<float> cornerCoordinates; ///< u and v for each of `vertexIndices`.

    double& operator[](PlyRole role) { return scalars[static_cast<size_t>(role)]; }
    double operator[](PlyRole role) const { return scalars[static_cast<size_t>(role)]; }
    /// Returns the values of `firstRole` and the two roles that follow it.
    DVec3 getVec3(PlyRole firstRole) const
    {
        const auto index = static_cast<size_t>(firstRole);
        return {scalars[index], scalars[index + 1], scalars[index + 2]};
    }
};

class PlyAttributeReader {
public:
    /// Loads the images that `header` names.
    PlyAttributeReader(const MeshSource& source, const PlyHeader& header, const Progress& progress);

    void addVertex(const PlyRow& row);
    /// Must be called before the face is added to `builder`.
    void addFace(const PlyRow& row, MeshBuilder& builder);
    void assignTo(Mesh& mesh, const Progress& progress) &&;

private:
    bool m_hasNormals = false, m_hasVertexColors = false, m_hasVertexCoordinates = false;
    bool m_hasFaceColors = false, m_hasCornerCoordinates = false;
    ImportNotes m_notes;
    std::vector<Material> m_materials; ///< One per texture file.
    size_t m_materialIndex = SIZE_MAX;
    CornerAttributes m_vertexAttributes;
    std::vector<Vec3> m_vertexColors;
    FaceCornerMap m_cornerMap;
    std::vector<Vec2> m_cornerCoordinates; ///< Indexed as in `m_cornerMap`, as is `m_cornerColors`.
    std::vector<Vec3> m_cornerColors;
};

} // namespace raygrove::inline io
