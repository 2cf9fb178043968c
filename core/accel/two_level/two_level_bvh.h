// A two-level BVH: a top-level BVH (TLAS) over instances, and a bottom-level BVH (BLAS) for each prototype.
#pragma once

#include "core/accel/bvh/bvh.h"

#include <memory>

namespace raygrove::inline scene {
struct Instance;
struct Instancing;
} // namespace raygrove::inline scene

namespace raygrove::inline accel {

struct TreeStructure;

/// A primitive of the TLAS: a subtree of an instance's BLAS. Without rebraiding, it is the whole BLAS.
struct TlasEntry {
    uint32_t instance;
    uint32_t blasNode = 0;

    bool operator==(const TlasEntry&) const = default;
};

/// Its nodes, for NodeView and Accelerator, are those of the TLAS. Levels are numbered through the TLAS
/// first, and the root of every BLAS is on the level after the deepest TLAS node.
struct TwoLevelBvh {
    static constexpr AcceleratorTraits traits{
        .key = "tlas", .hasHierarchy = true, .canRefit = true, .hasInstances = true};
    /// An instance record of Vulkan or DirectX: a 3x4 matrix, two words of flags and a BLAS address.
    static constexpr size_t bytesPerEntry = 64;

    Bvh tlas; ///< In world space. Its primitive ids index `entries`.
    std::vector<TlasEntry> entries;
    std::shared_ptr<const Instancing> instancing;
    /// For each prototype, a BVH in object space. Updating the TLAS shares them.
    std::shared_ptr<const std::vector<TreeStructure>> blases;

    /// The distance by which entries extend outside their leaves due to rounding in a tree file.
    float entryPadding = 0;

    const Instance& getInstance(const TlasEntry& entry) const;
    const TreeStructure& getBlas(const TlasEntry& entry) const;
    /// Returns the AABB of `entry` in object space.
    const Aabb& getObjectBounds(const TlasEntry& entry) const;
    Aabb computeWorldBounds(const TlasEntry& entry) const;

    /// Returns the level of the BLAS roots.
    int computeFirstBlasLevel() const;
    int computeDepth() const;
    size_t byteCount() const;

    bool operator==(const TwoLevelBvh&) const = default;
};

/// Returns the nodes of an element of `TwoLevelBvh::blases`.
const Bvh& getBlasBvh(const TreeStructure& blas);

} // namespace raygrove::inline accel
