// Presents any socket's value as tables whose cells are computed on demand.
#pragma once

#include "core/base/progress.h"
#include "core/graph/value.h"
#include "core/table/table.h"

#include <functional>

namespace raygrove::inline spreadsheet {

struct Sheet {
    Text title;
    size_t rowCount = 0;
    std::vector<Column> columns;
    /// One for each column. They are thread-safe, and keep the value alive.
    std::vector<std::function<Cell(size_t row)>> cellGetters;
    /// If set, returns the object that a row describes, like `Table::rowSubjects`.
    std::function<std::any(size_t row)> getSubject;

    Cell getCell(size_t row, size_t column) const { return cellGetters[column](row); }
    std::optional<size_t> findColumn(std::string_view key) const;
};

/// Returns at least one sheet. Takes linear time for a tree, and coordinates are those of the mesh's file.
std::vector<Sheet> makeSheets(const Value& value, const Progress& progress);

} // namespace raygrove::inline spreadsheet
