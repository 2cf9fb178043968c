// A table as it is read: formatted, translated and transposed. The text formats are written from it.
#pragma once

#include "core/table/table.h"

#include <QStringList>

namespace raygrove::inline table {

struct DisplayColumn {
    QString group, header;
    bool isText = false; ///< Text is aligned left, and numbers right.
};

struct DisplayCell {
    QString text;
    bool isBold = false;
};

/// Adjacent columns with the same `DisplayColumn::group`, which may be empty.
struct ColumnGroup {
    QString heading;
    size_t firstColumn = 0, columnCount = 0;
};

struct DisplayTable {
    explicit DisplayTable(const Table& table);

    std::vector<ColumnGroup> findGroups() const;
    bool hasGroups() const;
    /// Whether `row` has the same first cell as the row above, and another key column tells them apart.
    bool repeatsFirstKey(size_t row) const;
    bool isFirstFooterRow(size_t row) const { return row + footerRowCount == rows.size(); }

    std::vector<DisplayColumn> columns;
    std::vector<std::vector<DisplayCell>> rows;
    size_t keyColumnCount = 1, footerRowCount = 0;
    QStringList notes; ///< Empty unless `Table::exportsNotes`.
};

/// Whether column `index` of `table` is aligned left.
bool isTextColumn(const Table& table, size_t index);

} // namespace raygrove::inline table
