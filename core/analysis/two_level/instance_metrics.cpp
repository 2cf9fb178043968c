#include "core/analysis/two_level/instance_metrics.h"

#include "core/accel/encoded_size.h"
#include "core/accel/two_level/two_level_costs.h"
#include "core/analysis/tree_statistics.h"
#include "core/base/parallel.h"
#include "core/scene/instanced_scene.h"
#include "core/trace/two_level/two_level_data.h"

#include <algorithm>
#include <ranges>

namespace raygrove::inline analysis {
namespace {

struct EntryMetrics {
    Aabb bounds;
    uint32_t leaf = 0;
    double overlapArea = 0;
    uint32_t overlapCount = 0;
    bool isTruncated = false;
};

std::vector<EntryMetrics> measureEntries(const TwoLevelBvh& tree, const Progress& progress)
{
    std::vector<EntryMetrics> entries(tree.entries.size());
    parallelFor(entries.size(), 1024, progress,
                [&](size_t index) { entries[index].bounds = tree.computeWorldBounds(tree.entries[index]); });
    for (const auto& [index, node] : std::views::enumerate(tree.tlas.nodes))
        for (uint32_t item = 0; node.isLeaf() && item < node.count; ++item)
            entries[tree.tlas.primIndices[node.first + item]].leaf = index;

    // Keeps the time linear if all instances overlap.
    const size_t maxStepCount = std::max<size_t>(100'000'000 / entries.size(), 256);
    parallelFor(entries.size(), 64, progress, [&](size_t index) {
        EntryMetrics& entry = entries[index];
        size_t stepCount = 0;
        NodeView::fromBvh(tree.tlas).visitDepthFirst([&](const NodeView& node) {
            if (computeIntersection(node.box, entry.bounds).isEmpty())
                return false;
            for (const uint32_t other : node.triangles() | std::views::take(maxStepCount)) {
                ++stepCount;
                if (tree.entries[other].instance == tree.entries[index].instance ||
                    !overlaps(entry.bounds, entries[other].bounds))
                    continue;
                entry.overlapArea +=
                    computeHalfArea(computeIntersection(entry.bounds, entries[other].bounds));
                ++entry.overlapCount;
            }
            entry.isTruncated = ++stepCount > maxStepCount;
            return !entry.isTruncated;
        });
    });
    return entries;
}

double computePartsAreaRatio(const Bvh& bvh)
{
    std::array<double, 3> levelAreas{};
    NodeView::fromBvh(bvh).visitDepthFirst([&](const NodeView& node) {
        for (int level = node.level; level <= (node.isLeaf() ? 2 : node.level); ++level)
            levelAreas[level] += glm::dot(computeFaceAreas(node.box), DVec3(1));
        return node.level < 2;
    });
    return levelAreas[0] > 0 ? std::min(levelAreas[1], levelAreas[2]) / levelAreas[0] : 1;
}

BlasMetrics measureBlas(const TreeStructure& blas, uint32_t index, const Progress& progress)
{
    const TreeStatistics statistics = computeTreeStatistics(blas, progress);
    return {.index = index,
            .nodeCount = blas.accelerator.nodeCount(),
            .byteCount = computeEncodedSize(blas.accelerator),
            .depth = int(statistics.byLevel.size()) - 1,
            .sahCost = statistics.total.sahCost,
            .siblingOverlap = statistics.total.meanOverlap(),
            .partsAreaRatio = computePartsAreaRatio(getBlasBvh(blas))};
}

} // namespace

TwoLevelMetrics measureTwoLevelTree(const Tree& tree, const Progress& progress)
{
    const TwoLevelBvh& twoLevel = requireTwoLevel(tree);
    const std::vector<Instance>& instances = twoLevel.instancing->instances;
    TwoLevelMetrics metrics{computeTreeStatistics(tree, progress).total.sahCost,
                            std::vector<InstanceMetrics>(instances.size()),
                            std::vector<BlasMetrics>(twoLevel.blases->size())};
    parallelFor(metrics.blases.size(), 1, progress, [&](size_t index) {
        metrics.blases[index] = measureBlas((*twoLevel.blases)[index], index, progress);
    });

    struct InstanceSums {
        double worldArea = 0, orientedArea = 0, overlapArea = 0, maxEntryCost = 0;
    };
    std::vector<InstanceSums> sums(instances.size());
    const double referenceArea = std::max(computeSahReferenceArea(*tree.mesh), 1e-37f);
    for (const auto& [entry, measured, blasCost] :
         std::views::zip(twoLevel.entries, measureEntries(twoLevel, progress), computeEntryCosts(tree))) {
        InstanceMetrics& instance = metrics.instances[entry.instance];
        InstanceSums& sum = sums[entry.instance];
        const double cost = blasCost + reportedSahModel.traversalCost *
                                           computeHalfArea(twoLevel.tlas.nodes[measured.leaf].box) /
                                           referenceArea;
        if (cost >= sum.maxEntryCost)
            instance.tlasLeaf = measured.leaf;
        sum.maxEntryCost = std::max(sum.maxEntryCost, cost);
        sum.worldArea += glm::dot(computeFaceAreas(measured.bounds), DVec3(1));
        sum.orientedArea += glm::dot(computeFaceAreas(twoLevel.getObjectBounds(entry)),
                                     twoLevel.getInstance(entry).computeAreaScales());
        sum.overlapArea += measured.overlapArea;
        ++instance.entryCount;
        instance.sahFraction += metrics.sahCost > 0 ? cost / metrics.sahCost : 0;
        instance.overlappedEntryCount += measured.overlapCount;
        metrics.isOverlapTruncated |= measured.isTruncated;
    }
    for (uint32_t index = 0; index < instances.size(); ++index) {
        InstanceMetrics& instance = metrics.instances[index];
        instance.index = index;
        if (const InstanceSums& sum = sums[index]; sum.worldArea > 0) {
            // The world-space AABB is rounded to single precision, which is not emptiness.
            const double emptyFraction = 1 - sum.orientedArea / sum.worldArea;
            instance.emptyFraction = emptyFraction < 1e-4 ? 0 : emptyFraction;
            instance.overlap = sum.overlapArea / sum.worldArea;
        }
        BlasMetrics& blas = metrics.blases[instances[index].prototype];
        if (blas.instanceCount++ == 0 ||
            instance.sahFraction > metrics.instances[blas.costliestInstance].sahFraction)
            blas.costliestInstance = index;
        blas.sahFraction += instance.sahFraction;
    }
    return metrics;
}

std::vector<std::string> listInstanceObjects(const Tree& tree, uint32_t index)
{
    const Instancing& instancing = *requireTwoLevel(tree).instancing;
    std::vector<std::string> names;
    for (const MeshObject& object : findInstanceObjects(*tree.mesh, instancing, instancing.instances[index]))
        if (names.empty() || names.back() != object.name)
            names.push_back(object.name);
    return names;
}

} // namespace raygrove::inline analysis
