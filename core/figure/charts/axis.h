// Maps values onto a linear or logarithmic axis and computes its ticks.
#pragma once

#include <vector>

namespace raygrove::inline figure {

/// Returns the smallest number of the form {1, 2, 5} × 10^n that is at least `value`.
double computeNiceStep(double value);

struct Axis {
    double low = 0, high = 1;
    bool logarithmic = false;

    /// Rounds [`minValue`, `maxValue`] outward to tick values. If `logarithmic`, both must be positive.
    static Axis fromRange(double minValue, double maxValue, bool logarithmic, int tickCount);

    /// Maps `low` to 0 and `high` to 1.
    double normalize(double value) const;
    double denormalize(double fraction) const;
    /// Returns approximately `tickCount` ticks.
    std::vector<double> computeTicks(int tickCount) const;
};

} // namespace raygrove::inline figure
