#include "core/spreadsheet/row_query.h"

#include "core/base/expression.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QHash>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <tuple>

namespace raygrove::inline spreadsheet {
namespace {

struct FilterTerm {
    std::optional<size_t> column; ///< Unset for a word, which may match any column.
    QString comparison;
    QString text;
    std::optional<double> number;
};

/// Accepts the column's key, or its label with underscores for spaces.
size_t findFilterColumn(const Sheet& sheet, const QString& name)
{
    QStringList keys;
    for (const Column& column : sheet.columns) {
        keys += QString::fromStdString(column.key);
        if (QStringList{keys.back(), localize(column.label).replace(' ', '_')}.contains(name,
                                                                                        Qt::CaseInsensitive))
            return keys.size() - 1;
    }
    throw Error(Text::tr("Filter: there is no column \"%1\"; expected one of %2.")
                    .arg(toText(name))
                    .arg(toText(keys.join(", "))));
}

std::vector<FilterTerm> parseFilter(const Sheet& sheet, QString filter)
{
    // A label that is compared is one term, although it has spaces.
    for (const Column& column : sheet.columns) {
        const QString label = localize(column.label);
        if (label.contains(' '))
            filter.replace(QRegularExpression(R"((?<!\S))" + QRegularExpression::escape(label) +
                                                  R"((?=\s*(?:[<>=]|!=)))",
                                              QRegularExpression::CaseInsensitiveOption),
                           QString(label).replace(' ', '_'));
    }
    static const QRegularExpression termPattern(
        R"re((?:([^\s"<>=!]+)\s*(<=|>=|!=|==|[<>=])\s*)?(?:"([^"]*)"?|([^\s"]*)))re");
    std::vector<FilterTerm> terms;
    for (const QRegularExpressionMatch& match : termPattern.globalMatch(filter)) {
        if (match.capturedLength() == 0)
            continue;
        FilterTerm term{.comparison = match.captured(2), .text = match.captured(3) + match.captured(4)};
        term.number = evaluateExpression(term.text.toStdString());
        if (!term.comparison.isEmpty())
            term.column = findFilterColumn(sheet, match.captured(1));
        if (!term.number && (term.comparison.contains('<') || term.comparison.contains('>')))
            throw Error(Text::tr("Filter: \"%1\" needs a number after %2.")
                            .arg(toText(match.captured().trimmed()))
                            .arg(toText(term.comparison)));
        terms.push_back(term);
    }
    return terms;
}

/// A real number equals `number` if both are displayed alike.
bool equalsNumber(const Cell& cell, double number)
{
    const std::optional<double> value = toNumber(cell);
    return value == number || (std::holds_alternative<double>(cell) &&
                               std::abs(std::get<double>(cell) - number) <= 1e-6 * std::abs(number) &&
                               formatSheetCell(cell) == formatSheetCell(number));
}

bool matchesTerm(const Sheet& sheet, size_t row, const FilterTerm& term)
{
    if (!term.column) {
        return std::ranges::any_of(sheet.cellGetters, [&](const auto& getCell) {
            const Cell cell = getCell(row);
            return std::holds_alternative<Text>(cell)
                       ? formatCell(cell).contains(term.text, Qt::CaseInsensitive)
                       : term.number && equalsNumber(cell, *term.number);
        });
    }
    const Cell cell = sheet.getCell(row, *term.column);
    const bool isEqual = std::holds_alternative<Text>(cell)
                             ? formatCell(cell).compare(term.text, Qt::CaseInsensitive) == 0
                             : term.number && equalsNumber(cell, *term.number);
    if (term.comparison == u"!=")
        return !isEqual;
    if (isEqual)
        return term.comparison.endsWith('=');
    const std::optional<double> value = toNumber(cell);
    return value && ((term.comparison[0] == '<' && value < term.number) ||
                     (term.comparison[0] == '>' && value > term.number));
}

/// Numbers precede text, and empty cells and NaNs are last in either direction.
void sortSheetRows(const Sheet& sheet, size_t column, bool isDescending, std::vector<uint32_t>& rows,
                   const Progress& progress)
{
    enum class CellKind : uint32_t { Number, String, Empty };
    struct SortKey {
        double value; ///< For text, an index into `distinctTexts`, and then its rank.
        CellKind kind;
        uint32_t row;
    };
    std::vector<SortKey> keys;
    keys.reserve(rows.size());
    Table distinctTexts{.columns = {{"text"}}};
    QHash<QString, size_t> textIndices;
    for (const uint32_t row : rows) {
        progress.throwIfCancelled();
        const Cell cell = sheet.getCell(row, column);
        if (std::holds_alternative<Text>(cell)) {
            const QString text = formatCell(cell);
            if (!textIndices.contains(text)) {
                textIndices.insert(text, distinctTexts.rows.size());
                distinctTexts.rows.push_back({cell});
            }
            keys.push_back({double(textIndices[text]), CellKind::String, row});
        } else {
            const double value = toNumber(cell).value_or(NAN);
            keys.push_back(std::isnan(value) ? SortKey{0, CellKind::Empty, row}
                                             : SortKey{value, CellKind::Number, row});
        }
    }
    std::vector<uint32_t> textRanks(distinctTexts.rows.size());
    for (uint32_t rank = 0; const uint32_t index : sortTableRows(distinctTexts, 0, false))
        textRanks[index] = rank++;
    for (SortKey& key : keys)
        key.value = (key.kind == CellKind::String ? textRanks[size_t(key.value)] : key.value) *
                    (isDescending ? -1 : 1);
    std::ranges::sort(keys, [&](const SortKey& left, const SortKey& right) {
        progress.throwIfCancelled();
        return std::tie(left.kind, left.value, left.row) < std::tie(right.kind, right.value, right.row);
    });
    std::ranges::transform(keys, rows.begin(), &SortKey::row);
}

} // namespace

std::vector<uint32_t> queryRows(const Sheet& sheet, const RowQuery& query, const Progress& progress)
{
    const std::vector<FilterTerm> terms = parseFilter(sheet, query.filter);
    std::vector<uint32_t> rows;
    for (size_t row = 0; row < sheet.rowCount; ++row) {
        progress.throwIfCancelled();
        if (std::ranges::all_of(terms, [&](const FilterTerm& term) { return matchesTerm(sheet, row, term); }))
            rows.push_back(row);
    }
    if (const std::optional<size_t> column = sheet.findColumn(query.sortKey))
        sortSheetRows(sheet, *column, query.isDescending, rows, progress);
    return rows;
}

QString formatSheetCell(const Cell& cell)
{
    if (const auto* integer = std::get_if<int64_t>(&cell))
        return QString::number(*integer);
    const auto* number = std::get_if<double>(&cell);
    return number ? QString::number(*number, 'g', 7) : formatCell(cell);
}

} // namespace raygrove::inline spreadsheet
