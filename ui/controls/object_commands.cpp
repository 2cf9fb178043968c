#include "ui/controls/object_commands.h"

namespace raygrove::inline ui {

Commands makeObjectCommands(Document& document, const Socket& source, TaskRunner& runner,
                            const std::vector<Text>& menuPath, bool canUseSelection)
{
    const auto names = document.selectedObjects();
    const bool hasSelection = canUseSelection && !names->empty();
    const Node* hideNode = findHideNode(document.graph(), source);
    const bool isFiltered = hideNode && !hideNode->isMuted;
    const bool isIsolated = isFiltered && !hideNode->parameters["isolated"].toArray().empty();
    const auto toggleIsolation = [=, &document, &runner] {
        isolateObjects(document, source, isIsolated ? ObjectNames() : *names);
        if (!isIsolated)
            frameObjects(document, findMesh(document, source), *names, runner);
    };
    return {Command{menuPath, Text::tr("Hide Selected Objects"), "H",
                    [=, &document] { setObjectsVisible(document, source, *names, false); }}
                .withEnabled(hasSelection),
            Command{menuPath, Text::tr("Show Selected Objects"), "Shift+H",
                    [=, &document] { setObjectsVisible(document, source, *names, true); }}
                .withEnabled(hasSelection && isFiltered),
            Command{menuPath, Text::tr("Show All Objects"), "Alt+H",
                    [=, &document] { showAllObjects(document, source); }}
                .withEnabled(isFiltered),
            Command{menuPath, Text::tr("Isolate Selected Objects"), "/", toggleIsolation}
                .withEnabled(hasSelection || isIsolated)
                .withChecked(isIsolated)};
}

} // namespace raygrove::inline ui
