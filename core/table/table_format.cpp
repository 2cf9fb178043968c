#include "core/table/table_format.h"

#include "core/base/error.h"
#include "core/base/rounding.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <cmath>
#include <limits>

namespace raygrove::inline table {
namespace {

constexpr int maxDecimalCount = 12;
constexpr int ratioDecimalCount = 2;

size_t requireColumn(const Table& table, const char* parameterKey, const QString& columnKey)
{
    if (const std::optional<size_t> column = table.findColumn(columnKey.trimmed().toStdString()))
        return *column;
    QStringList keys;
    for (const Column& column : table.columns)
        keys += QString::fromStdString(column.key);
    throw Error(Text::tr("Parameter \"%1\": the table has no column \"%2\". Its columns are: %3.")
                    .arg(parameterKey)
                    .arg(toText(columnKey))
                    .arg(toText(keys.join(", "))));
}

void renameColumns(Table& table, const QString& columnNames)
{
    for (const QString& entry : columnNames.split('|', Qt::SkipEmptyParts)) {
        if (!entry.contains('='))
            throw Error(
                Text::tr("Parameter \"column_names\": got \"%1\", expected KEY=NAME.").arg(toText(entry)));
        Column& column = table.columns[requireColumn(table, "column_names", entry.section('=', 0, 0))];
        column.label = toText(entry.section('=', 1).trimmed());
        column.unit = {};
    }
}

/// Shows three significant digits of the least value, unless the greatest would have more than five.
std::optional<int> chooseDecimalCount(const Table& table, size_t column)
{
    double minMagnitude = std::numeric_limits<double>::infinity();
    double maxMagnitude = 0;
    for (const auto& row : table.rows) {
        if (const double magnitude = std::abs(toNumber(row[column]).value_or(0)); magnitude > 0) {
            minMagnitude = std::min(minMagnitude, magnitude);
            maxMagnitude = std::max(maxMagnitude, magnitude);
        }
    }
    if (maxMagnitude < 1e-4 || maxMagnitude >= 1e15)
        return std::nullopt;
    return static_cast<int>(std::max(0.0, std::min(2 - std::floor(std::log10(roundToDigits(minMagnitude, 3))),
                                                   4 - std::floor(std::log10(maxMagnitude)))));
}

/// The columns from `firstRatioColumn` on are ratios.
void applyDecimals(Table& table, const QString& decimals, size_t firstRatioColumn)
{
    std::optional<int> defaultCount;
    std::map<size_t, int> counts;
    for (const QString& entry : decimals.split(',', Qt::SkipEmptyParts)) {
        bool isInteger = false;
        const int count = entry.section('=', -1).toInt(&isInteger);
        if (!isInteger || count < 0 || count > maxDecimalCount)
            throw Error(
                Text::tr("Parameter \"decimals\": got \"%1\", expected N or KEY=N with N from 0 to %2.")
                    .arg(toText(entry))
                    .arg(maxDecimalCount));
        if (entry.contains('='))
            counts[requireColumn(table, "decimals", entry.section('=', 0, -2))] = count;
        else
            defaultCount = count;
    }
    const auto bodyRows = std::span(table.rows).first(table.rows.size() - table.footerRowCount);
    for (size_t column = 0; column < table.columns.size(); ++column) {
        const bool isRatio = column >= firstRatioColumn;
        const bool isReal = std::ranges::any_of(
            bodyRows, [&](const auto& row) { return std::holds_alternative<double>(row[column]); });
        if (isReal && defaultCount && column >= table.keyColumnCount)
            counts.emplace(column, std::max(*defaultCount, isRatio ? ratioDecimalCount : 0));

        std::optional<int>& decimalCount = table.columns[column].decimalCount;
        if (const auto count = counts.find(column); count != counts.end()) {
            decimalCount = count->second;
            for (auto& row : table.rows)
                if (auto* number = std::get_if<double>(&row[column]))
                    *number = QString::number(*number, 'f', count->second).toDouble();
        } else if (isRatio) {
            decimalCount = ratioDecimalCount;
        } else if (column >= table.keyColumnCount) {
            decimalCount = isReal ? chooseDecimalCount(table, column) : 0;
        }
    }
}

std::vector<size_t> listSelectedColumns(const Table& table, const TableFormat& format,
                                        size_t firstRatioColumn)
{
    std::vector<size_t> listedColumns;
    for (const QString& key : format.columnKeys)
        if (const size_t column = requireColumn(table, "columns", key);
            !std::ranges::contains(listedColumns, column))
            listedColumns.push_back(column);
    for (size_t column = 0; format.columnKeys.empty() && column < firstRatioColumn; ++column)
        listedColumns.push_back(column);
    if (firstRatioColumn == table.columns.size() || std::ranges::max(listedColumns) >= firstRatioColumn)
        return listedColumns;

    std::vector<size_t> columns;
    for (const size_t column : listedColumns) {
        const std::optional<size_t> ratioColumn =
            table.findColumn(table.columns[column].key + ratioKeySuffix);
        if (!ratioColumn || !format.showsOnlyRatios)
            columns.push_back(column);
        if (ratioColumn)
            columns.push_back(*ratioColumn);
    }
    return columns;
}

Table selectColumns(const Table& table, const std::vector<size_t>& columns)
{
    Table result = table;
    result.columns.clear();
    result.boldCells.clear();
    std::ranges::fill(result.rows, std::vector<Cell>());
    result.keyColumnCount = 1;
    bool isInKeyColumns = true;
    for (const size_t column : columns) {
        const std::string& key = table.columns[column].key;
        const bool isKey = column < table.keyColumnCount || key == sceneColumnKey;
        isInKeyColumns = isInKeyColumns && (isKey || key == triangleCountColumnKey);
        if (isInKeyColumns && isKey)
            result.keyColumnCount = result.columns.size() + 1;
        for (size_t row = 0; row < table.rows.size(); ++row) {
            result.rows[row].push_back(table.rows[row][column]);
            if (table.boldCells.contains({row, column}))
                result.boldCells.emplace(row, result.columns.size());
        }
        result.columns.push_back(table.columns[column]);
    }
    return result;
}

} // namespace

Table formatTable(Table table, const TableFormat& format)
{
    for (const Column& column : table.columns)
        std::erase_if(table.notes,
                      [&](const Text& note) { return std::ranges::contains(column.notes, note); });
    const size_t firstRatioColumn = table.columns.size();
    std::optional<Comparison> comparison;
    if (!format.baseline.isEmpty() || format.addsGeometricMeans || format.pivot) {
        comparison.emplace(table);
        if (!format.baseline.isEmpty())
            comparison->addRatios(format.baseline);
        if (format.addsGeometricMeans)
            comparison->addGeometricMeans();
    }
    renameColumns(table, format.columnNames);
    applyDecimals(table, format.decimals, firstRatioColumn);

    const std::vector<size_t> columns = listSelectedColumns(table, format, firstRatioColumn);
    for (const size_t column : columns) {
        const auto isSourceOfRatio = [&](size_t other) {
            return table.columns[other].key + ratioKeySuffix == table.columns[column].key;
        };
        if (format.marksBestValues && std::ranges::none_of(columns, isSourceOfRatio))
            markBestValues(table, column);
    }

    table.isTransposed = table.isTransposed && format.columnKeys.empty() && !format.addsGeometricMeans;
    Table result = comparison && format.pivot ? comparison->makePivotTable(*format.pivot, columns)
                                              : selectColumns(table, columns);
    result.notes = collectNotes(result);
    result.exportsNotes = format.exportsNotes;
    return result;
}

Table selectRows(const Table& table, std::span<const uint32_t> rows)
{
    Table result{.title = table.title,
                 .columns = table.columns,
                 .isTransposed = table.isTransposed,
                 .notes = table.notes,
                 .keyColumnCount = table.keyColumnCount,
                 .exportsNotes = table.exportsNotes};
    for (const size_t row : rows) {
        for (size_t column = 0; column < table.columns.size(); ++column)
            if (table.boldCells.contains({row, column}))
                result.boldCells.emplace(result.rows.size(), column);
        result.footerRowCount += row + table.footerRowCount >= table.rows.size();
        result.rows.push_back(table.rows[row]);
    }
    return result;
}

} // namespace raygrove::inline table
