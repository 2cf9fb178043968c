// The rays over which an SAH cost is averaged, and each node's term of that cost.
#pragma once

#include "core/scene/mesh_repair.h"
#include "core/trace/node_path.h"

namespace raygrove::inline analysis {

class SahDomain {
public:
    /// The rays through the bounds of `mesh`, as in the reported SAH cost.
    explicit SahDomain(const Mesh& mesh) : SahDomain({.inlierBounds = mesh.bounds}, mesh.planar) {}
    /// With outliers, nearly every ray through the bounds of `mesh` misses the scene and all trees cost about
    /// 1, so diagnostics restrict the rays to the bounds of the other triangles.
    static SahDomain excludeOutliers(const Mesh& mesh, const Progress& progress)
    {
        return {findOutliers(mesh, progress), mesh.planar};
    }

    const Outliers& outliers() const { return m_outliers; }

    bool hasArea() const { return m_area > 0; }

    /// Returns the probability that a ray through the domain intersects `box`, which is 1 unless hasArea().
    double computeHitProbability(const Aabb& box) const;
    double computeNodeCost(const NodeView& node) const
    {
        return node.computeCost(reportedSahModel) * computeHitProbability(node.box);
    }
    double computeCost(const Accelerator& accelerator, const Progress& progress) const;
    /// Returns the cost of each node's subtree, by node index.
    std::vector<double> computeSubtreeCosts(const Accelerator& accelerator, const Progress& progress) const;

private:
    SahDomain(Outliers outliers, bool isPlanar)
        : m_outliers(std::move(outliers)), m_isPlanar(isPlanar),
          m_area(computeHalfArea(m_outliers.inlierBounds, isPlanar))
    {
    }

    Outliers m_outliers;
    bool m_isPlanar;
    double m_area;
};

} // namespace raygrove::inline analysis
