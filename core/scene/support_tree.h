// Finds the extreme vertex of a mesh in a direction (its support function), in sublinear time.
#pragma once

#include "core/scene/mesh.h"

#include <span>

namespace raygrove::inline scene {

/// An implicit median-split tree over the vertices that the triangles reference.
class SupportTree {
public:
    explicit SupportTree(const Mesh& mesh);

    /// Returns the maximum of `lowerBound` and of dot(`plane`, (vertex, 1)) over all vertices.
    double findMaximum(const glm::dvec4& plane, double lowerBound) const
    {
        return searchNode(0, m_vertices, plane, lowerBound);
    }

private:
    void buildNode(size_t node, std::span<Vec3> vertices);
    double searchNode(size_t node, std::span<const Vec3> vertices, const glm::dvec4& plane,
                      double lowerBound) const;

    std::vector<Vec3> m_vertices;
    std::vector<Aabb> m_boxes; ///< The children of node i are 2i + 1 and 2i + 2.
};

} // namespace raygrove::inline scene
