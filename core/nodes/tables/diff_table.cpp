#include "core/nodes/tables/diff_table.h"

#include "core/analysis/tree_diff.h"
#include "core/nodes/tables/tables.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "core/trace/node_path.h"

#include <ranges>

namespace raygrove::inline nodes {
namespace {

struct DiffRow {
    const char* kind;
    Text description;
    std::array<double, 2> costs{};
    /// Unset in the row that sums the other differences.
    std::optional<Text> path;
    std::optional<uint32_t> level, referenceCount, baselineNumber, number;
};

const char* getDifferenceKey(DifferenceKind kind)
{
    return std::array{"split", "leaf", "triangles", "bounds"}[std::to_underlying(kind)];
}

Text describeNodeSplit(const Tree& tree, const NodeView& node)
{
    const auto countTriangles = [](const NodeView& subtree) {
        return Text::fromCount(subtree.collectTriangles().size());
    };
    if (node.isLeaf())
        return Text::tr("a leaf of %1").arg(countTriangles(node));
    if (node.childCount() != 2)
        return (node.childCount() == 1 ? Text::tr("1 child") : Text::tr("%1 children"))
            .arg(node.childCount());
    std::array children{node.getChild(0), node.getChild(1)};
    const Vec3 separation = children[1].box.center() - children[0].box.center();
    // A BVH does not store its axis, so this is the axis along which the children are farthest apart.
    const int axis = tree.accelerator.hasSplitPlanes() ? node.splitAxis() : getMaxAxis(glm::abs(separation));
    if (separation[axis] < 0)
        std::swap(children[0], children[1]);
    const Text split = Text::tr("%1 + %2 along %3")
                           .arg(countTriangles(children[0]))
                           .arg(countTriangles(children[1]))
                           .arg(std::string(1, "XYZ"[axis]));
    return tree.accelerator.hasSplitPlanes()
               ? Text::tr("%1 at %2").arg(split).arg(children[0].box.max[axis] + tree.mesh->offset[axis])
               : split;
}

DiffRow makeDiffRow(const Tree& baseline, const Tree& tree, const TreeDifference& difference)
{
    const NodePath nodePath = getNodePath(tree, difference.nodes[1]);
    return {
        getDifferenceKey(difference.kind),
        difference.kind == DifferenceKind::Bounds
            ? Text::tr("The same splits, with different AABBs: %1").arg(Text::fromCount(difference.nodeCount))
            : Text::tr("From %1 to %2")
                  .arg(describeNodeSplit(baseline, getNodePath(baseline, difference.nodes[0]).back()))
                  .arg(describeNodeSplit(tree, nodePath.back())),
        difference.costs,
        Text::fromLiteral(formatNodePath(nodePath)),
        nodePath.back().level,
        difference.referenceCounts[1],
        baseline.getNodeNumber(difference.nodes[0]),
        tree.getNodeNumber(difference.nodes[1])};
}

void addDiffColumns(TableBuilder<DiffRow>& builder, double baselineCost)
{
    builder.addColumn({"node", Text::tr("Node"), Text::tr("The node's number in the changed tree.")},
                      &DiffRow::number);
    builder.addColumn(
        {"change_percent", Text::tr("SAH change"),
         Text::tr("The change that this difference causes, relative to the baseline's SAH cost."),
         Text::fromLiteral("%")},
        [&](const DiffRow& row) {
            return baselineCost > 0 ? Cell(100 * (row.costs[1] - row.costs[0]) / baselineCost) : Cell();
        });
    builder.addColumn({"difference", Text::tr("Difference"),
                       Text::tr("How the baseline and the changed tree divide the node's triangles.")},
                      &DiffRow::description);
    builder.addColumn({"kind", Text::tr("Kind"), Text::tr("An identifier of the difference, for scripts.")},
                      [](const DiffRow& row) { return Text::fromLiteral(row.kind); });
    builder.addColumn({"level", Text::tr("Level"), Text::tr("Node depth; the root has depth 0.")},
                      &DiffRow::level);
    builder.addColumn({"references", Text::tr("References"),
                       Text::tr("Triangle references in the subtree of the changed tree.")},
                      &DiffRow::referenceCount);
    const Text costHelp =
        Text::tr("The SAH cost of the node and its descendants, down to the subtrees that both trees have.");
    builder.addColumn({"baseline_sah", Text::tr("Baseline SAH"), costHelp},
                      [](const DiffRow& row) { return row.costs[0]; });
    builder.addColumn({"sah", Text::tr("SAH cost"), costHelp},
                      [](const DiffRow& row) { return row.costs[1]; });
    builder.addColumn(
        {"baseline_node", Text::tr("Baseline node"), Text::tr("The node's number in the baseline.")},
        &DiffRow::baselineNumber);
    builder.addColumn(
        {"path", Text::tr("Path"), Text::tr("The child index at each level of the changed tree.")},
        &DiffRow::path);
}

} // namespace

Table makeTreeDiffTable(const Tree& baseline, const std::shared_ptr<const Tree>& tree, size_t maxRowCount,
                        const Progress& progress)
{
    const TreeDiff diff = diffTrees(baseline, *tree, progress);
    std::vector<DiffRow> rows;
    std::vector<std::any> subjects;
    for (const TreeDifference& difference : diff.differences | std::views::take(maxRowCount)) {
        progress.throwIfCancelled();
        rows.push_back(makeDiffRow(baseline, *tree, difference));
        subjects.emplace_back(RowSubject{tree, difference.nodes[1]});
    }
    if (diff.differences.size() > maxRowCount) {
        DiffRow others{
            "other",
            Text::tr("Smaller differences: %1").arg(Text::fromCount(diff.differences.size() - maxRowCount))};
        for (const TreeDifference& difference : diff.differences | std::views::drop(maxRowCount))
            others.costs = {others.costs[0] + difference.costs[0], others.costs[1] + difference.costs[1]};
        rows.push_back(others);
        subjects.emplace_back();
    }

    TableBuilder<DiffRow> builder(Text::tr("Tree Diff"), rows);
    addDiffColumns(builder, diff.costs[0]);
    builder.table.rowSubjects = std::move(subjects);
    builder.table.notes.push_back((rows.empty() ? Text::tr("%1 and %3 have the same nodes, with SAH cost %2.")
                                                : Text::tr("From %1 (SAH cost %2) to %3 (SAH cost %4): %5."))
                                      .arg(baseline.label())
                                      .arg(toText(formatNumber(diff.costs[0])))
                                      .arg(tree->label())
                                      .arg(toText(formatNumber(diff.costs[1])))
                                      .arg(toText(formatChange(diff.costs[0], diff.costs[1]))));
    return builder.table;
}

} // namespace raygrove::inline nodes
