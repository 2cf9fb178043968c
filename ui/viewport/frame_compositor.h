// Composites a rendered frame with a viewport's overlays, and presents it with or without OpenGL.
#pragma once

#include "core/figure/render_scheduler.h"
#include "ui/viewport/gl_surface.h"

namespace raygrove::inline ui {

struct ViewportOverlays {
    QString statusMessage;
    bool isStale = false;    ///< Dims the frame.
    QString readout;         ///< Drawn beside `pointerPosition`.
    QPointF pointerPosition; ///< In widget coordinates.
    std::function<void(QPainter&)> paintGesture;
};

class FrameCompositor {
public:
    /// See GlSurface::create() for `onMeshUploaded`.
    FrameCompositor(QWidget& widget, std::function<void()> onMeshUploaded);

    /// Widgets cannot overlap Qt3D's native window, so OpenGL is not used while one covers the viewport.
    void setCovered(bool isCovered) { m_isCovered = isCovered; }
    /// Omits the base layer from `request` if OpenGL can rasterize it.
    void delegateBaseLayer(ViewRequest& request) const;
    /// The reason why OpenGL cannot draw the presented mesh.
    std::optional<Text> error() const { return m_surface ? m_surface->error() : std::nullopt; }

    void composite(const Frame& frame, const ViewportOverlays& overlays);
    const QImage& image() const { return m_image; }

    /// The widget calls these on its resize and paint events.
    void resizeSurface();
    void paintWidget() const;

private:
    void paintOverlays(QPainter& painter, const Frame& frame, const ViewportOverlays& overlays) const;
    void presentImage(const Frame& frame);

    QWidget& m_widget;
    std::function<void()> m_onMeshUploaded;
    std::optional<GlCapabilities> m_capabilities = queryGlCapabilities();
    bool m_isCovered = false;
    std::unique_ptr<GlSurface> m_surface; ///< Created for the first frame that needs it, since that is slow.
    QImage m_image;
};

/// Returns the rectangle of a readout of `size` beside `pointer`, inside `area` and below the title and the
/// legend at the top of `area`.
QRectF layOutReadout(QSizeF size, QPointF pointer, const QRectF& area);

} // namespace raygrove::inline ui
