#include "ui/window/editor_kinds.h"

#include "ui/inspector/diagnostics_editor.h"
#include "ui/inspector/history_editor.h"
#include "ui/inspector/split_explorer.h"
#include "ui/inspector/traversal_stepper.h"
#include "ui/inspector/tree_inspector.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/node_editor/node_editor.h"
#include "ui/outliner/outliner.h"
#include "ui/properties/properties_editor.h"
#include "ui/spreadsheet/spreadsheet_editor.h"
#include "ui/tables/table_editor.h"
#include "ui/viewport/viewport.h"

namespace raygrove::inline ui {
namespace {

template <class EditorType>
Editor* createEditor(Document& document, RenderScheduler& scheduler)
{
    if constexpr (std::constructible_from<EditorType, Document&, RenderScheduler&>)
        return new EditorType(document, scheduler);
    else
        return new EditorType(document);
}

Editor* createNodeSidebar(Editor& editor)
{
    return new PropertiesEditor(editor.document, [&document = editor.document] {
        const QString& activeId = document.activeNodeId();
        QStringList ids = activeId.isEmpty() ? document.selection().values() : QStringList{activeId};
        ids.sort();
        return ids;
    });
}

Editor* createViewportSidebar(Editor& editor)
{
    const auto& viewport = static_cast<Viewport&>(editor);
    auto* sidebar = new PropertiesEditor(editor.document, [&viewport] { return viewport.findViewNodeIds(); });
    QObject::connect(&viewport, &Viewport::viewChanged, sidebar, &PropertiesEditor::updateLayout);
    return sidebar;
}

} // namespace

std::vector<EditorKind> getEditorKinds()
{
    return {{"nodes", Text::tr("Node Editor"), "Shift+F3", createEditor<NodeEditor>, createNodeSidebar},
            {"viewport", Text::tr("Viewport"), "Shift+F5", createEditor<Viewport>, createViewportSidebar},
            {"properties", Text::tr("Properties"), "Shift+F7", createEditor<PropertiesEditor>},
            {"outliner", Text::tr("Outliner"), "", createEditor<Outliner>},
            {"inspector", Text::tr("Tree Inspector"), "", createEditor<TreeInspector>},
            {"splits", Text::tr("Split Explorer"), "", createEditor<SplitExplorer>},
            {"findings", Text::tr("Diagnostics"), "", createEditor<DiagnosticsEditor>},
            {"stepper", Text::tr("Ray Stepper"), "", createEditor<TraversalStepper>},
            {"history", Text::tr("History"), "", createEditor<HistoryEditor>},
            {"lessons", Text::tr("Lessons"), "", createEditor<LessonEditor>},
            {"table", Text::tr("Table"), "Shift+F9", createEditor<TableEditor>},
            {"spreadsheet", Text::tr("Spreadsheet"), "Shift+F10", createEditor<SpreadsheetEditor>}};
}

} // namespace raygrove::inline ui
