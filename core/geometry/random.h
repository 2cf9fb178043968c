// A pseudorandom number generator whose output depends only on its seed, on every platform.
#pragma once

#include "core/geometry/aabb.h"

#include <cstdint>
#include <numbers>

#include <cmath>

namespace raygrove::inline geometry {

/// SplitMix64 (Steele, Lea and Flood 2014).
class Random {
public:
    explicit Random(uint64_t seed = 0, uint64_t stream = 0)
        : m_state(mixBits(mixBits(seed + goldenGamma) + stream))
    {
    }

    uint64_t nextUint64() { return mixBits(m_state += goldenGamma); }
    uint32_t uniformInt(uint32_t upperBound)
    {
        return static_cast<uint32_t>(((nextUint64() >> 32) * upperBound) >> 32);
    }
    /// Returns a uniform value in [0, 1).
    float nextFloat() { return static_cast<float>(nextUint64() >> 40) * 0x1p-24f; }
    float uniformFloat(float low, float high) { return low + (high - low) * nextFloat(); }
    Vec3 samplePoint(const Aabb& box)
    {
        return box.min + box.size() * Vec3{nextFloat(), nextFloat(), nextFloat()};
    }
    Vec3 sampleUnitSphere()
    {
        const float z = uniformFloat(-1, 1);
        const float angle = uniformFloat(0, 2 * std::numbers::pi_v<float>);
        const float radius = std::sqrt(1 - z * z);
        return {radius * std::cos(angle), radius * std::sin(angle), z};
    }

    /// The SplitMix64 finalizer: a hash that decorrelates consecutive inputs.
    static uint64_t mixBits(uint64_t value)
    {
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }
    static constexpr uint64_t goldenGamma = 0x9e3779b97f4a7c15;

private:
    uint64_t m_state;
};

} // namespace raygrove::inline geometry
