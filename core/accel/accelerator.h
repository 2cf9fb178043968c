// An acceleration structure of any kind, and its capabilities.
#pragma once

#include "core/accel/bvh/bvh.h"
#include "core/accel/grid/grid.h"
#include "core/accel/kdtree/kd_tree.h"
#include "core/accel/octree/octree.h"
#include "core/accel/two_level/two_level_bvh.h"

#include <concepts>
#include <utility>
#include <variant>

namespace raygrove::inline accel {

/// No accelerator: every ray is tested against every primitive.
struct BruteForce {
    static constexpr AcceleratorTraits traits{.key = "brute"};

    bool operator==(const BruteForce&) const = default;
};

/// A hierarchy whose leaves reference triangles.
template <class Kind>
concept Hierarchy = Kind::traits.hasHierarchy && !Kind::traits.hasInstances;

/// The kind whose node layout `Kind` has: itself, or its base class.
template <Hierarchy Kind>
using NodeLayout = std::conditional_t<Kind::traits.hasSplitPlanes, KdTree, Bvh>;

/// Editors and metrics query the capabilities, and read nodes through NodeView. Code that depends on a node
/// layout calls `visit()` once per batch of work, so a new kind fails to compile wherever it needs code.
class Accelerator {
public:
    using Kinds = std::variant<BruteForce, Bvh, KdTree, TwoLevelBvh, Grid, Octree>;

    Accelerator() = default;
    template <class Kind>
        requires requires { Kind::traits; }
    Accelerator(Kind structure) : m_structure(std::move(structure))
    {
    }

    decltype(auto) visit(this auto& self, const auto& visitor)
    {
        return std::visit(visitor, self.m_structure);
    }
    /// Returns null if the accelerator is of another kind. For algorithms that exist for one layout only.
    template <class Kind>
    auto* getIf(this auto& self)
    {
        return std::get_if<Kind>(&self.m_structure);
    }

    const AcceleratorTraits& traits() const;
    bool hasHierarchy() const { return traits().hasHierarchy; }
    bool hasSplitPlanes() const { return traits().hasSplitPlanes; }
    bool hasDisjointCells() const { return traits().hasDisjointCells; }
    bool isUniform() const { return traits().isUniform; }
    bool canRefit() const { return traits().canRefit; }
    bool hasInstances() const { return traits().hasInstances; }
    /// Throws Error if `hasInstances()`. Code that needs the triangles of a node calls it first.
    void requireSingleLevel() const;

    size_t nodeCount() const;
    size_t byteCount() const;
    /// Returns the index of the first child of `node`, and the child count. Siblings are contiguous.
    std::pair<uint32_t, uint32_t> getChildRange(uint32_t node) const;
    /// Returns the maximum node depth, which is 0 for a single node or none.
    int computeDepth() const;
    /// The root is its own parent.
    std::vector<uint32_t> computeParentIndices() const;

    bool operator==(const Accelerator&) const = default;

private:
    Kinds m_structure;
};

[[noreturn]] void throwNotSingleLevelError();

} // namespace raygrove::inline accel
