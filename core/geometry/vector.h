// Vector type aliases, constants and helper functions.
#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace raygrove::inline geometry {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using DVec3 = glm::dvec3;

inline constexpr float infinity = std::numeric_limits<float>::infinity();

inline float getMaxComponent(Vec3 v)
{
    return glm::max(v.x, glm::max(v.y, v.z));
}

/// Returns the index of the largest component of `v`; ties resolve to the lowest index.
inline int getMaxAxis(Vec3 v)
{
    // Branchless, since random directions would cause branch mispredictions.
    return int(v.x < glm::max(v.y, v.z)) << int(v.y < v.z);
}

} // namespace raygrove::inline geometry
