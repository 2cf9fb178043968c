// Rounds a number for use in a message or as a parameter value.
#pragma once

#include "core/base/number_parsing.h"

#include <format>

namespace raygrove::inline base {

/// Returns the double nearest to `value` rounded to `digitCount` significant decimal digits.
inline double roundToDigits(double value, int digitCount)
{
    return parseFullToken<double>(std::format("{:.{}g}", value, digitCount)).value_or(value);
}

} // namespace raygrove::inline base
