// Render state of a ScenePanel: its ProgressiveRenderer and the cached layers derived from it.
#pragma once

#include "core/figure/scene/box_overlay.h"
#include "core/figure/scene/color_scale.h"

#include <QRect>

namespace raygrove::inline figure {

class ScenePanelRenderer {
public:
    /// Reuses the renderer if only the overlays changed. `area` is in device pixels. If `isolatedNode` is
    /// non-null, only its subtree is rendered.
    void setPanel(const ScenePanel& panel, const QRect& area, const FigureStyle& style,
                  const NodeView* isolatedNode, const std::optional<Crop>& crop = {});
    void refine(Clock::time_point deadline, const Progress& progress);

    const ProgressiveRenderer& renderer() const { return *m_renderer; }
    const ScenePanel& panel() const { return m_panel; }
    QRectF area() const;
    /// The tile passes of the renderer that refine() currently advances.
    const TilePasses& passes() const { return getCurrentRenderer().passes(); }
    /// Completion fraction, averaged over the renderers.
    double fraction() const;

    void addToHeatGroups(HeatGroups& groups);
    /// If the group's common size differs from this panel's resolution, adds a second render at that size for
    /// refine() to trace.
    void joinHeatGroup(const HeatGroups& groups);
    /// Statistics over the rays common to the heatmap's group. Empty until `m_commonRenderer` finishes.
    std::optional<HeatSummary> getComparableSummary();
    /// The mean of `ScenePanel::pinnedTree` over the same rays. Empty until it has been rendered.
    std::optional<double> getPinnedMean();
    std::optional<glm::ivec2> findHottestPixel() const;
    /// Returns the renderer from which getComparableSummary() is computed.
    const ProgressiveRenderer& getComparableRenderer() const
    {
        return m_commonRenderer ? *m_commonRenderer : *m_renderer;
    }

    /// Draws the region inside `visibleRect`, without annotations. If `drawBaseLayer` is false, a shaded
    /// render is omitted and only its overlays are drawn.
    TooltipProvider paint(const Canvas& canvas, const QRectF& visibleRect, const HeatGroups& groups,
                          bool drawBaseLayer, const Progress& progress);

    /// The tree's label, plus the mismatch count, baseline tree or GPU name where applicable.
    Text title() const;

private:
    /// Returns the first renderer that is not done, or `m_renderer`.
    ProgressiveRenderer& getCurrentRenderer() const;
    void updatePinnedRenderer();
    const HeatSummary& getLocalSummary();
    const BoxPalette& getBoxPalette(BoxColoring coloring, const Progress& progress);
    void paintCommonRegion(QPainter& painter, const QRectF& visibleRect) const;
    TooltipProvider makeHeatTooltipProvider() const;

    ScenePanel m_panel;
    QRect m_area;
    FigureStyle m_style;
    std::shared_ptr<ProgressiveRenderer> m_renderer;
    std::unique_ptr<ProgressiveRenderer> m_commonRenderer; ///< See HeatGroup::computeCommonSize().
    std::unique_ptr<ProgressiveRenderer> m_pinnedRenderer;
    std::optional<Crop> m_crop;
    std::optional<uint32_t> m_isolatedNode;
    std::shared_ptr<const Tree> m_subtree;

    /// Caches; each is cleared when invalidated.
    QImage m_boxOverlay, m_toneMappedImage;
    std::optional<BoxPalette> m_boxPalette;
    std::optional<HeatSummary> m_summary, m_commonSummary, m_pinnedSummary;
};

} // namespace raygrove::inline figure
