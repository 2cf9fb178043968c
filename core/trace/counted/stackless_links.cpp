#include "core/trace/counted/stackless_links.h"

#include "core/base/overloaded.h"
#include "core/geometry/watertight.h"
#include "core/trace/counted/traversal.h"
#include "core/trace/traversal_data.h"

namespace raygrove::inline trace {
namespace {

std::vector<float> propagateMargins(const Hierarchy auto& accelerator, const auto& getPrimitiveMargin)
{
    std::vector<float> margins(accelerator.nodes.size());
    for (size_t index = accelerator.nodes.size(); index-- > 0;) {
        const auto& node = accelerator.nodes[index];
        const uint32_t count = node.isLeaf() ? node.count : node.childCount();
        for (uint32_t item = node.first; item < node.first + count; ++item)
            margins[index] =
                std::max(margins[index],
                         node.isLeaf() ? getPrimitiveMargin(accelerator.primIndices[item]) : margins[item]);
    }
    return margins;
}

std::vector<float> accumulateMargins(const Hierarchy auto& accelerator, const TreeStructure& tree)
{
    return propagateMargins(accelerator, [&](uint32_t triangle) {
        return computeErrorMargin(tree.mesh->getTriangle(triangle).bounds()) + tree.getPadding(triangle);
    });
}

std::vector<float> accumulateMargins(const TwoLevelBvh& accelerator, const Tree& tree)
{
    return propagateMargins(accelerator.tlas, [&](uint32_t entry) {
        return tree.traversalData()->twoLevel->entryMargins[entry];
    });
}

std::vector<float> accumulateMargins(const BruteForce&, const Tree&)
{
    return {};
}

StacklessLinks buildEscapeLinks(const Bvh& bvh)
{
    StacklessLinks links{.depths = std::vector<uint32_t>(bvh.nodes.size()),
                         .escapeIndices = std::vector(bvh.nodes.size(), nullNodeIndex)};
    for (size_t index = 0; index < bvh.nodes.size(); ++index) {
        const BvhNode& node = bvh.nodes[index];
        const uint32_t end = node.first + node.childCount();
        for (uint32_t child = node.first; child < end; ++child) {
            links.depths[child] = links.depths[index] + 1;
            links.escapeIndices[child] = child + 1 < end ? child + 1 : links.escapeIndices[index];
        }
    }
    return links;
}

/// Moves `rope` to a descendant while a single child covers the entire `face` of `box`.
uint32_t optimizeRope(const KdTree& tree, uint32_t rope, int face, const Aabb& box)
{
    while (rope != nullNodeIndex && !tree.nodes[rope].isLeaf()) {
        const KdNode& node = tree.nodes[rope];
        if (node.axis == face / 2)
            rope = node.first + 1 - face % 2;
        else if (node.split <= box.min[node.axis] || node.split >= box.max[node.axis])
            rope = node.first + (node.split <= box.min[node.axis]);
        else
            break;
    }
    return rope;
}

StacklessLinks buildRopeLinks(const KdTree& tree)
{
    StacklessLinks links{.depths = std::vector<uint32_t>(tree.nodes.size()),
                         .cells = std::vector<RopedCell>(tree.nodes.size())};
    links.cells[0].box = tree.bounds;
    links.cells[0].ropes.fill(nullNodeIndex);
    for (size_t index = 0; index < tree.nodes.size(); ++index) {
        RopedCell& cell = links.cells[index];
        for (int face = 0; face < 6; ++face)
            cell.ropes[face] = optimizeRope(tree, cell.ropes[face], face, cell.box);
        const KdNode& node = tree.nodes[index];
        if (node.isLeaf())
            continue;
        RopedCell& below = links.cells[node.first] = cell;
        RopedCell& above = links.cells[node.first + 1] = cell;
        std::tie(below.box, above.box) = splitCell(cell.box, node.axis, node.split);
        below.ropes[2 * node.axis + 1] = node.first + 1;
        above.ropes[2 * node.axis] = node.first;
        links.depths[node.first] = links.depths[node.first + 1] = links.depths[index] + 1;
    }
    return links;
}

} // namespace

std::vector<float> computeNodeMargins(const Tree& tree)
{
    std::vector<float> margins =
        tree.accelerator.visit([&](const auto& accelerator) { return accumulateMargins(accelerator, tree); });
    if (const TraversalOverride* traversalOverride = tree.traversalOverride())
        for (float& margin : margins)
            margin = traversalOverride->adjustMargin(margin, *tree.mesh);
    return margins;
}

std::vector<float> computeBlasMargins(const TreeStructure& blas)
{
    return accumulateMargins(getBlasBvh(blas), blas);
}

StacklessLinks buildStacklessLinks(const Accelerator& accelerator)
{
    return accelerator.visit(Overloaded{[](const BruteForce&) { return StacklessLinks(); },
                                        [](const Bvh& bvh) { return buildEscapeLinks(bvh); },
                                        [](const TwoLevelBvh& tree) { return buildEscapeLinks(tree.tlas); },
                                        [](const KdTree& tree) { return buildRopeLinks(tree); }});
}

} // namespace raygrove::inline trace
