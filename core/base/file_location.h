// A position in an input file, for error messages.
#pragma once

#include "core/base/error.h"

#include <cstdint>

namespace raygrove::inline base {

struct FileLocation {
    enum class Unit { Line, Byte };

    Unit unit;
    uint64_t number; ///< A 1-based line number, or a 0-based byte offset.

    [[noreturn]] void throwError(const Text& cause) const
    {
        throw Error(
            (unit == Unit::Line ? Text::tr("line %1: %2") : Text::tr("byte %1: %2")).arg(number).arg(cause));
    }
};

} // namespace raygrove::inline base
