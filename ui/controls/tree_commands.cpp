#include "ui/controls/tree_commands.h"

#include "ui/document/graph_actions.h"
#include "ui/document/tree_actions.h"

namespace raygrove::inline ui {

Commands makeTreeCommands(Document& document, const Text& menu)
{
    const Node* removedTree = nullptr;
    int treeCount = 0;
    for (const Node& node : document.graph().nodes) {
        if (!getTreeNodeTypes().contains(node.type))
            continue;
        ++treeCount;
        if (!removedTree || removedTree->id != document.activeNodeId())
            removedTree = &node;
    }
    return {
        {.menuPath = {menu},
         .label = Text::tr("Add Tree"),
         .shortcuts = "Ctrl+T",
         .run = [&document] { addTree(document); },
         .isEnabled = treeCount > 0,
         .startsGroup = true,
         .help =
             Text::tr("Adds a tree to the comparison, with its viewports, table column and figure panels.")},
        {.menuPath = {menu},
         .label = removedTree ? Text::tr("Remove Tree “%1”").arg(getTreeTitle(document.graph(), *removedTree))
                              : Text::tr("Remove Tree"),
         .shortcuts = "Ctrl+Shift+T",
         .run = [&document, id = removedTree ? removedTree->id : QString()] { removeTree(document, id); },
         .isEnabled = treeCount > 1,
         .help = Text::tr("Removes the selected tree, or else the last one, with its views.")}};
}

} // namespace raygrove::inline ui
