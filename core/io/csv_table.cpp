#include "core/io/csv_table.h"

#include "core/base/error.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <utility>

namespace raygrove::inline io {

bool CsvReader::readRow()
{
    fields.assign(1, {});
    lineNumber = m_nextLineNumber;
    if (m_offset == m_text.size())
        return false;
    bool inQuotes = false;
    while (m_offset < m_text.size()) {
        const char character = m_text[m_offset++];
        const bool isLineEnd =
            character == '\n' || (character == '\r' && !m_text.substr(m_offset).starts_with('\n'));
        m_nextLineNumber += isLineEnd;
        if (isLineEnd && !inQuotes)
            break;
        if (character == '"' && (inQuotes || fields.back().empty() || m_text[m_offset - 2] == '"'))
            inQuotes = !inQuotes;
        else if (character == m_delimiter && !inQuotes && (character != ' ' || !fields.back().empty()))
            fields.emplace_back();
        else if (!fields.back().empty() || (character != ' ' && character != '\t' && character != '\r'))
            fields.back() += character;
    }
    hasOpenQuote = inQuotes;
    for (std::string& field : fields)
        field.erase(field.find_last_not_of(" \t\r\x1a") + 1);
    return true;
}

void CsvReader::throwError(const Text& cause) const
{
    throw Error(Text::tr("line %1: %2").arg(lineNumber).arg(cause));
}

CsvTable::CsvTable(std::string_view text, std::vector<CsvColumnNames> columns, size_t keyColumnCount)
    : m_columns(std::move(columns)), m_keyColumnCount(keyColumnCount), m_reader({}, ','),
      m_fieldIndices(m_columns.size(), -1)
{
    for (const char delimiter : {',', ';', '\t', '|', ' '}) {
        for (CsvReader reader(text, delimiter);
             m_matchedKeyCount < keyColumnCount && reader.readRow() && reader.lineNumber <= 100;) {
            if (const size_t count = countKeyColumns(reader.fields); count > m_matchedKeyCount) {
                m_matchedKeyCount = count;
                m_reader = reader;
            }
        }
    }
    m_header = m_reader.fields;
    for (size_t fieldIndex = 0; fieldIndex < m_header.size(); ++fieldIndex)
        if (const auto column = findColumn(m_header[fieldIndex]);
            column && std::exchange(m_fieldIndices[*column], fieldIndex) >= 0)
            throwError(Text::tr("duplicate column %1").arg(std::string(m_columns[*column].front())));
}

void CsvTable::assumeKeyColumns(CsvReader reader)
{
    m_reader = std::move(reader);
    m_matchedKeyCount = m_keyColumnCount;
    for (size_t column = 0; column < m_keyColumnCount; ++column) {
        m_header.emplace_back(m_columns[column].front());
        m_fieldIndices[column] = static_cast<int>(column);
    }
}

std::optional<size_t> CsvTable::findColumn(std::string name) const
{
    name.erase(std::min(name.find_first_of("(["), name.size()));
    std::erase_if(name, [](char character) { return character < '0' || character == '_'; });
    for (size_t column = 0; column < m_columns.size(); ++column)
        if (std::ranges::any_of(m_columns[column], std::bind_front(equalsIgnoreCase, std::string_view(name))))
            return column;
    return std::nullopt;
}

size_t CsvTable::countKeyColumns(const std::vector<std::string>& names) const
{
    std::vector<bool> isNamed(m_keyColumnCount);
    for (const std::string& name : names)
        if (const auto column = findColumn(name); column && *column < m_keyColumnCount)
            isNamed[*column] = true;
    return std::ranges::count(isNamed, true);
}

std::string CsvTable::listUnknownColumns() const
{
    constexpr size_t maxLength = 200;
    std::string list;
    for (const std::string& name : m_header) {
        if (name.empty() || findColumn(name))
            continue;
        if (list.size() > maxLength)
            return list + ", …";
        list += (list.empty() ? "\"" : ", \"") + makeExcerpt(name).toEnglish() + '"';
    }
    return list;
}

bool CsvTable::readRow()
{
    for (m_skippedRowCount = 0; m_reader.readRow();) {
        const auto& fields = m_reader.fields;
        if (m_reader.hasOpenQuote)
            throwError(Text::tr("unterminated quoted field"));
        const bool isEmpty = std::ranges::all_of(fields, &std::string::empty);
        m_skippedRowCount += isEmpty && fields.size() > 1;
        if (isEmpty || isComment() || fields == m_header)
            continue;
        if (!std::ranges::all_of(fields | std::views::drop(m_header.size()), &std::string::empty))
            throwError(Text::tr("the row's field count is %1, but the header's is %2")
                           .arg(fields.size())
                           .arg(m_header.size()));
        return true;
    }
    return false;
}

/// True for a comment or a commented-out row, but not for a row that starts with a spreadsheet error value
/// such as #N/A or #REF!.
bool CsvTable::isComment() const
{
    const std::string& firstField = m_reader.fields[0];
    return firstField.starts_with('#') && !parseNumber(getField(0)) &&
           (firstField == "#" || firstField.starts_with("# ") || getField(m_keyColumnCount - 1).empty() ||
            parseNumber(firstField.substr(1)));
}

std::string_view CsvTable::getField(size_t column) const
{
    return static_cast<size_t>(m_fieldIndices[column]) < m_reader.fields.size()
               ? m_reader.fields[m_fieldIndices[column]]
               : std::string_view();
}

double CsvTable::parseField(size_t column)
{
    // Normalize the Unicode minus sign, non-breaking space and infinity sign of typeset tables.
    QByteArray text(getField(column).data(), getField(column).size());
    text.replace("−", "-").replace("\u00a0", "").replace("∞", "inf");
    const auto number = parseNumber(toStringView(text));
    if (!number || std::isnan(*number))
        throwError(Text::tr("\"%1\" in column %2 is not a number")
                       .arg(makeExcerpt(getField(column)))
                       .arg(std::string(m_columns[column].front())));
    m_hasDecimalPoints |= text.contains('.');
    m_hasCommas |= text.contains(',');
    if (m_hasDecimalPoints && m_hasCommas)
        throwError(Text::tr("\"%1\" in column %2: the file mixes decimal points and commas; remove thousands "
                            "separators")
                       .arg(makeExcerpt(getField(column)))
                       .arg(std::string(m_columns[column].front())));
    return *number;
}

} // namespace raygrove::inline io
