// Evaluates the SAH cost of a node's split, and of alternative splits of the same triangles.
#pragma once

#include "core/accel/prim_ref.h"
#include "core/trace/node_path.h"

namespace raygrove::inline editing {

/// A BVH partitions triangles by centroid; a KD-tree references a triangle on each side that it overlaps.
struct Split {
    int axis = 0;
    float position = 0;

    bool operator==(const Split&) const = default;
};

/// The terms of the SAH for a split whose children are both treated as leaves.
struct SplitCost {
    std::array<Aabb, 2> boxes;
    std::array<size_t, 2> triangleCounts{};
    std::array<double, 2> hitProbabilities{}; ///< Child-to-parent surface-area ratios.

    SahModel model;

    double cost() const { return model.computeSplitCost(hitProbabilities, triangleCounts); }
};

class SplitCostAnalysis {
public:
    /// A node with more than `maxTriangleCount` triangles is subsampled at a uniform stride.
    SplitCostAnalysis(const Tree& tree, const NodeView& node, const Progress& progress,
                      size_t maxTriangleCount = SIZE_MAX);

    SplitCost evaluateSplit(const Split& split) const;
    /// Returns the triangle indices on each side of `split`.
    std::array<std::vector<uint32_t>, 2> partitionTriangles(const Split& split) const;
    /// The references of the node's triangles, clipped to its AABB.
    std::span<const PrimRef> primRefs() const { return m_primRefs; }
    double leafCost() const { return m_model.computeLeafCost(m_primRefs.size()); }

    Aabb box;
    /// (position, cost) samples per axis: the minimum-cost split in each of a few hundred buckets.
    std::array<std::vector<Vec2>, 3> costCurves;
    std::optional<Split> bestSplit;
    Split midpoint, median; ///< Spatial median and object median on the longest axis.
    /// The node's existing split. The triangle sets of two BVH children need not be separable by a plane.
    std::optional<double> actualCost;
    std::optional<Split> actualSplit;

private:
    bool isOnSide(int side, const PrimRef& primRef, const Split& split) const;
    double computeHitProbability(const Aabb& child) const;
    std::vector<Vec2> sweepAxis(int axis) const;
    void findActualSplit(const NodeView& node);

    SahModel m_model;
    bool m_hasSplitPlanes, m_isPlanar;
    bool m_isSubsampled = false;
    std::vector<PrimRef> m_primRefs;
};

} // namespace raygrove::inline editing
