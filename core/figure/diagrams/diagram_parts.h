// Parts that the teaching diagrams share: captions, legends, outlines and markers.
#pragma once

#include "core/figure/diagrams/plane_transform.h"
#include "core/figure/view.h"

namespace raygrove::inline figure {

using PaintFunction = std::function<void(const Canvas&, const QRectF&)>;

DiagramPanel makeCallbackDiagram(PaintFunction paintFunction);

/// Draws a bold label in the color of its mark, centered at `center` on a patch that hides the lines behind
/// it. The letters and digits after an underscore are a subscript, as in "S_A".
void paintMarkLabel(const Canvas& canvas, QPointF center, const QString& text, const QColor& color,
                    int pixelSize = 13);

/// Draws `entries` as colored labels along the bottom of `area`.
void paintLegendEntries(const Canvas& canvas, const QRectF& area,
                        const std::vector<std::pair<Text, QColor>>& entries);

/// Three significant digits, as in the text of a lesson.
QString formatSignificant(double value);

/// Returns "T5" for triangle 5, so that it cannot be mistaken for node 5.
QString formatTriangleName(const Mesh& mesh, uint32_t triangle);

/// Returns the t at which `ray` crosses the plane of an interior KD-tree node, also outside the node's cell.
float computeSplitDistance(const NodeView& node, const Ray& ray);

/// Darkens the color of a mark for text on a light background.
QColor getMarkTextColor(const QColor& color, const FigureStyle& style);

/// A `width` of 0 draws no outline.
void paintBox(QPainter& painter, const QRectF& rect, const QColor& color, double fillOpacity, double width);
/// Draws an outline just outside `rect`, so that it covers no box that shares an edge with `rect`.
void paintOuterOutline(QPainter& painter, const QRectF& rect, const QColor& color, double width);
void paintDot(QPainter& painter, QPointF center, const QColor& color, double radius = 3);
/// Marks the center of the triangle's AABB, which the builders use as its centroid.
void paintCentroid(QPainter& painter, const PlaneTransform& transform, const Triangle& triangle,
                   const QColor& color);
/// Draws `ray` up to `tEnd`, clipped to the bounds of `transform`.
void paintRaySegment(QPainter& painter, const PlaneTransform& transform, const Ray& ray, float tEnd,
                     const QColor& color, double width = 2);

namespace marks {
/// The states of a node during a traversal. A visited node has the color `marks::ray`.
inline constexpr QRgb culled = 0xd9b310;
inline constexpr QRgb stacked = 0x2fa8ff;
/// Where a ray crosses a box or a split plane.
inline constexpr QRgb hit = 0xff5340;
inline constexpr std::array<QRgb, 3> axes{children[0], children[1], 0xa98bff};
} // namespace marks

} // namespace raygrove::inline figure
