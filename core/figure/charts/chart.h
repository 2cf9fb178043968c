// Draws plots and tables, both on screen and for export.
#pragma once

#include "core/figure/scene/scene_panel_renderer.h"

namespace raygrove::inline figure {

inline constexpr int maxLegendSeriesCount = 21;

TooltipProvider paintPlot(QPainter& painter, const QRectF& area, const PlotPanel& panel,
                          const FigureStyle& style, bool hasLegend = true);
/// The marker shape also encodes `series`, for when colors are indistinguishable.
void paintSeriesMarker(QPainter& painter, QPointF center, size_t series, double radius);

TooltipProvider paintTable(QPainter& painter, const QRectF& area, const Table& table,
                           const FigureStyle& style);

} // namespace raygrove::inline figure
