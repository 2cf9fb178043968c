#include "app/table_output.h"
#include "core/figure/export.h"
#include "core/nodes/provenance.h"

namespace raygrove::inline app {
namespace {

/// Adds the nodes that compare --hits with the exact hits, and writes the wrong pixels to -o.
Socket addHitComparison(Pipeline& pipeline, const std::vector<Socket>& trees, const Options& options)
{
    const Socket rayTable =
        pipeline.appendNode("ray_file", {{"path", QString::fromStdString(options.raysPath)}, {"rows", 1}},
                            {{"tree", trees.front()}});
    std::vector<std::pair<QString, Socket>> sources{{"rays", {rayTable.node, "rays"}}};
    for (const Socket& tree : trees)
        sources.emplace_back("trees", tree);
    const Socket table =
        pipeline.appendNode("hit_file", {{"path", QString::fromStdString(options.hitsPath)}}, sources);
    if (const QString path = QString::fromStdString(options.output); !path.isEmpty()) {
        const Socket source{table.node, isImagePath(path) ? "view" : "mismatches"};
        pipeline.writeNodeOutput(
            pipeline.addMultiInputNode("export", "views", {source}, {{"path", path}}).node);
    }
    return table;
}

} // namespace

int runVerifyCommand(const Options& options)
{
    if (!options.submissionsDirectory.empty())
        return verifySubmissions(options);
    if (!options.raysPath.empty() && options.hitsPath.empty())
        throw Error(Text::tr("--ray-file requires --hits or --submissions."));
    Pipeline pipeline(options);
    const std::vector<Socket> trees = pipeline.addTrees();
    const Socket output = options.hitsPath.empty() ? pipeline.addMultiInputNode("verify", "trees", trees)
                                                   : addHitComparison(pipeline, trees, options);
    const auto table = pipeline.evaluateOutput(output).as<Table>();
    printTable(*table, options);
    return std::to_underlying(table->checkStatus);
}

} // namespace raygrove::inline app
