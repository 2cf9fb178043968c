// Typesets parsed TeX math as glyph outlines, after appendix G of Knuth's The TeXbook.
#pragma once

#include "core/lessons/math_parser.h"

#include <QColor>
#include <QPainterPath>

#include <functional>

namespace raygrove::inline lessons {

/// Lengths are in em. The origin is the left end of the baseline, and y points down.
struct MathBox {
    struct Shape {
        QPainterPath path;
        QColor color; ///< Invalid for the color of the surrounding text.
    };

    double width = 0, ascent = 0, descent = 0;
    std::vector<Shape> shapes;
};

/// `Inline` has smaller fractions, and limits beside their operator.
enum class MathStyle { Display, Inline };

/// `formatValue` returns the text that replaces the expression of a \val command.
MathBox layOutMath(const MathNode& root, MathStyle style,
                   const std::function<QString(const QString&)>& formatValue);

} // namespace raygrove::inline lessons
