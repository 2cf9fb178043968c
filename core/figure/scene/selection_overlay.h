// Draws the selection and the nodes with validation errors over a scene panel.
#pragma once

#include "core/figure/diagram.h"

namespace raygrove::inline figure {

/// `projection` maps onto `area`; drawing is clipped to `visibleRect`.
void paintSelectionOverlay(const Canvas& canvas, const Tree& tree, const Projection& projection,
                           const QRectF& area, const QRectF& visibleRect, bool isHeatmap);

/// Draws short lines along the edges at each corner of `box`, which are visible through the geometry.
void paintBoxCorners(const Canvas& canvas, const Tree& tree, const Projection& projection, const QRectF& area,
                     const QRectF& visibleRect, const Aabb& box);

void paintRegionOutline(const Canvas& canvas, const Tree& tree, const Projection& projection,
                        const QRectF& area, const QRectF& visibleRect, const std::array<Vec3, 4>& corners);

} // namespace raygrove::inline figure
