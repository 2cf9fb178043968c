// Tokenizes the ASCII mesh formats.
#pragma once

#include "core/base/file_location.h"
#include "core/base/number_parsing.h"
#include "core/base/progress.h"
#include "core/base/translatable_string.h"
#include "core/geometry/vector.h"

#include <optional>
#include <string_view>

namespace raygrove::inline io {

bool equalsIgnoreCase(std::string_view token, std::string_view lowerCase);

/// Returns the line of `text` that contains the byte at `offset`.
FileLocation locateLine(std::string_view text, size_t offset);

/// Accepts LF, CR and CRLF line endings, and a backslash as a line continuation. A token that starts with #
/// begins a comment. Parse failures throw Error with the line number.
class Scanner {
public:
    /// Ignores NUL bytes at the end of `text`, which some exporters append.
    Scanner(std::string_view text, Progress& progress);

    /// Advances to the next token, across line endings. Returns false at EOF.
    bool seekToken();
    /// Whether the current line has another token.
    bool hasToken();
    /// Returns the next token on the current line, or an empty view if there is none.
    std::string_view readToken();
    /// Returns the trimmed remainder of the line, including any # characters.
    std::string_view readRestOfLine();

    double readNumber();
    /// Consumes the next token and parses its prefix up to `delimiter`.
    int64_t readInteger(char delimiter = ' ');
    int64_t parseInteger(std::string_view token) const;
    /// Reads three coordinates, which may be NaN or infinite; see MeshBuilder::addVertex().
    DVec3 readPosition() { return {readNumber(), readNumber(), readNumber()}; }
    /// Throws Error if a face with `vertexCount` vertices is incomplete: it has no vertex, or it has fewer
    /// than three and the file ends without a line terminator.
    void checkFaceIsComplete(size_t vertexCount) const;

    /// For a format with no element counts or end marker, in which NUL padding is the only sign of
    /// truncation. Returns the number of padding bytes, or 0 for a single NUL, which is a string terminator.
    /// Throws Error if the padding starts in the middle of a line.
    size_t checkPadding() const;

    /// Returns the current line. Successive calls take linear time in total.
    FileLocation location();
    size_t offset() const { return m_offset; }
    size_t remainingBytes() const { return m_text.size() - m_offset; }
    [[noreturn]] void throwError(const Text& cause) const { throwErrorAtOffset(m_offset, cause); }
    [[noreturn]] void throwErrorAtOffset(size_t offset, const Text& cause) const;

private:
    std::string_view m_text;
    Progress& m_progress;
    size_t m_paddingSize = 0;
    size_t m_offset = 0;
    size_t m_reportedOffset = 0;
    size_t m_lineCountOffset = 0;
    size_t m_lineCount = 0; ///< Line terminators before `m_lineCountOffset`.
};

} // namespace raygrove::inline io
