// Spatial median builder: splits at the midpoint of the longest axis of the centroid bounds.
#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/top_down.h"

namespace raygrove::inline accel {

Bvh buildMidpointBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return buildTopDown({input, settings, progress}, [&](const BuildRecord& record, const BvhBuildContext&) {
        const int axis = getMaxAxis(record.centroidBounds.size());
        const float midpoint = record.centroidBounds.center()[axis];
        const auto right = std::ranges::partition(
            record.primRefs, [&](const PrimRef& primRef) { return primRef.centroid()[axis] < midpoint; });
        const size_t leftCount = record.size() - right.size();
        // Coincident centroids are split by index.
        return splitRecordAt(record, leftCount > 0 && !right.empty() ? leftCount : record.size() / 2,
                             progress);
    });
}

} // namespace raygrove::inline accel
