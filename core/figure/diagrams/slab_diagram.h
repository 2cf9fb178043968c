// Diagram of the slab test: a ray, an AABB and the ray's t interval in each slab.
#pragma once

#include "core/figure/diagram.h"
#include "core/table/table.h"

namespace raygrove::inline figure {

class SlabDiagram : public Diagram {
public:
    /// The overlap of the intervals is omitted unless `showsResult`.
    SlabDiagram(const Aabb& box, const Ray& ray, bool showsResult);

    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override;

    /// Returns one row each for the x slab, the y slab and the intersection of their intervals.
    Table toTable() const;

private:
    void paintIntervals(const Canvas& canvas, const QRectF& area, float tMax) const;

    Aabb m_box;
    Ray m_ray;
    bool m_showsResult;
    std::array<Vec2, 3> m_intervals{};
};

} // namespace raygrove::inline figure
