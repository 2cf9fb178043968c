// Wraps and draws plain text with a line height that is the same in every typeface. Sizes are in figure
// units.
#pragma once

#include <QPainter>
#include <QStringList>

namespace raygrove::inline figure {

inline constexpr double textLineHeight = 13.5;

/// Breaks at spaces, and inside a word that is wider than `width`. Empty text has no lines.
QStringList wrapText(const QString& text, const QFont& font, double width);

/// Draws `text` with the font and pen of `painter`, and shrinks it if it has more lines than fit in `rect`.
void paintTextBlock(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text);

} // namespace raygrove::inline figure
