// Colors, colormaps and fonts for figures.
#pragma once

#include <QColor>
#include <QFont>

#include <QRgb>

#include <QLineF>
#include <QPainter>
#include <QRectF>
#include <optional>

namespace raygrove::inline figure {

/// `Serif` and `Sans` are Latin Modern, the outlines of LaTeX's default fonts.
enum class Typeface { Interface, Serif, Sans };

struct FigureStyle {
    QColor background, labelBackground, text, secondaryText, grid;
    /// Device pixels per figure unit, the unit of font sizes and line widths.
    double scale = 1;
    Typeface typeface = Typeface::Interface;
    /// Draws drag handles and usage hints, which an export omits.
    bool isInteractive = false;

    /// Like makeFigureFont(), in `typeface`.
    QFont makeFont(int pixelSize = 11, bool bold = false) const;

    static FigureStyle makeDark()
    {
        return {0x26282b, QColor(16, 16, 18, 205), 0xe6e6e6, 0xa6a8ab, 0x44464a};
    }
    static FigureStyle makeLight()
    {
        return {0xffffff, QColor(255, 255, 255, 220), 0x1a1a1a, 0x55585c, 0xd6d8db};
    }

    bool operator==(const FigureStyle&) const = default;
};

/// Sized in pixels, so that the font size is identical in PNG, SVG and PDF.
QFont makeFigureFont(int pixelSize = 11, bool bold = false);

/// Throws Error unless the font of `typeface` is installed, since Qt would substitute another silently.
void requireTypeface(Typeface typeface);

/// `fraction` is in [0, 1], as for sampleDivergingColormap().
QRgb sampleViridis(double fraction);
/// Fills `bar` with the colormap from 0 to 1: left to right, or bottom to top if `bar` is vertical.
void paintViridis(QPainter& painter, const QRectF& bar);

/// Clips `line` to `rect`. Returns nullopt if it lies outside.
std::optional<QLineF> clipLine(const QLineF& line, const QRectF& rect);

/// Interpolates from blue through off-white to red.
QRgb sampleDivergingColormap(double fraction);

/// Colorblind-safe palette (Okabe and Ito), indexed modulo 7.
QColor getSeriesColor(size_t index);
/// A brighter palette for thin lines over a render, indexed modulo 8.
QColor getLevelColor(int level);

/// getLevelColor(), darkened for contrast if `style.background` is light.
inline QColor getLevelLineColor(int level, const FigureStyle& style)
{
    return getLevelColor(level).darker(style.background.lightness() > 128 ? 135 : 100);
}

} // namespace raygrove::inline figure
