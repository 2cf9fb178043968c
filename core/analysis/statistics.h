// Summarizes trees for side-by-side comparison.
#pragma once

#include "core/analysis/tree_metrics.h"
#include "core/trace/tree.h"

#include <span>

namespace raygrove::inline analysis {

using Trees = std::span<const std::shared_ptr<const Tree>>;

/// The metrics of a tree, with the properties that are reported next to them. Does not retain the tree.
struct TreeSummary {
    Text label;
    std::string spec; ///< Empty for a modified tree.
    int depth = 0;
    uint32_t triangleCount = 0;
    size_t acceleratorByteCount = 0;
    std::optional<double> buildSeconds; ///< See TreeOrigin::buildSeconds().
    TreeMetrics metrics;
    std::vector<Text> warnings;
    size_t storedTriangleCount = 0; ///< Counts a mesh that several instances share once.
    Text meshLabel;
    bool isImported = false;
};

TreeSummary makeTreeSummary(const Tree& tree, const TreeMetrics& metrics);

/// These acquire the same CPU locks as measureTree().
TreeSummary summarizeTree(const Tree& tree, const MeasurementOptions& options, Progress& progress);
std::vector<TreeSummary> summarizeTrees(Trees trees, const MeasurementOptions& options, Progress& progress);

/// Appends a sequence number to duplicate labels.
std::vector<Text> makeLabelsUnique(const std::vector<Text>& labels);
/// Returns the name of each tree's mesh, numbered if another mesh has the same name. The directory would be
/// more informative, but would leak into exported figures.
std::vector<Text> makeMeshLabels(Trees trees);

Text getLabel(LeafReason reason);

} // namespace raygrove::inline analysis
