// String helpers that the standard library lacks.
#pragma once

#include <ranges>
#include <string>
#include <string_view>

namespace raygrove::inline base {

std::string joinStrings(const std::ranges::input_range auto& strings, std::string_view separator)
{
    return strings | std::views::join_with(separator) | std::ranges::to<std::string>();
}

} // namespace raygrove::inline base
