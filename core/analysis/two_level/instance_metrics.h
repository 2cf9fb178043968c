// The cost, memory and overlap of each instance and each BLAS of a two-level BVH.
#pragma once

#include "core/trace/tree.h"

namespace raygrove::inline analysis {

struct InstanceMetrics {
    uint32_t index = 0;
    uint32_t entryCount = 0;
    uint32_t tlasLeaf = 0; ///< The leaf of its costliest entry.
    /// Of the tree's SAH cost: entering the instance, and traversing its BLAS.
    double sahFraction = 0;
    /// Of the rays that hit its world-space AABB, the fraction that misses its oriented box.
    double emptyFraction = 0;
    /// The area of the intersections with other instances' AABBs, relative to its own.
    double overlap = 0;
    uint32_t overlappedEntryCount = 0;
};

struct BlasMetrics {
    uint32_t index = 0;
    uint32_t instanceCount = 0;
    uint32_t costliestInstance = 0;
    size_t nodeCount = 0, byteCount = 0;
    int depth = 0;
    double sahCost = 0;     ///< As a tree of its own, in object space.
    double sahFraction = 0; ///< The sum over its instances.
    std::optional<double> siblingOverlap;
    /// The area of the AABBs of its two or four largest parts, relative to the root's.
    double partsAreaRatio = 1;
};

struct TwoLevelMetrics {
    double sahCost = 0;
    std::vector<InstanceMetrics> instances;
    std::vector<BlasMetrics> blases;
    bool isOverlapTruncated = false; ///< Some `overlap` is a lower bound, since its search was cut short.
};

/// Throws Error unless `tree` is two-level.
TwoLevelMetrics measureTwoLevelTree(const Tree& tree, const Progress& progress);

/// Returns the names of the scene's objects that belong to instance `index` of the two-level `tree`.
std::vector<std::string> listInstanceObjects(const Tree& tree, uint32_t index);

} // namespace raygrove::inline analysis
