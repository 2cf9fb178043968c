// The table of the differences between two trees, whose rows can be selected.
#pragma once

#include "core/table/table.h"
#include "core/trace/tree.h"

namespace raygrove::inline nodes {

inline constexpr int defaultDiffRowCount = 20;

/// Lists the `maxRowCount` costliest results of diffTrees(), then one row that sums the others. A row selects
/// its node in `tree`.
Table makeTreeDiffTable(const Tree& baseline, const std::shared_ptr<const Tree>& tree, size_t maxRowCount,
                        const Progress& progress);

} // namespace raygrove::inline nodes
