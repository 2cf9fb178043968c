// Annotations of a scene panel: title, level legend and color bar. Sizes are in figure units.
#pragma once

#include "core/figure/scene/scene_panel_renderer.h"
#include "core/figure/style.h"

#include <QPainter>

#include <QRectF>

namespace raygrove::inline figure {

void paintTitle(QPainter& painter, const QRectF& area, const QString& title, const FigureStyle& style);

using Swatches = std::vector<std::pair<QString, QColor>>;

struct LegendRow {
    Text title;
    Swatches swatches; ///< If empty, the row is a note about its panel.
};

inline constexpr double legendRowHeight = 21;

/// Returns the notes of a heatmap, and the legends of the AABB colors and of duplication shading. A page has
/// no legend for a single level.
std::vector<LegendRow> makeLegendRows(const ScenePanel& panel, bool isOnPage);

/// The swatches are narrowed to keep the result below `maxWidth`.
double measureLegendRow(const LegendRow& row, double maxWidth, const FigureStyle& style);
void paintLegendRow(QPainter& painter, QPointF topLeft, const LegendRow& row, double maxWidth,
                    const FigureStyle& style);
/// Draws `rows` in the top left corner of `area`.
void paintLegend(QPainter& painter, const QRectF& area, std::span<const LegendRow> rows,
                 const FigureStyle& style);

/// Draws the color bar, with the heatmap's histogram above it and its mean and percentiles beside it.
void paintColorBar(QPainter& painter, const QRectF& area, const ColorScale& scale,
                   ScenePanelRenderer& panelRenderer, const FigureStyle& style);

/// Draws one color bar shared by several heatmaps.
void paintSharedColorBar(QPainter& painter, const QRectF& area, const QString& title, const ColorScale& scale,
                         const FigureStyle& style);

/// Draws `message` word-wrapped and centered in `area`.
void paintMessage(QPainter& painter, const QRectF& area, const QString& message, const FigureStyle& style);

} // namespace raygrove::inline figure
