// The wide BVH that the SIMD kernels traverse. It is derived from any accelerator, and its branching factor
// and leaf capacity equal the SIMD width.
#pragma once

#include "core/base/buffer.h"
#include "core/trace/trace.h"

#include <functional>

namespace raygrove::inline trace {

struct TwoLevelData;
struct WideTree;

/// The storage must be readable for a full SIMD vector, starting at `data()`.
using LeafTriangles = std::span<const uint32_t>;

/// The kernels compiled for one instruction set.
struct WideKernels {
    size_t width;
    void (*traceRays)(const WideTree&, Query, std::span<const Ray>, std::span<Hit>, const Progress&);
    void (*traceTile)(const WideTree&, const RayTile&, HitTile&, const Progress&);
    void (*traceTwoLevelRays)(const TwoLevelData&, Query, std::span<const Ray>, std::span<Hit>,
                              const Progress&);
    void (*traceTwoLevelTile)(const TwoLevelData&, const RayTile&, HitTile&, const Progress&);
    /// Writes at most `width` leaves. Returns, for each leaf, the maximum distance by which a hit can lie
    /// outside its triangles.
    std::array<float, maxLaneCount> (*writeLeaves)(WideTree&, size_t firstLeaf,
                                                   std::span<const LeafTriangles>, const Mesh&);
};

/// Returns the kernels for the best instruction set that the CPU supports.
WideKernels getWideKernels();

/// SoA layout: each row has `kernels.width` 32-bit elements, one per child or triangle.
struct WideTree {
    /// Rows: min x, max x, min y, max y, min z, max z, child references. Unused slots store an empty AABB.
    static constexpr size_t nodeRowCount = 7;
    /// Rows: x, y and z of each of the three vertices, then triangle indices. Unused slots store NaN
    /// vertices.
    static constexpr size_t leafRowCount = 10;
    static constexpr uint32_t leafFlag = 1U << 31;

    WideKernels kernels = getWideKernels();
    Buffer<float> nodes; ///< Empty for `BruteForce`, which tests every leaf.
    Buffer<float> leaves;
    size_t depth = 0; ///< The maximum number of interior nodes on a root-to-leaf path.

    size_t leafCount() const { return leaves.size() / (leafRowCount * kernels.width); }
    size_t byteCount() const { return nodes.span().size_bytes() + leaves.span().size_bytes(); }
};

WideTree buildWideTree(const Tree& tree, const Progress& progress);
/// Collapses the subtree at node `root` of `tree`, which must be a BVH.
WideTree buildWideSubtree(const TreeStructure& tree, uint32_t root, const Progress& progress);
/// Collapses `tlas` into wide nodes with one entry per leaf. `writeLeaf(leaf, entry)` is called concurrently,
/// and returns the distance by which a hit can lie outside the entry's AABB.
WideTree buildWideTlas(const Bvh& tlas, const Progress& progress,
                       const std::function<float(size_t, uint32_t)>& writeLeaf);

} // namespace raygrove::inline trace
