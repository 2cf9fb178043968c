#include "ui/lessons/lesson_page.h"

#include "core/lessons/text_table.h"
#include "core/qt_support/translation.h"
#include "ui/theme/theme.h"

#include <QBrush>
#include <QFontMetricsF>
#include <QPen>

namespace raygrove::inline ui {

QColor makeCardFill(const QColor& color)
{
    return {color.red(), color.green(), color.blue(), 70};
}

QFont LessonPage::scaleFont(QFont font) const
{
    font.setPixelSize(qRound(font.pixelSize() * m_textScale));
    return font;
}

void LessonPage::addTextBlock(const RichText& text, const TextStyle& style, const QColor& fill)
{
    Card card{.rect = {margin, m_bottom, m_width - 2 * margin, 0}, .fill = fill};
    card.text = std::make_shared<const TextBlock>(text, style, card.rect.width() - 2 * card.padding());
    card.rect.setHeight(card.text->height() + 2 * card.padding());
    m_bottom = card.rect.bottom() + (fill.isValid() ? 5 : 10);
    cards.push_back(std::move(card));
}

void LessonPage::addParagraph(const RichText& text, const QFont& font, const QColor& color,
                              Qt::Alignment alignment)
{
    addTextBlock(text, {scaleFont(font), color, theme().selected, alignment}, {});
}

void LessonPage::addHeading(const QString& text)
{
    addParagraph({{text}}, makeFigureFont(18, true), theme().text);
}

void LessonPage::addCaption(const Text& text, bool isBold)
{
    addParagraph({{localize(text)}}, makeFigureFont(isBold ? 12 : 11, isBold), theme().secondaryText);
    addSpace(-4);
}

void LessonPage::addCard(const RichText& text, const QColor& fill, std::function<void()> onClick)
{
    addTextBlock(text, {scaleFont(makeFigureFont(13)), theme().text}, fill);
    cards.back().onClick = std::move(onClick);
}

void LessonPage::addCode(const QStringList& lines)
{
    const QString code = lines.join('\n');
    int pixelSize = qRound(12 * m_textScale);
    while (pixelSize > 9 &&
           QFontMetricsF(makeCodeFont(pixelSize)).size(0, code).width() > m_width - 2 * margin - 22)
        --pixelSize;
    addTextBlock({{code}}, {makeCodeFont(pixelSize), theme().text}, theme().canvas);
}

void LessonPage::addTable(const QList<QStringList>& rows)
{
    const TextStyle style{scaleFont(makeFigureFont(m_width < 300 ? 11 : 13)), theme().text};
    const TextTable table = layOutTextTable(rows, style, m_width - 2 * margin);
    for (const auto& [rect, text] : table.cells)
        cards.push_back({rect.translated(margin, m_bottom), text});
    for (const QRectF& rule : table.rules)
        m_rules.push_back(rule.translated(margin, m_bottom));
    m_bottom += table.height + 10;
}

void LessonPage::addField(const Field& field)
{
    // A choice's label gets less than half of the row, so a long one goes above it.
    if (field.isLabeled && field.parameter->kind == Parameter::Kind::Choice &&
        QFontMetricsF(makeFigureFont(12)).horizontalAdvance(localize(field.parameter->label)) >
            0.4 * (m_width - 2 * margin)) {
        addSpace(3);
        addCaption(field.parameter->label, false);
        addSpace(-4);
        return addField({.node = field.node, .parameter = field.parameter});
    }
    QRectF rowRect(margin, m_bottom, m_width - 2 * margin, fieldHeight + 6);
    layOutFields(fields, field, rowRect);
    m_bottom = rowRect.top();
}

std::vector<TextBlock::Link> LessonPage::listLinks() const
{
    std::vector<TextBlock::Link> links;
    for (const Card& card : cards)
        for (const TextBlock::Link& link : card.text->listLinks())
            if (!card.onClick)
                links.push_back({link.rect.translated(card.textOrigin()), link.termKey});
    return links;
}

void LessonPage::paint(QPainter& painter, const Document& document, std::optional<QPointF> pointer) const
{
    for (const Card& card : cards) {
        painter.save();
        painter.setPen(card.onClick && pointer && card.rect.contains(*pointer) ? QPen(theme().accent, 1.5)
                                                                               : Qt::NoPen);
        painter.setBrush(card.fill.isValid() ? card.fill : QBrush());
        painter.drawRoundedRect(card.rect, 5, 5);
        painter.translate(card.textOrigin());
        card.text->paint(painter);
        painter.restore();
    }
    for (const QRectF& rule : m_rules)
        painter.fillRect(rule, theme().secondaryText);
    painter.setFont(makeFigureFont(12));
    for (const Field& field : fields)
        paintField(painter, field, document, pointer && field.rect.contains(*pointer));
}

} // namespace raygrove::inline ui
