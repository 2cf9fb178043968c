// Vector-drawn panels and the interactive regions of a figure. Coordinates are in figure units.
#pragma once

#include "core/figure/diagram_event.h"
#include "core/figure/selection.h"
#include "core/figure/style.h"
#include "core/render/progressive_renderer.h"

#include <QPointF>
#include <QPolygonF>

namespace raygrove::inline figure {

/// Returns the tooltip text at a point, or an empty string. May outlive the figure; callable on any thread.
using TooltipProvider = std::function<QString(QPointF)>;

/// Maps the pointer position to an event. Returns nullopt if nothing is hit.
using EventMapper = std::function<std::optional<DiagramEvent>(QPointF)>;

/// A region that emits an event on each step of a drag or, if `isClickOnly`, on a click.
struct Handle {
    QPolygonF shape;
    EventMapper mapToEvent;
    bool isClickOnly = false;
    Qt::KeyboardModifiers modifiers{};
};

struct SceneRegion {
    QRectF area;
    RenderRequest request;
    glm::ivec2 size;
    /// The rendered mesh, and its triangle at each pixel. See ProgressiveRenderer::shareHitTriangles().
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const std::vector<uint32_t>> hitTriangles;
    std::optional<glm::ivec2> hottestPixel; ///< The first pixel with the maximum value of a heatmap.

    uint32_t getHitTriangle(glm::ivec2 pixel) const
    {
        return (*hitTriangles)[size_t(pixel.y) * size.x + pixel.x];
    }
};

struct HitRegions {
    std::vector<Handle> handles; ///< In z-order, topmost last.
    std::vector<SceneRegion> scenes;
    std::vector<QRectF> panels; ///< The cell of each panel of a page, including its caption.
};

struct Canvas {
    QPainter& painter;
    const FigureStyle& style;
    const Selection* selection;
    HitRegions& hitRegions;

    /// Registers a drag handle at `center` in `hitRegions`, and draws it if `style.isInteractive`.
    void addDragHandle(QPointF center, const QColor& color, EventMapper mapToEvent) const;
};

class Diagram {
public:
    virtual ~Diagram() = default;
    virtual TooltipProvider paint(const Canvas& canvas, const QRectF& area) const = 0;
};

/// Semantic colors shared by all figures.
namespace marks {
inline constexpr QRgb selected = 0xff8a1e;
inline constexpr QRgb ray = 0xff3df2;
inline constexpr QRgb error = 0xff2020;
inline constexpr std::array<QRgb, 2> children{0x2fa8ff, 0x27d67c};
} // namespace marks

} // namespace raygrove::inline figure
