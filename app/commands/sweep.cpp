#include "app/figure_options.h"
#include "app/table_output.h"
#include "core/base/error.h"
#include "core/nodes/provenance.h"

namespace raygrove::inline app {

int runSweepCommand(const Options& options)
{
    if (options.variations.size() > 2)
        throw Error(
            Text::tr("--vary: got %1 parameters, expected at most two.").arg(options.variations.size()));
    Pipeline pipeline(options);
    std::vector<Socket> trees = pipeline.addTrees();
    for (const std::string& mesh : options.additionalMeshes)
        trees.append_range(pipeline.addTrees(mesh));
    const auto getVariation = [&](size_t index) {
        return index < options.variations.size() ? QString::fromStdString(options.variations[index])
                                                 : QString();
    };
    QJsonObject parameters = parseMeasurementOptions(options, "sweep");
    parameters["vary"] = getVariation(0);
    parameters["vary_too"] = getVariation(1);
    const Socket table = pipeline.addMultiInputNode("sweep", "trees", trees, parameters);
    const Socket formattedTable =
        options.findParameterOption("format_table").empty()
            ? table
            : pipeline.appendNode("format_table", makeFormatParameters(options), {{"table", table}});

    if (const QString path = QString::fromStdString(options.output); !path.isEmpty()) {
        const Socket exportSource =
            isImagePath(path)
                ? pipeline.appendNode("plot", {{"y", pipeline.graph.at(table.node).parameters["goal"]}},
                                      {{"table", table}})
                : formattedTable;
        pipeline.writeNodeOutput(
            pipeline
                .addMultiInputNode("export", "views",
                                   isImagePath(path) ? addFigureNodes(pipeline, options, {exportSource})
                                                     : std::vector{exportSource},
                                   {{"path", path}, {"width", 900}, {"height", 560}, {"dpi", 150}})
                .node);
    }
    if (options.output.empty() || !options.format.empty())
        printFormattedTable(*pipeline.evaluateOutput(formattedTable).as<Table>(), options);
    return 0;
}

} // namespace raygrove::inline app
