#include "app/table_output.h"
#include "core/base/error.h"

namespace raygrove::inline app {

int runDiffCommand(const Options& options)
{
    if (options.trees.size() != 2)
        throw Error(
            Text::tr("The number of --tree options is %1; expected 2: the baseline, then the changed tree.")
                .arg(options.trees.size()));
    Pipeline pipeline(options);
    const std::vector<Socket> trees = pipeline.addTrees();
    const Socket diff = pipeline.appendNode("tree_diff", {}, {{"baseline", trees[0]}, {"tree", trees[1]}});
    printTable(*pipeline.evaluateOutput(diff).as<Table>(), options);
    return 0;
}

} // namespace raygrove::inline app
