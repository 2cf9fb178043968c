// Collects the texture coordinates, normals and vertex colors of an OBJ file.
#pragma once

#include "core/io/mesh/corner_mapping.h"
#include "core/io/scanner.h"

namespace raygrove::inline io {

/// Invalid values and indices never fail the read; the corners that use them have no such attribute.
class ObjAttributeReader {
public:
    /// Each reads the arguments of one statement, "vt" or "vn".
    void readTextureCoordinates(Scanner& scanner);
    void readNormal(Scanner& scanner);
    void setVertexColor(size_t vertex, Vec3 color);

    /// `token` is one corner of the current face: "v", "v/vt", "v//vn" or "v/vt/vn".
    void addCorner(std::string_view token);
    /// See FaceCornerMap::addFace().
    void endFace(size_t firstTriangle, std::span<const uint32_t> vertexIndices);

    /// Omits the texture coordinates unless `hasTextures` is set.
    CornerAttributes build(const Mesh& mesh, bool hasTextures, ImportNotes& notes,
                           const Progress& progress) &&;

private:
    static constexpr uint32_t noIndex = UINT32_MAX;

    struct Corner {
        uint32_t coordinatesIndex = noIndex;
        uint32_t normalIndex = noIndex;
    };

    std::vector<Vec2> m_coordinates;
    std::vector<uint32_t> m_normals;
    std::vector<Vec3> m_colors; ///< NaN for a vertex that has none.
    FaceCornerMap m_cornerMap;
    std::vector<Corner> m_corners; ///< Indexed as in `m_cornerMap`.
    bool m_faceHasAttributes = false;
};

} // namespace raygrove::inline io
