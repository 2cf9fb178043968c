#include "core/figure/scene/object_highlight.h"

#include "core/figure/scene/selection_overlay.h"

#include <QTransform>

namespace raygrove::inline figure {
namespace {

/// Returns the image of the part of `triangle` that is in front of the camera.
QPolygonF projectTriangle(const Projection& projection, const Triangle& triangle)
{
    const std::array vertices{projection.toView(triangle.a), projection.toView(triangle.b),
                              projection.toView(triangle.c)};
    const float nearDepth = 1e-3f * std::max({vertices[0].z, vertices[1].z, vertices[2].z, 1e-30f});
    QPolygonF polygon;
    const auto addVertex = [&](Vec3 vertex) {
        const Vec2 pixel = projection.toPixel(vertex);
        polygon += QPointF(pixel.x, pixel.y);
    };
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 start = vertices[corner];
        const Vec3 end = vertices[(corner + 1) % 3];
        if (start.z >= nearDepth)
            addVertex(start);
        if ((start.z >= nearDepth) != (end.z >= nearDepth))
            addVertex(glm::mix(start, end, (nearDepth - start.z) / (end.z - start.z)));
    }
    return polygon;
}

/// Returns a grayscale image that is nonzero where one of `triangles` is cut away. No primary ray hits those.
QImage drawClippedCoverage(const Mesh& mesh, const TriangleRanges& triangles, const Projection& projection)
{
    QImage coverage(projection.size.x, projection.size.y, QImage::Format_Grayscale8);
    coverage.fill(0);
    if (!projection.clipRegion || !mesh.isFlattened())
        return coverage;
    QPainter painter(&coverage);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index)
        if (triangles.contains(index) && !contains(*projection.clipRegion, mesh.getTriangle(index).bounds()))
            painter.drawConvexPolygon(projectTriangle(projection, mesh.getTriangle(index)));
    painter.end();
    return coverage;
}

/// Tints the pixels that show one of `triangles` or are in `clippedCoverage`, and fills those within
/// `lineWidth` pixels of their border.
QImage drawMaskOutline(const SceneRegion& scene, const TriangleRanges& triangles,
                       const QImage& clippedCoverage, int lineWidth)
{
    const auto isSelected = [&](glm::ivec2 unclampedPixel) {
        const glm::ivec2 pixel = glm::clamp(unclampedPixel, glm::ivec2(0), scene.size - 1);
        const uint32_t triangle = scene.getHitTriangle(pixel);
        return (triangle != invalidTriangleIndex && triangles.contains(triangle)) ||
               clippedCoverage.constScanLine(pixel.y)[pixel.x] != 0;
    };
    const QRgb lineColor = 0xff000000 | marks::selected;
    const QRgb tintColor = qPremultiply(0x30000000 | marks::selected);
    QImage image(scene.size.x, scene.size.y, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    for (int y = 0; y < scene.size.y; ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < scene.size.x; ++x)
            if (isSelected({x, y}))
                row[x] = isSelected({x - lineWidth, y}) && isSelected({x + lineWidth, y}) &&
                                 isSelected({x, y - lineWidth}) && isSelected({x, y + lineWidth})
                             ? tintColor
                             : lineColor;
    }
    return image;
}

} // namespace

void ObjectHighlight::paint(const Canvas& canvas, const std::shared_ptr<const ObjectNames>& names,
                            const SceneRegion& scene, const Projection& projection, const QRectF& visibleRect)
{
    if (names != m_names || scene.mesh != m_mesh) {
        m_triangles = TriangleRanges(*scene.mesh, *names);
        m_bounds = m_triangles.computeBounds(*scene.mesh);
        m_names = names;
        m_mesh = scene.mesh;
        m_hitTriangles.reset();
    }
    if (scene.hitTriangles != m_hitTriangles) {
        m_outline =
            drawMaskOutline(scene, m_triangles, drawClippedCoverage(*scene.mesh, m_triangles, projection),
                            std::max(qRound(1.6 * canvas.style.scale), 1));
        m_hitTriangles = scene.hitTriangles;
    }
    const double scale = scene.size.x / scene.area.width();
    canvas.painter.drawImage(
        visibleRect, m_outline,
        QTransform::fromScale(scale, scale).mapRect(visibleRect.translated(-scene.area.topLeft())));
    paintBoxCorners(canvas, *scene.request.tree, projection, scene.area, visibleRect, m_bounds);
}

} // namespace raygrove::inline figure
