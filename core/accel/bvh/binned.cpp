// Binned SAH builder: evaluates the SAH at the boundaries of uniform bins (Wald 2007).
#include "core/accel/bvh/binning.h"
#include "core/accel/bvh/builders.h"

namespace raygrove::inline accel {

Bvh buildBinnedBvh(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return buildTopDown({input, settings, progress},
                        [](const BuildRecord& record, const BvhBuildContext& context) -> SplitResult {
                            const BinnedSplit split = splitByBinning(record, context);
                            if (split.cost == infinity)
                                return trySplitByIndex(record, context);
                            if (context.shouldCreateLeaf(record, split.cost))
                                return LeafReason::SahTermination;
                            return split.children;
                        });
}

} // namespace raygrove::inline accel
