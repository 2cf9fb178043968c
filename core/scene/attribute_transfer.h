// Carries texture coordinates and vertex colors from a mesh to its subdivided or decimated version.
#pragma once

#include "core/scene/corner_attributes.h"

#include <utility>

namespace raygrove::inline scene {

/// A point on the source mesh, as a convex combination of up to three welded vertices of one triangle.
struct VertexBlend {
    std::array<uint32_t, 3> vertices{};
    Vec3 weights{1, 0, 0}; ///< A zero weight marks an unused entry.
};

/// Requires that `a` and `b` lie on a common triangle.
VertexBlend computeMidpointBlend(const VertexBlend& a, const VertexBlend& b);

class AttributeTransfer {
public:
    /// `source` must have attributes. `weldMap` is the result of computeWeldMap(). Both must outlive this
    /// object.
    AttributeTransfer(const Mesh& source, std::span<const uint32_t> weldMap);

    /// Appends the next output corner, which is at `blend` on a face that derives from `sourceTriangle`.
    void appendCorner(uint32_t sourceTriangle, const VertexBlend& blend);
    /// The result has no normals, since remeshing changes the surface.
    CornerAttributes build() && { return std::move(m_output); }

private:
    size_t findSourceCorner(uint32_t sourceTriangle, uint32_t vertex) const;
    uint32_t getWeldedVertex(size_t corner) const
    {
        return m_weldMap[m_source.triangles[corner / 3][corner % 3]];
    }

    const Mesh& m_source;
    std::span<const uint32_t> m_weldMap;
    /// For each welded vertex, a linked list of its corners, terminated by UINT32_MAX.
    std::vector<uint32_t> m_firstCorners, m_nextCorners;
    CornerAttributes m_output;
};

} // namespace raygrove::inline scene
