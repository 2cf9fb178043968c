// A triangle soup, with the triangles in file order, and the instances that it consists of.
#pragma once

#include "core/geometry/triangle.h"
#include "core/scene/import_notes.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raygrove::inline scene {

inline constexpr size_t maxTriangleCount = 50'000'000;

enum class UpAxis { Y, Z };
enum class SurfaceType { Diffuse, Mirror, Glass };

struct CornerAttributes;
struct Instancing;
struct SceneLayoutCache;
struct Texture;

struct Material {
    Vec3 color{0.46f, 0.445f, 0.42f}; ///< Linear RGB.
    SurfaceType surfaceType = SurfaceType::Diffuse;
    float refractiveIndex = 1.5f;
    bool usesVertexColors = false; ///< If set, CornerAttributes::colors multiplies the color.
    /// If set, replaces `color`, which then holds the texture's mean color.
    std::shared_ptr<const Texture> texture;
};

/// A named triangle range, which ends at the next object's `firstTriangle`. Names need not be unique.
struct MeshObject {
    std::string name;
    uint32_t firstTriangle = 0;
    Material material;

    /// Joins a name to a qualifier that distinguishes objects, as in "wheel / rubber".
    static constexpr std::string_view qualifierSeparator = " / ";
    /// Returns `name` without its qualifiers. Selecting an object by name accepts either.
    static std::string_view getBaseName(std::string_view name)
    {
        return name.substr(0, name.find(qualifierSeparator));
    }
    bool matchesName(std::string_view selectedName) const
    {
        return name == selectedName || getBaseName(name) == selectedName;
    }
};

/// A camera pose, in file coordinates.
struct Viewpoint {
    DVec3 position{0};
    DVec3 target{0};
    double fieldOfView = 40; ///< In degrees, along the shorter axis of the frame.
    std::string name;        ///< Empty if the file does not name the camera.
    double aspectRatio = 1;  ///< See `Camera::aspectRatio`.
};

struct Mesh {
    std::string name;
    /// File coordinates minus `offset`, which is zero unless the mesh is far from the origin.
    std::vector<Vec3> positions;
    DVec3 offset{0};
    std::vector<std::array<uint32_t, 3>> triangles;
    /// AABB of the triangles. Code that creates a mesh must call updateBounds() last.
    Aabb bounds;

    /// Null if the mesh has no instances. A scene whose instances have more than `maxTriangleCount` triangles
    /// is not flattened: it has no per-vertex or per-triangle arrays, and only the member functions apply.
    std::shared_ptr<const Instancing> instancing;

    /// Double-precision file coordinates, for export. Empty if the conversion to float was lossless. An entry
    /// is valid only while it rounds to the corresponding element of `positions`.
    std::vector<DVec3> filePositions;

    /// Sorted by `firstTriangle`. If empty, all triangles have the default material.
    std::vector<MeshObject> objects;
    /// Three per triangle, packed by glm::packSnorm3x10_1x2. Empty for flat shading.
    std::vector<uint32_t> vertexNormals;
    /// Null if the file has no texture coordinates, vertex colors or normals.
    std::shared_ptr<const CornerAttributes> attributes;
    /// Each triangle's index in the file, ascending. Empty unless triangles were filtered out.
    std::vector<uint32_t> fileIndices;

    UpAxis up = UpAxis::Y;
    bool hasDeclaredUpAxis = false; ///< True if the file or its format specifies `up`.
    /// True if the file is meant to be viewed with a left-handed camera, whose image is mirrored
    /// horizontally.
    bool isLeftHanded = false;
    /// The file's cameras. The first that shows the scene is the default.
    std::vector<Viewpoint> viewpoints;
    /// Filled on first use, shared by copies of the mesh, and replaced by updateBounds().
    std::shared_ptr<SceneLayoutCache> layoutCache;
    /// Marks a 2D mesh in the plane z = 0, for which the SAH uses perimeter instead of surface area.
    bool planar = false;

    /// True for the unmodified output of a Drawing node, so that dragging a triangle can edit that node.
    bool isDrawing = false;

    /// What the reader omitted or approximated. Meaningful only for a mesh as read from its file.
    ImportNotes importNotes;

    bool isFlattened() const { return !triangles.empty() || !instancing; }
    /// Throws Error unless `isFlattened()`. Code that reads the arrays or visits every triangle calls it
    /// first.
    void requireFlattened() const;

    uint32_t triangleCount() const
    {
        return isFlattened() ? static_cast<uint32_t>(triangles.size()) : countInstancedTriangles();
    }
    Triangle getTriangle(uint32_t index) const
    {
        if (triangles.empty()) [[unlikely]]
            return getInstancedTriangle(index);
        const auto& [a, b, c] = triangles[index];
        return {positions[a], positions[b], positions[c]};
    }
    /// Returns the user-visible index of triangle `index`.
    uint32_t getFileIndex(uint32_t index) const;
    /// Returns `vertex` in file coordinates, with the file's precision unless the vertex was modified.
    DVec3 getFilePosition(size_t vertex) const;
    const Material& getMaterial(uint32_t triangleIndex) const;

    /// Discards the `instancing` of a flattened mesh, which no longer describes modified triangles.
    void updateBounds();
    double area() const;
    size_t byteCount() const;

private:
    [[gnu::cold, gnu::pure]] uint32_t countInstancedTriangles() const;
    [[gnu::cold, gnu::pure]] Triangle getInstancedTriangle(uint32_t index) const;
};

} // namespace raygrove::inline scene
