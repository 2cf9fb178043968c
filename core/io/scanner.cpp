#include "core/io/scanner.h"

#include "core/base/error.h"

#include <charconv>

#include <algorithm>
#include <cmath>
#include <utility>

namespace raygrove::inline io {
namespace {

bool isLineTerminator(char character)
{
    return character == '\n' || character == '\r';
}

/// Includes Ctrl+Z (0x1A), which legacy editors append as an EOF marker.
bool isBlank(char character)
{
    return character == ' ' || character == '\t' || character == '\f' || character == '\v' ||
           character == '\x1a';
}

size_t countLineTerminators(std::string_view text, size_t begin, size_t end)
{
    size_t count = 0;
    for (size_t index = begin; index < end; ++index)
        count += text[index] == '\n' || (text[index] == '\r' && !text.substr(index).starts_with("\r\n"));
    return count;
}

} // namespace

bool equalsIgnoreCase(std::string_view token, std::string_view lowerCase)
{
    return std::ranges::equal(token, lowerCase, {}, [](char character) {
        return character >= 'A' && character <= 'Z' ? char(character + 32) : character;
    });
}

FileLocation locateLine(std::string_view text, size_t offset)
{
    return {FileLocation::Unit::Line, countLineTerminators(text, 0, offset) + 1};
}

Scanner::Scanner(std::string_view text, Progress& progress) : m_progress(progress)
{
    const size_t contentSize = text.find_last_not_of(std::string_view("\0\r\n\t ", 5)) + 1;
    m_text = text.substr(0, text.find('\0', contentSize));
    m_paddingSize = std::ranges::count(text.substr(m_text.size()), '\0');
}

bool Scanner::hasToken()
{
    for (; m_offset < m_text.size(); ++m_offset) {
        const char character = m_text[m_offset];
        if (character == '\\') {
            const size_t nextOffset = m_text.find_first_not_of(" \t", m_offset + 1);
            if (nextOffset == std::string_view::npos)
                throwError(Text::tr("unexpected end of file after a line continuation"));
            if (!isLineTerminator(m_text[nextOffset]))
                return true;
            m_offset = nextOffset + m_text.substr(nextOffset).starts_with("\r\n");
        } else if (!isBlank(character)) {
            return character != '#' && !isLineTerminator(character);
        }
    }
    return false;
}

bool Scanner::seekToken()
{
    if (m_offset - m_reportedOffset > 1 << 20)
        m_progress.advance(double(m_offset - std::exchange(m_reportedOffset, m_offset)) / m_text.size());
    while (!hasToken()) {
        readRestOfLine();
        if (m_offset == m_text.size())
            return false;
        ++m_offset;
    }
    return true;
}

std::string_view Scanner::readToken()
{
    if (!hasToken())
        return {};
    const size_t start = m_offset++;
    const auto isTokenDelimiter = [](char character) {
        return character == '\\' ||
               (character <= '#' && (character == '#' || isBlank(character) || isLineTerminator(character)));
    };
    while (m_offset < m_text.size() && !isTokenDelimiter(m_text[m_offset]))
        ++m_offset;
    return m_text.substr(start, m_offset - start);
}

std::string_view Scanner::readRestOfLine()
{
    while (m_offset < m_text.size() && isBlank(m_text[m_offset]))
        ++m_offset;
    const size_t start = m_offset;
    while (m_offset < m_text.size() && !isLineTerminator(m_text[m_offset]))
        ++m_offset;
    size_t end = m_offset;
    while (end > start && isBlank(m_text[end - 1]))
        --end;
    return m_text.substr(start, end - start);
}

double Scanner::readNumber()
{
    // Fast path: parse a plain number in place, without first scanning for the end of the token.
    if (hasToken()) {
        double value = 0;
        const auto [end, error] = std::from_chars(&m_text[m_offset], m_text.data() + m_text.size(), value);
        if (const size_t endOffset = end - m_text.data();
            error == std::errc() && endOffset < m_text.size() && (*end == ' ' || isLineTerminator(*end))) {
            m_offset = endOffset;
            return value;
        }
    }
    const std::string_view text = readToken();
    if (const auto value = parseNumber(text))
        return *value;
    throwError(text.empty() ? Text::tr("missing value; expected a number")
                            : Text::tr("\"%1\" is not a number").arg(makeExcerpt(text)));
}

int64_t Scanner::readInteger(char delimiter)
{
    // Fast path for unsigned decimal integers, as in readNumber().
    if (hasToken()) {
        const size_t limit = std::min(m_offset + 18, m_text.size() - 1);
        int64_t value = 0;
        size_t endOffset = m_offset;
        for (; endOffset < limit && m_text[endOffset] >= '0' && m_text[endOffset] <= '9'; ++endOffset)
            value = 10 * value + (m_text[endOffset] - '0');
        if (const char nextCharacter = m_text[endOffset];
            endOffset > m_offset &&
            (nextCharacter == ' ' || isLineTerminator(nextCharacter) || nextCharacter == delimiter)) {
            m_offset = endOffset;
            if (nextCharacter != ' ' && nextCharacter == delimiter)
                readToken();
            return value;
        }
    }
    const std::string_view token = readToken();
    return parseInteger(token.substr(0, token.find(delimiter)));
}

int64_t Scanner::parseInteger(std::string_view token) const
{
    if (const auto value = parseFullToken<int64_t>(token))
        return *value;
    // Exporters that store all data in one floating-point array write indices as 3.0 or 3e+00.
    if (const auto value = parseFullToken<double>(token);
        value && std::abs(*value) < 1e15 && *value == std::trunc(*value))
        return static_cast<int64_t>(*value);
    throwError(token.empty() ? Text::tr("missing value; expected a number")
                             : Text::tr("\"%1\" is not an integer").arg(makeExcerpt(token)));
}

void Scanner::checkFaceIsComplete(size_t vertexCount) const
{
    if (vertexCount == 0 || (vertexCount < 3 && m_offset == m_text.size()))
        throwError(Text::tr("incomplete face: vertex count is only %1").arg(vertexCount));
}

size_t Scanner::checkPadding() const
{
    if (m_paddingSize < 2)
        return 0;
    if (!m_text.empty() && !isLineTerminator(m_text.back()))
        throwErrorAtOffset(m_text.size(),
                           (m_paddingSize == 1
                                ? Text::tr("the file is truncated: this line ends in 1 NUL byte")
                                : Text::tr("the file is truncated: this line ends in %1 NUL bytes"))
                               .arg(m_paddingSize));
    return m_paddingSize;
}

FileLocation Scanner::location()
{
    m_lineCount += countLineTerminators(m_text, std::exchange(m_lineCountOffset, m_offset), m_offset);
    return {FileLocation::Unit::Line, m_lineCount + 1};
}

void Scanner::throwErrorAtOffset(size_t offset, const Text& cause) const
{
    locateLine(m_text, offset).throwError(cause);
}

} // namespace raygrove::inline io
