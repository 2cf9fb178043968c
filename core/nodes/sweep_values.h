// The syntax for the values of a swept parameter.
#pragma once

#include "core/graph/parameter.h"

namespace raygrove::inline nodes {

/// Parses the text after "=" in `assignment`: a list such as "1,2,4", or a range: "4..16", "4..16:2" (step 2)
/// or "1..64*2" (factor 2). Throws Error if a value is invalid for `parameter`, or if there are none or too
/// many.
std::vector<double> parseSweepValues(const Parameter& parameter, const QString& assignment);

} // namespace raygrove::inline nodes
