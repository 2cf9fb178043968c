// An axis-aligned bounding box (AABB). A default-constructed AABB is empty.
#pragma once

#include "core/geometry/vector.h"

namespace raygrove::inline geometry {

struct Aabb {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    void extend(Vec3 point) { extend(Aabb{point, point}); }
    void extend(const Aabb& other)
    {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool isEmpty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    Vec3 size() const { return max - min; }
    Vec3 center() const { return 0.5f * min + 0.5f * max; }
    /// Bits 0, 1 and 2 of `index` select `max` instead of `min` in x, y and z.
    Vec3 getCorner(int index) const
    {
        return {index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z};
    }

    bool operator==(const Aabb&) const = default;
};

inline Aabb computeUnion(Aabb a, const Aabb& b)
{
    a.extend(b);
    return a;
}

inline Aabb computeIntersection(const Aabb& a, const Aabb& b)
{
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

inline bool contains(const Aabb& outer, const Aabb& inner)
{
    return computeUnion(outer, inner) == outer;
}

/// AABBs that only touch do not overlap, but two coplanar zero-thickness AABBs can.
inline bool overlaps(const Aabb& a, const Aabb& b)
{
    for (int axis = 0; axis < 3; ++axis)
        if ((a.max[axis] <= b.min[axis]) != (b.max[axis] <= a.min[axis]))
            return false;
    return !computeIntersection(a, b).isEmpty();
}

/// Returns half the surface area of a non-empty `box`, or half its perimeter if `planar`. This is
/// proportional to the probability that a random line intersects `box`.
inline float computeHalfArea(const Aabb& box, bool planar = false)
{
    const Vec3 size = box.size();
    return planar ? size.x + size.y : size.x * size.y + size.y * size.z + size.z * size.x;
}

} // namespace raygrove::inline geometry
