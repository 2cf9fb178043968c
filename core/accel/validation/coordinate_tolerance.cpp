#include "core/accel/validation/coordinate_tolerance.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace raygrove::inline accel {

void CoordinateTolerance::observeCoordinate(double coordinate)
{
    // Magnitudes of 1e18 and above are sentinels for infinity.
    if (coordinate == 0 || !(std::abs(coordinate) < 1e18))
        return;
    m_areAllFloats = m_areAllFloats && static_cast<float>(coordinate) == coordinate;
    if (m_significantDigitCount >= 16 && m_decimalCount >= 16)
        return;

    // The shortest round-trip representation, e.g. "1.25e+02".
    std::array<char, 32> text{};
    const char* const begin = text.data();
    const char* const end = std::to_chars(text.data(), text.data() + text.size(), std::abs(coordinate),
                                          std::chars_format::scientific)
                                .ptr;
    const char* const exponentChar = std::find(begin, end, 'e');
    int exponent = 0;
    std::from_chars(exponentChar + (exponentChar[1] == '+' ? 2 : 1), end, exponent);
    const int digitCount = std::max<int>(exponentChar - begin - 1, 1);
    m_significantDigitCount = std::max(m_significantDigitCount, digitCount);
    m_decimalCount = std::max(m_decimalCount, digitCount - 1 - exponent);
}

Vec3 CoordinateTolerance::computeUlp(Vec3 point) const
{
    // Nine significant digits round-trip a float, so an exporter that prints at most nine probably uses
    // single precision.
    const bool isSinglePrecision = m_areAllFloats || m_significantDigitCount <= 9;
    return glm::max(glm::abs(DVec3(point) + m_offset) * (isSinglePrecision ? 0x1p-23 : 0x1p-52),
                    glm::abs(DVec3(point)) * 0x1p-23);
}

Vec3 CoordinateTolerance::computeTolerance(Vec3 point) const
{
    if (m_fixedTolerance)
        return Vec3(static_cast<float>(*m_fixedTolerance));
    // Values with fewer than three decimals are more likely exact, or "%f" output with trailing zeros
    // removed, than rounded.
    const int lastDecimal = -(m_decimalCount >= 3 ? m_decimalCount : 6);
    Vec3 tolerance = computeUlp(point);
    for (int axis = 0; axis < 3; ++axis) {
        const double leadingDigit = std::floor(std::log10(std::abs(point[axis] + m_offset[axis])));
        tolerance[axis] +=
            0.5 * std::pow(10.0, std::max<double>(leadingDigit + 1 - m_significantDigitCount, lastDecimal));
    }
    return tolerance;
}

} // namespace raygrove::inline accel
