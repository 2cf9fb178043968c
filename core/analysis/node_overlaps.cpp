#include "core/analysis/node_overlaps.h"

#include "core/geometry/clipping.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/analysis/node_overlaps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline analysis::HWY_NAMESPACE {
namespace {

#include "core/base/simd-inl.h"

#include "core/geometry/point_block-inl.h"

/// Returns one bit for each axis.
HWY_INLINE uint32_t toAxisMask(hn::Mask<decltype(floatTag4)> mask)
{
    return toBitMask(floatTag4, mask) & 7;
}

std::span<const NodeOverlap> searchBreadthFirst(OverlapSearch& search, const Triangle& triangle)
{
    const std::span nodes = search.bvh.nodes;
    const PointBlock lower = toBlock(triangle.bounds().min);
    const PointBlock upper = toBlock(triangle.bounds().max);
    const auto loadLower = [](const BvhNode& node) HWY_ATTR { return hn::LoadU(floatTag4, &node.box.min.x); };
    const auto loadUpper = [](const BvhNode& node) HWY_ATTR { return hn::LoadU(floatTag4, &node.box.max.x); };
    // A triangle coplanar with the face between two cells may be referenced on either side, so it
    // contributes to neither cell. A triangle in a face of a BVH node's AABB does contribute, as in the
    // published values.
    const uint32_t contactAxes = search.hasDisjointCells ? 7 : toAxisMask(lower != upper);
    const double fullArea = triangle.area();

    std::vector<NodeOverlap>& overlaps = search.storage;
    size_t count = 0;
    // Which child overlaps is unpredictable, so each is written, and kept conditionally.
    const auto appendNodes = [&](uint32_t first, uint32_t nodeCount, uint32_t parent) HWY_ATTR {
        if (overlaps.size() < count + nodeCount) [[unlikely]]
            overlaps.resize(2 * (count + nodeCount) + 128);
        for (uint32_t node = first; node < first + nodeCount; ++node) {
            overlaps[count] = {0, node, parent};
            count += toAxisMask(Max(lower, loadLower(nodes[node])) > Min(upper, loadUpper(nodes[node]))) == 0;
        }
    };
    appendNodes(0, 1, 0);
    for (uint32_t index = 0; index < count; ++index) {
        const BvhNode& node = nodes[overlaps[index].node];
        const PointBlock nodeLower = loadLower(node);
        const PointBlock nodeUpper = loadUpper(node);
        const bool isContact = toAxisMask(hn::Or(upper == nodeLower, lower == nodeUpper)) & contactAxes;
        if (isContact && !search.hasDisjointCells)
            continue;
        const bool isContained = toAxisMask(hn::Or(lower < nodeLower, nodeUpper < upper)) == 0;
        const double area = isContained ? fullArea : computeClippedArea(triangle, node.box);
        overlaps[index].area = isContact ? 0 : area;
        if (area > 0)
            appendNodes(node.first, node.childCount(), index);
    }
    return std::span(overlaps).first(count);
}

} // namespace
} // namespace raygrove::inline analysis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline analysis {

HWY_EXPORT(searchBreadthFirst);

std::span<const NodeOverlap> OverlapSearch::findOverlaps(const Triangle& triangle)
{
    return HWY_DYNAMIC_DISPATCH(searchBreadthFirst)(*this, triangle);
}

} // namespace raygrove::inline analysis
#endif
