// Encapsulates Qt3D: presents CPU-rendered frames and optionally rasterizes a mesh beneath them.
#pragma once

#include "core/render/progressive_renderer.h"

#include <QWidget>

#include <QColor>
#include <QImage>

namespace raygrove::inline ui {

struct RasterScene {
    std::shared_ptr<const Mesh> mesh;
    Projection projection;
    Shading shading; ///< Solid or Wireframe.
};

/// Whether GlSurface draws the same image as the ray tracer. It has no textures and no clay mode.
bool canRasterize(const Mesh& mesh, const RenderSettings& settings);

struct GlCapabilities {
    /// With software OpenGL, presenting a finished frame through it only adds load to the GUI thread.
    bool isHardwareAccelerated = false;

    /// The maximum triangle count that does not stall the GUI.
    uint32_t maxTriangleCount() const { return isHardwareAccelerated ? 1'000'000 : 80'000; }
};

/// Returns nullopt if OpenGL 3.3 is unavailable or RAYGROVE_NO_OPENGL is set.
std::optional<GlCapabilities> queryGlCapabilities();

class GlSurface {
public:
    /// Returns null without GlCapabilities. Pointer events pass through to `parent`. `onMeshUploaded` is
    /// called when a mesh is ready to draw, or `error()` is set.
    static std::unique_ptr<GlSurface> create(QWidget* parent, std::function<void()> onMeshUploaded);
    virtual ~GlSurface() = default;

    virtual QWidget& widget() = 0;
    /// The device pixel ratio with which Qt3D drew the last frame.
    virtual float pixelRatio() const = 0;

    /// The reason why the presented mesh cannot be drawn.
    virtual std::optional<Text> error() const = 0;

    /// Scales `frame` to the widget and composites it over `scene` and `background`.
    virtual void present(const QImage& frame, const std::optional<RasterScene>& scene,
                         const QColor& background) = 0;
};

} // namespace raygrove::inline ui
