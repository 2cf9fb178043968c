// Parses a subset of TeX math into a tree. docs/lessons.md lists the commands.
#pragma once

#include <QRgb>
#include <QString>
#include <QStringList>

#include <vector>

namespace raygrove::inline lessons {

inline constexpr int maxMathDepth = 24;
inline constexpr qsizetype maxMathLength = 2000;

struct MathNode {
    enum class Kind {
        Row,       ///< `children` from left to right.
        Symbol,    ///< `text`.
        Value,     ///< `text` is an expression for FormulaEvaluator.
        Space,     ///< `width`.
        Fraction,  ///< Numerator and denominator.
        Root,      ///< The radicand.
        Scripts,   ///< Base, subscript and superscript; an absent script is an empty row.
        Delimited, ///< Left delimiter, contents and right delimiter.
        Accent,    ///< `text` over the only child.
        Mark       ///< The only child in `color`.
    };
    /// TeX's atom types, which determine the spacing between neighbors.
    enum class Atom { Ordinary, Function, LargeOperator, Binary, Relation, Open, Close, Punctuation };
    enum class Face { Upright, Italic, Bold };

    Kind kind = Kind::Row;
    QString text;
    Atom atom = Atom::Ordinary;
    Face face = Face::Upright;
    std::vector<MathNode> children;
    double width = 0; ///< In em.
    QRgb color = 0;
};

/// Throws Error with the position and the cause.
MathNode parseMath(const QString& source);

} // namespace raygrove::inline lessons
