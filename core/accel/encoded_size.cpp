#include "core/accel/encoded_size.h"

#include "core/accel/tree_structure.h"
#include "core/base/overloaded.h"

#include <span>

namespace raygrove::inline accel {

size_t getEncodedNodeSize(const Accelerator& accelerator)
{
    return accelerator.visit(Overloaded{
        [](const BruteForce&) { return 0UZ; },
        [](const Bvh& bvh) {
            const size_t boxSize =
                bvh.quantizationBitCount > 0 ? (6 * bvh.quantizationBitCount + 7) / 8 : sizeof(Aabb);
            return sizeof(BvhNode) - sizeof(Aabb) + boxSize;
        },
        [](const KdTree&) { return sizeof(KdNode); },
        [](const Grid&) { return 2 * sizeof(uint32_t); }, // The first reference and the count.
        [](const TwoLevelBvh& tree) { return getEncodedNodeSize(tree.blases->front().accelerator); }});
}

size_t computeEncodedSize(const Accelerator& accelerator)
{
    if (const auto* twoLevel = accelerator.getIf<TwoLevelBvh>()) {
        size_t size = accelerator.byteCount();
        for (const TreeStructure& blas : *twoLevel->blases)
            size = size + computeEncodedSize(blas.accelerator) - blas.accelerator.byteCount();
        return size;
    }
    if (const auto* grid = accelerator.getIf<Grid>())
        return grid->cellNodes.size() * getEncodedNodeSize(accelerator) +
               std::span(grid->primIndices).size_bytes();
    const Bvh* bvh = accelerator.getIf<Bvh>();
    if (!bvh || bvh->quantizationBitCount == 0)
        return accelerator.byteCount();
    // The root's AABB has no parent, and stays in floats.
    return sizeof(Aabb) + bvh->nodes.size() * getEncodedNodeSize(accelerator) +
           std::span(bvh->primIndices).size_bytes();
}

} // namespace raygrove::inline accel
