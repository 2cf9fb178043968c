// Infers from a sample of nodes which rule chose a tree's splits.
#pragma once

#include "core/accel/node_view.h"
#include "core/base/progress.h"
#include "core/base/translatable_string.h"

namespace raygrove::inline analysis {

/// Each member is a fraction of the sampled splits, unless it says otherwise.
struct SplitProfile {
    size_t sampleCount = 0;
    /// Splits whose children are separated along this axis and no other.
    std::array<double, 3> axisFractions{};
    double unseparatedFraction = 0; ///< No axis-aligned plane separates the children.
    double longestAxisFraction = 0;
    double objectMedianFraction = 0, spatialMedianFraction = 0, mortonFraction = 0;
    /// The median, over the splits, of the smaller child's fraction of the triangles.
    double smallerChildFraction = 0.5;
};

SplitProfile computeSplitProfile(const Mesh& mesh, const Accelerator& accelerator, const Progress& progress);

struct SplitRule {
    enum class Kind {
        UnusedAxis,
        Unseparated,
        WrongAxis,
        ObjectMedian,
        SpatialMedian,
        Morton,
        Unbalanced,
        Unknown
    };

    Kind kind = Kind::Unknown;
    Text description;

    /// Whether the splits are those of a correct implementation of a rule that ignores the SAH.
    bool isStandard() const
    {
        return kind == Kind::ObjectMedian || kind == Kind::SpatialMedian || kind == Kind::Morton;
    }
};

/// `reference` is the profile of the reference builder's tree, which shows the axes that the scene needs.
SplitRule inferSplitRule(const SplitProfile& profile, const SplitProfile& reference);

} // namespace raygrove::inline analysis
