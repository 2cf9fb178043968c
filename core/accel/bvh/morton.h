// Sorts primitives by the Morton codes of their centroids.
#pragma once

#include "core/accel/bvh/top_down.h"

namespace raygrove::inline accel {

/// Quantization bits per axis; a Morton code has three times as many.
inline constexpr int mortonBitsPerAxis = 20;

/// The quantization grid. Its cells are cubic, so that a flat scene is split less often along its short axis.
struct MortonGrid {
    explicit MortonGrid(const Aabb& centroidBounds)
        : origin(centroidBounds.min),
          scale(((1 << mortonBitsPerAxis) - 1) / std::max(getMaxComponent(centroidBounds.size()), 1e-30f))
    {
    }

    Vec3 origin;
    float scale;
};

struct MortonOrder {
    Buffer<uint64_t> codes;   ///< Ascending; equal codes are ordered by index.
    Buffer<uint32_t> indices; ///< Into the array of primitive references.
};

MortonOrder computeMortonOrder(std::span<PrimRef> primRefs, const Progress& progress);

/// The index range of one node's primitives in a MortonOrder.
struct MortonRange {
    uint32_t begin, end;
    int depth = 0;
    uint32_t node = 0; ///< Node index, if the hierarchy is already built.

    size_t size() const { return end - begin; }

    /// Sets `target.count`. If a termination criterion holds, also sets `target.leafReason` and returns true.
    bool tryMakeLeaf(BvhNode& target, const BuildSettings& settings) const
    {
        if (std::cmp_less_equal(size(), settings.leafSize))
            target.leafReason = LeafReason::LeafSizeThreshold;
        else if (depth >= settings.maxDepth.value_or(defaultMaxBvhDepth))
            target.leafReason = LeafReason::DepthLimit;
        target.count = target.isLeaf() ? size() : 2;
        return target.isLeaf();
    }
};

} // namespace raygrove::inline accel
