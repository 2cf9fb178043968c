// Draws what the user adds to a panel: labels, arrows and the frames of an inset.
#pragma once

#include "core/figure/view.h"

namespace raygrove::inline figure {

/// Returns the square that `inset` occupies in `panelRect`.
QRect computeInsetRect(const Inset& inset, const QRect& panelRect);

/// Outlines the magnified region and the inset, and adds a handle that moves the region.
void paintInsetFrames(const Canvas& canvas, const Inset& inset, size_t panelIndex, const QRectF& panelArea,
                      const QRectF& insetArea);

/// Draws `annotation` with `text` as its label, and adds handles that move it. `annotationIndex` counts the
/// annotations of its panel.
void paintAnnotation(const Canvas& canvas, const Annotation& annotation, const QString& text,
                     size_t annotationIndex, const QRectF& panelArea);

} // namespace raygrove::inline figure
