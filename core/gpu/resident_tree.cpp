#include "core/gpu/resident_tree.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/trace/counted/stackless_links.h"

#include <list>

namespace raygrove::inline gpu {

namespace {

// These layouts and flags must match traversal.comp.
struct GpuNode {
    Vec3 min;
    float margin;
    Vec3 max;
    /// The flags below, and the index of the first child or triangle. An empty leaf has all index bits set.
    uint32_t reference;
};

struct GpuTriangle {
    Vec3 a;
    uint32_t index;
    Vec3 b;
    uint32_t pathLength;
    Vec3 c;
    uint32_t isLast;
};

constexpr uint32_t leafReferenceFlag = 1U << 31;
constexpr uint32_t lastSiblingFlag = 1U << 30;
constexpr uint32_t referenceIndexMask = lastSiblingFlag - 1;

std::unique_ptr<ResidentTree> uploadTree(const Tree& tree, const Bvh& bvh, const Progress& progress)
{
    std::vector<GpuNode> nodes(bvh.nodes.size());
    std::vector<uint32_t> stackSizes(nodes.size());
    uint32_t triangleCount = 0;
    uint32_t maxChildCount = 0;
    nodes[0].reference = lastSiblingFlag;
    for (size_t index = 0; index < nodes.size(); ++index) {
        const BvhNode& node = bvh.nodes[index];
        if (node.isLeaf() || node.count == 0) {
            nodes[index].reference |=
                leafReferenceFlag | (node.count > 0 ? triangleCount : referenceIndexMask);
            triangleCount += node.count;
            continue;
        }
        nodes[index].reference |= node.first;
        nodes[node.first + node.count - 1].reference = lastSiblingFlag;
        std::fill_n(stackSizes.begin() + node.first, node.count, stackSizes[index] + node.count - 1);
        maxChildCount = std::max(maxChildCount, node.childCount());
    }

    const std::vector<float> margins = computeNodeMargins(tree);
    const StacklessLinks links = buildStacklessLinks(tree.accelerator);
    std::vector<GpuTriangle> triangles(triangleCount);
    parallelFor(nodes.size(), 4096, progress, [&](size_t index) {
        const BvhNode& node = bvh.nodes[index];
        nodes[index] = {node.box.min, margins[index], node.box.max, nodes[index].reference};
        for (uint32_t item = 0; item < node.count && node.isLeaf(); ++item) {
            const uint32_t primIndex = bvh.primIndices[node.first + item];
            const auto [a, b, c] = tree.mesh->getTriangle(primIndex);
            triangles[(nodes[index].reference & referenceIndexMask) + item] = {
                a, primIndex, b, links.depths[index] + 1, c, item + 1 == node.count};
        }
    });
    // NOLINTNEXTLINE(modernize-make-unique): a GpuBuffer cannot be moved into the aggregate
    return std::unique_ptr<ResidentTree>(
        new ResidentTree{tree.traversalData(), GpuBuffer(nodes), GpuBuffer(links.escapeIndices),
                         GpuBuffer(triangles), maxChildCount, std::ranges::max(stackSizes)});
}

} // namespace

ResidentTree& getResidentTree(const Tree& tree, const Progress& progress)
{
    const auto* bvh = tree.accelerator.getIf<Bvh>();
    if (!bvh || tree.traversalOverride() || tree.mesh->planar)
        throw Error(Text::tr("GPU traversal does not support \"%1\": expected a BVH over a 3D mesh, with no "
                             "injected faults.")
                        .arg(tree.label()));
    static auto& cache = *new std::list<std::unique_ptr<ResidentTree>>;
    cache.remove_if([](const auto& entry) { return entry->owner.expired(); });
    const auto iterator =
        std::ranges::find(cache, tree.traversalData(), [](const auto& entry) { return entry->owner.lock(); });
    if (iterator != cache.end()) {
        cache.splice(cache.begin(), cache, iterator);
        return *cache.front();
    }
    cache.resize(std::min<size_t>(cache.size(), 3));
    return *cache.emplace_front(uploadTree(tree, *bvh, progress));
}

} // namespace raygrove::inline gpu
