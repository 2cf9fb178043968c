// Accumulates a mesh during parsing or generation, with double-precision positions and arbitrary polygons.
#pragma once

#include "core/base/buffer.h"
#include "core/base/file_location.h"
#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <cmath>
#include <span>

namespace raygrove::inline scene {

/// Maximum mesh extent; larger coordinates would overflow the ray-triangle test.
inline constexpr double maxExtent = 1e12;
inline constexpr size_t maxVertexCount = 3 * maxTriangleCount;

/// Throw Error if `count` exceeds `maxTriangleCount` or `maxVertexCount`, respectively.
void checkTriangleCount(double count);
void checkVertexCount(double count);

/// Throws Error if `extent` exceeds `maxExtent`.
void checkMeshExtent(double extent);

/// Throws Error for a file without faces. `notes` may give the reason.
[[noreturn]] void throwNoFacesError(size_t vertexCount, const ImportNotes& notes);

/// Whether to retain Mesh::filePositions, so that export preserves the file's precision.
enum class FilePositions { Discard, Keep };

class MeshBuilder {
public:
    std::vector<DVec3> positions;
    UpAxis up = UpAxis::Y;
    ImportNotes importNotes; ///< Becomes Mesh::importNotes.

    size_t triangleCount() const { return m_triangles.size(); }
    void reserveTriangles(size_t count) { reserveWithHugePages(m_triangles, m_triangles.size() + count); }

    /// Appends to `positions`. A non-finite vertex is an error only if a face references it; build() then
    /// reports it at the FileLocation that `getLocation` returns now.
    void addVertex(const DVec3& position, const auto& getLocation)
    {
        if (!std::isfinite(position.x + position.y + position.z)) [[unlikely]]
            m_nonFiniteVertices.push_back({positions.size(), getLocation()});
        positions.push_back(position);
    }
    /// Starts an object to which subsequently added faces belong.
    void beginObject(std::string name, const Material& material = {});
    /// `vertexIndices` must be valid in `positions` by the time build() is called. A face with fewer than
    /// three is skipped, and counted in `importNotes` as a line or a point.
    void addFace(std::span<const uint32_t> vertexIndices);
    void addTriangle(uint32_t a, uint32_t b, uint32_t c) { addFace(std::array{a, b, c}); }
    void addStrip(std::span<const uint32_t> vertexIndices);

    /// Triangulates the polygons, and recenters the mesh if single precision requires it. Throws Error.
    Mesh build(const Progress& progress, FilePositions filePositions = FilePositions::Discard) &&;

private:
    struct Polygon {
        uint32_t firstTriangle, vertexCount;
    };
    struct NonFiniteVertex {
        size_t index;
        FileLocation location;
    };
    [[noreturn]] void throwNonFiniteVertexError(uint32_t vertexIndex) const;
    /// Moves the unreferenced vertices that are not finite to `replacement`, and notes their count.
    void replaceNonFiniteVertices(const DVec3& replacement);
    /// Returns the bounds of the vertices that faces reference; unreferenced vertices are ignored.
    std::pair<DVec3, DVec3> computeReferencedBounds(const Progress& progress) const;
    void triangulatePolygon(const Polygon& polygon, const Progress& progress);

    std::vector<std::array<uint32_t, 3>> m_triangles;
    std::vector<Polygon> m_polygons;
    std::vector<MeshObject> m_objects;
    std::vector<NonFiniteVertex> m_nonFiniteVertices;
};

} // namespace raygrove::inline scene
