#include "core/figure/charts/axis.h"

#include <cmath>

namespace raygrove::inline figure {

double computeNiceStep(double value)
{
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= value * (1 - 1e-9))
            return factor * power;
    return 10 * power;
}

Axis Axis::fromRange(double minValue, double maxValue, bool logarithmic, int tickCount)
{
    if (logarithmic) {
        const double minExponent = std::floor(std::log10(minValue) + 1e-9);
        return {std::pow(10.0, minExponent),
                std::max(computeNiceStep(maxValue), std::pow(10.0, minExponent + 1)), true};
    }
    if (const double magnitude = std::abs(maxValue); maxValue - minValue <= 1e-9 * magnitude) {
        minValue -= magnitude > 0 ? magnitude / 2 : 0;
        maxValue += magnitude > 0 ? magnitude / 2 : 1;
    }
    const double step = computeNiceStep((maxValue - minValue) / std::max(tickCount, 1));
    return {std::floor(minValue / step + 1e-9) * step, std::ceil(maxValue / step - 1e-9) * step, false};
}

double Axis::normalize(double value) const
{
    return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

double Axis::denormalize(double fraction) const
{
    return logarithmic ? low * std::pow(high / low, fraction) : std::lerp(low, high, fraction);
}

std::vector<double> Axis::computeTicks(int tickCount) const
{
    std::vector<double> values;
    tickCount = std::max(tickCount, 1);
    if (!logarithmic) {
        const double step = computeNiceStep((high - low) / (tickCount + 1));
        for (auto index = static_cast<int64_t>(std::ceil(low / step - 1e-9));
             index * step <= high + 1e-9 * step; ++index)
            values.push_back(index * step);
        return values;
    }
    const double decadeCount = std::log10(high / low);
    const int stride = static_cast<int>(std::ceil(decadeCount / tickCount));
    for (int exponent = static_cast<int>(std::floor(std::log10(low))); exponent <= std::log10(high) + 1e-9;
         exponent += stride)
        for (const double factor : {1, 2, 5})
            if (const double value = factor * std::pow(10.0, exponent);
                (factor == 1 || 3 * decadeCount <= tickCount) &&
                std::abs(normalize(value) - 0.5) <= 0.5 + 1e-9)
                values.push_back(value);
    return values;
}

} // namespace raygrove::inline figure
