#include "core/analysis/tree_statistics.h"
#include "core/base/error.h"
#include "core/editing/subtree_editing.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/table/table_text.h"
#include "core/trace/node_path.h"

namespace raygrove::inline nodes {

NodeType declareEditSplitNode()
{
    NodeType type{.key = "edit_split",
                  .label = Text::tr("Edit Split"),
                  .help = Text::tr("Splits one node at a specified plane, and rebuilds its subtree."),
                  .category = &categories::accelerator,
                  .family = "tree_edit"};
    const auto input = type.add(sockets::makeInput("tree", sockets::tree));
    const auto path = type.add(makeNodePathParameter("/"));
    const auto splitAxis = type.add(Parameter::makeChoice(
        "axis", Text::tr("Axis"), Text::tr("The axis normal to the split plane."), makeAxisChoices()));
    const auto position = type.add(makePositionParameter());
    const auto fingerprint =
        type.add(Parameter::makeString("fingerprint", Text::tr("Fingerprint"),
                                       Text::tr("A hash of the node's triangles when the split was "
                                                "chosen. Clear it to accept a changed tree."))
                     .hideOnNode());
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=](const NodeContext& context) {
        const auto tree = context.get(input);
        const std::string pathText = context.get(path).trimmed().toStdString();
        const NodePath nodePath = requireNodePath(*tree, context.get(path));
        const int axis = context.get(splitAxis);
        Tree editedTree = resplitNode(
            *tree, nodePath.back(),
            {axis, static_cast<float>(context.get(position) - tree->mesh->offset[axis])}, context.progress);
        const double costBefore = computeTreeStatistics(*tree, context.progress).total.sahCost;
        const double costAfter = computeTreeStatistics(editedTree, context.progress).total.sahCost;
        const Text costSummary = Text::tr("SAH cost from %1 to %2 (%3)")
                                     .arg(costBefore)
                                     .arg(costAfter)
                                     .arg(toText(formatChange(costBefore, costAfter)));

        auto value = makeValue(std::move(editedTree));
        value.hasWarning = !context.get(fingerprint).isEmpty() &&
                           context.get(fingerprint).toStdString() != computeFingerprint(nodePath.back());
        value.summary = value.hasWarning
                            ? Text::tr("The input tree has changed: the triangles of node \"%1\" do "
                                       "not match parameter \"fingerprint\".")
                                  .arg(pathText)
                            : costSummary;
        value.notes = {costSummary};
        return value;
    });
    return type;
}

} // namespace raygrove::inline nodes
