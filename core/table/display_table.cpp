#include "core/table/display_table.h"

#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <ranges>

namespace raygrove::inline table {

DisplayTable::DisplayTable(const Table& table)
    : keyColumnCount(table.isTransposed ? 1 : table.keyColumnCount),
      footerRowCount(table.isTransposed ? 0 : table.footerRowCount)
{
    const std::vector<QStringList> lines = formatDisplayCells(table);
    for (size_t column = 0; const QString& header : lines.front()) {
        if (table.isTransposed)
            columns.push_back({{}, header, column == 0});
        else
            columns.push_back({localize(table.columns[column].group),
                               localize(makeLabelWithUnit(table.columns[column])),
                               isTextColumn(table, column)});
        ++column;
    }
    for (size_t line = 1; line < lines.size(); ++line) {
        std::vector<DisplayCell>& row = rows.emplace_back();
        for (size_t column = 0; column < columns.size(); ++column)
            row.push_back({lines[line][column],
                           table.boldCells.contains(table.isTransposed ? std::pair(column - 1, line)
                                                                       : std::pair(line - 1, column))});
    }
    if (table.exportsNotes)
        std::ranges::transform(collectNotes(table), std::back_inserter(notes), localize);
}

std::vector<ColumnGroup> DisplayTable::findGroups() const
{
    std::vector<ColumnGroup> groups;
    for (size_t column = 0; column < columns.size(); ++column) {
        if (groups.empty() || groups.back().heading != columns[column].group)
            groups.push_back({columns[column].group, column});
        ++groups.back().columnCount;
    }
    return groups;
}

bool DisplayTable::hasGroups() const
{
    return std::ranges::any_of(columns, [](const DisplayColumn& column) { return !column.group.isEmpty(); });
}

bool DisplayTable::repeatsFirstKey(size_t row) const
{
    return keyColumnCount > 1 && row > 0 && !isFirstFooterRow(row) &&
           rows[row].front().text == rows[row - 1].front().text;
}

bool isTextColumn(const Table& table, size_t index)
{
    constexpr size_t sampledRowCount = 50;
    return index == 0 ||
           std::ranges::any_of(table.rows | std::views::take(sampledRowCount), [&](const auto& row) {
               const auto* text = std::get_if<Text>(&row[index]);
               return text && !text->isEmpty();
           });
}

} // namespace raygrove::inline table
