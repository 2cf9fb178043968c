#include "core/lessons/text_block.h"

#include "core/figure/style.h"

#include <QFontMetricsF>

namespace raygrove::inline lessons {

QFont makeCodeFont(int pixelSize)
{
    QFont font = makeFigureFont(pixelSize);
    font.setFamilies({"DejaVu Sans Mono", "Noto Sans CJK SC"});
    return font;
}

QColor getMathShapeColor(const MathBox::Shape& shape, const QColor& textColor)
{
    return shape.color.isValid() ? shape.color.darker(textColor.lightness() < 128 ? 135 : 100) : textColor;
}

TextBlock::TextBlock(RichText text, const TextStyle& style, double width)
    : m_text(std::move(text)), m_style(style), m_width(std::max(width, 1.0))
{
    using enum TextSpan::Kind;
    m_style.font.setHintingPreference(QFont::PreferNoHinting);
    // A formula occupies one invisible letter, whose spacing makes it as wide as the formula.
    const QString placeholder = "l";
    QString characters;
    QList<QTextLayout::FormatRange> formats;
    for (const TextSpan& span : m_text) {
        QTextCharFormat format;
        if (span.kind == Strong || span.kind == Value)
            format.setFontWeight(QFont::Bold);
        if (span.kind == Value && style.valueColor.isValid())
            format.setForeground(style.valueColor);
        if (span.kind == Math) {
            format.setForeground(Qt::transparent);
            format.setFontLetterSpacingType(QFont::AbsoluteSpacing);
            format.setFontLetterSpacing(span.math.width * getMathScale(span.math) -
                                        QFontMetricsF(m_style.font).horizontalAdvance(placeholder));
        }
        m_offsets.push_back(characters.size());
        characters += span.kind == Math ? placeholder : span.text;
        formats.push_back({m_offsets.back(), int(characters.size()) - m_offsets.back(), format});
    }
    QTextOption option(style.alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    m_layout.setText(characters.replace('\n', QChar::LineSeparator));
    m_layout.setFont(m_style.font);
    m_layout.setTextOption(option);
    m_layout.setFormats(formats);
    m_layout.setCacheEnabled(true);
    breakLines();
}

double TextBlock::getMathScale(const MathBox& math) const
{
    return std::min<double>(m_style.font.pixelSize(), 0.99 * m_width / std::max(math.width, 0.01));
}

void TextBlock::breakLines()
{
    const double fontSize = m_style.font.pixelSize();
    size_t spanIndex = 0;
    m_layout.beginLayout();
    for (QTextLine line = m_layout.createLine(); line.isValid(); line = m_layout.createLine()) {
        line.setLineWidth(m_width);
        double ascent = 1.06 * fontSize;
        double descent = 0.34 * fontSize;
        for (; spanIndex < m_text.size() && m_offsets[spanIndex] < line.textStart() + line.textLength();
             ++spanIndex) {
            const MathBox& math = m_text[spanIndex].math;
            ascent = std::max(ascent, (math.ascent + 0.1) * getMathScale(math));
            descent = std::max(descent, (math.descent + 0.1) * getMathScale(math));
        }
        line.setPosition({0, m_height + ascent - line.ascent()});
        m_height += ascent + descent;
    }
    m_layout.endLayout();
}

std::vector<TextBlock::Link> TextBlock::listLinks() const
{
    std::vector<Link> links;
    for (size_t index = 0; index < m_text.size(); ++index) {
        const int end = m_offsets[index] + m_text[index].text.size();
        for (int start = m_offsets[index]; m_text[index].kind == TextSpan::Kind::Term && start < end;) {
            const QTextLine line = m_layout.lineForTextPosition(start);
            const int lineEnd = std::clamp(line.textStart() + line.textLength(), start + 1, end);
            const double baseline = line.y() + line.ascent();
            links.push_back({{QPointF(line.cursorToX(start), baseline - m_style.font.pixelSize()),
                              QPointF(line.cursorToX(lineEnd), baseline + 3)},
                             m_text[index].termKey});
            start = lineEnd;
        }
    }
    return links;
}

void TextBlock::paint(QPainter& painter) const
{
    painter.save();
    painter.setPen(m_style.color);
    m_layout.draw(&painter, {});
    painter.setPen(QPen(m_style.color, 0.8, Qt::DotLine));
    for (const Link& link : listLinks())
        painter.drawLine(link.rect.bottomLeft(), link.rect.bottomRight());
    for (size_t index = 0; index < m_text.size(); ++index) {
        const MathBox& math = m_text[index].math;
        if (math.shapes.empty())
            continue;
        const QTextLine line = m_layout.lineForTextPosition(m_offsets[index]);
        QTransform transform =
            QTransform::fromTranslate(line.cursorToX(m_offsets[index]), line.y() + line.ascent());
        transform.scale(getMathScale(math), getMathScale(math));
        for (const MathBox::Shape& shape : math.shapes)
            painter.fillPath(transform.map(shape.path), getMathShapeColor(shape, m_style.color));
    }
    painter.restore();
}

} // namespace raygrove::inline lessons
