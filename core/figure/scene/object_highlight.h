// Marks the selected objects in a scene panel: an outline of their visible and cut-away parts, and their
// AABB's corners.
#pragma once

#include "core/figure/diagram.h"
#include "core/scene/objects.h"

#include <QImage>

namespace raygrove::inline figure {

class ObjectHighlight {
public:
    /// `scene` is the rendered panel, and `projection` its projection. Draws only inside `visibleRect`.
    void paint(const Canvas& canvas, const std::shared_ptr<const ObjectNames>& names,
               const SceneRegion& scene, const Projection& projection, const QRectF& visibleRect);

private:
    /// The inputs from which the members below were computed.
    std::shared_ptr<const ObjectNames> m_names;
    std::shared_ptr<const Mesh> m_mesh;
    std::shared_ptr<const std::vector<uint32_t>> m_hitTriangles;

    TriangleRanges m_triangles;
    Aabb m_bounds;
    QImage m_outline;
};

} // namespace raygrove::inline figure
