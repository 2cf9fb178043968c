// Rasterizes the edges and faces of AABBs, depth-tested against a renderer's depth buffer.
#pragma once

#include "core/figure/scene/box_palette.h"
#include "core/scene/instances.h"

#include <QImage>
#include <atomic>
#include <mutex>

namespace raygrove::inline figure {

struct LineStyle {
    ColorIndex colorIndex;
    float width; ///< In pixels.
    bool hasOutline = false;

    auto operator<=>(const LineStyle&) const = default;
};

/// An opaque segment of a projected AABB edge, in the renderer's pixel coordinates.
struct BoxLine {
    LineStyle style;
    std::array<float, 4> endpoints;

    auto operator<=>(const BoxLine&) const = default;
};

/// The object space of a BLAS's boxes, which are drawn as oriented boxes.
struct BoxSpace {
    glm::mat4x3 objectToWorld;
    WorldToObject worldToObject;
};

/// Thread-safe. Lines blend by maximum opacity and faces by integer sums, so the image is independent of the
/// draw order.
class BoxRasterizer {
public:
    /// If `lines` is non-null, opaque segments are appended to it instead of being rasterized.
    BoxRasterizer(const ProgressiveRenderer& renderer, const BoxSettings& settings, const BoxPalette& palette,
                  double scale, std::vector<BoxLine>* lines);

    /// Draws the edges of `box` if `isVisible`. Returns whether to descend into its children: false if it is
    /// culled, or is too small for its edges to be resolved. `space` is null for world space.
    bool drawEdges(const Aabb& box, LineStyle style, bool isVisible, bool hasDeeperLevels,
                   const BoxSpace* space = nullptr);
    /// Fills the front faces of `box`, which may be flat. Draws nothing if the camera is inside it.
    void fillFaces(const Aabb& box, ColorIndex colorIndex, float opacity, const Progress& progress,
                   const BoxSpace* space = nullptr);

    QImage toImage() const;

private:
    struct ProjectedBox {
        std::array<Vec3, 8> corners; ///< In view space.
        Aabb viewBounds, screenBounds;
    };
    /// Optical depth in fixed point: the total, and its products with red, green and blue.
    using FaceSums = std::array<std::atomic<uint32_t>, 4>;

    ProjectedBox projectBox(const Aabb& box, const BoxSpace* space) const;
    /// Returns a mask with bit `2 * axis + side` set for each face of `box` that faces the camera.
    unsigned findFrontFaces(const Aabb& box, const BoxSpace* space) const;
    bool contains(glm::ivec2 pixel) const;
    size_t getPixelIndex(glm::ivec2 pixel) const { return size_t(pixel.y) * m_projection.size.x + pixel.x; }
    bool isHidden(glm::ivec2 pixel, float depth) const;
    bool isOpaque(Vec2 point, float depth) const;
    void writePixel(glm::ivec2 pixel, float depth, float opacity, ColorIndex colorIndex,
                    float outlineCoverage = 0);
    void fillSmallBox(const Aabb& screenBounds, float depth, ColorIndex colorIndex);
    void drawLine(Vec3 from, Vec3 to, const LineStyle& style, bool isDimmed);

    std::vector<BoxLine>* m_lines;
    std::mutex m_mutex;
    const BoxPalette& m_palette;
    const Projection& m_projection;
    const std::vector<float>& m_depths;
    bool m_dimsBackEdges;
    float m_halfWidth, m_scale, m_hiddenOpacity, m_nearDepth;
    std::vector<std::atomic<uint16_t>> m_linePixels; ///< High byte: opacity. Low byte: 255 - color index.
    std::vector<std::atomic<uint8_t>> m_outlinePixels;
    std::once_flag m_facePixelsOnceFlag;
    std::vector<FaceSums> m_facePixels; ///< Empty until the first face.
};

} // namespace raygrove::inline figure
