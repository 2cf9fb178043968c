#include "core/editing/playback.h"

#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {
namespace {

Table makeCandidateTable(std::span<const SplitCandidate> candidates, DVec3 offset)
{
    TableBuilder builder(Text::tr("Candidates"), candidates);
    builder.addColumn({"axis", Text::tr("Axis"), Text::tr("The axis normal to the split plane.")},
                      [](const auto& row) { return Text::fromLiteral({"XYZ"[row.split.axis]}); });
    builder.addColumn(
        {"position", Text::tr("Position"), Text::tr("In the coordinate system of the mesh file.")},
        [&](const SplitCandidate& row) { return row.split.position + offset[row.split.axis]; });
    builder.addColumn(
        {"cost", Text::tr("SAH cost"),
         Text::tr("Ct + Ci × the sum over both children of surface-area ratio × triangle count, "
                  "with any empty-space bonus.")},
        &SplitCandidate::cost);
    builder.addBestColumn(
        {"best", Text::tr("Selected"), Text::tr("Marks the split that the builder selected.")},
        &SplitCandidate::isSelected);
    return builder.table;
}

} // namespace

NodeType declarePlaybackNode()
{
    NodeType type{
        .key = "playback",
        .label = Text::tr("Build Playback"),
        .help = Text::tr("Shows a tree after its first N splits, with the split candidates of the last one."),
        .category = &categories::teaching};
    const auto input = type.add(sockets::makeInput("tree", sockets::tree));
    const auto splitCount =
        type.add(Parameter::makeInteger("splits", Text::tr("Splits"),
                                        Text::tr("The number of splits applied, in breadth-first order."), 1,
                                        0, 1'000'000)
                     .markAsNavigation());
    const std::tuple outputs{sockets::makeOutput("tree", sockets::tree),
                             sockets::makeOutput("table", sockets::table, Text::tr("Candidates"))};
    type.setCompute(outputs, [=](const NodeContext& context) {
        const Tree tree = truncateTree(*context.get(input), context.get(splitCount), context.progress);
        return std::tuple{
            makeValue(tree),
            makeValue(makeCandidateTable(computeSplitCandidates(tree, context.progress), tree.mesh->offset))};
    });
    return type;
}

} // namespace raygrove::inline nodes
