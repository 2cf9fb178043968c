// Records the traversal events of one ray, in the same traversal that the heatmap measures.
#pragma once

#include "core/trace/trace.h"

#include <optional>

namespace raygrove::inline trace {

struct TraversalEvent {
    enum Kind : uint8_t {
        TestBox,
        TestPlane,
        Enter,
        Prune,
        TestTriangle,
        MailboxHit,
        Restart,
        EnterInstance,
        ExitInstance,
        Finish
    };

    Kind kind = Finish;
    uint32_t node = 0; ///< For a triangle test, the leaf that references the triangle.
    /// The ray interval in the node. For `TestPlane`, `tFar` is the distance to the plane.
    float tNear = 0, tFar = 0;
    Hit testedHit;     ///< The tested triangle and its distance, which is NaN for a miss.
    int sideCount = 0; ///< For `TestPlane`, the number of children intersected; 0 in rope traversal.
    Hit closestHit;    ///< The state after the event, as are `stats` and `stackEntries`.
    TraversalStats stats;
    std::vector<std::pair<uint32_t, float>>
        stackEntries; ///< The top (node, `tNear`) entries of the stack; the last is visited next.
    size_t stackSize = 0;

    struct BlasPosition {
        uint32_t entry, node; ///< Indices into `TwoLevelBvh::entries` and the entry's BLAS.
    };
    /// Set while the ray is in object space. `node` is then the TLAS leaf, and the stack is that of the TLAS.
    std::optional<BlasPosition> blasPosition;
    Ray objectRay;                    ///< Set for `EnterInstance`.
    std::optional<GridStep> gridStep; ///< For `TestPlane` in a grid.
};

inline constexpr size_t maxTraversalEventCount = 20'000;

/// The last event is `Finish`, and has the totals even if the event count exceeded `maxTraversalEventCount`.
std::vector<TraversalEvent> recordTraversal(const Tree& tree, const Ray& ray, Query query,
                                            const TraversalOptions& options);

/// Returns "(x, y, z)" for the cell of `grid` that has the AABB `cell`.
std::string formatGridCell(const Grid& grid, const Aabb& cell);

/// Returns a user-visible explanation of `event`.
Text describeEvent(const TraversalEvent& event, const Tree& tree);

} // namespace raygrove::inline trace
