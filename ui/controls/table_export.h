// Writes or copies the table that a widget displays.
#pragma once

#include "core/table/table.h"
#include "ui/controls/commands.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

struct TableSnapshot {
    Text title;
    /// Is called on a worker thread, so it captures only immutable values.
    std::function<Table(const Progress&)> makeTable;
};

/// A base class of the widgets that display a table.
class TableSource {
public:
    virtual ~TableSource() = default;

    /// Returns the table with its rows as they are displayed, or nullopt if there is none.
    virtual std::optional<TableSnapshot> snapshotTable() const = 0;
};

/// Returns the commands of the context menu of a table: one that exports it, and one that copies each format.
Commands makeTableCommands(const TableSnapshot& snapshot, QWidget& window, Document& document);
/// Returns a command under `menuPath` that exports each visible and up-to-date TableSource in `window`.
Commands makeTableExportCommands(QWidget& window, Document& document, const std::vector<Text>& menuPath);

} // namespace raygrove::inline ui
