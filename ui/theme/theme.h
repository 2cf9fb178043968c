// The application's colors, sizes and fonts.
#pragma once

#include "core/base/translatable_string.h"
#include "core/figure/style.h"

#include <QIcon>
#include <algorithm>

namespace raygrove::inline ui {

struct Theme {
    QString key;
    Text label;
    QColor window, header, panel, canvas, node, field, menu, outline, text, secondaryText;
    FigureStyle figure;
    double scale = 1;
    QColor accent = 0x4772b3, selected = 0xed7a1c, error = 0xc93a32;

    /// Converts `size` from logical units to pixels by applying `scale`.
    int px(double size) const { return qRound(size * scale); }
    /// Returns the scale for contents that fit their area up to `maxScale`. Only an enlargement is reduced.
    double limitScale(double maxScale) const { return std::min(std::max(maxScale, 1.0), scale); }
};

std::vector<Theme> themes();
/// Returns the active theme.
const Theme& theme();
/// Existing widgets keep their sizes and icons, so the caller must recreate them.
void applyTheme(const QString& key, double scale);

/// Returns element `name` of resources/icons.svg in the theme's text color.
QIcon loadIcon(const QString& name);
/// Escapes `text` for a tooltip, so that it word-wraps and is never parsed as markup.
QString makePlainToolTip(const QString& text);

} // namespace raygrove::inline ui
