// The inspection state: a tree node, a ray, a traversal step and a candidate split plane.
#pragma once

#include "core/editing/split_cost.h"
#include "core/trace/counted/recording.h"

#include <algorithm>

namespace raygrove::inline figure {

struct Selection {
    std::vector<std::shared_ptr<const Tree>> trees;
    std::shared_ptr<const Tree> inspectedTree; ///< The element of `trees` that contains the node.
    NodePath nodePath;                         ///< Empty if no node is selected.
    bool isolatesNode = false;
    std::optional<Split> splitPlane;
    std::optional<SplitCost> splitCost; ///< Cost of `splitPlane`, if it has been computed.

    std::optional<Ray> ray;                              ///< In the mesh space of `inspectedTree`.
    std::vector<std::vector<TraversalEvent>> traversals; ///< Events of `ray`, one list per tree.
    std::optional<size_t> stepIndex;                     ///< Unset selects the full traversal.

    /// For each tree, the hit of brute force if the traversal's hit differs from it.
    std::vector<std::optional<Hit>> expectedHits;
    bool showsVisited = true; ///< Draws the nodes and triangles that `ray` has visited.

    /// Returns the events up to and including `stepIndex`. Empty if `tree` is not in `trees`.
    std::span<const TraversalEvent> getTraversalSteps(const Tree& tree) const
    {
        const size_t index =
            std::ranges::find(trees, &tree, &std::shared_ptr<const Tree>::get) - trees.begin();
        return index < traversals.size() ? std::span(traversals[index])
                                               .first(std::min(stepIndex.value_or(maxTraversalEventCount) + 1,
                                                               traversals[index].size()))
                                         : std::span<const TraversalEvent>();
    }

    size_t stepCount() const
    {
        return traversals.empty()
                   ? 0
                   : std::ranges::max(traversals, {}, &std::vector<TraversalEvent>::size).size();
    }
    const NodeView* getSelectedNode(const Tree& tree) const
    {
        return inspectedTree.get() == &tree && !nodePath.empty() ? &nodePath.back() : nullptr;
    }
};

} // namespace raygrove::inline figure
