#include "core/figure/figure.h"

#include "core/figure/charts/chart.h"
#include "core/figure/page/annotations.h"
#include "core/figure/scene/legends.h"
#include "core/figure/scene/selection_overlay.h"
#include "core/qt_support/translation.h"

#include <QPoint>
#include <QScopeGuard>
#include <QTransform>
#include <ranges>

namespace raygrove::inline figure {
namespace {

/// In figure units.
constexpr double colorBarHeight = 46;

bool isHeatmap(const ScenePanel& scene)
{
    return std::holds_alternative<HeatmapSettings>(scene.request.settings);
}

} // namespace

void Figure::setView(const View& view, QSize size, const FigureStyle& style)
{
    // Nothing is modified if the layout throws, since a figure is still painted after an error.
    View newView = view;
    if (view.panels.size() != 2)
        newView.wipePosition.reset();
    m_layout = {newView, size, style};
    m_view = std::move(newView);
    m_requestedScale = style.scale;
    std::erase_if(m_objectHighlights, [&](const auto& entry) {
        return !view.selectedObjects || entry.first >= view.panels.size();
    });
    std::erase_if(m_treeStatistics, [&](const auto& entry) {
        return std::ranges::none_of(view.panels, [&](const Panel& panel) {
            const auto* scene = std::get_if<ScenePanel>(&panel);
            return scene && scene->request.tree == entry.first;
        });
    });

    std::erase_if(m_scenes, [&](const auto& entry) {
        const size_t index = entry.first % maxPanelCount;
        const auto* scene =
            index < view.panels.size() ? std::get_if<ScenePanel>(&view.panels[index]) : nullptr;
        return !scene || (entry.first >= maxPanelCount && !scene->inset);
    });
    for (size_t index = 0; index < view.panels.size(); ++index)
        if (const auto* scene = std::get_if<ScenePanel>(&view.panels[index]))
            configureScene(index, *scene);
}

void Figure::configureScene(size_t index, ScenePanel scene)
{
    const NodeView* selectedNode =
        m_view.selection ? m_view.selection->getSelectedNode(*scene.request.tree) : nullptr;
    if (Camera& camera = scene.request.camera;
        selectedNode && selectedNode->level > 0 && camera.cutaway == Cutaway::On)
        camera.cutawaySubject = selectedNode->box;

    // Reserve a strip for the color bar, so that it does not occlude heatmap pixels.
    QRect area = m_layout.getPanelRect(index);
    if (isHeatmap(scene) && m_layout.content().hasPanelColorBars)
        area.setHeight(std::max(area.height() - qRound(colorBarHeight * m_layout.style().scale), 1));
    const NodeView* isolatedNode = selectedNode && m_view.selection->isolatesNode ? selectedNode : nullptr;
    m_scenes[index].setPanel(scene, area, m_layout.style(), isolatedNode);
    if (!scene.inset)
        return;

    const glm::ivec2 fullSize(area.width(), area.height());
    m_scenes[maxPanelCount + index].setPanel(
        scene, computeInsetRect(*scene.inset, area), m_layout.style(), isolatedNode,
        Crop{fullSize, scene.inset->center * Vec2(fullSize), scene.inset->zoom});
}

void Figure::refine(Clock::time_point deadline, const Progress& progress)
{
    const auto nextScene = std::ranges::min_element(
        m_scenes, {}, [](const auto& scene) { return scene.second.passes().getPriority(); });
    if (!isDone())
        nextScene->second.refine(deadline, progress);
}

bool Figure::hasImage() const
{
    return std::ranges::all_of(
        m_scenes, [](const auto& scene) { return scene.second.renderer().passes().hasCoarseImage(); });
}

double Figure::fraction() const
{
    double sum = 0;
    for (const auto& [index, scene] : m_scenes)
        sum += scene.fraction();
    return m_scenes.empty() ? 1 : sum / m_scenes.size();
}

std::pair<int, double> Figure::getPriority() const
{
    std::pair minPriority(1, 1.0);
    for (const auto& [index, scene] : m_scenes)
        minPriority = std::min(minPriority, scene.passes().getPriority());
    return minPriority;
}

uint64_t Figure::tracedRayCount() const
{
    uint64_t sum = 0;
    for (const auto& [index, scene] : m_scenes)
        sum += scene.renderer().tracedRayCount();
    return sum;
}

void Figure::addToHeatGroups(HeatGroups& groups)
{
    for (auto& [index, scene] : m_scenes)
        if (index < maxPanelCount)
            scene.addToHeatGroups(groups);
}

void Figure::joinHeatGroups(const HeatGroups& groups)
{
    for (auto& [index, scene] : m_scenes)
        if (index < maxPanelCount)
            scene.joinHeatGroup(groups);
}

TooltipProvider Figure::paintScene(const Canvas& canvas, size_t index, const QRectF& visibleRect,
                                   const HeatGroups& groups, bool drawBaseLayer, const Progress& progress)
{
    QPainter& painter = canvas.painter;
    ScenePanelRenderer& panelRenderer = m_scenes[index];
    const ScenePanel& scene = panelRenderer.panel();
    const QRectF area = panelRenderer.area();
    const TooltipProvider tooltipProvider =
        panelRenderer.paint(canvas, visibleRect & area, groups, drawBaseLayer, progress);
    const ProgressiveRenderer& renderer = panelRenderer.renderer();
    m_hitRegions.scenes.push_back({area, scene.request, renderer.projection().size,
                                   renderer.request().tree->mesh, renderer.shareHitTriangles(),
                                   panelRenderer.findHottestPixel()});
    if (m_view.regionCorners)
        paintRegionOutline(canvas, *scene.request.tree, renderer.projection(), area, visibleRect & area,
                           *m_view.regionCorners);
    if (m_view.selectedObjects)
        m_objectHighlights[index].paint(canvas, m_view.selectedObjects, m_hitRegions.scenes.back(),
                                        renderer.projection(), visibleRect & area);
    if (scene.inset) {
        ScenePanelRenderer& inset = m_scenes[maxPanelCount + index];
        painter.fillRect(inset.area(), canvas.style.background);
        HitRegions unusedHitRegions;
        FigureStyle insetStyle = canvas.style;
        insetStyle.isInteractive = false;
        inset.paint({painter, insetStyle, canvas.selection, unusedHitRegions}, inset.area(), groups, true,
                    progress);
        paintInsetFrames(canvas, *scene.inset, index, area, inset.area());
    }

    if (isHeatmap(scene) && m_layout.content().hasPanelColorBars)
        paintColorBar(
            painter,
            {visibleRect.left(), area.bottom(), visibleRect.width(), visibleRect.bottom() - area.bottom()},
            ColorScale(scene, groups), panelRenderer, canvas.style);
    if (!m_view.page)
        paintTitle(painter, visibleRect, localize(panelRenderer.title()), canvas.style);
    paintLegend(painter, visibleRect.translated(0, m_view.page ? 0 : 24),
                m_layout.content().panelLegends[index], canvas.style);
    return tooltipProvider;
}

Cell Figure::computeLiveValue(size_t panelIndex, LiveValue value, const Progress& progress)
{
    ScenePanelRenderer& panelRenderer = m_scenes[panelIndex];
    if (value == LiveValue::Tree)
        return panelRenderer.title();
    if (value < LiveValue::Nodes)
        return getUnmeasuredValue(panelRenderer.panel(), value);
    if (value < LiveValue::Mean) {
        const std::shared_ptr<const Tree>& tree = panelRenderer.panel().request.tree;
        if (!m_treeStatistics.contains(tree))
            m_treeStatistics.emplace(tree, computeTreeStatistics(*tree, progress));
        const auto& total = m_treeStatistics[tree].total;
        return value == LiveValue::Sah ? Cell(total.sahCost)
                                       : Cell(value == LiveValue::Nodes ? total.nodeCount : total.leafCount);
    }
    const std::optional<HeatSummary> summary = panelRenderer.getComparableSummary();
    if (!summary)
        return {};
    return std::array{summary->mean, summary->median, summary->percentile95,
                      summary->maximum}[std::to_underlying(value) - std::to_underlying(LiveValue::Mean)];
}

void Figure::paintAnnotations(const Canvas& canvas, const LiveValueProvider& getValue)
{
    std::vector<size_t> annotationCounts(m_view.panels.size());
    for (const Annotation& annotation : m_view.annotations) {
        const size_t index = annotation.panelIndex;
        paintAnnotation(canvas, annotation,
                        expandPlaceholders(annotation.text, m_view.panels, index, getValue),
                        annotationCounts.at(index)++,
                        m_scenes.contains(index) ? m_scenes[index].area()
                                                 : m_layout.toFigureUnits(m_layout.getPanelRect(index)));
    }
}

TooltipProvider Figure::paint(QPainter& painter, const HeatGroups& groups, bool drawBaseLayer,
                              const Progress& progress)
{
    const FigureStyle& style = m_layout.style();
    const bool hasBackground = drawBaseLayer && style.background.alpha() > 0;
    const bool hasDividers = m_view.panels.size() > 1 && !m_view.page && style.background.lightness() < 128;
    if (hasBackground)
        painter.fillRect(m_layout.pageRect(), hasDividers ? style.grid : style.background);
    m_hitRegions = {};
    const Canvas canvas{painter, style, m_view.selection.get(), m_hitRegions};
    painter.save();
    const auto restoreGuard = qScopeGuard([&] { painter.restore(); }); // Painting may throw Cancelled.
    painter.scale(style.scale, style.scale);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(style.makeFont());

    std::vector<std::pair<QRectF, TooltipProvider>> tooltipProviders;
    for (size_t index = 0; index < m_view.panels.size(); ++index) {
        QRect pixelRect = m_layout.getPanelRect(index);
        if (const int wipeOffset = qRound(m_view.wipePosition.value_or(0) * pixelRect.width());
            m_view.wipePosition)
            pixelRect.adjust(index == 0 ? 0 : wipeOffset + 1, 0,
                             index == 0 ? wipeOffset - 1 - pixelRect.width() : 0, 0);
        if (pixelRect.isEmpty())
            continue;
        const QRectF area = m_layout.toFigureUnits(pixelRect);
        if (m_view.page && !m_view.wipePosition)
            m_hitRegions.panels.push_back(m_layout.getCellRect(index));
        if (hasBackground && hasDividers)
            painter.fillRect(area, style.background);
        TooltipProvider& tooltipProvider = tooltipProviders.emplace_back(area, TooltipProvider()).second;
        const Panel& panel = m_view.panels[index];
        painter.save();
        const auto panelRestoreGuard = qScopeGuard([&] { painter.restore(); });
        if (const auto* plot = std::get_if<PlotPanel>(&panel))
            tooltipProvider = paintPlot(painter, area, *plot, style, m_layout.hasPlotLegends());
        else if (const auto* table = std::get_if<TablePanel>(&panel))
            tooltipProvider = paintTable(painter, area, **table, style);
        else if (const auto* diagram = std::get_if<DiagramPanel>(&panel))
            tooltipProvider = (*diagram)->paint(canvas, area);
        else
            tooltipProvider = paintScene(canvas, index, area, groups, drawBaseLayer, progress);
    }
    const auto getValue = [&](size_t index, LiveValue value) {
        return computeLiveValue(index, value, progress);
    };
    paintAnnotations(canvas, getValue);
    m_layout.paintPageElements(painter, m_view, groups, getValue);
    if (m_view.footer)
        m_view.footer->paint(canvas, m_layout.footerRect());
    return convertToRequestedUnits(std::move(tooltipProviders));
}

/// A page overrides the scale of the style, so the hit regions and tooltips are converted to the caller's
/// units.
TooltipProvider
Figure::convertToRequestedUnits(std::vector<std::pair<QRectF, TooltipProvider>> tooltipProviders)
{
    const double toLocalScale = m_requestedScale / m_layout.style().scale;
    const QTransform toRequestedUnits = QTransform::fromScale(1 / toLocalScale, 1 / toLocalScale);
    for (SceneRegion& scene : m_hitRegions.scenes)
        scene.area = toRequestedUnits.mapRect(scene.area);
    for (QRectF& panel : m_hitRegions.panels)
        panel = toRequestedUnits.mapRect(panel);
    for (Handle& handle : m_hitRegions.handles) {
        handle.shape = toRequestedUnits.map(handle.shape);
        handle.mapToEvent = [mapToEvent = handle.mapToEvent, toLocalScale](QPointF point) {
            return mapToEvent(point * toLocalScale);
        };
    }
    return [tooltipProviders = std::move(tooltipProviders), toLocalScale](QPointF point) {
        const auto match = std::ranges::find_if(tooltipProviders, [&](const auto& entry) {
            return entry.second && entry.first.contains(point * toLocalScale);
        });
        return match == tooltipProviders.end() ? QString() : match->second(point * toLocalScale);
    };
}

} // namespace raygrove::inline figure
