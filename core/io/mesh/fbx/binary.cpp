// Binary FBX: a record has a header with its end offset, a name, typed values and nested records.
#include "core/base/number_parsing.h"
#include "core/io/mesh/fbx/encodings.h"
#include "core/io/mesh/inflate.h"
#include "core/qt_support/input_file.h"

#include <QtEndian>

#include <algorithm>
#include <cmath>

namespace raygrove::inline io::fbx_binary {
namespace {

constexpr size_t byteOrderOffset = 22;

class ByteCursor {
public:
    /// `bytes` must be a part of `file`.
    ByteCursor(std::string_view file, std::string_view bytes) : m_file(file), m_bytes(bytes) {}

    bool isAtEnd() const { return m_bytes.empty(); }
    size_t offset() const { return m_bytes.data() - m_file.data(); }
    [[noreturn]] void throwError(const Text& cause) const { throwErrorAt(m_file, m_bytes, cause); }

    std::string_view readBytes(uint64_t count)
    {
        if (count > m_bytes.size())
            throwError(parse_errors::formatUnexpectedEndOfData(count, m_bytes.size()));
        m_bytes.remove_prefix(count);
        return {m_bytes.data() - count, count};
    }

    template <class Number>
    Number decode(std::string_view bytes) const
    {
        return m_file[byteOrderOffset] == 0 ? qFromLittleEndian<Number>(&bytes.front())
                                            : qFromBigEndian<Number>(&bytes.front());
    }

    template <class Number>
    Number readNumber()
    {
        return decode<Number>(readBytes(sizeof(Number)));
    }

    /// Calls `function` with a zero of the C++ type for the type code `code`, which is in upper case.
    void visitNumberType(char code, const auto& function) const
    {
        switch (code) {
        case 'B':
        case 'C':
        case 'Z':
            return function(qint8{});
        case 'Y':
            return function(qint16{});
        case 'I':
            return function(qint32{});
        case 'L':
            return function(qint64{});
        case 'F':
            return function(float{});
        case 'D':
            return function(double{});
        default:
            throwError(Text::tr("unknown value type \"%1\"").arg(makeExcerpt({&code, 1})));
        }
    }

private:
    std::string_view m_file, m_bytes;
};

bool isArrayType(char code)
{
    return code >= 'a' && code <= 'z';
}

/// Appends records until a null record or the end of `cursor`.
void parseChildren(std::string_view file, ByteCursor cursor, FbxRecord& parent, int depth,
                   const Progress& progress)
{
    parse_errors::checkNestingDepth(depth);
    const auto readSize = [&, hasWideSizes = readVersion(file) >= 7500] {
        return hasWideSizes ? cursor.readNumber<quint64>() : cursor.readNumber<quint32>();
    };
    // The top level must end in a null record, so that a file truncated between two records is detected.
    while (depth == 1 || !cursor.isAtEnd()) {
        progress.throwIfCancelled();
        const uint64_t endOffset = readSize();
        readSize(); // The value count, which the byte count makes redundant.
        const uint64_t dataSize = readSize();
        const std::string_view name = cursor.readBytes(cursor.readNumber<quint8>());
        if (endOffset == 0)
            return;
        FbxRecord& record = parent.children.emplace_back(name, cursor.readBytes(dataSize));
        if (endOffset < cursor.offset())
            cursor.throwError(Text::tr("the record %1 has the invalid end offset %2")
                                  .arg(makeExcerpt(name))
                                  .arg(endOffset));
        parseChildren(file, {file, cursor.readBytes(endOffset - cursor.offset())}, record, depth + 1,
                      progress);
    }
}

/// Converts "cube\0\1Model" to "Model::cube".
std::string convertObjectName(std::string_view text)
{
    const size_t separator = text.find(std::string_view("\0\1", 2));
    return separator == std::string_view::npos
               ? std::string(text)
               : std::string(text.substr(separator + 2)) + "::" + std::string(text.substr(0, separator));
}

template <class Number>
void appendArray(ByteCursor& cursor, std::vector<double>& numbers, DecompressionBudget& budget,
                 const Progress& progress)
{
    const size_t count = cursor.readNumber<quint32>();
    const bool isCompressed = cursor.readNumber<quint32>() != 0;
    std::string_view bytes = cursor.readBytes(cursor.readNumber<quint32>());
    QByteArray inflatedBytes;
    if (isCompressed && count > 0) {
        try {
            budget.consumeBytes(double(count) *
                                (sizeof(double) - sizeof(Number))); // The growth by conversion.
            bytes = toStringView(inflatedBytes = inflateBytes(bytes, budget, progress));
        } catch (const Error& error) {
            cursor.throwError(error.message());
        }
    }
    if (count > 0 && bytes.size() != count * sizeof(Number))
        cursor.throwError(
            parse_errors::formatValueCountMismatch("array", bytes.size() / sizeof(Number), count));
    if (numbers.empty())
        numbers.reserve(count);
    for (size_t index = 0; index < count; ++index)
        numbers.push_back(cursor.decode<Number>(bytes.substr(index * sizeof(Number))));
}

} // namespace

uint32_t readVersion(std::string_view file)
{
    ByteCursor cursor(file, file);
    cursor.readBytes(byteOrderOffset + 1);
    return cursor.readNumber<quint32>();
}

FbxRecord parseRecords(std::string_view file, const Progress& progress)
{
    FbxRecord root;
    parseChildren(file, {file, file.substr(byteOrderOffset + 5)}, root, 1, progress);
    return root;
}

std::vector<FbxValue> readValues(std::string_view file, const FbxRecord& record)
{
    std::vector<FbxValue> values;
    for (ByteCursor cursor(file, record.data); !cursor.isAtEnd() && values.size() < maxFbxValueCount;) {
        const char code = cursor.readBytes(1).front();
        if (isArrayType(code))
            break;
        if (code == 'S' || code == 'R')
            values.push_back({convertObjectName(cursor.readBytes(cursor.readNumber<quint32>())), 0, true});
        else
            cursor.visitNumberType(code, [&]<class Number>(Number) {
                const auto number = cursor.readNumber<Number>();
                values.push_back(
                    {std::is_integral_v<Number> ? std::to_string(number) : "", static_cast<double>(number)});
            });
    }
    return values;
}

std::vector<double> readArray(std::string_view file, const FbxRecord& record, DecompressionBudget& budget,
                              const Progress& progress)
{
    // Version 7 has one array value, and version 6 has a sequence of scalars.
    std::vector<double> numbers;
    for (ByteCursor cursor(file, record.data); !cursor.isAtEnd();) {
        const char code = cursor.readBytes(1).front();
        cursor.visitNumberType(isArrayType(code) ? char(code - 'a' + 'A') : code, [&]<class Number>(Number) {
            if (isArrayType(code))
                appendArray<Number>(cursor, numbers, budget, progress);
            else
                numbers.push_back(cursor.readNumber<Number>());
        });
    }
    return numbers;
}

void throwErrorAt(std::string_view file, std::string_view part, const Text& cause)
{
    FileLocation{FileLocation::Unit::Byte, static_cast<uint64_t>(part.begin() - file.begin())}.throwError(
        cause);
}

} // namespace raygrove::inline io::fbx_binary
