#include "core/accel/kdtree/kd_builder.h"

#include "core/accel/parallel_tree_builder.h"

#include <cmath>

namespace raygrove::inline accel {
namespace {

/// Consumes `context.input.primRefs`.
KdCell makeRootCell(const KdBuildContext& context)
{
    const Buffer<PrimRef> primRefs = std::move(context.input.primRefs);
    const size_t primCount = primRefs.size();
    KdCell root{context.input.bounds, KdPrimitivesSoa(primCount)};
    parallelFor(primCount, primRefsPerTask, context.progress, [&](size_t index) {
        // The primitives of a subtree may extend beyond its cell.
        const Aabb clippedBounds = context.input.clipper.clip(primRefs[index], root.box);
        root.primitives.setPrimitive(index, primRefs[index].id,
                                     clippedBounds.isEmpty() ? root.box : clippedBounds);
    });
    root.primitives.count = primCount;
    root.primitives.padWithNaN(maxLaneCount);
    root.referenceBudget = std::clamp(2e6, 32.0 * primCount, 256.0 * primCount);
    return root;
}

} // namespace

int computeDefaultKdDepth(size_t primCount)
{
    return static_cast<int>(std::lround(8 + 1.3 * std::log2(primCount)));
}

KdTree buildKdTree(const KdBuildContext& context, KdSplitFunction findSplit)
{
    const int defaultDepth = computeDefaultKdDepth(context.input.primRefs.size());
    const auto decideSplit = [&](const KdCell& cell) -> KdSplitDecision {
        // The default assumes that splits divide the triangles. Below a lookahead split, many only cut off
        // empty space.
        const int maxDepth =
            context.settings.maxDepth.value_or(cell.isBelowLookahead ? defaultDepth * 3 / 2 : defaultDepth);
        if (cell.size() == 0)
            return LeafReason::Empty;
        if (std::cmp_less_equal(cell.size(), context.settings.leafSize))
            return LeafReason::LeafSizeThreshold;
        if (cell.depth >= maxDepth)
            return LeafReason::DepthLimit;
        const KdSplitDecision decision = findSplit(cell, context);
        if (std::holds_alternative<LeafReason>(decision))
            if (const auto plane = findPlaneByLookahead(
                    cell, std::min(context.settings.lookaheadDepth, maxDepth - cell.depth), context,
                    findSplit))
                return *plane;
        return decision;
    };
    const auto expandNode = [&](KdCell& task, KdNode& node, PrimIndexList& primIndices) -> Subtasks<KdCell> {
        KdCell cell = std::move(task); // Frees a leaf's primitives on return.
        const KdSplitDecision decision = decideSplit(cell);
        if (const auto* plane = std::get_if<KdPlane>(&decision)) {
            if (Subtasks<KdCell> children = partitionCell(cell, *plane, context)) {
                node.axis = plane->axis;
                node.split = plane->position + 0.0f; // Normalizes -0 to +0.
                for (KdCell& child : *children) {
                    child.badSplitCount = cell.badSplitCount + plane->isBad;
                    child.isBelowLookahead = cell.isBelowLookahead || plane->isLookahead;
                }
                return children;
            }
            node.leafReason = LeafReason::DuplicationLimit;
        } else {
            node.leafReason = std::get<LeafReason>(decision);
        }
        node.count = cell.size();
        for (size_t index = 0; index < cell.size(); ++index)
            primIndices.push_back(cell.primitives.getId(index));
        return std::nullopt;
    };
    auto tree = buildTreeParallel<KdTree>(makeRootCell(context), expandNode, context.progress);
    tree.bounds = context.input.bounds;
    return tree;
}

} // namespace raygrove::inline accel
