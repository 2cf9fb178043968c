// A triangle defined by its three vertices.
#pragma once

#include "core/geometry/aabb.h"

namespace raygrove::inline geometry {

struct Triangle {
    Vec3 a, b, c;

    Aabb bounds() const { return {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}; }
    /// Returns the unnormalized normal, whose length is twice the area. Uses double precision, since its
    /// squared length underflows or overflows a float for very small or large triangles.
    DVec3 areaVector() const { return glm::cross(DVec3(b) - DVec3(a), DVec3(c) - DVec3(a)); }
    /// Returns the unit normal, or +y for a degenerate triangle.
    Vec3 normal() const
    {
        const DVec3 vector = areaVector();
        return vector == DVec3(0) ? Vec3(0, 1, 0) : Vec3(glm::normalize(vector));
    }
    double area() const { return 0.5 * glm::length(areaVector()); }
};

} // namespace raygrove::inline geometry
