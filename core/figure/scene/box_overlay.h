// Draws a range of levels of a tree over a render.
#pragma once

#include "core/figure/scene/box_rasterizer.h"

namespace raygrove::inline figure {

/// Returns up to `maxCount` interior nodes in breadth-first order, which is that of Build Playback.
std::vector<NodeView> listFirstSplits(const Tree& tree, size_t maxCount);

/// Returns a transparent overlay at the renderer's resolution. `scale` multiplies the line width. If `lines`
/// is non-null, the opaque parts of the edges are appended to it instead. Everything translucent is always
/// rasterized, since overlapping vector strokes would accumulate opacity.
QImage drawBoxes(const ProgressiveRenderer& renderer, const BoxSettings& settings, const BoxPalette& palette,
                 double scale, const Progress& progress, std::vector<BoxLine>* lines = nullptr);

/// Draws `lines` as vector paths clipped to `visibleRect`. `painter` and `visibleRect` use the renderer's
/// pixel coordinates.
void paintBoxLines(QPainter& painter, std::vector<BoxLine> lines, const BoxPalette& palette,
                   const QRectF& visibleRect);

} // namespace raygrove::inline figure
