// Locale-independent parsing of numbers.
#pragma once

#include "core/base/translatable_string.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace raygrove::inline base {

/// Accepts a leading plus sign. Returns nullopt unless all of `token` parses as a `Number`.
template <class Number>
std::optional<Number> parseFullToken(std::string_view token)
{
    if (token.starts_with('+') && !token.starts_with("+-"))
        token.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    return error == std::errc() && end == token.data() + token.size() ? std::optional(value) : std::nullopt;
}

/// Also accepts a decimal comma and Fortran's D exponent.
inline std::optional<double> parseNumber(std::string_view token)
{
    if (const auto value = parseFullToken<double>(token))
        return value;
    std::string normalized(token);
    std::ranges::replace(normalized, ',', '.');
    std::ranges::replace_if(
        normalized, [](char character) { return character == 'd' || character == 'D'; }, 'e');
    return parseFullToken<double>(normalized);
}

/// Also accepts "-1.#IND" and "1.#INF", which Microsoft's C runtime prints, as NaN.
inline std::optional<double> parsePrintedNumber(std::string_view token)
{
    if (const auto value = parseNumber(token))
        return value;
    return token.contains(".#") ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

/// Truncates `token` to 40 bytes and replaces control characters, for use in an error message.
inline Text makeExcerpt(std::string_view token)
{
    std::string prefix(token.substr(0, 40));
    std::ranges::replace_if(prefix, [](unsigned char character) { return character < ' '; }, '?');
    return Text::fromLiteral(prefix + (token.size() > prefix.size() ? "…" : ""));
}

} // namespace raygrove::inline base
