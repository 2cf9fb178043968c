#include "app/pipeline.h"

namespace raygrove::inline app {

int runReportCommand(const Options& options)
{
    Pipeline pipeline(options);
    pipeline.loadsTextures = true;
    const std::vector<Socket> trees = pipeline.addTrees();
    std::vector<std::pair<QString, Socket>> sources{
        {"statistics", pipeline.addMultiInputNode("statistics", "trees", trees)},
        {"camera", pipeline.addCamera()}};
    for (const Socket& tree : trees)
        sources.emplace_back("trees", tree);
    pipeline.writeNodeOutput(
        pipeline.appendNode("report", {{"path", QString::fromStdString(options.output)}}, sources).node);
    return 0;
}

} // namespace raygrove::inline app
