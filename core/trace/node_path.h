// Paths from the root of a tree to its nodes.
#pragma once

#include "core/accel/node_view.h"
#include "core/geometry/ray.h"
#include "core/trace/tree.h"

#include <string>

namespace raygrove::inline trace {

/// The nodes from the root to a target node, inclusive.
using NodePath = std::vector<NodeView>;

/// Returns the parent index of each node. The root is its own parent.
const std::vector<uint32_t>& getParentIndices(const Tree& tree);
/// Returns, for each triangle, the number of leaves that reference it. getReferenceCounts() caches the
/// result.
std::vector<uint32_t> computeReferenceCounts(const TreeStructure& tree);
const std::vector<uint32_t>& getReferenceCounts(const Tree& tree);
/// Returns an element of getReferenceCounts() or, in a two-level BVH, the count within the triangle's BLAS.
uint32_t countReferences(const Tree& tree, uint32_t triangle);

NodePath getNodePath(const Tree& tree, uint32_t node);

/// A path lists the child index at each level: "/" is the root, and "/1/0" is child 0 of its child 1.
std::string formatNodePath(const NodePath& nodePath);
/// Returns an empty path if `path` does not exist in `tree`.
NodePath findNodePath(const Tree& tree, std::string_view path);

/// Returns the path to the leaf in which `ray` found `hit`, or an empty path if there is no such leaf. In a
/// two-level BVH, it is a leaf of the TLAS.
NodePath findHitLeafPath(const Tree& tree, const Ray& ray, const Hit& hit);

} // namespace raygrove::inline trace
