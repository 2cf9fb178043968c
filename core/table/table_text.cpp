#include "core/table/table_text.h"

#include "core/qt_support/translation.h"
#include "core/table/display_table.h"

#include <QJsonObject>
#include <QLocale>

#include <QCollator>
#include <QJsonValue>
#include <QStringLiteral>
#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <ranges>
#include <span>

namespace raygrove::inline table {
namespace {

constexpr QLatin1StringView columnGap("   ");

std::string formatCsvField(const Cell& cell)
{
    if (const auto* integer = std::get_if<int64_t>(&cell))
        return std::to_string(*integer);
    if (const auto* number = std::get_if<double>(&cell))
        return fmt::format("{}", *number);
    QString text =
        std::holds_alternative<Text>(cell) ? QString::fromStdString(std::get<Text>(cell).toEnglish()) : "";
    if (!text.trimmed().isEmpty() && QStringLiteral("=+-@").contains(text.trimmed().front()))
        text.prepend('\'');
    if (std::ranges::any_of(text,
                            [](QChar character) { return QStringLiteral("\",;\t\r\n").contains(character); }))
        text = '"' + text.replace('"', "\"\"") + '"';
    return text.toStdString();
}

QJsonValue toJsonValue(const Cell& cell)
{
    if (const auto* text = std::get_if<Text>(&cell))
        return QString::fromStdString(text->toEnglish());
    const std::optional<double> number = toNumber(cell);
    return number ? QJsonValue(*number) : QJsonValue();
}

constexpr const char* notesKey = "notes";

/// Returns the exported notes of `table` on one line, or nullopt if it has none.
std::optional<Cell> makeNotesCell(const Table& table)
{
    QStringList notes;
    for (const Text& note : table.exportsNotes ? collectNotes(table) : std::vector<Text>())
        notes += QString::fromStdString(note.toEnglish()).simplified();
    return notes.empty() ? std::nullopt : std::optional<Cell>(toText(notes.join(' ')));
}

/// Joins a line of text for each of `columns`, padded to `widths`.
QString joinPaddedCells(const QStringList& cells, const std::vector<DisplayColumn>& columns,
                        const std::vector<qsizetype>& widths)
{
    QStringList paddedCells;
    for (const auto& [cell, column, width] : std::views::zip(cells, columns, widths))
        paddedCells += column.isText ? cell.leftJustified(width) : cell.rightJustified(width);
    QString line = paddedCells.join(columnGap);
    while (line.endsWith(' '))
        line.chop(1);
    return line + '\n';
}

} // namespace

QString formatNumber(double number)
{
    const QLocale englishLocale(QLocale::English);
    const double magnitude = std::abs(number);
    return magnitude >= 1000 && magnitude < 1e15 ? englishLocale.toString(number, 'f', 0)
                                                 : englishLocale.toString(number, 'g', 4);
}

QString formatChange(double before, double after)
{
    if (after == before)
        return QStringLiteral("0%");
    const QString sign = after > before ? QStringLiteral("+") : QStringLiteral("−");
    if (before == 0)
        return sign + formatNumber(std::abs(after));
    const double percent = std::abs(100 * (after - before) / before);
    const int decimalCount = (percent < 10) + (percent < 1) + (percent < 0.01);
    return sign + QLocale(QLocale::English).toString(percent, 'f', decimalCount) + '%';
}

QString formatCell(const Cell& cell, std::optional<int> decimalCount)
{
    if (const auto* text = std::get_if<Text>(&cell))
        return localize(*text);
    const std::optional<double> number = toNumber(cell);
    if (!number)
        return QStringLiteral("–");
    return decimalCount ? QLocale(QLocale::English).toString(*number, 'f', *decimalCount)
                        : formatNumber(*number);
}

Text makeLabelWithUnit(const Column& column)
{
    return column.unit.isEmpty() ? column.label : Text::tr("%1 (%2)").arg(column.label).arg(column.unit);
}

QString formatColumnHeader(const Column& column)
{
    const Text label = makeLabelWithUnit(column);
    return localize(column.group.isEmpty() ? label : Text::tr("%1: %2").arg(column.group).arg(label));
}

std::vector<Text> collectNotes(const Table& table)
{
    std::vector<Text> notes;
    std::set<std::string> seenNotes;
    const auto addNotes = [&](const std::vector<Text>& candidates) {
        std::ranges::copy_if(candidates, std::back_inserter(notes),
                             [&](const Text& note) { return seenNotes.insert(note.toEnglish()).second; });
    };
    addNotes(table.notes);
    for (const Column& column : table.columns)
        addNotes(column.notes);
    return notes;
}

std::vector<uint32_t> sortTableRows(const Table& table, size_t column, bool isDescending)
{
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::vector<std::pair<double, QCollatorSortKey>> keys;
    keys.reserve(table.rows.size());
    for (const auto& row : table.rows) {
        const std::optional<double> number = toNumber(row[column]);
        keys.emplace_back(number.value_or(0), collator.sortKey(number ? QString() : formatCell(row[column])));
    }
    std::vector<uint32_t> rowOrder(table.rows.size());
    std::ranges::iota(rowOrder, 0);
    const auto emptyRows = std::ranges::stable_partition(
        std::span(rowOrder).first(table.rows.size() - table.footerRowCount),
        [&](uint32_t row) { return !std::holds_alternative<std::monostate>(table.rows[row][column]); });
    std::stable_sort(std::span(rowOrder).begin(), emptyRows.begin(), [&](uint32_t a, uint32_t b) {
        return isDescending ? keys[b] < keys[a] : keys[a] < keys[b];
    });
    return rowOrder;
}

QByteArray toCsv(const Table& table)
{
    std::vector<std::string> fields;
    std::ranges::transform(table.columns, std::back_inserter(fields), [](const Column& column) {
        return formatCsvField(Text::fromLiteral(column.key));
    });
    std::optional<Cell> notes = makeNotesCell(table);
    if (notes)
        fields.emplace_back(notesKey);
    std::string text = fmt::format("{}\n", fmt::join(fields, ","));
    for (const auto& row : table.rows) {
        std::ranges::transform(row, fields.begin(), formatCsvField);
        if (notes)
            fields.back() = formatCsvField(std::exchange(*notes, Cell()));
        text += fmt::format("{}\n", fmt::join(fields, ","));
    }
    return QByteArray::fromStdString(text);
}

QJsonArray toJson(const Table& table)
{
    QJsonArray rows;
    std::optional<Cell> notes = makeNotesCell(table);
    for (const auto& row : table.rows) {
        QJsonObject object;
        for (size_t column = 0; column < row.size(); ++column)
            object[QString::fromStdString(table.columns[column].key)] = toJsonValue(row[column]);
        if (notes)
            object[notesKey] = toJsonValue(std::exchange(*notes, Cell()));
        rows.append(object);
    }
    return rows;
}

std::vector<QStringList> formatDisplayCells(const Table& table)
{
    std::vector<QStringList> lines(table.isTransposed ? table.columns.size() : table.rows.size() + 1);
    for (size_t row = 0; row <= table.rows.size(); ++row)
        for (size_t column = 0; column < table.columns.size(); ++column)
            lines[table.isTransposed ? column : row] +=
                row == 0 ? formatColumnHeader(table.columns[column])
                         : formatCell(table.rows[row - 1][column], table.columns[column].decimalCount);
    return lines;
}

QString toRecordText(const Table& table)
{
    qsizetype width = 0;
    for (const Column& column : table.columns)
        width = std::max(width, formatColumnHeader(column).size());
    QString text;
    for (const Text& note : table.notes)
        text += localize(note) + '\n';
    for (const auto& row : table.rows) {
        text += '\n';
        for (size_t column = 0; column < row.size(); ++column)
            if (const QString cell = formatCell(row[column], table.columns[column].decimalCount);
                !cell.isEmpty() && !std::holds_alternative<std::monostate>(row[column]))
                text += formatColumnHeader(table.columns[column]).leftJustified(width + 2) + cell + '\n';
    }
    return text;
}

QString toPlainText(const Table& table)
{
    const DisplayTable display(table);
    std::vector<QStringList> lines(1);
    std::ranges::transform(display.columns, std::back_inserter(lines.front()), &DisplayColumn::header);
    for (const auto& row : display.rows)
        std::ranges::transform(row, std::back_inserter(lines.emplace_back()),
                               [](const DisplayCell& cell) { return (cell.isBold ? "*" : "") + cell.text; });
    std::vector<qsizetype> widths(display.columns.size());
    for (const QStringList& line : lines)
        std::ranges::transform(line, widths, widths.begin(), [](const QString& cell, qsizetype width) {
            return std::max(cell.size(), width);
        });

    QStringList groupHeadings;
    for (const ColumnGroup& group : display.findGroups()) {
        const std::span groupWidths = std::span(widths).subspan(group.firstColumn, group.columnCount);
        const qsizetype width =
            std::ranges::fold_left(groupWidths, columnGap.size() * (group.columnCount - 1), std::plus());
        groupWidths.front() += std::max<qsizetype>(group.heading.size() - width, 0);
        groupHeadings +=
            group.heading.isEmpty()
                ? QString(width, ' ')
                : (group.heading + ' ').leftJustified(width, '-').left(std::max(width, group.heading.size()));
    }
    QString text = display.hasGroups() ? groupHeadings.join(columnGap) + '\n' : QString();
    for (const QStringList& line : lines)
        text += joinPaddedCells(line, display.columns, widths);
    for (const QString& note : display.notes)
        text += note + '\n';
    return text;
}

} // namespace raygrove::inline table
