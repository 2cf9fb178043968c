// Defines `traverseWithPolicy()`. The including file provides simd-inl.h and a type `TraversalPolicy` with
// the members of the one in traversal.cpp, and includes this once per instruction set.

#include "core/geometry/watertight_terms-inl.h"

#include "core/trace/ray_packet-inl.h"

#include "core/trace/counted/traversal_state-inl.h"

#include "core/trace/counted/stack_traversal-inl.h"
#include "core/trace/counted/stackless_traversal-inl.h"

#include "core/trace/counted/grid_traversal-inl.h"
#include "core/trace/counted/two_level_traversal-inl.h"

struct BruteForceTraverser {
    static void traverse(PacketTraversalState& state)
    {
        for (uint32_t triangle = 0; triangle < state.mesh->triangleCount() && isAnyLaneSet(state.activeMask);
             ++triangle) {
            state.intersectPrimitive(state.activeMask, triangle, 0);
            if (triangle % 65536 == 0)
                state.request.progress.throwIfCancelled();
        }
    }
};

template <class TreeType>
class TreeTraverser {
public:
    TreeTraverser(const TreeType& accelerator, const Tree& tree)
        : m_stackTraverser(accelerator, tree.traversalData()->margins, tree.depth()),
          m_accelerator(accelerator), m_traversalData(*tree.traversalData())
    {
    }

    void traverse(PacketTraversalState& state)
    {
        if (state.request.options.stack != StackKind::Stackless)
            return m_stackTraverser.traverse(state);
        if (traverseStackless(m_accelerator, m_traversalData.margins, m_traversalData.links, state))
            return;
        // Keep the stackless traversal's statistics, but recompute the hit with stack-based traversal.
        const TraversalOptions defaultOptions;
        const TraversalRequest fallbackRequest{state.request.tree, state.request.query, defaultOptions,
                                               state.request.progress};
        PacketTraversalState fallbackState(state.policy, fallbackRequest, state.rays, nullptr);
        m_stackTraverser.traverse(fallbackState);
        state.closestT = fallbackState.closestT;
        state.closestTriangle = fallbackState.closestTriangle;
    }

private:
    StackTraverser<TreeType> m_stackTraverser;
    const TreeType& m_accelerator;
    const TraversalData& m_traversalData;
};

template <class Traverser>
void traversePackets(Traverser traverser, TraversalPolicy policy, const TraversalRequest& request,
                     std::span<const Ray> rays, std::span<Hit> hits, std::span<TraversalStats> stats)
{
    const bool usesMailbox = request.options.mailbox && request.tree.accelerator.hasDisjointCells();
    // Mailboxes, short-stack and stackless modes, the DDA, injected faults and per-ray observers have per-ray
    // state, so they require single-ray traversal.
    const bool isSingleRay = usesMailbox || std::same_as<Traverser, GridTraverser> ||
                             request.options.stack != StackKind::Full || !TraversalPolicy::isExact ||
                             (request.observer && request.observer->requiresSingleRays);
    Mailbox mailbox;
    for (size_t first = 0; first < rays.size(); first += isSingleRay ? 1 : laneCount) {
        request.progress.throwIfCancelled();
        const size_t rayCount = isSingleRay ? 1 : std::min(laneCount, rays.size() - first);
        if (usesMailbox)
            mailbox.clear();
        PacketTraversalState state(policy, request, rays.subspan(first, rayCount),
                                   usesMailbox ? &mailbox : nullptr);
        traverser.traverse(state);
        state.storeResults(first, hits, stats);
    }
}

void traverseWithPolicy(TraversalPolicy policy, const TraversalRequest& request, std::span<const Ray> rays,
                        std::span<Hit> hits, std::span<TraversalStats> stats)
{
    request.tree.accelerator.visit(Overloaded{
        [&](const BruteForce&)
            HWY_ATTR { traversePackets(BruteForceTraverser(), policy, request, rays, hits, stats); },
        [&](const TwoLevelBvh& tree) HWY_ATTR {
            traversePackets(TwoLevelTraverser(tree, request.tree), policy, request, rays, hits, stats);
        },
        [&](const Grid& grid) HWY_ATTR {
            traversePackets(GridTraverser(grid, request.tree), policy, request, rays, hits, stats);
        },
        [&]<Hierarchy Kind>(const Kind& tree) HWY_ATTR {
            traversePackets(TreeTraverser<NodeLayout<Kind>>(tree, request.tree), policy, request, rays, hits,
                            stats);
        }});
}
