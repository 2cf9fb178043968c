// Identifies the bug in a user's traversal, by simulating each known bug and comparing its hits with theirs.
#pragma once

#include "core/teaching/hit_table_comparison.h"

namespace raygrove::inline teaching {

enum class TraversalBug {
    InvalidTree,
    BackfaceCulling,
    AbsoluteEpsilon,
    DistanceEpsilon,
    StrictSlab,
    FirstHit,
    LastHit,
    NegativeDirection,
    NegativeT,
    IgnoredTMax,
    OneBasedIndices,
    NormalizedDirection,
    // The bugs of fault_injection.h.
    UnguardedDivision,
    NonConservativeBox,
    InflatedBoxes,
    NonWatertight,
    StackOverflow,
    HitBeyondCell,
    OneSidedStraddlers,
    UnboundedSplitting,
    SelfIntersection,
};

struct FittedThreshold {
    double value; ///< The number with the fewest digits in the range.
    /// The range of thresholds that reproduce the table. An end is not set if the table does not determine
    /// it.
    std::optional<double> min, max;
};

struct BugMatch {
    TraversalBug bug;
    std::optional<FittedThreshold> threshold;
};

/// Returns the bugs that each reproduce every row of the table, in a traversal of `tree` or, where the tree
/// makes no difference, of any tree. More than one means that the rays cannot tell them apart. If all hits
/// match, the table's counts are compared with those of the bugs that change only the cost.
std::vector<BugMatch> findReproducingBugs(const Tree& tree, const HitTableComparison& comparison,
                                          Progress& progress);

} // namespace raygrove::inline teaching
