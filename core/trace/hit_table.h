// The hits that another program's traversal reported, one for each ray.
#pragma once

#include "core/base/translatable_string.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace raygrove::inline trace {

/// A miss has neither member. A hit has those that its table has columns for.
struct ReportedHit {
    std::optional<int64_t> triangle; ///< An index in the mesh file, possibly out of range.
    std::optional<double> t;
    double tTolerance = 0; ///< The rounding error of the printed digits of `t`.

    explicit operator bool() const { return triangle || t; }
};

struct HitTable {
    std::vector<ReportedHit> hits;
    /// Each is empty if the table has no such column.
    std::vector<uint32_t> visitedNodeCounts, triangleTestCounts;
    std::vector<Text> notes; ///< What the reader ignored or assumed.
};

} // namespace raygrove::inline trace
