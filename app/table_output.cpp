#include "app/table_output.h"

#include "core/table/comparison.h"
#include "core/table/table_text.h"

#include <QFileInfo>
#include <print>

namespace raygrove::inline app {
namespace {

QString getFormatOption(const Options& options, const std::string& key)
{
    const auto entry = options.parameters.find("format_table." + key);
    return entry == options.parameters.end() ? QString() : QString::fromStdString(entry->second);
}

} // namespace

QJsonObject makeFormatParameters(const Options& options)
{
    const QString format = !options.format.empty()
                               ? QString::fromStdString(options.format)
                               : QFileInfo(QString::fromStdString(options.output)).suffix().toLower();
    if (options.parameters.contains("format_table.ratios_only") &&
        getFormatOption(options, "baseline").isEmpty())
        throw Error(Text::tr("--ratios-only requires --baseline."));
    // In CSV and JSON the notes are a column, which --columns did not select.
    return {
        {"notes", getFormatOption(options, "columns").isEmpty() || (format != "csv" && format != "json")}};
}

Table applyFormatOptions(const Table& table, const Options& options)
{
    Pipeline pipeline(options);
    const QString id = pipeline.appendNode("format_table", makeFormatParameters(options)).node;
    Progress progress;
    return *computeNode({"format_table", pipeline.graph.at(id).parameters}, {{"table", {makeValue(table)}}},
                        progress)
                .front()
                .as<Table>();
}

void printFormattedTable(const Table& table, const Options& options)
{
    writeStdout(options.format.empty() ? toPlainText(table).toUtf8()
                                       : serializeTable(table, QString::fromStdString(options.format)));
    if (!options.format.empty() || !table.exportsNotes)
        for (const Text& note : table.notes)
            std::print(stderr, "{}\n", localize(note).toStdString());
}

void printTable(const Table& table, const Options& options)
{
    printFormattedTable(
        options.findParameterOption("format_table").empty() ? table : applyFormatOptions(table, options),
        options);
}

QJsonObject parseMeasurementOptions(const Options& options, const QString& type)
{
    QJsonObject parameters =
        options.imageSize.empty() ? QJsonObject() : parseImageSize(options.imageSize, type);
    if (!options.sahCosts.empty()) {
        const QStringList costs = QString::fromStdString(options.sahCosts).split(',');
        if (costs.size() != 2)
            throw Error(
                Text::tr("--sah-costs: got \"%1\", expected CT,CI, such as 1.2,1.").arg(options.sahCosts));
        for (const auto& [key, cost] : {std::pair{"sah_ct", costs[0]}, {"sah_ci", costs[1]}})
            parameters[key] = getRegistry().find(type)->parseParameter(key, cost, "--sah-costs");
    }
    return parameters;
}

bool selectsColumn(const Options& options, const QString& key)
{
    const QStringList keys = getFormatOption(options, "columns").remove(' ').split(',');
    return keys.contains(key) || keys.contains(key + ratioKeySuffix);
}

} // namespace raygrove::inline app
