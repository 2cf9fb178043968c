#include "core/graph/node_type.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline graph {
namespace {

template <class Item>
const Item* findByKey(const std::vector<Item>& items, const QString& key)
{
    const auto match = std::ranges::find(items, key, &Item::key);
    return match == items.end() ? nullptr : &*match;
}

} // namespace

bool NodeInputs::isInstant() const
{
    return type->isInstant &&
           !(type->requiresWorkerThread && type->requiresWorkerThread(NodeArguments(*this)));
}

const Parameter* NodeType::findParameter(const QString& name) const
{
    return findByKey(parameters, name);
}

std::optional<Input> NodeType::findInput(const QString& name) const
{
    if (const Input* declaration = findByKey(inputs, name))
        return *declaration;
    if (const Parameter* linkedParameter = findParameter(name);
        linkedParameter && linkedParameter->isNumber())
        return Input{name, linkedParameter->label, {&numberType()}, true};
    return std::nullopt;
}

const Output* NodeType::findOutput(const QString& name) const
{
    return findByKey(outputs, name);
}

const Input* NodeType::findPassThroughInput(const Output& output) const
{
    const auto match = std::ranges::find_if(
        inputs, [&](const Input& candidate) { return candidate.acceptsType(output.type); });
    return match == inputs.end() ? nullptr : &*match;
}

QJsonObject NodeType::applyDefaults(QJsonObject values) const
{
    for (const Parameter& declaration : parameters)
        if (!values.contains(declaration.key))
            values[declaration.key] = declaration.defaultValue;
    return values;
}

QJsonValue NodeType::parseParameter(const QString& name, const QString& text, const QString& location) const
try {
    if (const Parameter* declaration = findParameter(name))
        return declaration->parseValue(text);
    QStringList keys;
    std::ranges::transform(parameters, std::back_inserter(keys), &Parameter::key);
    throw Error(keys.empty() ? Text::tr("%1 has no parameters.").arg(label)
                             : Text::tr("%1 has no parameter \"%2\". Valid parameters: %3.")
                                   .arg(label)
                                   .arg(toText(name))
                                   .arg(toText(keys.join(", "))));
} catch (const Error& error) {
    throw Error(Text::tr("%1: %2").arg(toText(location)).arg(error.message()));
}

QJsonObject NodeType::parseSettings(const QString& settings, const QString& location) const
{
    QJsonObject values;
    for (const QString& setting : settings.split(',', Qt::SkipEmptyParts)) {
        const QString name = setting.section('=', 0, 0).trimmed().toLower();
        if (!setting.contains('=') || values.contains(name))
            throw Error(
                Text::tr(
                    "%1: invalid or duplicate parameter \"%2\"; expected key=value, with each key at most "
                    "once.")
                    .arg(toText(location))
                    .arg(toText(setting)));
        values[name] = parseParameter(name, setting.section('=', 1), location);
    }
    return values;
}

const NodeType* Registry::find(const QString& key) const
{
    return findByKey(types, key);
}

} // namespace raygrove::inline graph
