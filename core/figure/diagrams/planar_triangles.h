// Draws a 2D mesh's triangles with their indices, and the handles that edit a Drawing node.
#pragma once

#include "core/figure/diagrams/plane_transform.h"

#include <QString>

namespace raygrove::inline figure {

inline constexpr size_t maxDrawingTriangleCount = 200;

/// `text` contains six coordinates per triangle, with triangles separated by semicolons. Throws Error.
Mesh parseDrawing(const QString& text);
/// The inverse of parseDrawing(), with four significant digits. `vertices` has three elements per triangle.
QString formatDrawing(std::span<const Vec3> vertices);

/// Fits the union of `drawingBounds` and `mesh.bounds` into `area`.
PlaneTransform makePlaneTransform(const Mesh& mesh, const QRectF& area);

void paintTriangles(const Canvas& canvas, const PlaneTransform& transform, const Mesh& mesh,
                    const std::function<QColor(uint32_t)>& getColor, bool showsCentroids = false);

} // namespace raygrove::inline figure
