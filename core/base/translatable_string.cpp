#include "core/base/translatable_string.h"

#include <fmt/format.h>

#include <utility>

namespace raygrove::inline base {

Text Text::tr(const char* pattern, const char* disambiguation)
{
    Text text;
    text.m_pattern = pattern;
    text.m_disambiguation = disambiguation;
    return text;
}

Text Text::fromLiteral(std::string literal)
{
    Text text;
    text.m_literal = std::move(literal);
    return text;
}

Text Text::fromCount(unsigned long long number)
{
    return fromLiteral(fmt::format("{}", fmt::group_digits(number)));
}

Text Text::arg(Text argument) const
{
    Text text = *this;
    text.m_arguments.push_back(std::move(argument));
    return text;
}

Text Text::arg(double argument) const
{
    return arg(fmt::format("{:.6g}", argument));
}

std::string Text::toEnglish() const
{
    return render([](const char* pattern, const char*) { return pattern; });
}

std::string Text::render(const Translator& localize) const
{
    if (!m_pattern)
        return m_literal;
    // Substitutes in a single pass, so that a "%2" inside an argument is not expanded.
    const std::string pattern = localize(m_pattern, m_disambiguation);
    std::string result;
    for (size_t position = 0; position < pattern.size(); ++position) {
        const auto index = static_cast<size_t>(pattern[position + 1] - '1');
        if (pattern[position] == '%' && index < m_arguments.size()) {
            result += m_arguments[index].render(localize);
            ++position;
        } else {
            result += pattern[position];
        }
    }
    return result;
}

} // namespace raygrove::inline base
