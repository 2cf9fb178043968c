// A table with documented columns: the output of statistics, and the input of plots and exporters.
#pragma once

#include "core/base/translatable_string.h"

#include <cstdint>
#include <optional>
#include <variant>

#include <algorithm>
#include <any>
#include <set>

namespace raygrove::inline table {

/// std::monostate means that the value is not applicable or was not measured.
using Cell = std::variant<std::monostate, int64_t, double, Text>;

inline std::optional<double> toNumber(const Cell& cell)
{
    if (const auto* integer = std::get_if<int64_t>(&cell))
        return static_cast<double>(*integer);
    const auto* number = std::get_if<double>(&cell);
    return number ? std::optional(*number) : std::nullopt;
}

/// Which of the values in a column is the best.
enum class Ranking { None, LowerIsBetter, HigherIsBetter };

struct Column {
    std::string key; ///< The identifier in CSV, JSON and parameters; never translated.
    Text label;
    Text help; ///< One-sentence tooltip.
    Text unit;
    Ranking ranking = Ranking::None;
    /// How the values were measured. An export has these notes after `Table::notes`.
    std::vector<Text> notes;
    Text group;                      ///< A heading that adjacent columns share.
    std::optional<int> decimalCount; ///< For display. If unset, a number has four significant digits.
};

/// The keys of the columns with the scene and the tree of a row, the tree's SPEC and the triangle count.
inline constexpr const char* sceneColumnKey = "mesh";
inline constexpr const char* treeColumnKey = "label";
inline constexpr const char* specColumnKey = "tree";
inline constexpr const char* triangleCountColumnKey = "triangles";

/// In ascending order of severity. The values are the exit codes of the command line.
enum class CheckStatus { Pass, Fail, Unreadable };

struct Table {
    Text title;
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
    /// Display hint: show each row as a column, headed by its first cell, for side-by-side comparison.
    bool isTransposed = false;
    /// Notes and warnings displayed with the table, such as a limit that was reached.
    std::vector<Text> notes;
    /// The most severe status among the checks that the table reports.
    CheckStatus checkStatus = CheckStatus::Pass;
    /// Number of leading columns that identify a row; the remaining columns hold results.
    size_t keyColumnCount = 1;
    /// Indices of the rows that are optimal for some objective, in ascending order.
    std::vector<size_t> bestRows;
    /// Empty, or for each row the object that it describes, which an editor can select.
    std::vector<std::any> rowSubjects;
    /// Number of trailing rows that summarize the others.
    size_t footerRowCount = 0;
    /// The (row, column) indices of the cells that are shown in bold.
    std::set<std::pair<size_t, size_t>> boldCells;
    /// If false, the serialized table has no notes.
    bool exportsNotes = true;

    std::optional<size_t> findColumn(std::string_view key) const
    {
        const auto column = std::ranges::find(columns, key, &Column::key);
        return column == columns.end() ? std::nullopt : std::optional<size_t>(column - columns.begin());
    }
};

} // namespace raygrove::inline table
