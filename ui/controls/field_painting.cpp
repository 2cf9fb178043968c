#include "ui/controls/field.h"

#include <glm/gtc/color_space.hpp>

#include <QFileInfo>
#include <QFontMetricsF>
#include <QPen>
#include <QPolygonF>

namespace raygrove::inline ui {
namespace {

using Kind = Parameter::Kind;

void paintFieldBackground(QPainter& painter, const QRectF& rect, const QColor& color, bool isHovered)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(isHovered ? color.lighter(color.lightness() < 128 ? 122 : 106) : color);
    painter.drawRoundedRect(rect, 3.5, 3.5);
    painter.setPen(theme().text);
}

void paintLabelAndValue(QPainter& painter, const QRectF& rect, const QString& label, const QString& value)
{
    const double valueWidth =
        std::min(QFontMetricsF(painter.font()).horizontalAdvance(value) + 6, rect.width() * 0.62);
    paintElidedText(painter, rect.adjusted(0, 0, -valueWidth, 0), Qt::AlignLeft, label);
    paintElidedText(painter, rect.adjusted(rect.width() - valueWidth, 0, 0, 0), Qt::AlignRight, value);
}

void paintNumber(QPainter& painter, const Field& field, const Document& document, bool isHovered)
{
    const Parameter& parameter = *field.parameter;
    const QJsonValue value = getFieldNumber(field, document);
    paintFieldBackground(painter, field.rect, field.isDriven ? theme().menu : theme().field, isHovered);
    if (parameter.maximum - parameter.minimum == 1) {
        QRectF fillRect = field.rect;
        fillRect.setWidth(fillRect.width() * std::clamp(value.toDouble() - parameter.minimum, 0.0, 1.0));
        QColor color = theme().accent;
        color.setAlpha(170);
        paintFieldBackground(painter, fillRect, color, false);
    }
    paintLabelAndValue(painter, field.rect.adjusted(isHovered ? 12 : 7, 0, isHovered ? -12 : -7, 0),
                       formatFieldLabel(field), formatFieldValue(field, document));
    if (isHovered) {
        paintElidedText(painter, field.rect.adjusted(3, -1, 0, -1), Qt::AlignLeft, "‹");
        paintElidedText(painter, field.rect.adjusted(0, -1, -3, -1), Qt::AlignRight, "›");
    }
}

void paintCheckBox(QPainter& painter, const Field& field, bool isChecked, bool isHovered)
{
    const QRectF indicatorRect(field.rect.left(), field.rect.center().y() - 7, 14, 14);
    paintFieldBackground(painter, indicatorRect, isChecked ? theme().accent : theme().field, isHovered);
    paintElidedText(painter, field.rect.adjusted(20, 0, 0, 0), Qt::AlignLeft,
                    localize(field.parameter->label));
    painter.setPen(QPen(Qt::white, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (isChecked)
        painter.drawPolyline(QPolygonF({{3.5, 7.5}, {6, 10}, {10.5, 4}}).translated(indicatorRect.topLeft()));
}

} // namespace

QString formatFieldValue(const Field& field, const Document& document)
{
    const QJsonValue value = getFieldNumber(field, document);
    if (field.parameter->isNumber() || field.parameter->kind == Kind::Vector)
        return value.isNull() ? localize(Text::tr("Auto")) : QString::number(value.toDouble(), 'g', 7);
    if (field.parameter->isFile())
        return value.toString().isEmpty() ? localize(Text::tr("Choose a file…"))
                                          : QFileInfo(value.toString()).fileName();
    if (field.parameter->kind == Kind::Boolean || field.parameter->kind == Kind::Color)
        return {};
    if (field.parameter->kind == Kind::String)
        return value.toString().left(200);
    if (field.parameter->kind == Kind::OptionList)
        return localize(Text::tr("%1 selected").arg(value.toArray().size()));
    for (const Choice& choice : getFieldChoices(field, document))
        if (choice.key == value.toString())
            return localize(choice.label);
    return value.toString();
}

QString formatFieldLabel(const Field& field)
{
    const QString label = localize(field.parameter->label);
    return field.component < 0 ? label : label + ' ' + "XYZ"[field.component];
}

QRectF getFieldValueRect(const Field& field)
{
    const Parameter& parameter = *field.parameter;
    if (parameter.isNumber() || parameter.kind == Kind::Vector || parameter.kind == Kind::Boolean ||
        (!field.isLabeled && (parameter.kind == Kind::Choice || parameter.isFile())))
        return field.rect;
    const double labelFraction = parameter.kind == Kind::Option && !field.isLabeled ? 0.14 : 0.42;
    return field.rect.adjusted(field.rect.width() * labelFraction, 0, 0, 0);
}

void layOutFields(std::vector<Field>& fields, Field prototype, QRectF& rowRect)
{
    const bool isVector = prototype.parameter->kind == Kind::Vector;
    for (int component = 0; component < (isVector ? 3 : 1); ++component) {
        prototype.rect = rowRect.adjusted(0, 1, 0, -1);
        prototype.component = isVector ? component : -1;
        fields.push_back(prototype);
        rowRect.translate(0, rowRect.height());
    }
}

void paintElidedText(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text)
{
    // Skip text at illegible zoom levels; text rendering dominates the paint time of a large graph.
    if (painter.transform().m11() > 0.3)
        painter.drawText(rect, alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                         QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, rect.width() + 0.5));
}

void paintChevron(QPainter& painter, QPointF center, bool pointsDown, const QColor& color)
{
    painter.setPen(QPen(color, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline((pointsDown ? QPolygonF({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}})
                                     : QPolygonF({{-1.5, -3.5}, {2, 0}, {-1.5, 3.5}}))
                             .translated(center));
}

void paintButton(QPainter& painter, const QRectF& rect, const QString& text, bool isHovered)
{
    paintFieldBackground(painter, rect, theme().field, isHovered);
    paintElidedText(painter, rect, Qt::AlignHCenter, text);
}

void paintField(QPainter& painter, const Field& field, const Document& document, bool isHovered)
{
    const Parameter& parameter = *field.parameter;
    if (parameter.isNumber() || parameter.kind == Kind::Vector)
        return paintNumber(painter, field, document, isHovered);
    if (parameter.kind == Kind::Boolean)
        return paintCheckBox(painter, field, document.getParameter(field.socket()).toBool(), isHovered);

    const QRectF valueRect = getFieldValueRect(field);
    if (valueRect != field.rect) {
        painter.setPen(theme().text);
        paintElidedText(painter, {field.rect.topLeft(), valueRect.bottomLeft() - QPointF(4, 0)},
                        Qt::AlignLeft, localize(parameter.label));
    }
    if (parameter.kind == Kind::Color) {
        const Vec3 color =
            glm::convertLinearToSRGB(Vec3(decodeVector(document.getParameter(field.socket()))));
        return paintFieldBackground(painter, valueRect, QColor::fromRgbF(color.r, color.g, color.b), false);
    }
    paintFieldBackground(painter, valueRect, theme().menu, isHovered);
    // In a light theme, the field has nearly the color of its panel.
    if (theme().menu.lightness() > 128) {
        painter.setPen(QPen(theme().field, 1));
        painter.drawRoundedRect(valueRect, 3.5, 3.5);
        painter.setPen(theme().text);
    }
    paintElidedText(painter, valueRect.adjusted(7, 0, -16, 0), Qt::AlignLeft,
                    formatFieldValue(field, document));
    if (parameter.isFile())
        paintElidedText(painter, valueRect.adjusted(0, 0, -4, 0), Qt::AlignRight, "…");
    else if (parameter.kind != Kind::String)
        paintChevron(painter, {valueRect.right() - 9, valueRect.center().y()}, true, theme().text);
}

QString formatFieldToolTip(const Field& field, const Document& document)
{
    QStringList lines{localize(field.parameter->label), localize(field.parameter->help)};
    if (field.parameter->isFile())
        lines += document.getParameter(field.socket()).toString();
    if (field.isDriven)
        lines += localize(Text::tr("A Value node drives this field."));
    return lines.join('\n').trimmed();
}

std::vector<Choice> getFieldChoices(const Field& field, const Document& document)
{
    if (field.parameter->kind == Kind::Choice)
        return field.parameter->choices;
    std::vector<Choice> choices;
    if (field.parameter->kind == Kind::Option)
        choices.push_back({{}, Text::tr("Auto")});
    const Node* node = document.graph().find(field.node);
    for (const Socket& source :
         node ? document.graph().findSources({field.node, getRegistry().find(node->type)->inputs.front().key})
              : std::vector<Socket>())
        if (const Value* value = document.findValue(source))
            choices.append_range(value->options);
    return choices;
}

QJsonValue getFieldNumber(const Field& field, const Document& document)
{
    const QJsonValue value = document.getParameter(field.socket());
    return field.component < 0 ? value : value[field.component];
}

} // namespace raygrove::inline ui
