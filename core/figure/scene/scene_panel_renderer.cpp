#include "core/figure/scene/scene_panel_renderer.h"

#include "core/editing/subtree_editing.h"
#include "core/figure/scene/selection_overlay.h"
#include "core/qt_support/translation.h"
#include "core/render/debug_shading.h"
#include "core/table/table_text.h"

#include <QScopeGuard>
#include <glm/gtc/color_space.hpp>

#include <QSizeF>
#include <algorithm>
#include <cmath>

#include <QPaintEngine>
#include <QTransform>

namespace raygrove::inline figure {
namespace {

/// Compresses highlights with a tanh shoulder and encodes the result as sRGB.
QImage toneMap(const ProgressiveRenderer& renderer)
{
    constexpr int stepCount = 4096;
    constexpr float maxRadiance = 2;
    static const std::vector<uint8_t> srgbTable = [] {
        std::vector<uint8_t> table(stepCount + 1);
        for (int step = 0; step <= stepCount; ++step) {
            const float radiance = maxRadiance * step / stepCount;
            const float compressed =
                radiance < 0.6f ? radiance : 0.6f + 0.4f * std::tanh((radiance - 0.6f) / 0.4f);
            table[step] = qRound(255 * glm::convertLinearToSRGB(Vec3(compressed)).x);
        }
        return table;
    }();
    QImage image(renderer.projection().size.x, renderer.projection().size.y,
                 QImage::Format_ARGB32_Premultiplied);
    std::ranges::transform(renderer.colors(), reinterpret_cast<QRgb*>(image.bits()),
                           [&](const glm::vec4& sum) -> QRgb {
                               if (sum.a <= 0)
                                   return 0;
                               const float scale = stepCount / maxRadiance / sum.a;
                               const auto encodeChannel = [&](float radiance) {
                                   return srgbTable[static_cast<int>(
                                       std::max(0.0f, std::min(float(stepCount), radiance * scale)))];
                               };
                               return qPremultiply(qRgba(encodeChannel(sum.r), encodeChannel(sum.g),
                                                         encodeChannel(sum.b), qRound(255 * sum.a)));
                           });
    return image;
}

/// Blends the covered pixels of `image` toward a light color, which also reveals a dark mesh on a dark
/// background. Unless `keepsImage` is set, returns only the layer to draw over another rendering of the same
/// mesh.
QImage fadeImage(QImage image, float fade, const FigureStyle& style, bool keepsImage)
{
    QColor color = style.background.lightness() > 128 ? QColor(Qt::white) : QColor(0x9a9ca0);
    color.setAlphaF(fade);
    QPainter painter(&image);
    painter.setCompositionMode(keepsImage ? QPainter::CompositionMode_SourceAtop
                                          : QPainter::CompositionMode_SourceIn);
    painter.fillRect(image.rect(), color);
    painter.end();
    return image;
}

/// Whether the requests differ at most in the names of their trees. Only the copies of a tree share its
/// traversal data.
bool rendersSameImage(RenderRequest request, const RenderRequest& other)
{
    for (const auto tree : {&RenderRequest::tree, &RenderRequest::baselineTree})
        if (request.*tree && other.*tree &&
            (request.*tree)->traversalData() == (other.*tree)->traversalData())
            request.*tree = other.*tree;
    return request == other;
}

} // namespace

void ScenePanelRenderer::setPanel(const ScenePanel& panel, const QRect& area, const FigureStyle& style,
                                  const NodeView* isolatedNode, const std::optional<Crop>& crop)
{
    const auto nodeIndex = isolatedNode ? std::optional(isolatedNode->index) : std::nullopt;
    if (std::exchange(m_isolatedNode, nodeIndex) != nodeIndex || panel.request.tree != m_panel.request.tree)
        m_subtree =
            isolatedNode
                ? std::make_shared<const Tree>(extractSubtree(*panel.request.tree, *isolatedNode, Progress()))
                : nullptr;
    RenderRequest request = panel.request;
    request.tree = m_subtree ? m_subtree : request.tree;

    const glm::ivec2 size(area.width(), area.height());
    if (std::exchange(m_crop, crop) != crop || !m_renderer ||
        !rendersSameImage(request, m_renderer->request()) || m_renderer->projection().size != size) {
        if (m_renderer && m_renderer->request().tree != request.tree)
            m_boxPalette.reset();
        m_renderer = std::make_shared<ProgressiveRenderer>(request, size, crop);
        m_commonRenderer.reset();
        m_summary.reset();
        m_boxOverlay = m_toneMappedImage = {};
    }
    if (panel.boxes != m_panel.boxes || style != m_style)
        m_boxOverlay = {};
    m_panel = panel;
    m_area = area;
    m_style = style;
    updatePinnedRenderer();
}

void ScenePanelRenderer::updatePinnedRenderer()
{
    RenderRequest request = m_renderer->request();
    if (!m_panel.pinnedTree || m_renderer->heat().empty() || request.baselineTree || m_subtree || m_crop)
        return m_pinnedRenderer.reset();
    // An automatic camera would frame the pinned tree's mesh, which may differ.
    request.camera = resolveCamera(request.camera, *request.tree->mesh);
    request.tree = m_panel.pinnedTree;
    const glm::ivec2 size = getComparableRenderer().projection().size;
    if (m_pinnedRenderer && m_pinnedRenderer->request() == request &&
        m_pinnedRenderer->projection().size == size)
        return;
    m_pinnedRenderer = std::make_unique<ProgressiveRenderer>(request, size);
    m_pinnedSummary.reset();
}

ProgressiveRenderer& ScenePanelRenderer::getCurrentRenderer() const
{
    for (ProgressiveRenderer* renderer : {m_renderer.get(), m_commonRenderer.get(), m_pinnedRenderer.get()})
        if (renderer && !renderer->passes().isDone())
            return *renderer;
    return *m_renderer;
}

QRectF ScenePanelRenderer::area() const
{
    return {QPointF(m_area.topLeft()) / m_style.scale, QSizeF(m_area.size()) / m_style.scale};
}

Text ScenePanelRenderer::title() const
{
    // The renderer's trees may have previous names.
    RenderRequest request = m_panel.request;
    request.tree = m_subtree ? m_subtree : request.tree;
    if (request.baselineTree && m_renderer->heat().empty()) {
        const auto mismatchCount = std::ranges::count(m_renderer->colors(), mismatchColor);
        return (mismatchCount == 1 ? Text::tr("%1: 1 mismatched pixel")
                                   : Text::tr("%1: %2 mismatched pixels"))
            .arg(request.tree->label())
            .arg(Text::fromCount(mismatchCount));
    }
    const Text treeLabels =
        request.baselineTree
            ? Text::tr("%1  minus  %2").arg(request.tree->label()).arg(request.baselineTree->label())
            : request.tree->label();
    const auto* heatSettings = std::get_if<HeatmapSettings>(&request.settings);
    return heatSettings && heatSettings->device == Device::Gpu && m_renderer->passes().hasCoarseImage()
               ? Text::tr("%1, on %2").arg(treeLabels).arg(getGpuName())
               : treeLabels;
}

void ScenePanelRenderer::refine(Clock::time_point deadline, const Progress& progress)
{
    if (&getCurrentRenderer() != m_renderer.get())
        return getCurrentRenderer().refine(deadline, progress);
    if (m_renderer->passes().completedSampleCount() == 0) {
        m_boxOverlay = {};
        m_summary.reset();
    }
    m_toneMappedImage = {};
    m_renderer->refine(deadline, progress);
}

double ScenePanelRenderer::fraction() const
{
    double sum = 0;
    int rendererCount = 0;
    for (const auto* renderer : {m_renderer.get(), m_commonRenderer.get(), m_pinnedRenderer.get()}) {
        sum += renderer ? renderer->passes().fraction() : 0;
        rendererCount += renderer != nullptr;
    }
    return sum / rendererCount;
}

std::optional<double> ScenePanelRenderer::getPinnedMean()
{
    if (!m_pinnedRenderer || !m_pinnedRenderer->passes().isDone())
        return std::nullopt;
    if (!m_pinnedSummary)
        m_pinnedSummary = summarizeHeatValues(m_pinnedRenderer->collectComparableHeat());
    return m_pinnedSummary->mean;
}

std::optional<glm::ivec2> ScenePanelRenderer::findHottestPixel() const
{
    const std::vector<float>& heat = m_renderer->heat();
    const auto hottest =
        std::ranges::max_element(heat, {}, [](float value) { return std::isnan(value) ? -infinity : value; });
    if (hottest == heat.end() || std::isnan(*hottest))
        return std::nullopt;
    const int index = hottest - heat.begin();
    const int width = m_renderer->projection().size.x;
    return glm::ivec2(index % width, index / width);
}

const HeatSummary& ScenePanelRenderer::getLocalSummary()
{
    return m_summary ? *m_summary
                     : m_summary.emplace(summarizeHeatValues(m_renderer->collectComparableHeat()));
}

std::optional<HeatSummary> ScenePanelRenderer::getComparableSummary()
{
    if (!m_commonRenderer)
        return getLocalSummary();
    if (!m_commonSummary && m_commonRenderer->passes().isDone())
        m_commonSummary = summarizeHeatValues(m_commonRenderer->collectComparableHeat());
    return m_commonSummary;
}

void ScenePanelRenderer::addToHeatGroups(HeatGroups& groups)
{
    if (m_renderer->heat().empty())
        return;
    HeatGroup& group = groups[makeHeatGroupKey(m_panel.request)];
    group.scaleMax = std::max(group.scaleMax, getLocalSummary().scaleMax);
    group.addProjection(m_renderer->projection());
}

void ScenePanelRenderer::joinHeatGroup(const HeatGroups& groups)
{
    if (m_renderer->heat().empty())
        return;
    const glm::ivec2 size = groups.at(makeHeatGroupKey(m_panel.request)).computeCommonSize();
    if (m_commonRenderer && m_commonRenderer->projection().size == size)
        return;
    m_commonRenderer = size == m_renderer->projection().size
                           ? nullptr
                           : std::make_unique<ProgressiveRenderer>(m_renderer->request(), size);
    m_commonSummary.reset();
    updatePinnedRenderer();
}

const BoxPalette& ScenePanelRenderer::getBoxPalette(BoxColoring coloring, const Progress& progress)
{
    return m_boxPalette && m_boxPalette->coloring() == coloring
               ? *m_boxPalette
               : m_boxPalette.emplace(*m_renderer->request().tree, coloring, progress);
}

/// Marks the corners of the heatmap region over which the summary is computed.
void ScenePanelRenderer::paintCommonRegion(QPainter& painter, const QRectF& visibleRect) const
{
    constexpr double markLength = 8;
    const QRectF imageRect = area();
    const Projection& common = m_commonRenderer->projection();
    const QSizeF size = QSizeF(common.size.x, common.size.y) *
                        (m_renderer->projection().frameSide / common.frameSide / m_style.scale);
    if (visibleRect != imageRect ||
        (imageRect.width() - size.width() < markLength && imageRect.height() - size.height() < markLength))
        return;
    painter.setPen(QPen(Qt::white, 1.2));
    for (const int x : {-1, 1}) {
        for (const int y : {-1, 1}) {
            const QPointF corner =
                imageRect.center() + QPointF(x * (size.width() / 2 - 1), y * (size.height() / 2 - 1));
            painter.drawPolyline(
                std::array{corner - QPointF(x * markLength, 0), corner, corner - QPointF(0, y * markLength)}
                    .data(),
                3);
        }
    }
}

TooltipProvider ScenePanelRenderer::makeHeatTooltipProvider() const
{
    // A finished renderer's heat buffer is immutable, so it is shared instead of copied.
    using HeatBufferPtr = std::shared_ptr<const std::vector<float>>;
    return [heatValues = m_renderer->passes().isDone()
                             ? HeatBufferPtr(m_renderer, &m_renderer->heat())
                             : std::make_shared<const std::vector<float>>(m_renderer->heat()),
            size = m_renderer->projection().size, imageRect = area(),
            counter = std::get<HeatmapSettings>(m_panel.request.settings).counter](QPointF point) {
        const QPointF offset = point - imageRect.topLeft();
        const glm::ivec2 pixel = glm::clamp(
            glm::ivec2(offset.x() * size.x / imageRect.width(), offset.y() * size.y / imageRect.height()),
            glm::ivec2(0), size - 1);
        const float value = (*heatValues)[size_t(pixel.y) * size.x + pixel.x];
        return imageRect.contains(point) && !std::isnan(value)
                   ? localize(Text::tr("%1: %2").arg(getLabel(counter)).arg(toText(formatNumber(value))))
                   : QString();
    };
}

TooltipProvider ScenePanelRenderer::paint(const Canvas& canvas, const QRectF& visibleRect,
                                          const HeatGroups& groups, bool drawBaseLayer,
                                          const Progress& progress)
{
    QPainter& painter = canvas.painter;
    const QTransform toFigureUnits =
        QTransform::fromScale(1 / m_style.scale, 1 / m_style.scale).translate(m_area.left(), m_area.top());
    const QRect sourceRect =
        toFigureUnits.inverted().mapRect(visibleRect).toRect() & QRect({}, m_area.size());
    const auto drawLayer = [&](const QImage& image) {
        painter.drawImage(sourceRect.topLeft(),
                          sourceRect.size() == image.size() ? image : image.copy(sourceRect));
    };
    const bool isHeatmap = !m_renderer->heat().empty();
    {
        painter.save();
        const auto restoreGuard = qScopeGuard([&] { painter.restore(); }); // drawBoxes() may throw Cancelled.
        painter.setTransform(toFigureUnits, true);
        const float fade = m_panel.boxes ? m_panel.boxes->renderFade : 0;
        if (isHeatmap) {
            drawLayer(
                ColorScale(m_panel, groups).colorize(m_renderer->heat(), m_renderer->projection().size));
        } else if (drawBaseLayer || fade > 0) {
            m_toneMappedImage = m_toneMappedImage.isNull() ? toneMap(*m_renderer) : m_toneMappedImage;
            drawLayer(fade > 0 ? fadeImage(m_toneMappedImage, fade, m_style, drawBaseLayer)
                               : m_toneMappedImage);
        }

        // Dim the AABB overlay while a node or a traversal step is selected.
        if (const Selection* selection = canvas.selection;
            selection && (selection->getSelectedNode(*m_panel.request.tree) || selection->stepIndex))
            painter.setOpacity(0.3);
        // Lines are thinner in a small panel, such as one of a contact sheet, where they would merge.
        constexpr double fullWidthPanelSize = 240;
        const double lineScale = std::clamp(std::min(m_area.width(), m_area.height()) / fullWidthPanelSize,
                                            0.4 * m_style.scale, m_style.scale);
        if (const std::optional<BoxSettings>& boxes = m_panel.boxes;
            boxes && (painter.paintEngine()->type() == QPaintEngine::Raster || painter.opacity() < 1)) {
            drawLayer(m_boxOverlay =
                          m_boxOverlay.isNull()
                              ? drawBoxes(*m_renderer, *boxes, getBoxPalette(boxes->coloring, progress),
                                          lineScale, progress)
                              : m_boxOverlay);
        } else if (boxes) {
            std::vector<BoxLine> lines;
            if (const QImage rasterLayer =
                    drawBoxes(*m_renderer, *boxes, getBoxPalette(boxes->coloring, progress), lineScale,
                              progress, &lines);
                std::any_of(rasterLayer.constBits(), rasterLayer.constBits() + rasterLayer.sizeInBytes(),
                            std::identity()))
                drawLayer(rasterLayer);
            paintBoxLines(painter, std::move(lines), getBoxPalette(boxes->coloring, progress), sourceRect);
        }
    }
    if (m_commonRenderer && m_style.isInteractive)
        paintCommonRegion(painter, visibleRect);
    paintSelectionOverlay(canvas, *m_panel.request.tree, m_renderer->projection(), area(), visibleRect,
                          isHeatmap);
    return isHeatmap ? makeHeatTooltipProvider() : TooltipProvider();
}

} // namespace raygrove::inline figure
