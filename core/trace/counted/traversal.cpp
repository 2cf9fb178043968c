#include "core/trace/counted/traversal.h"

#include "core/base/overloaded.h"
#include "core/geometry/watertight.h"
#include "core/trace/traversal_data.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/trace/counted/traversal.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline trace::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

/// The steps that an injected fault can replace.
struct TraversalPolicy {
    /// False requires single-ray traversal, and routes every push through `limitStackSize()`.
    static constexpr bool isExact = true;

    // NOLINTBEGIN(readability-convert-member-functions-to-static): other policies have state
    float slabEpsilon() const { return distanceRelativeError; }
    HWY_INLINE VecF32 selectInverseDirection(VecF32 /*direction*/, VecF32 guardedInverse) const
    {
        return guardedInverse;
    }
    HWY_INLINE VecF32 adjustSlabExit(VecF32 /*tNear*/, VecF32 tFar) const { return tFar; }
    /// The SIMD triangle test applies only if this is false.
    bool replacesTriangleTest() const { return false; }
    float intersect(const Triangle& triangle, const Ray& ray) const
    {
        return intersectTriangle(triangle, {ray.origin, ray.direction});
    }
    bool acceptsHitBeyondCell() const { return false; }
    size_t limitStackSize(size_t size) const { return size; }
    // NOLINTEND(readability-convert-member-functions-to-static)
};

#include "core/trace/counted/packet_traversal-inl.h"

#include "core/trace/counted/tile_traversal-inl.h"

void dispatchTraversal(const TraversalRequest& request, std::span<const Ray> rays, std::span<Hit> hits,
                       std::span<TraversalStats> stats)
{
    if (!TileTraverser::supportsRequest(request))
        return traverseWithPolicy({}, request, rays, hits, stats);
    for (size_t first = 0; first < rays.size(); first += raysPerTile) {
        const auto getTile = [&](auto values) {
            return values.empty() ? values
                                  : values.subspan(first, std::min<size_t>(raysPerTile, rays.size() - first));
        };
        if (!traverseTile(request, getTile(rays), getTile(hits), getTile(stats)))
            traverseWithPolicy({}, request, getTile(rays), getTile(hits), getTile(stats));
    }
}

} // namespace
} // namespace raygrove::inline trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline trace {

HWY_EXPORT(dispatchTraversal);

void traverseRays(const TraversalRequest& request, std::span<const Ray> rays, std::span<Hit> hits,
                  std::span<TraversalStats> stats)
{
    const TraversalData& traversalData = *request.tree.traversalData();
    std::call_once(traversalData.marginsOnceFlag,
                   [&] { traversalData.margins = computeNodeMargins(request.tree); });
    if (request.options.stack == StackKind::Stackless && request.tree.accelerator.hasHierarchy() &&
        !request.tree.accelerator.isUniform())
        std::call_once(traversalData.linksOnceFlag,
                       [&] { traversalData.links = buildStacklessLinks(request.tree.accelerator); });
    if (const TraversalOverride* traversalOverride = request.tree.traversalOverride())
        return traversalOverride->traverseRays(request, rays, hits, stats);
    HWY_DYNAMIC_DISPATCH(dispatchTraversal)(request, rays, hits, stats);
}

} // namespace raygrove::inline trace
#endif
