#include "core/teaching/faulty_traversal.h"

#include "core/base/overloaded.h"
#include "core/geometry/moller_trumbore.h"
#include "core/geometry/watertight.h"
#include "core/trace/traversal_data.h"

#include <bit>

// Rays are traced singly, but the baseline instruction set would emulate each vector lane by lane.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/teaching/faulty_traversal.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline teaching::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

struct TraversalPolicy {
    static constexpr bool isExact = false;

    uint16_t faults;
    size_t stackSize;

    float slabEpsilon() const
    {
        return faults & (NonConservativeBoxTest | StrictSlabTest) ? 0 : distanceRelativeError;
    }
    HWY_INLINE VecF32 selectInverseDirection(VecF32 direction, VecF32 guardedInverse) const
    {
        return faults & UnguardedDivision ? splat(1) / direction : guardedInverse;
    }
    /// Every ordered comparison with NaN is false, so the ray misses the AABB.
    HWY_INLINE VecF32 adjustSlabExit(VecF32 tNear, VecF32 tFar) const
    {
        if (faults & StrictSlabTest)
            tFar = hn::IfThenElse(hn::Eq(tNear, tFar), splat(-infinity), tFar);
        return faults & UnguardedDivision
                   ? hn::IfThenElse(hn::Or(hn::IsNaN(tNear), hn::IsNaN(tFar)), splat(-infinity), tFar)
                   : tFar;
    }
    bool replacesTriangleTest() const { return faults & (NonWatertightTest | AbsoluteDeterminantEpsilon); }
    float intersect(const Triangle& triangle, const Ray& ray) const
    {
        constexpr float determinantEpsilon = 1e-6f; // The value in the code of Möller and Trumbore.
        if (faults & AbsoluteDeterminantEpsilon &&
            std::abs(glm::dot(triangle.b - triangle.a, glm::cross(ray.direction, triangle.c - triangle.a))) <
                determinantEpsilon)
            return NAN;
        return faults & NonWatertightTest ? intersectMollerTrumbore(triangle, ray)
                                          : intersectTriangle(triangle, {ray.origin, ray.direction});
    }
    bool acceptsHitBeyondCell() const { return faults & HitBeyondCell; }
    size_t limitStackSize(size_t size) const
    {
        return faults & StackOverflow ? std::min(size, stackSize + 1) : size; // The top entry is not stored.
    }
};

#include "core/trace/counted/packet_traversal-inl.h"

void dispatchFaultyTraversal(uint16_t faults, size_t stackSize, const TraversalRequest& request,
                             std::span<const Ray> rays, std::span<Hit> hits, std::span<TraversalStats> stats)
{
    traverseWithPolicy({faults, stackSize}, request, rays, hits, stats);
}

} // namespace
} // namespace raygrove::inline teaching::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline teaching {

HWY_EXPORT(dispatchFaultyTraversal);

void FaultyTraversal::traverseRays(const TraversalRequest& request, std::span<const Ray> rays,
                                   std::span<Hit> hits, std::span<TraversalStats> stats) const
{
    HWY_DYNAMIC_DISPATCH(dispatchFaultyTraversal)(faults, parameters.stackSize, request, rays, hits, stats);
}

float FaultyTraversal::adjustMargin(float margin, const Mesh& mesh) const
{
    const float inflation =
        faults & InflatedBoxes ? parameters.inflation * getMaxComponent(mesh.bounds.size()) : 0;
    return (faults & (NonConservativeBoxTest | UnguardedDivision | StrictSlabTest) ? 0 : margin) + inflation;
}

} // namespace raygrove::inline teaching
#endif
