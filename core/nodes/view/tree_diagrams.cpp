// The 2D View and Tree Diagram nodes.
#include "core/figure/diagrams/planar_view.h"
#include "core/figure/diagrams/tree_diagram.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {
namespace {

TypedParameter<int> makeLevelParameter()
{
    return Parameter::makeInteger("level", Text::tr("Level"),
                                  Text::tr("The deepest level that is drawn; the root is level 0."), 12, 0,
                                  maxTreeDepth)
        .markAsNavigation();
}

} // namespace

NodeType declareFlatViewNode()
{
    NodeType type{
        .key = "flat_view",
        .label = Text::tr("2D View"),
        .help = Text::tr("Draws a 2D mesh with its tree overlaid, next to a node-link diagram of the tree."),
        .category = &categories::view,
        .isInstant = true};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto level = type.add(makeLevelParameter());
    const auto hasDiagram = type.add(Parameter::makeBoolean(
        "diagram", Text::tr("Tree Diagram"), Text::tr("Also draws the tree as a node-link diagram."), true));
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        View view{
            {std::make_shared<const PlanarView>(context.get(tree), context.get(level), context.progress)}};
        if (context.get(hasDiagram) && !context.get(tree)->accelerator.isUniform())
            view.panels.emplace_back(
                std::make_shared<const TreeDiagram>(context.get(tree), context.get(level)));
        return makeValue(std::move(view));
    });
    type.requiresWorkerThread = [=](const NodeArguments& arguments) {
        return hasLargeTrees(std::array{arguments.get(tree)});
    };
    return type;
}

NodeType declareTreeDiagramNode()
{
    NodeType type{.key = "tree_diagram",
                  .label = Text::tr("Tree Diagram"),
                  .help = Text::tr(
                      "Draws the top levels of any tree as a node-link diagram. Click a node to select it."),
                  .category = &categories::view,
                  .isInstant = true};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto level = type.add(makeLevelParameter());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        return makeValue(View{{std::make_shared<const TreeDiagram>(context.get(tree), context.get(level))}});
    });
    return type;
}

} // namespace raygrove::inline nodes
