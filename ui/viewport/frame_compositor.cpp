#include "ui/viewport/frame_compositor.h"

#include "core/figure/scene/legends.h"
#include "ui/controls/offscreen_painting.h"
#include "ui/theme/theme.h"
#include "ui/viewport/gizmo.h"

#include <QFontMetricsF>
#include <QPainter>

namespace raygrove::inline ui {

QRectF layOutReadout(QSizeF size, QPointF pointer, const QRectF& area)
{
    constexpr double titleAndLegendHeight = 52;
    constexpr double cursorHeight = 16;
    const double minTop = area.top() + titleAndLegendHeight;
    const double topAbovePointer = pointer.y() - size.height();
    return {{std::max(std::min(pointer.x() + 2, area.right() - size.width()), area.left()),
             topAbovePointer >= minTop ? topAbovePointer : std::max(pointer.y() + cursorHeight, minTop)},
            size};
}

FrameCompositor::FrameCompositor(QWidget& widget, std::function<void()> onMeshUploaded)
    : m_widget(widget), m_onMeshUploaded(std::move(onMeshUploaded))
{
}

void FrameCompositor::delegateBaseLayer(ViewRequest& request) const
{
    View& view = request.view;
    const bool isSinglePanel =
        view.panels.size() == 1 && !view.page && !(view.selection && view.selection->isolatesNode);
    auto* scene = isSinglePanel ? std::get_if<ScenePanel>(view.panels.data()) : nullptr;
    auto* settings = scene ? std::get_if<RenderSettings>(&scene->request.settings) : nullptr;
    if (m_capabilities && !m_isCovered && settings && canRasterize(*scene->request.tree->mesh, *settings) &&
        scene->request.tree->mesh->triangleCount() <= m_capabilities->maxTriangleCount()) {
        request.withBaseLayer = false;
        settings->sampleCount = 1; // Only the depth buffer is needed, for the AABB overlay.
    }
}

void FrameCompositor::paintOverlays(QPainter& painter, const Frame& frame,
                                    const ViewportOverlays& overlays) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    if (overlays.isStale) {
        QColor veil = theme().figure.background;
        veil.setAlphaF(0.75f);
        painter.fillRect(m_widget.rect(), veil);
    }
    const std::vector<SceneRegion>& scenes = frame.hitRegions.scenes;
    if (!scenes.empty() && !frame.viewRequest.view.page)
        paintGizmo(painter, resolveCamera(scenes.front().request.camera, *scenes.front().request.tree->mesh),
                   m_widget.rect());
    overlays.paintGesture(painter);
    painter.scale(theme().scale, theme().scale);
    QRectF area({}, QSizeF(m_widget.size()) / theme().scale);
    if (!overlays.statusMessage.isEmpty())
        paintMessage(painter, area, overlays.statusMessage, theme().figure);
    if (overlays.readout.isEmpty())
        return;
    const QPointF pointer = overlays.pointerPosition / theme().scale;
    for (const SceneRegion& scene : scenes)
        if (scene.area.contains(pointer))
            area.setTop(scene.area.top());
    const QSizeF textSize = QFontMetricsF(makeFigureFont(12))
                                .boundingRect({0, 0, 260, 0}, Qt::TextWordWrap, overlays.readout)
                                .size();
    paintMessage(painter, layOutReadout(textSize + QSizeF(42, 22), pointer, area), overlays.readout,
                 theme().figure);
}

void FrameCompositor::composite(const Frame& frame, const ViewportOverlays& overlays)
{
    if (m_widget.size().isEmpty())
        return;
    // Widgets cannot overlap Qt3D's native window, so the overlays are painted into the image.
    const double pixelRatio = m_widget.devicePixelRatioF();
    if (const QSize size = m_widget.size() * pixelRatio; m_image.size() != size || !m_image.isDetached())
        m_image = QImage(size, QImage::Format_ARGB32_Premultiplied);
    runOnThreadPool([&] {
        m_image.fill(frame.viewRequest.withBaseLayer ? theme().figure.background : Qt::transparent);
        QPainter painter(&m_image);
        painter.drawImage(m_image.rect(), frame.image);
        painter.scale(pixelRatio, pixelRatio);
        paintOverlays(painter, frame, overlays);
    });
    presentImage(frame);
}

void FrameCompositor::presentImage(const Frame& frame)
{
    const bool usesSurface = m_capabilities && !m_isCovered && !frame.image.isNull() &&
                             (!frame.viewRequest.withBaseLayer || m_capabilities->isHardwareAccelerated);
    if (usesSurface && !m_surface) {
        m_surface = GlSurface::create(&m_widget, m_onMeshUploaded);
        resizeSurface();
    }
    if (m_surface)
        m_surface->widget().setVisible(usesSurface);
    if (!usesSurface || !m_surface)
        return m_widget.update();

    std::optional<RasterScene> rasterScene;
    if (!frame.viewRequest.withBaseLayer && !frame.hitRegions.scenes.empty()) {
        const RenderRequest& request = frame.hitRegions.scenes.front().request;
        rasterScene = {request.tree->mesh,
                       {request.camera, *request.tree->mesh, {frame.image.width(), frame.image.height()}},
                       std::get<RenderSettings>(request.settings).shading};
    }
    m_surface->present(m_image, rasterScene, theme().figure.background);
}

void FrameCompositor::resizeSurface()
{
    if (m_surface)
        m_surface->widget().setGeometry(m_widget.rect());
}

void FrameCompositor::paintWidget() const
{
    QPainter painter(&m_widget);
    painter.fillRect(m_widget.rect(), theme().figure.background);
    if (!m_surface || m_surface->widget().isHidden())
        painter.drawImage(m_widget.rect(), m_image);
}

} // namespace raygrove::inline ui
