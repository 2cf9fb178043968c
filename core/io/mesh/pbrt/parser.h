// Splits a pbrt scene file into directives and their parameter lists.
#pragma once

#include "core/base/progress.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace raygrove::inline io {

struct PbrtParameter {
    std::string type, name;
    std::vector<double> numbers;
    std::vector<std::string> strings; ///< Also holds the Boolean values.
};

struct PbrtDirective {
    std::string_view name;
    size_t offset = 0;           ///< Of `name`, in bytes.
    std::vector<double> numbers; ///< The positional arguments, whose count is correct for `name`.
    std::vector<std::string> strings;
    std::vector<PbrtParameter> parameters;

    /// Returns null if there is none.
    const PbrtParameter* findParameter(std::string_view parameterName) const;
    /// These return an empty value or `fallback` if the parameter is absent or of another type.
    std::span<const double> getNumbers(std::string_view parameterName) const;
    double getNumber(std::string_view parameterName, double fallback) const;
    std::string getString(std::string_view parameterName) const;
};

class PbrtParser {
public:
    PbrtParser(std::string_view text, const Progress& progress) : m_text(text), m_progress(progress) {}

    /// Returns nullopt at the end of the text. Throws Error with the line number.
    std::optional<PbrtDirective> readDirective();

private:
    /// Returns an empty view at the end of the text. A string keeps its quotes.
    std::string_view peekToken();
    std::string_view readToken();
    double readNumber();
    std::string readString();
    void readArguments(PbrtDirective& directive);
    void readValue(PbrtParameter& parameter);
    PbrtParameter readParameter();
    [[noreturn]] void throwError(const Text& cause) const;

    std::string_view m_text;
    const Progress& m_progress;
    size_t m_offset = 0;
    std::string_view m_nextToken; ///< The token at `m_offset`, if it has been scanned.
};

} // namespace raygrove::inline io
