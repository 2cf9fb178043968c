#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tables/diff_table.h"

namespace raygrove::inline nodes {

NodeType declareTreeDiffNode()
{
    NodeType type{.key = "tree_diff",
                  .label = Text::tr("Tree Diff"),
                  .help =
                      Text::tr("Lists the nodes at which a tree differs from a baseline over the same mesh, "
                               "with the change in SAH cost that each difference causes."),
                  .category = &categories::analysis};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto baseline = type.add(sockets::makeInput("baseline", sockets::tree, Text::tr("Baseline")));
    const auto maxRowCount = type.add(
        Parameter::makeInteger("rows", Text::tr("Rows"),
                               Text::tr("The number of differences to list. One more row sums the others."),
                               defaultDiffRowCount, 1, 10'000));
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        return makeValue(makeTreeDiffTable(*context.get(baseline), context.get(tree),
                                           context.get(maxRowCount), context.progress));
    });
    return type;
}

} // namespace raygrove::inline nodes
