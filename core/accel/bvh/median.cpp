// Object median builder: splits into equal triangle counts along the longest axis of the centroid bounds.
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/top_down.h"

namespace raygrove::inline accel {

Bvh buildMedianBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return buildTopDown({input, settings, progress}, [&](const BuildRecord& record, const BvhBuildContext&) {
        const int axis = getMaxAxis(record.centroidBounds.size());
        const size_t medianIndex = record.size() / 2;
        std::ranges::nth_element(
            record.primRefs, record.primRefs.begin() + medianIndex, {},
            [&](const PrimRef& primRef) { return std::pair(primRef.centroid()[axis], primRef.id); });
        return splitRecordAt(record, medianIndex, progress);
    });
}

} // namespace raygrove::inline accel
