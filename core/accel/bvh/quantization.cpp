#include "core/accel/bvh/quantization.h"
#include "core/accel/tree_structure.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace raygrove::inline accel {
namespace {

Aabb quantizeBox(Aabb box, const Aabb& parent, int bitCount)
{
    const double cellCount = (1 << bitCount) - 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double origin = parent.min[axis];
        const double extent = parent.max[axis] - origin;
        if (!(extent > 0))
            continue;
        const auto toGrid = [&](float position) { return (position - origin) / extent * cellCount; };
        const auto fromGrid = [&](double index) { return float(origin + index / cellCount * extent); };
        // The limits keep rounding error from shrinking `box`, or from extending it beyond `parent`.
        box.min[axis] =
            std::min(std::max(fromGrid(std::floor(toGrid(box.min[axis]))), parent.min[axis]), box.min[axis]);
        box.max[axis] =
            std::max(std::min(fromGrid(std::ceil(toGrid(box.max[axis]))), parent.max[axis]), box.max[axis]);
    }
    return box;
}

} // namespace

void quantizeBvh(Bvh& bvh, int bitCount)
{
    for (const BvhNode& parent : bvh.nodes)
        for (uint32_t index = parent.first; index < parent.first + parent.childCount(); ++index)
            bvh.nodes[index].box = quantizeBox(bvh.nodes[index].box, parent.box, bitCount);
    bvh.quantizationBitCount = bitCount;
}

} // namespace raygrove::inline accel
