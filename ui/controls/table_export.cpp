#include "ui/controls/table_export.h"

#include "core/nodes/write_node.h"
#include "core/table/table_text.h"
#include "ui/controls/field.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>

namespace raygrove::inline ui {
namespace {

void exportTable(const TableSnapshot& snapshot, QWidget& window, Document& document)
{
    const QString path = promptSavePath(&window, Text::tr("Export Table"),
                                        proposeOutputPath(document, "table", "csv"), getTableExtensions());
    if (path.isEmpty())
        return;
    const OutputTarget target{path, listInputFiles(document.graph(), document.states())};
    Q_EMIT document.jobRequested([snapshot, target](Progress& progress) {
        writeOutput(target, {getTableExtensions()},
                    serializeTable(snapshot.makeTable(progress), QFileInfo(target.path).suffix().toLower()));
        return Text::tr("Wrote %1").arg(toText(target.path));
    });
}

void copyTable(const TableSnapshot& snapshot, const QString& extension, Document& document)
{
    Q_EMIT document.jobRequested([snapshot, extension](Progress& progress) {
        QMetaObject::invokeMethod(
            qApp, [text = QString::fromUtf8(serializeTable(snapshot.makeTable(progress), extension))] {
                QGuiApplication::clipboard()->setText(text);
            });
        return Text::tr("Copied the table to the clipboard.");
    });
}

} // namespace

Commands makeTableCommands(const TableSnapshot& snapshot, QWidget& window, Document& document)
{
    Commands commands{{.label = Text::tr("Export Table…"),
                       .run = [snapshot, &window, &document] { exportTable(snapshot, window, document); }}};
    for (const auto& [extension, label] : {std::pair{"csv", Text::tr("Copy as CSV")},
                                           {"md", Text::tr("Copy as Markdown")},
                                           {"tex", Text::tr("Copy as LaTeX")}})
        commands.push_back({.label = label, .run = [snapshot, extension, &document] {
                                copyTable(snapshot, extension, document);
                            }});
    return commands;
}

Commands makeTableExportCommands(QWidget& window, Document& document, const std::vector<Text>& menuPath)
{
    Commands commands;
    for (const QWidget* widget : window.findChildren<QWidget*>())
        if (const auto* source = widget->isVisible() && widget->isEnabled()
                                     ? dynamic_cast<const TableSource*>(widget)
                                     : nullptr)
            if (const std::optional<TableSnapshot> snapshot = source->snapshotTable())
                commands.push_back(
                    {.menuPath = menuPath,
                     .label = Text::tr("%1…").arg(snapshot->title),
                     .run = [table = *snapshot, &window, &document] { exportTable(table, window, document); },
                     .help = Text::tr("Writes this table as CSV, JSON, Markdown or LaTeX.")});
    if (commands.empty())
        commands.push_back(
            {.menuPath = menuPath, .label = Text::tr("No table"), .run = [] {}, .isEnabled = false});
    return commands;
}

} // namespace raygrove::inline ui
