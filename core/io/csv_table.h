// Reads a table of numbers with named columns, in the CSV dialects of common programs and spreadsheets.
#pragma once

#include "core/base/translatable_string.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raygrove::inline io {

/// Parses RFC 4180 CSV into rows of trimmed fields. If `delimiter` is a space, consecutive spaces count as
/// one delimiter.
class CsvReader {
public:
    CsvReader(std::string_view text, char delimiter) : m_text(text), m_delimiter(delimiter) {}

    bool readRow();
    [[noreturn]] void throwError(const Text& cause) const;

    std::vector<std::string> fields;
    size_t lineNumber = 1;
    bool hasOpenQuote = false;

private:
    std::string_view m_text;
    char m_delimiter;
    size_t m_offset = 0;
    size_t m_nextLineNumber = 1;
};

/// A column's name, then its aliases, in lowercase. Matching ignores case, spaces, punctuation and a unit in
/// brackets.
using CsvColumnNames = std::vector<std::string_view>;

/// A `column` parameter is an index into the constructor's `columns`. Errors name the line.
class CsvTable {
public:
    /// Detects the delimiter and the header, which is the row among the first 100 lines that names the most
    /// of the first `keyColumnCount` of `columns`. `text` must outlive the table.
    CsvTable(std::string_view text, std::vector<CsvColumnNames> columns, size_t keyColumnCount);

    /// For a file without a header: reads the rows of `reader` as the key columns, in order.
    void assumeKeyColumns(CsvReader reader);

    size_t matchedKeyCount() const { return m_matchedKeyCount; }
    bool hasColumn(size_t column) const { return m_fieldIndices[column] >= 0; }
    /// Returns the header's names that match no column, quoted and separated by commas.
    std::string listUnknownColumns() const;

    /// Skips comments, repeated headers and empty rows. Returns false at the end of the text.
    bool readRow();
    /// The number of rows of empty fields, such as ",", that the last `readRow()` skipped.
    size_t skippedRowCount() const { return m_skippedRowCount; }
    /// Empty if the header or the row has no such column.
    std::string_view getField(size_t column) const;
    /// Never NaN.
    double parseField(size_t column);
    [[noreturn]] void throwError(const Text& cause) const { m_reader.throwError(cause); }

private:
    std::optional<size_t> findColumn(std::string name) const;
    size_t countKeyColumns(const std::vector<std::string>& names) const;
    bool isComment() const;

    std::vector<CsvColumnNames> m_columns;
    size_t m_keyColumnCount;
    size_t m_matchedKeyCount = 0;
    CsvReader m_reader;
    std::vector<std::string> m_header;
    std::vector<int> m_fieldIndices; ///< For each column; -1 if it is absent.
    size_t m_skippedRowCount = 0;
    bool m_hasDecimalPoints = false;
    bool m_hasCommas = false;
};

} // namespace raygrove::inline io
