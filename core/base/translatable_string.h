// A user-visible string, stored as a pattern and arguments so that translation is deferred until display.
#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <vector>

/// Tells lupdate that `Class` declares its own `tr` function.
#define RAYGROVE_TRANSLATES(Class)

namespace raygrove::inline base {

class Text {
    RAYGROVE_TRANSLATES(Text)

public:
    using Translator = std::function<std::string(const char* pattern, const char* disambiguation)>;

    Text() = default;

    /// Creates a translatable string. `pattern` is a string literal with the placeholders %1 to %9.
    static Text tr(const char* pattern, const char* disambiguation = nullptr);
    /// Wraps UTF-8 text that is never translated or expanded, such as a name, a path or a file excerpt.
    static Text fromLiteral(std::string literal);
    /// Formats `number` with thousands separators: 69,451.
    static Text fromCount(unsigned long long number);

    Text arg(Text argument) const;
    Text arg(std::string argument) const { return arg(fromLiteral(std::move(argument))); }
    /// Formats `argument` with six significant digits.
    Text arg(double argument) const;
    Text arg(std::integral auto argument) const { return arg(std::to_string(argument)); }

    bool isEmpty() const { return !m_pattern && m_literal.empty(); }
    std::string toEnglish() const;
    std::string render(const Translator& localize) const;

    bool operator==(const Text& other) const { return toEnglish() == other.toEnglish(); }

private:
    const char* m_pattern = nullptr;
    const char* m_disambiguation = nullptr;
    std::string m_literal;
    std::vector<Text> m_arguments;
};

} // namespace raygrove::inline base
