// The SIMD nearest-neighbor search of PLOC.
#pragma once

#include "core/base/buffer.h"
#include "core/geometry/aabb.h"

namespace raygrove::inline accel {

/// Subtrees in Morton order, in SoA layout.
class ClusterArray {
public:
    /// Each row of bounds is readable for `searchRadius` elements, and a SIMD vector, beyond its ends.
    ClusterArray(size_t capacity, size_t searchRadius)
        : nodes(capacity), m_padding(searchRadius + maxLaneCount), m_stride(capacity + m_padding),
          m_rows(6 * m_stride + m_padding)
    {
    }

    /// Rows 0 to 2 hold the minimum x, y and z, and rows 3 to 5 the maximum.
    float* getRow(size_t row) const { return m_rows.data() + m_padding + row * m_stride; }
    void setCluster(size_t index, uint32_t node, const Aabb& box) const
    {
        nodes[index] = node;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            getRow(axis)[index] = box.min[axis];
            getRow(3 + axis)[index] = box.max[axis];
        }
    }

    Buffer<uint32_t> nodes; ///< The root of each subtree.
    size_t count = 0;

private:
    size_t m_padding, m_stride;
    Buffer<float> m_rows;
};

/// Sets `neighbors[index]`, for each index in [`begin`, `end`), to the cluster within `searchRadius` whose
/// union with that one has the least area. The order of pairs is total, so at least one pair is mutual.
/// The write extends to a multiple of the SIMD width.
void findNearestNeighbors(const ClusterArray& clusters, size_t begin, size_t end, int searchRadius,
                          bool isPlanar, uint32_t* neighbors);

} // namespace raygrove::inline accel
