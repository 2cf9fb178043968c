// Spatial median KD-tree builders: split each cell at its midpoint, on round-robin axes or the longest axis.
#include "core/accel/kdtree/builders.h"
#include "core/accel/kdtree/kd_builder.h"

namespace raygrove::inline accel {

KdSplitDecision findSpatialMedianPlane(int firstAxis, const KdCell& cell, const KdBuildContext& context)
{
    for (int axisOffset = 0; axisOffset < context.axisCount(); ++axisOffset) {
        const int axis = (firstAxis + axisOffset) % context.axisCount();
        const float midpoint = cell.box.center()[axis];
        if (cell.box.min[axis] < midpoint && midpoint < cell.box.max[axis])
            return KdPlane{axis, midpoint};
    }
    return LeafReason::NoValidSplit;
}

KdTree buildCycleKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return buildKdTree({input, settings, progress}, [](const KdCell& cell, const KdBuildContext& context) {
        return findSpatialMedianPlane(cell.depth, cell, context);
    });
}

KdTree buildMidpointKdTree(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return buildKdTree({input, settings, progress}, [](const KdCell& cell, const KdBuildContext& context) {
        return findSpatialMedianPlane(getMaxAxis(cell.box.size()), cell, context);
    });
}

} // namespace raygrove::inline accel
