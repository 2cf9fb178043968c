// Data derived from a tree for traversal. Members that only some traversal modes need are initialized lazily.
#pragma once

#include "core/trace/counted/memory_layout.h"
#include "core/trace/counted/stackless_links.h"
#include "core/trace/two_level/two_level_data.h"
#include "core/trace/wide/wide_tree.h"

#include <mutex>

namespace raygrove::inline trace {

struct TraversalData {
    WideTree wideTree;
    std::unique_ptr<const TwoLevelData> twoLevel; ///< Replaces `wideTree` for a two-level BVH.

    mutable std::once_flag marginsOnceFlag, linksOnceFlag, parentsOnceFlag, referenceCountsOnceFlag;
    mutable std::vector<uint32_t> parentIndices, referenceCounts;
    mutable std::vector<float> margins;
    mutable StacklessLinks links;
    mutable std::array<std::pair<std::once_flag, MemoryLayout>, 4> memoryLayouts; ///< By `NodeOrder`.
};

} // namespace raygrove::inline trace
