// A mesh and its accelerator, ready for traversal: the output value of every accelerator node.
#pragma once

#include "core/accel/tree_origin.h"
#include "core/accel/tree_structure.h"
#include "core/accel/validation/coordinate_tolerance.h"

#include <memory>

namespace raygrove::inline trace {

struct TraversalData;
class TraversalOverride;

/// Only the factory functions make a tree, so its origin, depth and traversal data match its structure.
class Tree : public TreeStructure {
public:
    static Tree fromBuilder(std::shared_ptr<const Mesh> mesh, const Builder& builder,
                            const BuildSettings& settings, Progress& progress);
    /// Validates `structure` with `tolerance`, appending to its validation errors.
    static Tree fromImport(TreeStructure structure, TreeImport import, const CoordinateTolerance& tolerance,
                           const Progress& progress);
    /// Wraps a `structure` that `origin` produced outside the builder registry.
    static Tree fromStructure(TreeStructure structure, TreeOrigin origin,
                              std::shared_ptr<const TraversalOverride> traversalOverride,
                              const Progress& progress);

    /// Returns the result of `operation` on this tree. `structure` inherits the triangle padding, and is
    /// validated if this tree is invalid.
    Tree derive(TreeStructure structure, TreeOperation operation, const Progress& progress) const;
    void rename(Text label) { m_origin = m_origin.derive(tree_operations::Rename{std::move(label)}); }

    const TreeOrigin& origin() const { return m_origin; }
    Text label() const { return m_origin.label(); }
    /// The maximum node depth.
    int depth() const { return m_depth; }
    const std::shared_ptr<const TraversalData>& traversalData() const { return m_traversalData; }
    /// Null unless faults are injected.
    const TraversalOverride* traversalOverride() const { return m_traversalOverride.get(); }

    /// The wide BVH would mask validation errors and injected faults, is limited to `maxTreeDepth`, and does
    /// not support in-plane rays on a 2D mesh.
    bool needsGenericTraversal() const
    {
        return !validation.isValid() || m_traversalOverride || m_depth > maxTreeDepth || mesh->planar;
    }
    /// Returns whether secondary rays start at an offset from the surface.
    bool offsetsSecondaryRays() const;

    /// The total size of the accelerator and its wide BVH.
    size_t byteCount() const;

private:
    Tree(TreeStructure structure, TreeOrigin origin)
        : TreeStructure(std::move(structure)), m_origin(std::move(origin))
    {
    }

    /// Shares the BLAS data of `previous`, which may be null, if that has the same BLASes.
    void buildTraversalData(const Progress& progress, const TraversalData* previous = nullptr);

    TreeOrigin m_origin;
    int m_depth = 0;
    std::shared_ptr<const TraversalData> m_traversalData;
    std::shared_ptr<const TraversalOverride> m_traversalOverride;
};

/// Builds with the builder `name`, such as "brute", "bvh-binned" or "kd-sah". Throws `Error` for an unknown
/// name.
inline Tree buildTree(std::shared_ptr<const Mesh> mesh, std::string_view name, const BuildSettings& settings,
                      Progress& progress)
{
    return Tree::fromBuilder(std::move(mesh), getBuilder(name), settings, progress);
}

/// Returns a tree without an accelerator, whose hits are the reference for all others.
Tree makeBruteForceTree(std::shared_ptr<const Mesh> mesh, const Progress& progress);
/// Returns the brute force whose hits `tree` must reproduce exactly. For a two-level BVH, it transforms each
/// ray into the object space of each instance.
Tree makeReferenceTree(const Tree& tree, const Progress& progress);

/// Returns BLAS `index` of the two-level `tree` as a tree of its own, in object space.
Tree extractBlas(const Tree& tree, uint32_t index, const Progress& progress);

} // namespace raygrove::inline trace
