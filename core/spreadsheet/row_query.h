// Filters and sorts the rows of a sheet.
#pragma once

#include "core/spreadsheet/sheet.h"

#include <QString>

namespace raygrove::inline spreadsheet {

struct RowQuery {
    /// Terms that must all hold, separated by spaces: `COLUMN OPERATOR VALUE` with one of = != < <= > >=, or
    /// a word that a text cell contains or a numeric cell equals. Double quotes enclose text with spaces.
    QString filter;
    std::string sortKey; ///< Ignored unless it is the key of a column.
    bool isDescending = false;
};

/// Returns the indices of the matching rows, in order. Throws Error for an invalid filter.
std::vector<uint32_t> queryRows(const Sheet& sheet, const RowQuery& query, const Progress& progress);

/// Unlike formatCell(), keeps seven significant digits and does not group them, as suits indices and
/// coordinates.
QString formatSheetCell(const Cell& cell);

} // namespace raygrove::inline spreadsheet
