#include "app/commands/commands.h"
#include "app/pipeline.h"
#include "core/qt_support/translation.h"

#include <QJsonDocument>
#include <QStringList>

namespace raygrove::inline app {

namespace {

QString formatDefaultValue(const Parameter& parameter)
{
    return parameter.defaultValue.isNull() ? "auto"
                                           : QJsonDocument(QJsonArray{parameter.defaultValue})
                                                 .toJson(QJsonDocument::Compact)
                                                 .mid(1)
                                                 .chopped(1);
}

template <class Item>
QStringList listKeys(const std::vector<Item>& items)
{
    QStringList keys;
    std::ranges::transform(items, std::back_inserter(keys), &Item::key);
    return keys;
}

QString formatAsText(const NodeType& type)
{
    QString entry = type.key + ": " + localize(type.label) + ". " + localize(type.help) + '\n';
    for (const Input& input : type.inputs)
        entry += "  <- " + input.key + '\n';
    for (const Output& output : type.outputs)
        entry += "  -> " + output.key + '\n';
    for (const Parameter& parameter : type.parameters)
        entry += "  " + parameter.key + " = " + formatDefaultValue(parameter) +
                 (parameter.choices.empty() ? "" : "  (" + listKeys(parameter.choices).join(", ") + ')') +
                 "\n      " + localize(parameter.help) + '\n';
    return entry + '\n';
}

QString formatAsMarkdown(const NodeType& type)
{
    const auto formatKeys = [](const QStringList& keys) {
        return keys.empty() ? "none" : '`' + keys.join("`, `") + '`';
    };
    const auto formatHelp = [](const Text& help) {
        return localize(help).replace('*', "\\*").replace('|', "\\|");
    };
    QString entry =
        QString("\n## %1\n\n%2\n\nType `%3`, in Add ▸ %4. Inputs: %5. Outputs: %6.\n")
            .arg(localize(type.label), formatHelp(type.help), type.key, localize(type.category->label),
                 formatKeys(listKeys(type.inputs)), formatKeys(listKeys(type.outputs)));
    if (!type.parameters.empty())
        entry += "\n| Key | Label | Default | Meaning |\n| --- | --- | --- | --- |\n";
    for (const Parameter& parameter : type.parameters) {
        const QString choices =
            parameter.choices.empty() ? "" : " One of " + formatKeys(listKeys(parameter.choices)) + '.';
        entry += QString("| `%1` | %2 | `%3` | %4 |\n")
                     .arg(parameter.key, localize(parameter.label), formatDefaultValue(parameter),
                          formatHelp(parameter.help) + choices);
    }
    return entry;
}

} // namespace

int listNodes(const Options& options)
{
    const QString requestedType = QString::fromStdString(options.input).toLower();
    if (!requestedType.isEmpty() && !getRegistry().find(requestedType))
        throw Error(
            Text::tr("Unknown node type \"%1\"; run raygrove nodes to list the types.").arg(options.input));
    const bool isMarkdown = options.format == "md";
    if (isMarkdown)
        writeStdout(
            "# Node reference\n\nGenerated from the node declarations by `raygrove nodes --markdown`.\n");
    for (const NodeType& type : getRegistry().types)
        if (requestedType.isEmpty() || type.key == requestedType)
            writeStdout((isMarkdown ? formatAsMarkdown(type) : formatAsText(type)).toUtf8());
    return 0;
}

} // namespace raygrove::inline app
