#include "ui/window/window_commands.h"

#include "ui/controls/baseline_commands.h"
#include "ui/controls/search.h"
#include "ui/controls/tree_commands.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/viewport/viewport.h"
#include "ui/window/gpu_dialog.h"

#include <QCursor>

namespace raygrove::inline ui {

Commands makeEditMenuCommands(QWidget& window, Document& document, ExportQueue& exportQueue,
                              const std::function<Commands()>& collectCommands)
{
    const std::vector menu{Text::tr("Edit")};
    const auto cancelJobs = [&] {
        document.cancel();
        exportQueue.cancel();
    };
    const auto searchCommands = [&window, collectCommands] {
        popUpSearch(&window, QCursor::pos(), Text::tr("Search Commands…"), collectCommands());
    };
    Commands commandList{
        Command{menu, Text::tr("Undo"), "Ctrl+Z", [&] { document.undo(); }}.withEnabled(document.canUndo()),
        Command{menu, Text::tr("Redo"), "Ctrl+Shift+Z | Ctrl+Y", [&] { document.redo(); }}.withEnabled(
            document.canRedo()),
        Command{menu, Text::tr("Cancel Running Jobs"), "Esc", cancelJobs}.withSeparator(),
        {menu, Text::tr("Retry Failed Nodes"), "F5", [&] { document.retryFailedNodes(); }},
        Command{menu, Text::tr("Search Commands…"), "F3", searchCommands}.withSeparator()};
    commandList.append_range(makeTreeCommands(document, menu.front()));
    commandList.append_range(makeBaselineCommands(document, menu.front()));
    commandList.push_back(
        Command{menu, Text::tr("Select GPU…"), {}, [&] { showGpuDialog(window); }}.withSeparator());
    return commandList;
}

Commands collectAreaCommands(const QList<Area*>& areas, Area* hoveredArea)
{
    Commands commandList;
    if (hoveredArea && hoveredArea->isVisible()) {
        commandList = hoveredArea->editorCommands();
        commandList.append_range(hoveredArea->commands());
    }
    // While a lesson editor is open, it and the viewports receive their shortcuts regardless of pointer
    // position.
    if (std::ranges::any_of(areas,
                            [](const Area* area) { return dynamic_cast<LessonEditor*>(&area->editor()); }))
        for (const Area* area : areas)
            if (area != hoveredArea &&
                (dynamic_cast<LessonEditor*>(&area->editor()) || dynamic_cast<Viewport*>(&area->editor())))
                commandList.append_range(area->editor().commands());
    for (const Area* area : areas)
        if (auto* lessonEditor = dynamic_cast<LessonEditor*>(&area->editor()))
            commandList.insert_range(commandList.begin(), lessonEditor->makeStepperCommands());
    return commandList;
}

} // namespace raygrove::inline ui
