// Low-discrepancy sequences. Every prefix is well distributed, so a render can stop after any sample.
#pragma once

#include "core/geometry/random.h"

#include <array>
#include <utility>

namespace raygrove::inline render {

/// A 2D low-discrepancy sequence with a Cranley-Patterson rotation per `pixel` and `dimension`.
inline Vec2 sampleSequence2d(glm::ivec2 pixel, int sample, int dimension)
{
    // Multiples of square roots of primes: Richtmyer's sequence, in 32-bit fixed point.
    static constexpr std::array<glm::uvec2, 4> increments{{{0x6a09e667, 0xbb67ae85},
                                                           {0x3c6ef372, 0xa54ff53a},
                                                           {0x510e527f, 0x9b05688c},
                                                           {0x1f83d9ab, 0x5be0cd19}}};
    const bool isLowDiscrepancy = std::cmp_less(dimension, increments.size());
    const uint64_t stream = isLowDiscrepancy ? dimension : dimension + 64 * sample;
    const uint64_t bits =
        Random::mixBits((stream << 40 ^ uint64_t(pixel.x) << 20 ^ pixel.y) * Random::goldenGamma);
    const glm::uvec2 point = glm::uvec2(bits, bits >> 32) +
                             (isLowDiscrepancy ? increments[dimension] * uint32_t(sample) : glm::uvec2(0));
    return Vec2(glm::ivec2(point >> 8U)) * 0x1p-24f;
}

/// Returns the position of `sampleIndex` within a pixel; sample 0 is at the center. All pixels share these
/// positions, so that a straight edge has no noise along it.
inline Vec2 samplePixelArea(uint32_t sampleIndex)
{
    if (sampleIndex == 0)
        return Vec2(0.5f);
    // The first two dimensions of Sobol's sequence.
    glm::uvec2 point(0);
    for (glm::uvec2 direction(1U << 31); sampleIndex > 0; sampleIndex >>= 1) {
        point ^= direction * (sampleIndex & 1);
        direction = {direction.x >> 1, direction.y ^ direction.y >> 1};
    }
    // An Owen scramble of one level, and a digital shift. A random search chose the constants that minimize
    // the error in the area on one side of a line, over prefixes of 8 to 32 samples.
    point ^= (point >> 31U) * 0x28dca12dU ^ glm::uvec2(0x71b01eb4, 0x9c85cd36);
    return Vec2(point >> 8U) * 0x1p-24f;
}

} // namespace raygrove::inline render
