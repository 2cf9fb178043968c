#include "ui/properties/section_painting.h"

#include <QTextOption>

namespace raygrove::inline ui {
namespace {

QTextOption makeWrapTextOption()
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    return option;
}

} // namespace

void paintSection(QPainter& painter, const PropertySection& section, Document& document,
                  std::optional<QPointF> pointer)
{
    const auto isHovered = [&](const QRectF& rect) { return pointer && rect.contains(*pointer); };
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().node);
    painter.drawRoundedRect(section.box, 4, 4);
    painter.setBrush(section.type ? QColor(section.type->category->color).lighter(140)
                                  : theme().secondaryText);
    painter.drawRoundedRect(QRectF(section.header.left() + 22, section.header.center().y() - 4, 8, 8), 2, 2);
    paintChevron(painter, {section.header.left() + 12, section.header.center().y()}, section.isExpanded,
                 theme().text);

    painter.setPen(theme().text);
    paintElidedText(painter, section.header.adjusted(36, 0, -12 - section.typeMenu.width(), 0), Qt::AlignLeft,
                    localize(getSectionTitle(section, document)));
    if (!section.typeMenu.isEmpty()) {
        painter.setPen(isHovered(section.typeMenu) ? theme().text : theme().secondaryText);
        paintElidedText(painter, section.typeMenu.adjusted(0, 0, -18, 0), Qt::AlignRight,
                        localize(Text::tr("Change")));
        paintChevron(painter, {section.typeMenu.right() - 9, section.typeMenu.center().y()}, true,
                     painter.pen().color());
    }
    if (!section.moreHeader.isEmpty()) {
        const QColor color = isHovered(section.moreHeader) ? theme().text : theme().secondaryText;
        paintChevron(painter, {section.moreHeader.left() + 8, section.moreHeader.center().y()},
                     section.isMoreExpanded, color);
        paintElidedText(painter, section.moreHeader.adjusted(18, 0, 0, 0), Qt::AlignLeft,
                        localize(section.isMoreExpanded || section.changedMoreCount == 0
                                     ? Text::tr("More settings")
                                     : Text::tr("More settings (%1 changed)").arg(section.changedMoreCount)));
    }
    if (!section.error.isEmpty()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().error);
        painter.drawRoundedRect(section.error, 4, 4);
        painter.setPen(Qt::white);
        painter.drawText(section.error.adjusted(6, 4, -6, 0),
                         localize(document.states().value(section.node.id).error), makeWrapTextOption());
    }
    if (!section.notes.isEmpty()) {
        painter.setPen(theme().secondaryText);
        painter.drawText(section.notes, Qt::TextWordWrap, formatSectionNotes(section.node.id, document));
    }
    if (!section.button.isEmpty())
        paintButton(painter, section.button, localize(Text::tr("Write File")), isHovered(section.button));
}

} // namespace raygrove::inline ui
