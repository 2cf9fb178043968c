// Vertical layout of paragraphs, cards and fields, in logical units.
#pragma once

#include "core/lessons/text_block.h"
#include "ui/controls/field.h"

namespace raygrove::inline ui {

class LessonPage {
public:
    struct Card {
        QRectF rect;
        std::shared_ptr<const TextBlock> text;
        QColor fill;
        std::function<void()> onClick;

        QPointF textOrigin() const { return rect.topLeft() + QPointF(1, 1) * padding(); }
        double padding() const { return fill.isValid() ? 8 : 0; }
    };

    static constexpr double margin = 16;

    /// `textScale` multiplies the size of every font but that of the fields.
    explicit LessonPage(double width = 0, double textScale = 1) : m_width(width), m_textScale(textScale) {}

    void addParagraph(const RichText& text, const QFont& font, const QColor& color,
                      Qt::Alignment alignment = Qt::AlignLeft);
    void addHeading(const QString& text);
    /// Small secondary text.
    void addCaption(const Text& text, bool isBold = true);
    void addCard(const RichText& text, const QColor& fill, std::function<void()> onClick = {});
    /// Shrinks the font, within limits, until no line wraps.
    void addCode(const QStringList& lines);
    void addTable(const QList<QStringList>& rows);
    void addField(const Field& field);
    void addSpace(double height) { m_bottom += height; }

    void paint(QPainter& painter, const Document& document, std::optional<QPointF> pointer) const;

    double height() const { return m_bottom; }
    /// Returns the glossary links outside the clickable cards, in page coordinates.
    std::vector<TextBlock::Link> listLinks() const;

    std::vector<Card> cards;
    std::vector<Field> fields;

private:
    void addTextBlock(const RichText& text, const TextStyle& style, const QColor& fill);

    QFont scaleFont(QFont font) const;

    double m_width, m_textScale;
    double m_bottom = 12;
    std::vector<QRectF> m_rules;
};

/// Returns `color` with the opacity of a card's fill.
QColor makeCardFill(const QColor& color);

} // namespace raygrove::inline ui
