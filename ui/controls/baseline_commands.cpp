#include "ui/controls/baseline_commands.h"

#include "core/qt_support/translation.h"
#include "ui/document/inspection.h"

namespace raygrove::inline ui {

Commands makeBaselineCommands(Document& document, const Text& menuTitle)
{
    TreeVersions& versions = document.treeVersions();
    const auto pinBaseline = [&] {
        versions.pinCurrentTrees();
        Q_EMIT document.statusMessage(
            localize(Text::tr("Pinned the baseline. Statistics and heatmap means now show changes from it.")),
            false);
    };
    Commands commands{
        {.menuPath = {menuTitle},
         .label = Text::tr("Pin Baseline"),
         .shortcuts = "Ctrl+Shift+B",
         .run = pinBaseline,
         .isEnabled = versions.canPin(),
         .startsGroup = true,
         .help =
             Text::tr("Keeps the current trees, to show how later edits and reloads change their numbers.")},
        Command{{menuTitle}, Text::tr("Unpin Baseline"), {}, [&] { versions.unpin(); }}.withEnabled(
            versions.hasBaseline())};

    const auto tree = document.inspection() ? document.inspection()->inspectedTree : nullptr;
    const QString treeId = tree ? findProducerNode(document, *tree) : QString();
    for (const Node& node : document.graph().nodes) {
        const Value* value = treeId.isEmpty() ? nullptr : document.findValue({node.id, "tree"});
        if (const auto baseline = value ? value->as<Tree>() : nullptr; baseline && baseline != tree)
            commands.push_back({{menuTitle, Text::tr("Add Tree Diff")},
                                Text::tr("From %1 to %2").arg(baseline->label()).arg(tree->label()),
                                {},
                                [&document, treeId, id = node.id] { addTreeDiff(document, treeId, id); }});
    }
    return commands;
}

} // namespace raygrove::inline ui
