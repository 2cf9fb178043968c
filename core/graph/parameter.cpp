#include "core/graph/parameter.h"

#include "core/base/error.h"
#include "core/base/number_parsing.h"
#include "core/qt_support/translation.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>

#include <QMetaType>
#include <QVariant>

namespace raygrove::inline graph {
namespace {

Text describeValidValues(const Parameter& parameter)
{
    using Kind = Parameter::Kind;
    QStringList keys;
    std::ranges::transform(parameter.choices, std::back_inserter(keys), &Choice::key);
    switch (parameter.kind) {
    case Kind::Integer:
        return Text::tr("an integer from %1 to %2").arg(int(parameter.minimum)).arg(int(parameter.maximum));
    case Kind::Real:
        return Text::tr("a number from %1 to %2").arg(parameter.minimum).arg(parameter.maximum);
    case Kind::Boolean:
        return Text::tr("true or false");
    case Kind::Choice:
        return Text::tr("one of %1").arg(toText(keys.join(", ")));
    case Kind::Vector:
    case Kind::Color:
        return Text::tr("three numbers from %1 to %2").arg(parameter.minimum).arg(parameter.maximum);
    case Kind::OptionList:
        return Text::tr("a list of strings");
    default:
        return Text::tr("a string");
    }
}

/// Returns `text` unchanged if it is not a finite number, so that the validation error can quote it.
QJsonValue parseUserNumber(const QString& text)
{
    const QString normalizedText =
        text.normalized(QString::NormalizationForm_KC).trimmed().replace(u'−', '-');
    static const QRegularExpression groupedDigitsPattern(R"(^[-+]?[1-9]\d{0,2},\d{3}$)");
    if (groupedDigitsPattern.match(normalizedText).hasMatch())
        throw Error(
            Text::tr("\"%1\" is ambiguous: the comma may be a decimal or a thousands separator. Write the "
                     "number without a comma.")
                .arg(toText(normalizedText)));
    const auto number = parseNumber(normalizedText.toStdString());
    return number && std::isfinite(*number) ? QJsonValue(*number) : QJsonValue(text);
}

template <class Number>
TypedParameter<std::optional<Number>> makeOptional(TypedParameter<Number> parameter)
{
    parameter.defaultValue = QJsonValue();
    return {parameter, [decode = parameter.decode](const QJsonValue& value) {
                return value.isNull() ? std::nullopt : std::optional(decode(value));
            }};
}

} // namespace

const TypedSocket<double>& numberType()
{
    static const TypedSocket<double> type{Text::tr("Number"), 0xa1a1a1};
    return type;
}

glm::dvec3 decodeVector(const QJsonValue& value)
{
    return {value[0].toDouble(), value[1].toDouble(), value[2].toDouble()};
}

TypedParameter<int> Parameter::makeInteger(QString key, Text label, Text help, int defaultValue, int minimum,
                                           int maximum)
{
    return {{std::move(key), std::move(label), std::move(help), Kind::Integer, defaultValue, double(minimum),
             double(maximum)},
            [](const QJsonValue& value) { return value.toInt(); }};
}

TypedParameter<double> Parameter::makeReal(QString key, Text label, Text help, double defaultValue,
                                           double minimum, double maximum, double step)
{
    return {
        {std::move(key), std::move(label), std::move(help), Kind::Real, defaultValue, minimum, maximum, step},
        [](const QJsonValue& value) { return value.toDouble(); }};
}

TypedParameter<std::optional<int>> Parameter::makeOptionalInteger(QString key, Text label, Text help,
                                                                  int minimum, int maximum)
{
    return makeOptional(makeInteger(std::move(key), std::move(label), std::move(help), 0, minimum, maximum));
}

TypedParameter<std::optional<double>> Parameter::makeOptionalReal(QString key, Text label, Text help,
                                                                  double minimum, double maximum, double step)
{
    return makeOptional(
        makeReal(std::move(key), std::move(label), std::move(help), 0, minimum, maximum, step));
}

TypedParameter<bool> Parameter::makeBoolean(QString key, Text label, Text help, bool defaultValue)
{
    return {{std::move(key), std::move(label), std::move(help), Kind::Boolean, defaultValue},
            [](const QJsonValue& value) { return value.toBool(); }};
}

TypedParameter<glm::dvec3> Parameter::makeVector(QString key, Text label, Text help, glm::dvec3 defaultValue,
                                                 double step)
{
    return {{std::move(key), std::move(label), std::move(help), Kind::Vector,
             QJsonArray{defaultValue.x, defaultValue.y, defaultValue.z}, -1e18, 1e18, step},
            decodeVector};
}

TypedParameter<glm::dvec3> Parameter::makeColor(QString key, Text label, Text help, glm::dvec3 defaultValue)
{
    auto parameter = makeVector(std::move(key), std::move(label), std::move(help), defaultValue, 1);
    parameter.kind = Kind::Color;
    parameter.minimum = 0;
    parameter.maximum = 1;
    return parameter;
}

TypedParameter<QString> Parameter::makeString(QString key, Text label, Text help, const QString& defaultValue)
{
    return {{std::move(key), std::move(label), std::move(help), Kind::String, defaultValue},
            [](const QJsonValue& value) { return value.toString(); }};
}

TypedParameter<QString> Parameter::makeFile(Kind kind, Text help, QStringList extensions)
{
    auto parameter = makeString("path", Text::tr("File"), std::move(help));
    parameter.kind = kind;
    parameter.extensions = std::move(extensions);
    return parameter;
}

TypedParameter<QString> Parameter::makeOption(QString key, Text label, Text help)
{
    auto parameter = makeString(std::move(key), std::move(label), std::move(help));
    parameter.kind = Kind::Option;
    return parameter;
}

TypedParameter<QStringList> Parameter::makeOptionList(QString key, Text label, Text help)
{
    return {{std::move(key), std::move(label), std::move(help), Kind::OptionList, QJsonArray()},
            [](const QJsonValue& value) { return value.toVariant().toStringList(); }};
}

bool Parameter::isEnabled(const QJsonObject& parameters) const
{
    return std::ranges::all_of(enableConditions,
                               [&](const Condition& condition) { return condition(parameters); });
}

bool Parameter::acceptsValue(const QJsonValue& value) const
{
    const auto isInRange = [&](const QJsonValue& number) {
        return number.isDouble() && number.toDouble() >= minimum && number.toDouble() <= maximum;
    };
    const QJsonArray items = value.toArray();
    switch (kind) {
    case Kind::Integer:
    case Kind::Real:
        return value.isNull() ? defaultValue.isNull()
                              : isInRange(value) && (kind == Kind::Real || value.toDouble() == value.toInt());
    case Kind::Boolean:
        return value.isBool();
    case Kind::Choice:
        return std::ranges::contains(choices, value.toString(), &Choice::key);
    case Kind::Vector:
    case Kind::Color:
        return items.size() == 3 && isInRange(items[0]) && isInRange(items[1]) && isInRange(items[2]);
    case Kind::OptionList:
        return value.isArray() && std::ranges::all_of(items.toVariantList(), [](const QVariant& item) {
                   return item.typeId() == QMetaType::QString;
               });
    default:
        return value.isString();
    }
}

void Parameter::validateValue(const QJsonValue& value) const
{
    if (acceptsValue(value))
        return;
    const QByteArray json = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    throw Error(Text::tr("%1 must be %2, not %3.")
                    .arg(toText(key))
                    .arg(describeValidValues(*this))
                    .arg(makeExcerpt(json.mid(1).chopped(1).toStdString())));
}

QJsonValue Parameter::parseValue(const QString& text) const
{
    const QString token = text.trimmed().toLower();
    QJsonValue value = text;
    if (isNumber()) {
        value = defaultValue.isNull() && (token == "auto" || token.isEmpty()) ? QJsonValue()
                                                                              : parseUserNumber(text);
    } else if (kind == Kind::Choice) {
        value = token;
    } else if (kind == Kind::Boolean) {
        if (const qsizetype index =
                QStringList{"false", "true", "off", "on", "no", "yes", "0", "1"}.indexOf(token);
            index >= 0)
            value = index % 2 == 1;
    } else if (kind == Kind::Vector || kind == Kind::Color) {
        QJsonArray numbers;
        static const QRegularExpression separator(R"([\s,;()\[\]]+)");
        for (const QString& number : text.split(separator, Qt::SkipEmptyParts))
            numbers.append(parseUserNumber(number));
        value = numbers;
    } else if (kind == Kind::OptionList) {
        value = QJsonArray::fromStringList(text.split(',', Qt::SkipEmptyParts));
    } else if (isFile() && !text.isEmpty()) {
        value = QFileInfo(text).absoluteFilePath();
    }
    validateValue(value);
    return value;
}

} // namespace raygrove::inline graph
