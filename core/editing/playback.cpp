#include "core/editing/playback.h"

#include "core/accel/bvh/binning.h"

#include "core/base/error.h"
#include "core/base/overloaded.h"

namespace raygrove::inline editing {

namespace {

template <Hierarchy Kind>
Kind copyFirstSplits(const Kind& source, const NodeView& root, size_t splitCount,
                     std::optional<uint32_t>& lastSplitNode, const Progress& progress)
{
    Kind truncated = source;
    truncated.nodes.clear();
    truncated.primIndices.clear();
    for (std::vector queue{root}; truncated.nodes.size() < queue.size();) {
        progress.throwIfCancelled();
        const NodeView view = queue[truncated.nodes.size()];
        auto& node = truncated.nodes.emplace_back(source.nodes[view.index]);
        if (!view.isLeaf() && splitCount > 0) {
            --splitCount;
            lastSplitNode = truncated.nodes.size() - 1;
            node.first = queue.size();
            for (uint32_t childIndex = 0; childIndex < view.childCount(); ++childIndex)
                queue.push_back(view.getChild(childIndex));
            continue;
        }
        const std::vector<uint32_t> triangles = view.collectTriangles();
        node.leafReason = view.isLeaf() ? view.reason() : LeafReason::Pending;
        node.first = truncated.primIndices.size();
        node.count = triangles.size();
        truncated.primIndices.append_range(triangles);
    }
    if (splitCount > 0)
        lastSplitNode.reset(); // The build is complete.
    return truncated;
}

/// Bins span the centroid bounds in a BVH, and the triangle bounds in a KD-tree.
std::vector<Split> computeBinBoundaries(const Tree& tree, const SplitCostAnalysis& analysis,
                                        const BuildSettings& settings)
{
    const bool isSpatial = tree.accelerator.hasSplitPlanes();
    Aabb binningBounds;
    for (const PrimRef& primRef : analysis.primRefs())
        binningBounds.extend(isSpatial ? primRef.box() : Aabb{primRef.centroid(), primRef.centroid()});
    const int binCount =
        isSpatial ? settings.binCount : computeBinCount(analysis.primRefs().size(), settings);
    const float binSpan = isSpatial ? binCount : computeBinSpan(binCount);
    std::vector<Split> splits;
    for (int axis = 0; axis < 3; ++axis)
        for (int bin = 1; bin < binCount && binningBounds.size()[axis] > 0; ++bin)
            splits.push_back({axis, binningBounds.min[axis] + binningBounds.size()[axis] * bin / binSpan});
    return splits;
}

} // namespace

Tree truncateTree(const Tree& tree, size_t splitCount, const Progress& progress)
{
    const auto root = NodeView::fromRoot(tree.accelerator);
    if (!root)
        return tree;
    tree_operations::Truncate truncation;
    Accelerator truncated = tree.accelerator.visit(
        Overloaded{[](const BruteForce&) { return Accelerator(); },
                   [](const TwoLevelBvh&) -> Accelerator { throwNotSingleLevelError(); },
                   [](const Grid&) -> Accelerator {
                       throw Error(Text::tr("A uniform grid is built in one step, so it has no playback."));
                   },
                   [&](const Hierarchy auto& source) -> Accelerator {
                       return copyFirstSplits(source, *root, splitCount, truncation.lastSplitNode, progress);
                   }});
    return tree.derive({tree.mesh, std::move(truncated)}, truncation, progress);
}

std::vector<SplitCandidate> computeSplitCandidates(const Tree& tree, const Progress& progress)
{
    const std::optional<uint32_t> lastSplitNode = tree.origin().lastSplitNode();
    if (!lastSplitNode)
        return {};
    const NodeView node = getNodePath(tree, *lastSplitNode).back();
    const SplitCostAnalysis analysis(tree, node, progress);
    const TreeBuild* build = tree.origin().findBuild();
    const CandidateSet candidateSet = build ? build->builder->candidates : CandidateSet::SelectedSplit;
    std::vector<SplitCandidate> candidates;
    if (candidateSet == CandidateSet::AllEvents)
        for (int axis = 0; axis < 3; ++axis)
            for (const Vec2 point : analysis.costCurves[axis])
                candidates.push_back({{axis, point.x}, point.y});
    if (candidateSet == CandidateSet::BinBoundaries) {
        for (const Split& split : computeBinBoundaries(tree, analysis, build->settings)) {
            progress.throwIfCancelled();
            candidates.push_back({split, analysis.evaluateSplit(split).cost()});
        }
    }
    if (!analysis.actualSplit || !analysis.actualCost)
        return candidates;

    // In a BVH, all planes between two adjacent centroids produce the same partition.
    const auto match = std::ranges::find_if(candidates, [&](const SplitCandidate& candidate) {
        return candidate.split.axis == analysis.actualSplit->axis &&
               std::abs(candidate.cost - *analysis.actualCost) < 1e-5 * candidate.cost;
    });
    if (match != candidates.end())
        match->isSelected = true;
    else
        candidates.push_back(
            {candidateSet == CandidateSet::SpatialMedian ? analysis.midpoint : *analysis.actualSplit,
             *analysis.actualCost, true});
    return candidates;
}

} // namespace raygrove::inline editing
