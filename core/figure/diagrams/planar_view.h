// Draws a 2D mesh with its tree's AABBs or split planes, the selected node, the ray and the last split.
#pragma once

#include "core/editing/playback.h"
#include "core/figure/diagram.h"

namespace raygrove::inline figure {

class PlanarView : public Diagram {
public:
    /// Throws Error if the mesh is not planar.
    PlanarView(std::shared_ptr<const Tree> tree, int lastLevel, const Progress& progress);

    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override;

private:
    std::shared_ptr<const Tree> m_tree;
    int m_lastLevel;
    std::vector<SplitCandidate> m_candidates;
};

} // namespace raygrove::inline figure
