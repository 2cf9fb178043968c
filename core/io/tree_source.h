// The contents of a tree file, independent of its encoding.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <QByteArray>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace raygrove::inline io {

struct TreeFileHeader {
    std::string kind; ///< `AcceleratorTraits::key`.
    std::string name;
    double buildSeconds = 0;
    bool hasMesh = false;
    bool isBinary = false;
};

/// A node in the coordinates and indices of its file. The indices are not validated.
struct TreeFileNode {
    DVec3 min{0}, max{0};   ///< Read for every BVH node, and for the root of a KD-tree.
    bool hasBounds = false; ///< False if an empty leaf has null for its bounds.
    int axis = 0;           ///< Read for the interior nodes of a KD-tree, which have two children.
    double split = 0;
    std::vector<int64_t> children, triangles; ///< At most one is non-empty.
};

class TreeSource;

/// What a two-level tree has beside the nodes of its TLAS. The indices are not validated.
struct TreeFileInstancing {
    struct Instance {
        int64_t blas = 0;
        std::optional<glm::dmat4> objectToWorld;
    };

    std::vector<std::unique_ptr<const TreeSource>> blases; ///< Valid while the file's TreeSource is.
    std::vector<Instance> instances;
    /// Pairs of an instance and a node of its BLAS. If empty, entry i is the root of instance i.
    std::vector<std::pair<int64_t, int64_t>> entries;
    bool usesObjects = false; ///< See `BuildSettings::usesObjectsAsInstances`.
};

/// Each function throws Error if its part of the file is malformed.
class TreeSource {
public:
    virtual ~TreeSource() = default;

    /// At least 1.
    virtual size_t nodeCount() const = 0;
    /// Overwrites `node`, reusing its storage.
    virtual void readNode(size_t index, TreeFileNode& node) const = 0;
    /// Returns the triangles that node `index` lists. Does not throw: an unreachable node may be malformed.
    virtual std::vector<int64_t> listTriangles(size_t index) const = 0;
    virtual Mesh readEmbeddedMesh(const Progress& progress) const = 0;

    /// Requires the kind "tlas", whose leaves list entries in place of triangles.
    virtual TreeFileInstancing readInstancing() const = 0;

    TreeFileHeader header;
};

/// Detects the encoding from the first bytes, and validates the header.
std::unique_ptr<TreeSource> openTreeSource(const QByteArray& bytes);

} // namespace raygrove::inline io
