#include "core/lessons/math_layout.h"

#include <QFont>
#include <QFontMetricsF>
#include <QTransform>
#include <algorithm>
#include <array>
#include <optional>

namespace raygrove::inline lessons {

namespace {

constexpr double mathAxisHeight = 0.31; ///< Of a fraction bar and a minus sign, above the baseline.
constexpr double mathRuleWidth = 0.055;

/// Adds the shapes of `part` with its origin at (`x`, `y`), and grows `box` to enclose it.
void insertMathBox(MathBox& box, const MathBox& part, double x, double y)
{
    for (const MathBox::Shape& shape : part.shapes)
        box.shapes.push_back({shape.path.translated(x, y), shape.color});
    box.width = std::max(box.width, x + part.width);
    box.ascent = std::max(box.ascent, part.ascent - y);
    box.descent = std::max(box.descent, part.descent + y);
}

MathBox makePathBox(const QPainterPath& path, double width)
{
    const QRectF bounds = path.boundingRect();
    return {width, -bounds.top(), bounds.bottom(), {{path, {}}}};
}

MathBox makeGlyphBox(const QString& text, MathNode::Face face, double size)
{
    constexpr int outlinePixelSize = 256;
    QFont font({"DejaVu Serif", "DejaVu Sans", "Noto Sans CJK SC"});
    font.setPixelSize(outlinePixelSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setBold(face == MathNode::Face::Bold);
    font.setItalic(face == MathNode::Face::Italic && !text.isEmpty() && text[0].isLetter() &&
                   text[0].script() != QChar::Script_Han);
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    path.addText(0, 0, font, text);
    const double scale = size / outlinePixelSize;
    const double width = std::max(QFontMetricsF(font).horizontalAdvance(text), path.boundingRect().right());
    return makePathBox(QTransform::fromScale(scale, scale).map(path), width * scale);
}

/// Scales the glyph `text` to `height`, centered on the math axis.
MathBox makeStretchedBox(const QString& text, double height, double widthScale, double size)
{
    const MathBox glyph = makeGlyphBox(text, MathNode::Face::Upright, size);
    if (glyph.ascent + glyph.descent <= 0)
        return {};
    QTransform transform = QTransform::fromTranslate(0, -mathAxisHeight * size);
    transform.scale(widthScale, std::max(height / (glyph.ascent + glyph.descent), 1.0));
    transform.translate(0, (glyph.ascent - glyph.descent) / 2);
    return makePathBox(transform.map(glyph.shapes[0].path), glyph.width * widthScale);
}

double getAtomSpacing(MathNode::Atom left, MathNode::Atom right)
{
    using enum MathNode::Atom;
    const auto isOperator = [](MathNode::Atom atom) { return atom == Function || atom == LargeOperator; };
    if (left == Relation || right == Relation)
        return left == right ? 0 : 0.26;
    if (left == Binary || right == Binary)
        return 0.19;
    return left == Punctuation || (isOperator(left) && right != Open && right != Close) ||
                   (isOperator(right) && left != Open)
               ? 0.17
               : 0;
}

class MathLayout {
public:
    /// `level` is TeX's style: 0 for display, 1 for text, 2 for script and 3 for scriptscript.
    MathLayout(const std::function<QString(const QString&)>& formatValue, int level)
        : m_formatValue(formatValue), m_level(std::min(level, 3)),
          m_size(std::array{1.0, 1.0, 0.74, 0.6}[m_level])
    {
    }

    MathBox layOut(const MathNode& node) const
    {
        using enum MathNode::Kind;
        switch (node.kind) {
        case Row:
            return layOutRow(node);
        case Symbol:
            if (node.atom == MathNode::Atom::LargeOperator && node.text.size() == 1 && m_level == 0)
                return makeStretchedBox(node.text, 1.4, 1.4, m_size);
            return makeGlyphBox(node.text, node.face, m_size);
        case Value:
            return makeGlyphBox(m_formatValue(node.text).replace('-', u'−'), node.face, m_size);
        case Space:
            return {.width = node.width * m_size};
        case Fraction:
            return layOutFraction(node);
        case Root:
            return layOutRoot(node);
        case Scripts:
            return layOutScripts(node);
        case Delimited:
            return layOutDelimited(node);
        case Accent:
            return layOutAccent(node);
        case Mark:
            break;
        }
        MathBox box = layOut(node.children[0]);
        for (MathBox::Shape& shape : box.shapes)
            if (!shape.color.isValid())
                shape.color = node.color;
        return box;
    }

private:
    MathBox layOutRow(const MathNode& row) const
    {
        using enum MathNode::Atom;
        MathBox box;
        double x = 0;
        std::optional<MathNode::Atom> previous;
        for (const MathNode& child : row.children) {
            // A binary operator without a left operand is a sign.
            const bool isSign = child.atom == Binary && previous != Ordinary && previous != Close;
            const MathNode::Atom atom = isSign ? Ordinary : child.atom;
            if (previous && m_level < 2)
                x += getAtomSpacing(*previous, atom);
            previous = atom;
            const MathBox part = layOut(child);
            insertMathBox(box, part, x, 0);
            x += part.width;
        }
        return box;
    }

    MathBox makeRule(double width) const
    {
        QPainterPath path;
        path.addRect(0, -mathRuleWidth * m_size / 2, width, mathRuleWidth * m_size);
        return makePathBox(path, width);
    }

    MathBox layOutFraction(const MathNode& node) const
    {
        const MathLayout inner(m_formatValue, m_level + 1);
        const MathBox numerator = inner.layOut(node.children[0]);
        const MathBox denominator = inner.layOut(node.children[1]);
        const double margin = 0.1 * m_size;
        const double gap = (m_level == 0 ? 0.2 : 0.12) * m_size;
        const double axis = -mathAxisHeight * m_size;
        MathBox box{.width = std::max(numerator.width, denominator.width) + 4 * margin};
        insertMathBox(box, makeRule(box.width - 2 * margin), margin, axis);
        // The minimum extents align the baselines of neighboring fractions.
        insertMathBox(box, numerator, (box.width - numerator.width) / 2,
                      axis - gap - std::max(numerator.descent, 0.2 * inner.m_size));
        insertMathBox(box, denominator, (box.width - denominator.width) / 2,
                      axis + gap + std::max(denominator.ascent, 0.76 * inner.m_size));
        return box;
    }

    MathBox layOutRoot(const MathNode& node) const
    {
        const MathBox radicand = layOut(node.children[0]);
        const double top = -std::max(radicand.ascent, 0.6 * m_size) - 0.17 * m_size;
        const double bottom = radicand.descent + 0.08 * m_size;
        QPainterPath line({0.05 * m_size, bottom - 0.38 * m_size});
        line.lineTo(0.18 * m_size, bottom - 0.46 * m_size);
        line.lineTo(0.38 * m_size, bottom);
        line.lineTo(0.66 * m_size, top);
        line.lineTo(0.8 * m_size + radicand.width, top);
        QPainterPathStroker stroker;
        stroker.setWidth(mathRuleWidth * m_size);
        MathBox box = makePathBox(stroker.createStroke(line), radicand.width + 0.9 * m_size);
        insertMathBox(box, radicand, 0.72 * m_size, 0);
        return box;
    }

    MathBox layOutScripts(const MathNode& node) const
    {
        const MathLayout inner(m_formatValue, std::max(m_level + 1, 2));
        const MathBox base = layOut(node.children[0]);
        const MathBox lower = inner.layOut(node.children[1]);
        const MathBox upper = inner.layOut(node.children[2]);
        MathBox box;
        const auto insertScript = [&](const MathBox& script, double x, double y) {
            if (!script.shapes.empty())
                insertMathBox(box, script, x, y);
        };
        if (node.atom == MathNode::Atom::LargeOperator && m_level == 0) {
            box.width = std::max({base.width, lower.width, upper.width});
            insertMathBox(box, base, (box.width - base.width) / 2, 0);
            insertScript(lower, (box.width - lower.width) / 2, base.descent + 0.16 + lower.ascent);
            insertScript(upper, (box.width - upper.width) / 2, -base.ascent - 0.16 - upper.descent);
            return box;
        }
        const double rise = std::max(0.42 * m_size, base.ascent - 0.35 * m_size);
        double drop = std::max(0.2 * m_size, base.descent);
        if (!upper.shapes.empty())
            drop = std::max(drop, lower.ascent + upper.descent - rise + 0.15 * m_size);
        insertMathBox(box, base, 0, 0);
        insertScript(lower, base.width, drop);
        insertScript(upper, base.width + 0.03 * m_size, -rise);
        box.width += 0.04 * m_size;
        return box;
    }

    MathBox layOutDelimited(const MathNode& node) const
    {
        const MathBox contents = layOut(node.children[1]);
        const double axis = mathAxisHeight * m_size;
        const double height = 2 * std::max(contents.ascent - axis, contents.descent + axis) + 0.1 * m_size;
        const double widthScale = std::clamp(height / m_size / 1.6, 1.0, 1.4);
        MathBox box = makeStretchedBox(node.children[0].text, height, widthScale, m_size);
        insertMathBox(box, contents, box.width, 0);
        insertMathBox(box, makeStretchedBox(node.children[2].text, height, widthScale, m_size), box.width, 0);
        return box;
    }

    MathBox layOutAccent(const MathNode& node) const
    {
        MathBox box = layOut(node.children[0]);
        const MathBox accent =
            makeGlyphBox(node.text, MathNode::Face::Upright, node.text == "→" ? 0.6 * m_size : m_size);
        insertMathBox(box, accent, (box.width - accent.width) / 2 + 0.05 * m_size,
                      -box.ascent - accent.descent - 0.08 * m_size);
        return box;
    }

    const std::function<QString(const QString&)>& m_formatValue;
    int m_level;
    double m_size;
};

} // namespace

MathBox layOutMath(const MathNode& root, MathStyle style,
                   const std::function<QString(const QString&)>& formatValue)
{
    return MathLayout(formatValue, style == MathStyle::Display ? 0 : 1).layOut(root);
}

} // namespace raygrove::inline lessons
