#include "app/table_output.h"
#include "core/base/strings.h"
#include "core/nodes/scene_entry.h"
#include "core/nodes/tables/tables.h"
#include "core/table/comparison.h"
#include "core/table/table_text.h"

#include <QDir>

namespace raygrove::inline app {
namespace {

struct SceneArgument {
    std::string meshSpec;
    QString name;
};

std::vector<SceneArgument> listSceneArguments(const Options& options)
{
    const QStringList names = splitList(QString::fromStdString(options.meshNames));
    std::vector<SceneArgument> scenes{{options.input, names.value(0)}};
    for (const std::string& mesh : options.additionalMeshes)
        scenes.push_back({mesh, names.value(scenes.size())});
    if (names.size() > std::ssize(scenes))
        throw Error(Text::tr("--mesh-names: the name count is %1, but the mesh count is %2.")
                        .arg(names.size())
                        .arg(scenes.size()));
    return scenes;
}

/// A relative path starts at the working directory in a command, but at the scene in a Results Table node.
QString anchorPathPattern(const QString& pattern)
{
    return pattern.isEmpty() || pattern.startsWith("{dir}") ? pattern : QDir::current().filePath(pattern);
}

QString formatTreeList(Pipeline& pipeline, const Options& options)
{
    QStringList specs;
    for (const std::string& text : options.trees) {
        QString spec = QString::fromStdString(text);
        const NodeSpec node = parseTreeSpec(spec, "--tree");
        if (node.type == "tree_file") {
            spec = "file:" + anchorPathPattern(node.parameters["path"].toString());
        } else if (pipeline.runsOnGpu(node)) {
            pipeline.usesGpu = true;
            if (!node.parameters.contains("device"))
                spec += spec.contains(':') ? ",device=gpu" : ":device=gpu";
        }
        specs += spec;
    }
    return joinList(specs);
}

/// Adds the format options that the others imply.
Options completeFormatOptions(Options options)
{
    auto& parameters = options.parameters;
    if (const auto baseline = parameters.find("format_table.baseline"); baseline != parameters.end())
        if (const auto tree = std::ranges::find(options.trees, baseline->second); tree != options.trees.end())
            baseline->second = std::to_string(tree - options.trees.begin() + 1);
    const bool isForReading = options.format != "csv" && options.format != "json";
    if (isForReading && (!options.additionalMeshes.empty() || parameters.contains("format_table.pivot"))) {
        std::vector<std::string> keys = getDefaultResultColumns();
        if (options.computeEpo)
            keys.insert(std::ranges::find(keys, "sah") + 1, "epo");
        parameters.emplace("format_table.columns", joinStrings(keys, ","));
    }
    return options;
}

/// Formats a table without measurements, to report a mistake in the options before a long run.
void checkFormatOptions(Options options)
{
    if (const auto baseline = options.parameters.find("format_table.baseline");
        baseline != options.parameters.end())
        baseline->second = "1"; // The trees' labels are not known yet.
    applyFormatOptions(makeStatisticsTables(std::array{TreeSummary()}, {}).summary, options);
}

void printResultsTable(const Options& options)
{
    const Options formatOptions = completeFormatOptions(options);
    checkFormatOptions(formatOptions);
    Pipeline pipeline(options);
    QJsonObject parameters = parseMeasurementOptions(options, "results");
    parameters["trees"] = formatTreeList(pipeline, options);
    parameters["tree_names"] = QString::fromStdString(options.treeNames);
    parameters["epo"] = options.computeEpo || selectsColumn(options, "epo");
    if (!options.raysPath.empty()) {
        parameters["workload"] = "file";
        parameters["ray_file"] = anchorPathPattern(QString::fromStdString(options.raysPath));
    }
    const Socket camera = pipeline.addCamera();
    std::vector<Socket> scenes;
    for (const auto& [meshSpec, name] : listSceneArguments(options))
        scenes.push_back(
            meshSpec.starts_with("sample:")
                ? pipeline.appendNode("scene_entry", {{"name", name}},
                                      {{"mesh", pipeline.addMesh(meshSpec)}, {"camera", camera}})
                : pipeline.appendNode("scene_entry",
                                      {{"name", name}, {"path", QString::fromStdString(meshSpec)}},
                                      {{"camera", camera}}));
    const Socket table = pipeline.addMultiInputNode("results", "scenes", scenes, parameters);
    const QJsonObject& values = pipeline.graph.at(table.node).parameters;
    if (!getRegistry().find("results")->findParameter("width")->isEnabled(values) &&
        (!options.imageSize.empty() || !options.findParameterOption("camera").empty()))
        throw Error(Text::tr("--size and the camera options require --workload camera, shadow or bounce."));
    if (options.parameters.contains("results.any_hit") && values["workload"] != "file")
        throw Error(Text::tr("--any-hit requires --ray-file."));
    printTable(*pipeline.evaluateOutput(table).as<Table>(), formatOptions);
}

/// Returns the output with any table of `stats` but the summary.
Socket addDetailTable(Pipeline& pipeline, const std::string& meshSpec, const Options& options)
{
    const QString table = QString::fromStdString(options.table);
    if (!options.printDiagnostics && (table == "instances" || table == "blases"))
        return {pipeline.appendNode("instance_costs", {}, {{"tree", pipeline.addSingleTree(meshSpec)}}).node,
                table};
    const std::vector<Socket> trees = pipeline.addTrees(meshSpec);
    if (options.printDiagnostics)
        return pipeline.addMultiInputNode("findings", "trees", trees);
    if (table == "memory" || table == "regret")
        return pipeline.addMultiInputNode(table == "memory" ? "memory_traffic" : "split_regret", "trees",
                                          trees);
    QJsonObject parameters = parseMeasurementOptions(options, "statistics");
    parameters["epo"] = options.computeEpo || selectsColumn(options, "epo_percent");
    const bool isSceneCost = table == "objects" || table == "triangles";
    return {
        pipeline.addMultiInputNode(isSceneCost ? "object_costs" : "statistics", "trees", trees, parameters)
            .node,
        table};
}

void rejectSummaryOptions(const Options& options)
{
    const bool hasCostConstants =
        !options.printDiagnostics &&
        QStringList{"levels", "leaf_sizes", "reasons"}.contains(options.table.c_str());
    for (const std::string& option :
         {options.findParameterOption("results"), options.findParameterOption("camera"),
          std::string(options.raysPath.empty() ? "" : "--ray-file"),
          std::string(options.imageSize.empty() ? "" : "--size"),
          std::string(options.sahCosts.empty() || hasCostConstants ? "" : "--sah-costs")})
        if (!option.empty())
            throw Error(Text::tr("%1 does not apply to %2.")
                            .arg(option)
                            .arg(options.printDiagnostics ? "--findings" : "--table " + options.table));
}

void printDetailTable(const Options& options)
{
    rejectSummaryOptions(options);
    std::vector<SceneEntry> scenes;
    std::vector<Table> tables;
    for (const auto& [meshSpec, name] : listSceneArguments(options)) {
        Pipeline pipeline(options); // Holds one scene at a time.
        tables.push_back(*pipeline.evaluateOutput(addDetailTable(pipeline, meshSpec, options)).as<Table>());
        scenes.push_back({getScenePath(meshSpec), name});
    }
    const Table table = tables.size() == 1 && !selectsColumn(options, sceneColumnKey)
                            ? tables.front()
                            : joinSceneTables(tables, makeSceneLabels(scenes));
    if (options.printDiagnostics && options.format.empty() &&
        options.findParameterOption("format_table").empty())
        writeStdout(toRecordText(table).toUtf8());
    else
        printTable(table, options);
}

} // namespace

int runStatsCommand(const Options& options)
{
    if (options.table != "memory" && !options.findParameterOption("memory_traffic").empty())
        throw Error(
            Text::tr("--node-size, --node-order, --line-size and --cache-size require --table memory."));
    if (options.table == "summary" && !options.printDiagnostics)
        printResultsTable(options);
    else
        printDetailTable(options);
    return 0;
}

} // namespace raygrove::inline app
