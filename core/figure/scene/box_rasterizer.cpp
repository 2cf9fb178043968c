#include "core/figure/scene/box_rasterizer.h"

#include "core/base/parallel.h"

#include <cmath>

namespace raygrove::inline figure {
namespace {

/// The dark outline that keeps a line visible on a light surface.
constexpr QRgb outlineColor = 0x101114;
constexpr float outlineOpacity = 0.55f;
constexpr float outlineWidth = 0.6f; ///< On each side, in figure units.
/// Outlines on smaller AABBs would merge into a dark area. In figure units.
constexpr float minOutlinedBoxSize = 20;
constexpr float opticalDepthUnit = 1024;

template <class Integer>
void storeMax(std::atomic<Integer>& target, Integer value)
{
    for (Integer stored = target.load(std::memory_order_relaxed); stored < value;)
        if (target.compare_exchange_weak(stored, value, std::memory_order_relaxed))
            break;
}

/// Returns the length of the part of [`from`, `to`] inside `pixel`, which is negative if there is none.
float computeCoverage(int pixel, float from, float to)
{
    return std::min(to, pixel + 1.0f) - std::max(from, pixel + 0.0f);
}

Vec3 toChannels(QRgb color)
{
    return {qRed(color), qGreen(color), qBlue(color)};
}

/// Returns the opacity of a line behind the mesh.
float getHiddenLineOpacity(const BoxSettings& settings)
{
    if (settings.hiddenLines != HiddenLines::Dimmed)
        return settings.hiddenLines == HiddenLines::Visible ? 1 : 0;
    // A faded mesh occludes less.
    return std::lerp(0.26f, 0.5f, settings.renderFade);
}

} // namespace

BoxRasterizer::BoxRasterizer(const ProgressiveRenderer& renderer, const BoxSettings& settings,
                             const BoxPalette& palette, double scale, std::vector<BoxLine>* lines)
    : m_lines(lines), m_palette(palette), m_projection(renderer.projection()), m_depths(renderer.depths()),
      m_dimsBackEdges(settings.hiddenLines == HiddenLines::Dimmed),
      m_halfWidth(settings.lineWidth * scale / 2), m_scale(scale),
      m_hiddenOpacity(getHiddenLineOpacity(settings)),
      m_nearDepth(1e-5f * getMaxComponent(renderer.request().tree->mesh->bounds.size()) + 1e-30f),
      m_linePixels(m_depths.size()), m_outlinePixels(m_depths.size())
{
}

BoxRasterizer::ProjectedBox BoxRasterizer::projectBox(const Aabb& box, const BoxSpace* space) const
{
    ProjectedBox projected{};
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point =
            space ? space->objectToWorld * glm::vec4(box.getCorner(corner), 1) : box.getCorner(corner);
        projected.viewBounds.extend(projected.corners[corner] = m_projection.toView(point));
        projected.screenBounds.extend(Vec3(m_projection.toPixel(projected.corners[corner]), 0));
    }
    if (projected.viewBounds.min.z < m_nearDepth)
        projected.screenBounds = {Vec3(0), Vec3(m_projection.size, 0)};
    return projected;
}

unsigned BoxRasterizer::findFrontFaces(const Aabb& box, const BoxSpace* space) const
{
    const Ray viewRay{m_projection.eye, 0, m_projection.forward};
    const Ray ray = space ? space->worldToObject.transformRay(viewRay) : viewRay;
    unsigned mask = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float forward = ray.direction[axis];
        mask |= unsigned(m_projection.orthographic ? forward > 0 : ray.origin[axis] < box.min[axis])
                << 2 * axis;
        mask |= unsigned(m_projection.orthographic ? forward < 0 : ray.origin[axis] > box.max[axis])
                << (2 * axis + 1);
    }
    return mask;
}

[[gnu::flatten]] bool BoxRasterizer::drawEdges(const Aabb& box, LineStyle style, bool isVisible,
                                               bool hasDeeperLevels, const BoxSpace* space)
{
    const auto [corners, viewBounds, screenBounds] = projectBox(box, space);
    if (viewBounds.max.z < m_nearDepth ||
        computeIntersection(screenBounds, {Vec3(-4), Vec3(m_projection.size + 4, 1)}).isEmpty())
        return false;
    const float screenSize = getMaxComponent(screenBounds.size());
    // Instances can have billions of boxes, so one that covers a pixel or two stands for its descendants.
    isVisible |= space && hasDeeperLevels && screenSize < 2;
    if (screenSize < (space ? 2 : 1.5f) && (isVisible || !hasDeeperLevels)) {
        if (isVisible)
            writePixel(glm::ivec2(glm::floor(Vec2(screenBounds.center()))), viewBounds.min.z, 1,
                       style.colorIndex);
        return false;
    }
    if (isVisible && screenSize < 7 * std::min(m_halfWidth, 0.6f)) {
        fillSmallBox(screenBounds, viewBounds.min.z, style.colorIndex);
        return false;
    }
    style.hasOutline = screenSize >= minOutlinedBoxSize * m_scale;
    // Dimming the back edges shows which side of a large AABB is nearer. From inside, no face is a front
    // face.
    const unsigned frontFaces = m_dimsBackEdges && style.hasOutline ? findFrontFaces(box, space) : 0;
    for (int corner = 0; corner < 8 && isVisible; ++corner) {
        const auto isFrontFace = [&](int axis) {
            return frontFaces >> (2 * axis + (corner >> axis & 1)) & 1;
        };
        for (int axis = 0; axis < 3; ++axis)
            if (!(corner >> axis & 1))
                drawLine(corners[corner], corners[corner | 1 << axis], style,
                         frontFaces && !isFrontFace((axis + 1) % 3) && !isFrontFace((axis + 2) % 3));
    }
    return true;
}

void BoxRasterizer::fillFaces(const Aabb& box, ColorIndex colorIndex, float opacity, const Progress& progress,
                              const BoxSpace* space)
{
    std::call_once(m_facePixelsOnceFlag, [&] { m_facePixels = std::vector<FaceSums>(m_depths.size()); });
    const Aabb screenBounds = projectBox(box, space).screenBounds;
    const auto clampToImage = [&](Vec3 point) {
        return glm::ivec2(glm::clamp(Vec2(point), Vec2(0), Vec2(m_projection.size)));
    };
    const glm::ivec2 begin = clampToImage(screenBounds.min);
    const glm::ivec2 end = clampToImage(screenBounds.max + 1.0f);
    const auto computeOpticalDepth = [](float alpha) {
        return -opticalDepthUnit * std::log1p(-std::min(alpha, 0.98f));
    };
    const std::array opticalDepths{computeOpticalDepth(opacity),
                                   computeOpticalDepth(opacity * m_hiddenOpacity)};
    const Vec3 color = toChannels(m_palette.getColor(colorIndex));
    // The brightness differs by axis, so that a box reads as a solid.
    const Vec3 brightness = glm::mix(Vec3(0.72f, 0.86f, 0.86f), Vec3(1), m_projection.worldUp);

    const auto fillRow = [&](size_t row) {
        for (glm::ivec2 pixel(begin.x, begin.y + row); pixel.x < end.x; ++pixel.x) {
            const Ray worldRay = m_projection.generateUnclippedRay(Vec2(pixel) + 0.5f);
            const Ray ray = space ? space->worldToObject.transformRay(worldRay) : worldRay;
            const Vec3 inverseDirection = glm::clamp(1.0f / ray.direction, -1e30f, 1e30f);
            const Vec3 t0 = (box.min - ray.origin) * inverseDirection;
            const Vec3 t1 = (box.max - ray.origin) * inverseDirection;
            const int axis = getMaxAxis(glm::min(t0, t1));
            const float tNear = std::min(t0[axis], t1[axis]);
            if (tNear <= 0 || tNear > -getMaxComponent(-glm::max(t0, t1)))
                continue;
            const float opticalDepth = std::round(opticalDepths[isHidden(pixel, tNear)]);
            const glm::uvec4 terms(opticalDepth * glm::vec4(1, color * brightness[axis]));
            for (int channel = 0; channel < 4; ++channel)
                m_facePixels[getPixelIndex(pixel)][channel].fetch_add(terms[channel],
                                                                      std::memory_order_relaxed);
        }
    };
    constexpr size_t rowsPerTask = 32;
    parallelFor(std::max(end.y - begin.y, 0), rowsPerTask, progress, fillRow);
}

QImage BoxRasterizer::toImage() const
{
    QImage image(m_projection.size.x, m_projection.size.y, QImage::Format_ARGB32_Premultiplied);
    const std::span pixels(reinterpret_cast<QRgb*>(image.bits()), m_linePixels.size());
    for (size_t index = 0; index < pixels.size(); ++index) {
        const uint16_t line = m_linePixels[index];
        const float opticalDepth = m_facePixels.empty() ? 0 : m_facePixels[index][0].load();
        pixels[index] = 0;
        if (line == 0 && opticalDepth == 0 && m_outlinePixels[index] == 0)
            continue;
        glm::vec4 result(0);
        const auto blend = [&](Vec3 color, float alpha) {
            result = glm::mix(result, glm::vec4(color, 255), alpha);
        };
        if (opticalDepth > 0) {
            const FaceSums& sums = m_facePixels[index];
            blend(Vec3(sums[1].load(), sums[2].load(), sums[3].load()) / opticalDepth,
                  1 - std::exp(-opticalDepth / opticalDepthUnit));
        }
        blend(toChannels(outlineColor), outlineOpacity * m_outlinePixels[index] / 255);
        blend(toChannels(m_palette.getColor(255 - (line & 255))), (line >> 8) / 255.0f);
        const glm::ivec4 channels(result + 0.5f);
        pixels[index] = qRgba(channels.r, channels.g, channels.b, channels.a);
    }
    return image;
}

bool BoxRasterizer::contains(glm::ivec2 pixel) const
{
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < m_projection.size.x && pixel.y < m_projection.size.y;
}

/// Applies a depth bias, so that a line on a surface is not occluded by that surface. An infinite `depth` is
/// always hidden.
bool BoxRasterizer::isHidden(glm::ivec2 pixel, float depth) const
{
    return depth == infinity ||
           depth - 4 * m_projection.computePixelSize(depth) * std::max(m_halfWidth, 1.0f) >
               m_depths[getPixelIndex(pixel)];
}

bool BoxRasterizer::isOpaque(Vec2 point, float depth) const
{
    const glm::ivec2 pixel = glm::floor(point);
    return contains(pixel) && (m_hiddenOpacity == 1 || !isHidden(pixel, depth));
}

void BoxRasterizer::writePixel(glm::ivec2 pixel, float depth, float opacity, ColorIndex colorIndex,
                               float outlineCoverage)
{
    if (!contains(pixel))
        return;
    const bool isDimmed = m_hiddenOpacity < 1 && isHidden(pixel, depth);
    if (outlineCoverage > 0 && !isDimmed)
        storeMax(m_outlinePixels[getPixelIndex(pixel)], static_cast<uint8_t>(255 * outlineCoverage));
    if (const int alpha = static_cast<int>(255 * opacity * (isDimmed ? m_hiddenOpacity : 1)); alpha > 0)
        storeMax(m_linePixels[getPixelIndex(pixel)], static_cast<uint16_t>(alpha << 8 | (255 - colorIndex)));
}

/// Fills `screenBounds` for an AABB too small for its 12 edges to be resolved.
void BoxRasterizer::fillSmallBox(const Aabb& screenBounds, float depth, ColorIndex colorIndex)
{
    const Vec2 low = Vec2(screenBounds.min) - m_halfWidth / 2;
    const Vec2 high = Vec2(screenBounds.max) + m_halfWidth / 2;
    for (int y = std::max(low.y, 0.0f); y < high.y; ++y)
        for (int x = std::max(low.x, 0.0f); x < high.x; ++x)
            writePixel({x, y}, depth, computeCoverage(x, low.x, high.x) * computeCoverage(y, low.y, high.y),
                       colorIndex);
}

void BoxRasterizer::drawLine(Vec3 from, Vec3 to, const LineStyle& style, bool isDimmed)
{
    if (from.z < to.z)
        std::swap(from, to);
    if (from.z < m_nearDepth)
        return;
    if (to.z < m_nearDepth)
        to = Vec3(Vec2(glm::mix(from, to, (from.z - m_nearDepth) / (from.z - to.z))), m_nearDepth);
    const Vec2 start = m_projection.toPixel(from);
    const Vec2 delta = m_projection.toPixel(to) - start;
    const int majorAxis = std::abs(delta.y) > std::abs(delta.x);
    if (!(std::abs(delta[majorAxis]) > 1e-3f && std::abs(delta[majorAxis]) < 1e30f))
        return;
    const float slope = delta[1 - majorAxis] / delta[majorAxis];
    const float halfExtent = style.width / 2 * std::sqrt(1 + slope * slope);
    const float outlineExtent =
        halfExtent * (style.hasOutline ? 1 + 2 * outlineWidth * m_scale / style.width : 1);
    const auto clampToPixel = [&](float position, int axis) {
        return static_cast<int>(std::clamp(position, 0.0f, m_projection.size[axis] + 0.0f));
    };
    std::vector<BoxLine> segments;
    bool isInSegment = false;
    const int majorEnd =
        clampToPixel(std::max(start[majorAxis], start[majorAxis] + delta[majorAxis]), majorAxis);
    for (int major = clampToPixel(std::min(start[majorAxis], start[majorAxis] + delta[majorAxis]), majorAxis);
         major <= majorEnd; ++major) {
        const float offset = major + 0.5f - start[majorAxis];
        const float fraction = std::clamp(offset / delta[majorAxis], 0.0f, 1.0f);
        if (std::abs(fraction * delta[majorAxis] - offset) > 1)
            continue;
        float depth = m_projection.orthographic ? glm::mix(from.z, to.z, fraction)
                                                : 1 / glm::mix(1 / from.z, 1 / to.z, fraction);
        depth = isDimmed ? infinity : depth;
        const bool wasInSegment =
            std::exchange(isInSegment, m_lines && isOpaque(start + fraction * delta, depth));
        if (isInSegment) {
            // The segment spans whole pixels along the major axis, as the rasterized line would.
            const Vec2 low = start + (offset - 0.5f) / delta[majorAxis] * delta;
            const Vec2 high = low + delta / delta[majorAxis];
            if (!wasInSegment)
                segments.push_back({style, {low.x, low.y}});
            std::tie(segments.back().endpoints[2], segments.back().endpoints[3]) = std::pair(high.x, high.y);
        }
        const float rasterOpacity = isInSegment ? 0 : 1;
        const float minorCenter = start[1 - majorAxis] + slope * offset;
        for (int minor = clampToPixel(minorCenter - outlineExtent, 1 - majorAxis),
                 minorEnd = clampToPixel(minorCenter + outlineExtent, 1 - majorAxis);
             minor <= minorEnd; ++minor)
            writePixel(majorAxis ? glm::ivec2(minor, major) : glm::ivec2(major, minor), depth,
                       rasterOpacity *
                           computeCoverage(minor, minorCenter - halfExtent, minorCenter + halfExtent),
                       style.colorIndex,
                       style.hasOutline
                           ? computeCoverage(minor, minorCenter - outlineExtent, minorCenter + outlineExtent)
                           : 0);
    }
    if (m_lines) {
        const std::scoped_lock lock(m_mutex);
        m_lines->insert(m_lines->end(), segments.begin(), segments.end());
    }
}

} // namespace raygrove::inline figure
