// Traverses the original accelerator with the requested algorithm, and reports each event to an optional
// observer.
#pragma once

#include "core/trace/trace.h"

namespace raygrove::inline trace {

/// A node and the ray's parametric interval inside it.
struct NodeVisit {
    uint32_t node;
    float tNear, tFar;
};

/// Callback interface for traversal events; subclasses override the callbacks that they need.
class TraversalObserver {
public:
    /// If `isPerRay` is false, one callback can cover several rays of a packet, and only the ray count is
    /// meaningful, not the per-ray values.
    explicit TraversalObserver(bool isPerRay) : requiresSingleRays(isPerRay) {}
    virtual ~TraversalObserver() = default;

    virtual void onNodeVisited(const NodeVisit&, size_t /*rayCount*/) {}
    virtual void onNodeCulled(const NodeVisit&) {}
    virtual void onBoxTested(const NodeVisit&) {}
    /// `children` is in near-to-far order, and is empty in rope traversal.
    virtual void onPlaneTested(uint32_t /*node*/, std::span<const NodeVisit> /*children*/) {}
    virtual void onTriangleTested(const Hit&, size_t /*rayCount*/) {}
    virtual void onMailboxHit(uint32_t /*triangle*/) {}
    virtual void onClosestHitUpdated(const Hit&) {}
    /// Receives entries only if `requiresSingleRays` is set. The last entry is visited next.
    virtual void onStackChanged(std::span<const NodeVisit> /*topEntries*/, size_t /*stackSize*/) {}
    virtual void onRestart() {}
    /// The DDA leaves the cell that was last visited.
    virtual void onGridStep(const GridStep&) {}
    /// `entry` indexes `TwoLevelBvh::entries`. Returns whether to receive the events of its BLAS, whose node
    /// indices are those of the BLAS. `onInstanceExited()` follows them.
    virtual bool onInstanceEntered(uint32_t /*entry*/) { return false; }
    virtual void onInstanceExited() {}

    const bool requiresSingleRays;
    TraversalStats stats; ///< Totals including the current event. Valid only if `requiresSingleRays` is set.
};

struct TraversalRequest {
    const Tree& tree;
    Query query;
    const TraversalOptions& options;
    const Progress& progress;
    TraversalObserver* observer = nullptr;
};

/// Replaces the exact traversal of a tree. `core/teaching` uses it to inject faults.
class TraversalOverride {
public:
    virtual ~TraversalOverride() = default;

    virtual void traverseRays(const TraversalRequest& request, std::span<const Ray> rays, std::span<Hit> hits,
                              std::span<TraversalStats> stats) const = 0;
    /// Returns the distance by which to expand a node of `mesh`'s tree that needs `margin` to be
    /// conservative.
    virtual float adjustMargin(float margin, const Mesh& mesh) const = 0;
    virtual bool offsetsSecondaryRays() const = 0;
};

/// `hits` and `stats` may each be empty.
void traverseRays(const TraversalRequest& request, std::span<const Ray> rays, std::span<Hit> hits,
                  std::span<TraversalStats> stats);

} // namespace raygrove::inline trace
