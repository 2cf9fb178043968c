// The tables of the Hit File node.
#pragma once

#include "core/table/table.h"
#include "core/teaching/traversal_bugs.h"

namespace raygrove::inline nodes {

struct HitCheck {
    Text treeLabel;
    size_t rayCount = 0, mismatchCount = 0;
    std::array<size_t, hitOutcomeCount> outcomeCounts{};
    std::vector<BugMatch> bugs; ///< See findReproducingBugs().

    bool hasPassed() const { return mismatchCount == 0 && bugs.empty(); }
};

/// Returns the verdict in a sentence or two, with the fix if one bug reproduces the table.
Text describeHitCheck(const HitCheck& check);

Table makeHitCheckTable(std::span<const HitCheck> checks);
/// Lists the first `maxRowCount` mismatches. Each row selects its ray in `tree`.
Table makeHitMismatchTable(const std::shared_ptr<const Tree>& tree, const HitTableComparison& comparison,
                           size_t maxRowCount);

} // namespace raygrove::inline nodes
