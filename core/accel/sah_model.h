// The surface area heuristic (SAH), for the builders, the metrics, the Split Explorer and playback.
#pragma once

#include "core/scene/mesh.h"

#include <array>
#include <cstddef>

namespace raygrove::inline accel {

struct SahModel {
    float traversalCost = 1;    ///< Ct
    float intersectionCost = 1; ///< Ci
    float emptyBonus = 0;

    double computeLeafCost(size_t primCount) const { return double(intersectionCost) * primCount; }

    /// Returns the cost of visiting one node, without its descendants.
    double computeNodeCost(bool isLeaf, size_t primCount) const
    {
        return isLeaf ? computeLeafCost(primCount) : traversalCost;
    }

    /// Returns the factor that the empty-space bonus applies to the cost of a split.
    double getBonusFactor(std::array<size_t, 2> primCounts) const
    {
        return primCounts[0] == 0 || primCounts[1] == 0 ? 1.0 - emptyBonus : 1;
    }

    /// Returns the cost of a split whose children are leaves. `hitProbabilities` are the child-to-parent
    /// surface-area ratios.
    double computeSplitCost(std::array<double, 2> hitProbabilities, std::array<size_t, 2> primCounts) const
    {
        return getBonusFactor(primCounts) *
               (traversalCost + hitProbabilities[0] * computeLeafCost(primCounts[0]) +
                hitProbabilities[1] * computeLeafCost(primCounts[1]));
    }

    /// Returns `computeLeafCost() <= computeSplitCost()` for non-empty children, with both sides multiplied
    /// by `area` to avoid a division. `childCost` is the sum of area times primitive count over both
    /// children.
    bool isLeafCheaper(size_t primCount, float area, float childCost) const
    {
        return intersectionCost * (primCount * area - childCost) <= traversalCost * area;
    }
};

/// Every reported cost uses Ct = Ci = 1, so that trees built with different constants are comparable.
inline constexpr SahModel reportedSahModel;

/// Returns the area that normalizes every reported cost. It uses the mesh bounds rather than the root's AABB,
/// since a loose root would lower any tree's cost.
inline float computeSahReferenceArea(const Mesh& mesh)
{
    return computeHalfArea(mesh.bounds, mesh.planar);
}

} // namespace raygrove::inline accel
