// Attributes the cost of a tree to the triangles of its mesh.
#pragma once

#include "core/analysis/sah_domain.h"

#include <functional>

namespace raygrove::inline analysis {

/// Returns each triangle's fraction of the sum of `nodeValues`. A node passes its value to its children in
/// proportion to the cost of their leaves, and a leaf to its triangles in proportion to the area of their
/// bounds, so a large triangle is charged for the leaf that it enlarges.
std::vector<float> attributeToTriangles(const Mesh& mesh, const Accelerator& accelerator,
                                        const SahDomain& domain,
                                        const std::function<double(const NodeView&)>& getNodeValue,
                                        const Progress& progress);
/// Returns each triangle's fraction of the SAH cost.
std::vector<float> computeSahFractions(const Mesh& mesh, const Accelerator& accelerator,
                                       const SahDomain& domain, const Progress& progress);

/// Returns, for each triangle, a leaf that references it, or nullopt if there is none.
std::vector<std::optional<uint32_t>> findTriangleLeaves(const Tree& tree, const Progress& progress);

} // namespace raygrove::inline analysis
