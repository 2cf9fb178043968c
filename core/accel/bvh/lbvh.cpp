// LBVH builder: splits at the highest bit in which the Morton codes differ (Lauterbach et al. 2009).
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/morton.h"
#include "core/accel/parallel_tree_builder.h"

#include <hwy/cache_control.h>

#include <bit>

namespace raygrove::inline accel {

Bvh buildLbvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    const std::span primRefs = input.primRefs.span();
    // A device takes whole meshes only. The CPU builds the same tree for a subset.
    if (const Mesh* mesh = input.clipper.mesh();
        settings.device && mesh && mesh->triangleCount() == primRefs.size())
        return settings.device->buildLbvh(*mesh, settings, progress);
    const MortonOrder order = computeMortonOrder(primRefs, progress);
    const auto expandNode = [&](const MortonRange& range, BvhNode& node,
                                PrimIndexList& primIndices) -> Subtasks<MortonRange> {
        if (range.tryMakeLeaf(node, settings)) {
            // Unrolled by four, repeating the last index, to avoid branch mispredictions for typical leaf
            // sizes.
            Aabb box;
            for (uint32_t first = range.begin; first < range.end; first += 4) {
#pragma GCC unroll 4
                for (uint32_t index = first; index < first + 4; ++index) {
                    const PrimRef& primRef = primRefs[order.indices[std::min(index, range.end - 1)]];
                    hwy::Prefetch(
                        &primRefs[order.indices[std::min<size_t>(index + 48, primRefs.size() - 1)]]);
                    primIndices.push_back(primRef.id);
                    box.extend(primRef.box());
                }
            }
            primIndices.erase(primIndices.end() - -range.size() % 4, primIndices.end());
            node.box = box;
            return std::nullopt;
        }
        // If all Morton codes in `range` are equal, the bits of the sorted indices break the tie.
        const uint32_t last = range.end - 1;
        uint32_t split = last & ~(std::bit_floor(range.begin ^ last) - 1);
        if (const uint64_t bit = std::bit_floor(order.codes[range.begin] ^ order.codes[last])) {
            split = range.begin;
            for (uint32_t remainingCount = range.size(); remainingCount > 1;
                 remainingCount -= remainingCount / 2)
                split += order.codes[split + remainingCount / 2] & bit ? 0 : remainingCount / 2;
            ++split;
        }
        return std::array{MortonRange{range.begin, split, range.depth + 1},
                          MortonRange{split, range.end, range.depth + 1}};
    };
    const auto mergeBounds = [](BvhNode& node, const BvhNode& leftChild, const BvhNode& rightChild) {
        node.box = computeUnion(leftChild.box, rightChild.box);
    };
    return buildTreeParallel<Bvh>(MortonRange{0, static_cast<uint32_t>(primRefs.size())}, expandNode,
                                  progress, mergeBounds);
}

} // namespace raygrove::inline accel
