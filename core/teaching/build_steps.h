// The intermediate results of binning, Morton sorting and flattening, which the builders do not keep.
#pragma once

#include "core/trace/tree.h"

#include <optional>
#include <vector>

namespace raygrove::inline teaching {

/// Each function below throws Error for a mesh that is not planar, or has more triangles than this.
inline constexpr uint32_t maxIllustratedTriangleCount = 200;

void requireSmallPlanarMesh(const Mesh& mesh);

struct CentroidBin {
    float begin = 0, end = 0; ///< The interval of x.
    std::vector<uint32_t> triangles;
    Aabb box;
    /// The SAH cost of the split at `end`, once all triangles are binned and if neither side is empty.
    std::optional<double> cost;
    bool isBest = false;
};

/// Assigns the first `triangleCount` triangles to bins along x, as the binned SAH builder does.
std::vector<CentroidBin> fillCentroidBins(const Mesh& mesh, int binCount, uint32_t triangleCount);

struct MortonCell {
    uint32_t triangle = 0;
    glm::uvec2 cell{0};
    uint32_t code = 0;
};

struct MortonCodes {
    int bitsPerAxis = 0;
    Aabb grid;
    std::vector<MortonCell> cells; ///< In the order of the triangles.
};

/// The bits of x are the more significant ones, as in the LBVH builder.
uint32_t encodeMorton2d(glm::uvec2 cell);
MortonCodes computeMortonCodes(const Mesh& mesh, int bitsPerAxis);

struct FlatNode {
    uint32_t node = 0; ///< Its index in the source tree.
    int level = 0;
    std::vector<uint32_t> children; ///< Indices into the flat array, as is `escape`.
    uint32_t escape = 0;            ///< The first index after the subtree.
    std::vector<uint32_t> triangles;
};

/// Lists the nodes in preorder. Throws Error unless `tree` has 1 to 63 nodes.
std::vector<FlatNode> flattenDepthFirst(const Tree& tree);

} // namespace raygrove::inline teaching
