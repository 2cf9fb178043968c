#include "core/accel/bvh/top_down.h"

#include "core/accel/bvh/binning.h"

#include <utility>

namespace raygrove::inline accel {

BuildRecord computeBuildRecord(std::span<PrimRef> primRefs, const Progress& progress)
{
    if (primRefs.size() <= primRefsPerTask)
        return computeRecordBounds(primRefs);
    BuildRecord record{primRefs};
    for (const BuildRecord& chunkRecord :
         parallelMapChunks(primRefs.size(), primRefsPerTask, progress, [&](size_t begin, size_t end) {
             return computeRecordBounds(primRefs.subspan(begin, end - begin));
         })) {
        record.bounds.extend(chunkRecord.bounds);
        record.centroidBounds.extend(chunkRecord.centroidBounds);
    }
    return record;
}

ChildRecords splitRecordAt(const BuildRecord& record, size_t leftCount, const Progress& progress)
{
    return {computeBuildRecord(record.primRefs.first(leftCount), progress),
            computeBuildRecord(record.primRefs.subspan(leftCount), progress)};
}

SplitResult trySplitByIndex(const BuildRecord& record, const BvhBuildContext& context)
{
    const auto [left, right] = splitRecordAt(record, record.size() / 2, context.progress);
    if (context.shouldCreateLeaf(record, context.computeArea(left.bounds) * left.size() +
                                             context.computeArea(right.bounds) * right.size()))
        return LeafReason::NoValidSplit;
    return ChildRecords{left, right};
}

Bvh buildTopDown(const BuildRecord& root, const BvhBuildContext& context, const SplitFunction& splitFunction)
{
    const auto selectSplit = [&](const BuildRecord& record) -> SplitResult {
        if (std::cmp_less_equal(record.size(), context.settings.leafSize))
            return LeafReason::LeafSizeThreshold;
        if (record.depth >= context.settings.maxDepth.value_or(defaultMaxBvhDepth))
            return LeafReason::DepthLimit;
        return splitFunction(record, context);
    };
    const auto expandNode = [&](const BuildRecord& record, BvhNode& node,
                                PrimIndexList& primIndices) -> Subtasks<BuildRecord> {
        node.box = record.bounds;
        SplitResult splitResult = selectSplit(record);
        if (auto* children = std::get_if<ChildRecords>(&splitResult)) {
            node.count = 2;
            (*children)[0].depth = (*children)[1].depth = record.depth + 1;
            return *children;
        }
        node.leafReason = std::get<LeafReason>(splitResult);
        node.count = record.size();
        for (const PrimRef& primRef : record.primRefs)
            primIndices.push_back(primRef.id);
        return std::nullopt;
    };
    return buildTreeParallel<Bvh>(root, expandNode, context.progress);
}

Bvh buildTopDown(const BvhBuildContext& context, const SplitFunction& splitFunction)
{

    return buildTopDown(computeBuildRecord(context.input.primRefs.span(), context.progress), context,
                        splitFunction);
}

} // namespace raygrove::inline accel
