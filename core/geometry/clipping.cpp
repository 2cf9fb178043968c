// A vertex has one SIMD lane per coordinate. The side of a plane on which it lies is unpredictable, so the
// loops over vertices are branchless.
#include "core/geometry/clipping.h"

#include "core/base/buffer.h"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/geometry/clipping.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline geometry::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

#include "core/geometry/point_block-inl.h"

constexpr hn::CappedTag<double, 4> doubleTag;
constexpr hn::Rebind<float, decltype(doubleTag)> narrowTag;
using Coordinates = hn::Vec<decltype(doubleTag)>;
using CoordinateMask = hn::Mask<decltype(doubleTag)>;

/// Calls `body(firstAxis)` for each vector of a vertex: once, or twice with 128-bit vectors.
HWY_INLINE void forEachVector(const auto& body)
{
    HWY_UNROLL(2)
    for (size_t firstAxis = 0; firstAxis < 4; firstAxis += hn::MaxLanes(doubleTag))
        body(firstAxis);
}

struct Plane {
    int axis;
    double position;
};

struct Polygon {
    /// Each of the six clip planes adds at most one vertex. The remaining capacity is for the vertices that
    /// rounding can add to a degenerate polygon.
    alignas(32) std::array<std::array<double, 4>, 32> vertices;
    size_t vertexCount;

    HWY_INLINE Coordinates loadVertex(size_t index, size_t firstAxis) const
    {
        return hn::Load(doubleTag, &vertices[index][firstAxis]);
    }

    /// Calls `visitor(start, end)` with the vertex indices of each edge.
    HWY_INLINE void forEachEdge(const auto& visitor) const
    {
        const size_t edgeCount = std::min(vertexCount, vertices.size() / 2);
        for (size_t end = 0, start = vertexCount - 1; end < edgeCount; start = end++)
            visitor(start, end);
    }

    HWY_INLINE double computeDistance(size_t index, Plane plane) const
    {
        return vertices[index][plane.axis] - plane.position;
    }
    /// Negative if the edge crosses `plane`.
    HWY_INLINE double multiplyDistances(size_t start, size_t end, Plane plane) const
    {
        return computeDistance(start, plane) * computeDistance(end, plane);
    }

    HWY_INLINE Coordinates intersectEdge(size_t start, size_t end, Plane plane, size_t firstAxis) const
    {
        const double fraction =
            computeDistance(start, plane) / (computeDistance(start, plane) - computeDistance(end, plane));
        const Coordinates origin = loadVertex(start, firstAxis);
        return hn::IfThenElse(hn::Iota(doubleTag, firstAxis) == hn::Set(doubleTag, plane.axis),
                              hn::Set(doubleTag, plane.position),
                              origin + (loadVertex(end, firstAxis) - origin) * hn::Set(doubleTag, fraction));
    }

    /// Keeps the part above `plane` if `sign` is 1, and the part below it if `sign` is -1.
    HWY_INLINE void clipToPlane(Polygon& output, Plane plane, double sign) const
    {
        // A load can wait for the addresses of all earlier stores, so a separate loop does the comparisons.
        uint32_t crossingMask = 0;
        uint32_t insideMask = 0;
        forEachEdge([&](size_t start, size_t end) HWY_ATTR {
            crossingMask |= uint32_t{multiplyDistances(start, end, plane) < 0} << end;
            insideMask |= uint32_t{sign * computeDistance(end, plane) >= 0} << end;
        });
        forEachVector([&](size_t firstAxis) HWY_ATTR {
            size_t count = 0;
            forEachEdge([&](size_t start, size_t end) HWY_ATTR {
                const Coordinates endVertex = loadVertex(end, firstAxis);
                hn::Store(intersectEdge(start, end, plane, firstAxis), doubleTag,
                          &output.vertices[count][firstAxis]);
                count += crossingMask >> end & 1;
                hn::Store(endVertex, doubleTag, &output.vertices[count][firstAxis]);
                count += insideMask >> end & 1;
            });
        });
        output.vertexCount = std::popcount(crossingMask) + std::popcount(insideMask);
    }
};

/// Each clip plane reads one of the polygons and writes the other.
using PolygonBuffers = std::array<Polygon, 2>;

HWY_INLINE const Polygon& clipTriangle(const Triangle& triangle, const Aabb& box, PolygonBuffers& polygons)
{
    const std::array corners{toBlock(triangle.a), toBlock(triangle.b), toBlock(triangle.c)};
    forEachVector([&](size_t firstAxis) HWY_ATTR {
        HWY_UNROLL(3)
        for (size_t corner = 0; corner < 3; ++corner)
            hn::Store(hn::PromoteTo(doubleTag,
                                    hn::LoadU(narrowTag, &toArray(floatTag4, corners[corner])[firstAxis])),
                      doubleTag, &polygons[0].vertices[corner][firstAxis]);
    });
    polygons[0].vertexCount = 3;
    size_t current = 0;
    for (uint32_t planeMask =
             toBitMask(floatTag4, Min(corners[0], Min(corners[1], corners[2])) < toBlock(box.min)) |
             toBitMask(floatTag4, Max(corners[0], Max(corners[1], corners[2])) > toBlock(box.max)) << 4;
         planeMask; planeMask &= planeMask - 1, current ^= 1) {
        const int axis = std::countr_zero(planeMask) % 4;
        const int side = std::countr_zero(planeMask) / 4;
        polygons[current].clipToPlane(polygons[current ^ 1], {axis, (&box.min.x)[3 * side + axis]},
                                      1 - 2 * side);
    }
    return polygons[current];
}

struct CoordinateBounds {
    Coordinates lower, upper;

    static HWY_INLINE CoordinateBounds makeEmpty()
    {
        return {hn::Set(doubleTag, infinity), hn::Set(doubleTag, -infinity)};
    }
    HWY_INLINE void extend(const CoordinateBounds& other)
    {
        lower = Min(lower, other.lower);
        upper = Max(upper, other.upper);
    }
    HWY_INLINE void extendIf(CoordinateMask condition, Coordinates point)
    {
        extend({hn::IfThenElse(condition, point, makeEmpty().lower),
                hn::IfThenElse(condition, point, makeEmpty().upper)});
    }
};

/// Bounds that are rounded outward to single precision.
class RoundedBounds {
public:
    HWY_INLINE void setCoordinates(size_t firstAxis, const CoordinateBounds& bounds)
    {
        hn::StoreU(roundDown(bounds.lower), narrowTag, &m_lower[firstAxis]);
        hn::StoreU(hn::Neg(roundDown(hn::Neg(bounds.upper))), narrowTag, &m_upper[firstAxis]);
    }
    HWY_INLINE Aabb intersect(const Aabb& box) const
    {
        const PointBlock lower = Max(toBlock(box.min), hn::LoadU(floatTag4, m_lower.data()));
        const PointBlock upper = Min(toBlock(box.max), hn::LoadU(floatTag4, m_upper.data()));
        return toBitMask(floatTag4, lower > upper) ? Aabb{} : Aabb{toVec3(lower), toVec3(upper)};
    }

private:
    static HWY_INLINE hn::Vec<decltype(narrowTag)> roundDown(Coordinates values)
    {
        constexpr hn::RebindToUnsigned<decltype(doubleTag)> bitsTag;
        const auto truncatedBits = hn::Set(bitsTag, (1U << 29) - 1);
        const auto isNegative =
            hn::BitCast(bitsTag, hn::VecFromMask(doubleTag, values < hn::Zero(doubleTag)));
        return hn::DemoteTo(
            narrowTag, hn::BitCast(doubleTag, hn::AndNot(truncatedBits, hn::BitCast(bitsTag, values) +
                                                                            (truncatedBits & isNegative))));
    }

    std::array<float, 4> m_lower, m_upper;
};

double measureArea(const Triangle& triangle, const Aabb& box)
{
    PolygonBuffers buffers;
    const Polygon& polygon = clipTriangle(triangle, box, buffers);
    const auto getVertex = [&](size_t index) {
        return DVec3(polygon.vertices[index][0], polygon.vertices[index][1], polygon.vertices[index][2]);
    };
    DVec3 sum{0};
    for (size_t index = 2; index < polygon.vertexCount; ++index)
        sum += glm::cross(getVertex(index - 1) - getVertex(0), getVertex(index) - getVertex(0));
    return 0.5 * glm::length(sum);
}

Aabb measureBounds(const Triangle& triangle, const Aabb& box)
{
    PolygonBuffers buffers;
    const Polygon& polygon = clipTriangle(triangle, box, buffers);
    RoundedBounds result;
    forEachVector([&](size_t firstAxis) HWY_ATTR {
        CoordinateBounds bounds = CoordinateBounds::makeEmpty();
        for (size_t index = 0; index < polygon.vertexCount; ++index)
            bounds.extend({polygon.loadVertex(index, firstAxis), polygon.loadVertex(index, firstAxis)});
        result.setCoordinates(firstAxis, bounds);
    });
    return result.intersect(box);
}

std::pair<Aabb, Aabb> measureSplitBounds(const Triangle& triangle, const Aabb& box, int axis, float position)
{
    const Plane plane{axis, position};
    PolygonBuffers buffers;
    const Polygon& polygon = clipTriangle(triangle, box, buffers);
    std::array<RoundedBounds, 2> results;
    forEachVector([&](size_t firstAxis) HWY_ATTR {
        CoordinateBounds below = CoordinateBounds::makeEmpty();
        CoordinateBounds above = below;
        CoordinateBounds crossings = below;
        const Coordinates zero = hn::Zero(doubleTag);
        polygon.forEachEdge([&](size_t start, size_t end) HWY_ATTR {
            const Coordinates distance = hn::Set(doubleTag, polygon.computeDistance(end, plane));
            below.extendIf(distance <= zero, polygon.loadVertex(end, firstAxis));
            above.extendIf(distance >= zero, polygon.loadVertex(end, firstAxis));
            crossings.extendIf(hn::Set(doubleTag, polygon.multiplyDistances(start, end, plane)) < zero,
                               polygon.intersectEdge(start, end, plane, firstAxis));
        });
        below.extend(crossings);
        above.extend(crossings);
        results[0].setCoordinates(firstAxis, below);
        results[1].setCoordinates(firstAxis, above);
    });
    return {results[0].intersect(box), results[1].intersect(box)};
}

} // namespace
} // namespace raygrove::inline geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline geometry {

HWY_EXPORT(measureArea);
HWY_EXPORT(measureBounds);
HWY_EXPORT(measureSplitBounds);

double computeClippedArea(const Triangle& triangle, const Aabb& box)
{
    return HWY_DYNAMIC_DISPATCH(measureArea)(triangle, box);
}

Aabb computeClippedBounds(const Triangle& triangle, const Aabb& box)
{
    return HWY_DYNAMIC_DISPATCH(measureBounds)(triangle, box);
}

std::pair<Aabb, Aabb> splitClippedBounds(const Triangle& triangle, const Aabb& box, int axis, float position)
{
    return HWY_DYNAMIC_DISPATCH(measureSplitBounds)(triangle, box, axis, position);
}

} // namespace raygrove::inline geometry
#endif
