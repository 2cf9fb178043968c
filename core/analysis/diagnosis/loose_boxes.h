// Recognizes the pattern in which the AABBs of a BVH exceed their contents.
#pragma once

#include "core/trace/tree.h"

namespace raygrove::inline analysis {

struct LooseBoxPattern {
    enum class Kind {
        MaxAtOrigin,
        MinAtOrigin,
        ContainsOrigin,
        InheritedFromParent,
        ConstantPadding,
        ProportionalPadding,
        SingleAxis,
        Unknown
    };

    Kind kind = Kind::Unknown;
    double padding = 0; ///< Per side: in mesh units, or for `ProportionalPadding`, a fraction of the size.
    int axis = 0;       ///< For `SingleAxis`.
};

/// `refitted` must have the node indices of `tree`.
LooseBoxPattern findLooseBoxPattern(const Tree& tree, const Bvh& refitted, const Progress& progress);
Text describeLooseBoxes(const LooseBoxPattern& pattern);

} // namespace raygrove::inline analysis
