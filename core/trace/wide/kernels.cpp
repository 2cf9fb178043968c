// Compiles the SIMD kernels for each instruction set and dispatches to one of them at run time.
#include "core/geometry/watertight.h"
#include "core/trace/two_level/two_level_data.h"
#include "core/trace/wide/wide_tree.h"

#include <bit>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/trace/wide/kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline trace::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"
#include "core/geometry/point_block-inl.h"
#include "core/geometry/watertight_terms-inl.h"

#include "core/trace/ray_packet-inl.h"

#include "core/trace/wide/common-inl.h"

#include "core/trace/wide/leaf_packing-inl.h"

#include "core/trace/wide/stream_stacks-inl.h"

#include "core/trace/wide/stream_rays-inl.h"

#include "core/trace/wide/ray_stream-inl.h"

#include "core/trace/wide/breadth_first-inl.h"

#include "core/trace/wide/shaft-inl.h"

#include "core/trace/wide/frustum-inl.h"

#include "core/trace/wide/tile_packets-inl.h"

#include "core/trace/wide/tile_stream-inl.h"

#include "core/trace/wide/two_level_stream-inl.h"

#include "core/trace/wide/two_level_tile-inl.h"

/// Returns false if traversal was aborted, or if a ray is unbounded.
HWY_NOINLINE bool traverseBreadthFirst(const WideTree& tree, StreamRays& rays)
{
    const std::optional<Shaft> shaft = Shaft::fromRays(rays.span());
    if (!shaft || !BreadthFirstStream::supportsTree(tree))
        return false;
    BreadthFirstStream stream(tree, rays);
    if (rays.count() < 12) // Too few to pay for the search for entry points.
        stream.queueRoot();
    else
        findEntryPoints(tree, *shaft, [&](const float* slot) HWY_ATTR { stream.queueSubtree(slot); });
    return stream.traverseQueuedVisits();
}

void traceRays(const WideTree& tree, Query query, std::span<const Ray> rays, std::span<Hit> hits,
               const Progress& progress)
{
    traceInBatches(query, rays, hits, progress, [&](StreamRays& streamRays) HWY_ATTR {
        if (tree.nodes.size() == 0)
            return intersectAllLeaves(tree, streamRays, progress);
        if (traverseBreadthFirst(tree, streamRays))
            return;
        if (query == Query::ClosestHit)
            traverseInOrder<Query::ClosestHit>(tree, streamRays);
        else
            traverseInOrder<Query::AnyHit>(tree, streamRays);
    });
}

WideKernels makeKernels()
{
    return {laneCount, traceRays, traceRayTile, traceTwoLevelRays, traceTwoLevelTile, writeLeaves};
}

} // namespace
} // namespace raygrove::inline trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline trace {

HWY_EXPORT(makeKernels);

WideKernels getWideKernels()
{
    return HWY_DYNAMIC_DISPATCH(makeKernels)();
}

} // namespace raygrove::inline trace
#endif
