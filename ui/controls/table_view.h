// Displays a Table. A click on a column header sorts the rows, unless the table is transposed. The
// context menu exports or copies it.
#pragma once

#include "core/qt_support/task_runner.h"
#include "core/table/table.h"
#include "ui/controls/table_export.h"

#include <QTableView>

namespace raygrove::inline ui {

/// Applies the fonts, the row height and the read-only behavior that all tables share.
void configureTableView(QTableView& view);

/// Also applies `font` to `header`, since a style sheet keeps fonts from propagating to child widgets.
void setItemViewFont(QAbstractItemView& view, QHeaderView& header, const QFont& font);

class TableView : public QTableView, public TableSource {
public:
    /// `onRowClicked` receives an index into `table.rows`, whatever the sort order.
    explicit TableView(std::function<void(const Table& table, size_t row)> onRowClicked);

    /// Keeps the sort column if `table` has one with the same key. `table` may be null.
    void setTable(const std::shared_ptr<const Table>& table);
    /// Highlights the rows for which `predicate(row)` holds, with `row` an index into `Table::rows`.
    void highlightRows(const std::function<bool(size_t)>& predicate);

    std::optional<TableSnapshot> snapshotTable() const override;

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    /// As in an HTML table, each column lies between the width of its longest word and of its longest line.
    struct ColumnWidths {
        int fontSize = 0;
        std::vector<int> minWidths, maxWidths;
        int minTotal = 0, maxTotal = 0;
    };

    void sortRows();
    /// Row -1 is the header.
    QSize measureCell(const QFontMetrics& metrics, int row, int column, int maxWidth) const;
    ColumnWidths measureColumns(int fontSize) const;
    /// Reduces the theme's font size if that makes the columns fit `availableWidth`.
    ColumnWidths selectFontSize(int availableWidth) const;
    /// Narrows the columns to the viewport's width, as far as wrapping their text at spaces allows.
    void fitColumns();

    Model* m_model = nullptr;
    std::string m_sortKey; ///< Empty for the table's own order.
    bool m_isDescending = true;
    TaskRunner m_sortRunner;
};

} // namespace raygrove::inline ui
