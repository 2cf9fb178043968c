#include "core/analysis/tree_statistics.h"

#include "core/accel/two_level/two_level_costs.h"
#include "core/analysis/sah_domain.h"
#include "core/base/parallel.h"
#include "core/geometry/random.h"
#include "core/scene/instances.h"
#include "core/trace/node_path.h"

#include <numeric>
#include <ranges>

namespace raygrove::inline analysis {

namespace {

/// Returns whether `point` is in a leaf with triangles. `twoLevel` is null unless `root` is in its TLAS.
bool isPointInLeaf(const NodeView& root, const TwoLevelBvh* twoLevel, Vec3 point)
{
    const auto isPointInBlas = [&](uint32_t entryIndex) {
        const TlasEntry& entry = twoLevel->entries[entryIndex];
        return isPointInLeaf(NodeView::fromBvh(getBlasBvh(twoLevel->getBlas(entry)), entry.blasNode), nullptr,
                             twoLevel->getInstance(entry).computeWorldToObject().transformPoint(point));
    };
    bool isOccupied = false;
    root.visitDepthFirst([&](const NodeView& node) {
        const bool isInside = !isOccupied && !computeIntersection(node.box, {point, point}).isEmpty();
        isOccupied |=
            isInside && (!node.triangles().empty() || std::ranges::any_of(node.entries(), isPointInBlas));
        return isInside;
    });
    return isOccupied;
}

} // namespace

double computeOverlapArea(const NodeView& node, bool isPlanar)
{
    constexpr uint32_t maxPairedChildCount = 1024;
    double area = 0;
    for (uint32_t first = 0; first < std::min(node.childCount(), maxPairedChildCount); ++first)
        for (uint32_t second = 0; second < first; ++second)
            if (const Aabb a = node.getChild(first).box, b = node.getChild(second).box; overlaps(a, b))
                area += computeHalfArea(computeIntersection(a, b), isPlanar);
    return area;
}

TreeStatistics computeTreeStatistics(const TreeStructure& tree, const Progress& progress,
                                     const SahModel& model)
{
    TreeStatistics statistics;
    const auto root = NodeView::fromRoot(tree.accelerator);
    if (!root) {
        statistics.total.referenceCount = tree.mesh->triangleCount();
        statistics.total.sahCost = model.computeLeafCost(tree.mesh->triangleCount());
        return statistics;
    }
    const bool isPlanar = tree.mesh->planar;
    const bool isGrid = tree.accelerator.isUniform();
    const SahDomain domain(*tree.mesh);
    const double referenceArea = computeSahReferenceArea(*tree.mesh);
    // `sceneArea` sums the half-areas of a BLAS node over its instances.
    const auto addNode = [&](const NodeView& node, int level, std::optional<double> sceneArea) {
        progress.throwIfCancelled();
        if (isGrid && !node.isLeaf())
            return true;
        const double area = node.box.isEmpty() ? 0 : computeHalfArea(node.box, isPlanar);
        const size_t triangleCount = node.triangles().size();
        const double overlap =
            !tree.accelerator.hasDisjointCells() && area > 0 ? computeOverlapArea(node, isPlanar) / area : 0;
        const auto accumulateNode = [&](NodeTotals& totals) {
            ++totals.nodeCount;
            totals.leafCount += node.isLeaf();
            totals.referenceCount += triangleCount;
            totals.sahCost += node.computeCost(model) * (sceneArea && domain.hasArea()
                                                             ? *sceneArea / referenceArea
                                                             : domain.computeHitProbability(node.box));
            totals.overlapSum += overlap;
        };
        statistics.byLevel.resize(std::max<size_t>(statistics.byLevel.size(), level + 1));
        accumulateNode(statistics.total);
        accumulateNode(statistics.byLevel[level]);
        if (node.isLeaf() && node.entries().empty()) {
            accumulateNode(statistics.byLeafSize[triangleCount]);
            if (!isGrid)
                accumulateNode(statistics.byReason[node.reason()]);
        }
        return true;
    };
    root->visitDepthFirst(
        [&](const NodeView& node) { return addNode(node, isGrid ? 0 : node.level, std::nullopt); });
    if (const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>()) {
        const int firstBlasLevel = statistics.byLevel.size();
        for (const auto& [blas, scales] :
             std::views::zip(*twoLevel->blases, computeBlasNodeScales(*twoLevel)))
            NodeView::fromBvh(getBlasBvh(blas)).visitDepthFirst([&](const NodeView& node) {
                return addNode(node, firstBlasLevel + node.level,
                               glm::dot(computeFaceAreas(node.box), scales[node.index]));
            });
    }
    return statistics;
}

double estimateEmptySpace(const Tree& tree, const Progress& progress)
{
    const size_t sampleCount = std::clamp(20'000'000 / (tree.depth() + 1), 200, 10'000);
    const auto root = NodeView::fromRoot(tree.accelerator);
    if (!root)
        return 0;
    const std::vector<int> emptyFlags =
        parallelMapChunks(sampleCount, 1, progress, [&](size_t index, size_t) {
            return int(!isPointInLeaf(*root, tree.accelerator.getIf<TwoLevelBvh>(),
                                      Random(1, index).samplePoint(root->box)));
        });
    return std::accumulate(emptyFlags.begin(), emptyFlags.end(), 0.0) / sampleCount;
}

} // namespace raygrove::inline analysis
