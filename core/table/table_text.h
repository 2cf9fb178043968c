// Formats tables for export, terminal output and on-screen display.
#pragma once

#include "core/table/table.h"

#include <QByteArray>
#include <QJsonArray>
#include <QString>

namespace raygrove::inline table {

/// Rounds `number` and groups its digits for display: 69,451 and 31.16.
QString formatNumber(double number);
/// Formats the change from `before` to `after`: +3.1% or −12%, or the difference if `before` is 0.
QString formatChange(double before, double after);
QString formatCell(const Cell& cell, std::optional<int> decimalCount = {});
/// Returns the label followed by the unit: "Build time (ms)".
Text makeLabelWithUnit(const Column& column);
/// Like makeLabelWithUnit(), after the column's group if it has one.
QString formatColumnHeader(const Column& column);
/// Returns `table.notes` and the notes of its columns, without duplicates.
std::vector<Text> collectNotes(const Table& table);

/// Returns the row indices in the order of `column`: numbers by value, and text as displayed, with the digits
/// in it compared as numbers. Empty cells are last, but before the footer rows.
std::vector<uint32_t> sortTableRows(const Table& table, size_t column, bool isDescending);

/// CSV and JSON have the notes in the first row of a last column "notes".
/// Prefixes an apostrophe to text that a spreadsheet would evaluate as a formula.
QByteArray toCsv(const Table& table);
/// Returns one JSON object per row, keyed by column key.
QJsonArray toJson(const Table& table);
/// Returns the formatted cells, header row first; transposed if `table.isTransposed`.
std::vector<QStringList> formatDisplayCells(const Table& table);
QStringList getTableExtensions();
/// `extension` selects CSV, JSON, Markdown or a LaTeX booktabs tabular.
QByteArray serializeTable(const Table& table, const QString& extension);

/// Returns the table with aligned columns, followed by the notes. A bold cell starts with *.
QString toPlainText(const Table& table);
/// Returns `table.notes`, then a paragraph per row with a line for each non-empty cell. For cells with
/// sentences.
QString toRecordText(const Table& table);

} // namespace raygrove::inline table
