// Lays out and progressively renders a View at a fixed size.
#pragma once

#include "core/analysis/tree_statistics.h"
#include "core/figure/page/figure_layout.h"
#include "core/figure/scene/object_highlight.h"
#include "core/figure/scene/scene_panel_renderer.h"

#include <QSize>

namespace raygrove::inline figure {

class Figure {
public:
    /// Reuses renders that are still valid. `size` is in device pixels; `view.page`, if set, is scaled to fit
    /// it.
    void setView(const View& view, QSize size, const FigureStyle& style);

    /// Refines the least complete panel until `deadline`.
    void refine(Clock::time_point deadline, const Progress& progress);

    bool hasImage() const;
    bool isDone() const { return fraction() >= 1; }
    double fraction() const;

    /// Scheduling priority of the least complete panel. See TilePasses::getPriority().
    std::pair<int, double> getPriority() const;
    uint64_t tracedRayCount() const;
    void addToHeatGroups(HeatGroups& groups);
    /// Synchronizes the heatmaps with those of other visible figures. Call after all figures have been added
    /// to `groups`. May add work for refine().
    void joinHeatGroups(const HeatGroups& groups);

    /// If `drawBaseLayer` is false, the background and the renders stay transparent, for the caller to draw.
    TooltipProvider paint(QPainter& painter, const HeatGroups& groups, bool drawBaseLayer,
                          const Progress& progress);

    /// From the last paint() call, in the units of the `style` passed to setView().
    const HitRegions& hitRegions() const { return m_hitRegions; }

private:
    void configureScene(size_t index, ScenePanel scene);

    TooltipProvider paintScene(const Canvas& canvas, size_t index, const QRectF& visibleRect,
                               const HeatGroups& groups, bool drawBaseLayer, const Progress& progress);
    void paintAnnotations(const Canvas& canvas, const LiveValueProvider& getValue);
    Cell computeLiveValue(size_t panelIndex, LiveValue value, const Progress& progress);
    TooltipProvider convertToRequestedUnits(std::vector<std::pair<QRectF, TooltipProvider>> tooltipProviders);

    View m_view;
    FigureLayout m_layout;
    double m_requestedScale = 1;
    std::map<std::shared_ptr<const Tree>, TreeStatistics> m_treeStatistics; ///< Cache for the live values.
    std::map<size_t, ScenePanelRenderer> m_scenes; ///< Key: panel index, plus `maxPanelCount` for an inset.
    std::map<size_t, ObjectHighlight> m_objectHighlights; ///< Key: panel index.
    HitRegions m_hitRegions;
};

} // namespace raygrove::inline figure
