#include "core/teaching/traversal_bugs.h"

#include "core/base/parallel.h"
#include "core/teaching/faulty_traversal.h"
#include "core/teaching/textbook_traversal.h"

#include <atomic>
#include <cmath>
#include <numeric>
#include <ranges>

namespace raygrove::inline teaching {
namespace {

/// Returns the number in [`min`, `max`] with the fewest significant digits, preferring a power of ten.
/// Requires 0 < `min` and a finite `max`.
double findRoundestNumber(double min, double max)
{
    const double middle = std::sqrt(min) * std::sqrt(max);
    const double exponent = std::round(std::log10(middle));
    if (const double power = std::pow(10, exponent); power >= min && power <= max)
        return power;
    for (int digitCount = 0; digitCount < 9; ++digitCount) {
        const double scale = std::pow(10, digitCount - exponent);
        if (const double number = std::round(std::midpoint(min, max) * scale) / scale;
            number >= min && number <= max)
            return number;
    }
    return min;
}

class BugFinder {
public:
    BugFinder(const Tree& tree, const HitTableComparison& comparison, Progress& progress)
        : m_tree(tree), m_mesh(*tree.mesh), m_comparison(comparison), m_table(comparison.table),
          m_reference(comparison.referenceTree), m_progress(progress)
    {
    }

    std::vector<BugMatch> findBugs()
    {
        if (m_comparison.mismatchIndices.empty()) {
            tryCostBugs();
            return m_matches;
        }
        if (m_reference.accelerator.hasInstances()) // The simulations need a flattened scene.
            return {};
        if (!m_tree.validation.isValid() && reproducesTable(m_tree, {}))
            return {{TraversalBug::InvalidTree}};
        // The textbook traversal resolves edges in the table's favor, so any bug would reproduce mere leaks.
        if (!std::ranges::all_of(m_comparison.mismatchIndices, [&](uint32_t index) {
                return m_comparison.outcomes[index] == HitOutcome::Leak;
            })) {
            tryTriangleTestBugs();
            tryNodeTestBugs();
            trySelectionBugs();
            tryReportingBugs();
        }
        tryInjectedFaults();
        // The first hit in a KD-tree is wrong only if it is beyond its cell, or not the closest in its leaf.
        if (hasMatch(TraversalBug::HitBeyondCell))
            std::erase_if(m_matches,
                          [](const BugMatch& match) { return match.bug == TraversalBug::FirstHit; });
        return m_matches;
    }

private:
    using Selection = TextbookBugs::Selection;
    using SlabTest = TextbookBugs::SlabTest;
    using ChildOrder = TextbookBugs::ChildOrder;
    static constexpr size_t grainSize = 256;

    bool hasMatch(TraversalBug bug) const { return std::ranges::contains(m_matches, bug, &BugMatch::bug); }

    /// Tests a sample of the mismatches first, which rejects a wrong bug at once.
    bool holdsForEveryRay(const auto& predicate) const
    {
        const auto& mismatches = m_comparison.mismatchIndices;
        if (!std::ranges::all_of(mismatches | std::views::stride(mismatches.size() / 64 + 1), predicate))
            return false;
        std::atomic<bool> holds = true;
        parallelFor(m_table.hits.size(), grainSize, m_progress, [&](size_t index) {
            if (holds && !predicate(index))
                holds = false;
        });
        return holds;
    }

    Crossing traceRay(const Tree& tree, const TextbookBugs& bugs, size_t index) const
    {
        return traceTextbook(tree, m_comparison.rays[index], m_comparison.query, bugs, m_table.hits[index]);
    }

    bool isReported(size_t index, const Crossing& hit) const
    {
        return isEquivalentHit(m_mesh, m_comparison.rays[index], m_comparison.query, m_table.hits[index],
                               hit);
    }

    bool reproducesTable(const Tree& tree, const TextbookBugs& bugs) const
    {
        return tree.accelerator.hasHierarchy() && !tree.accelerator.hasInstances() &&
               holdsForEveryRay([&](size_t index) { return isReported(index, traceRay(tree, bugs, index)); });
    }

    void tryBug(TraversalBug bug, const Tree& tree, const TextbookBugs& bugs)
    {
        if (!hasMatch(bug) && reproducesTable(tree, bugs))
            m_matches.push_back({bug});
    }

    /// Fits `threshold`, below which `bugs` rejects a hit's `measure`. It must exceed the measure of each hit
    /// that the table skips, and cannot exceed that of a hit that the table has.
    void tryThreshold(TraversalBug bug, TextbookBugs bugs, double TextbookBugs::* threshold,
                      double (*measure)(const Crossing&))
    {
        const auto& mismatches = m_comparison.mismatchIndices;
        std::atomic<bool> isPossible = true;
        const auto fitChunk = [&](size_t begin, size_t end) {
            TextbookBugs fittedBugs = bugs;
            double maxSkipped = 0;
            for (size_t slot = begin; slot < end && isPossible;) {
                const Crossing hit = traceRay(m_reference, fittedBugs, mismatches[slot]);
                if (isReported(mismatches[slot], hit))
                    ++slot;
                else if (hit && measure(hit) > maxSkipped)
                    fittedBugs.*threshold = maxSkipped = measure(hit);
                else
                    isPossible = false;
            }
            return maxSkipped;
        };
        const double min =
            std::ranges::max(parallelMapChunks(mismatches.size(), grainSize, m_progress, fitChunk));
        bugs.*threshold = min;
        std::vector<double> measures(isPossible ? m_table.hits.size() : 0);
        if (!isPossible || min == 0 || !holdsForEveryRay([&](size_t index) {
                const Crossing hit = traceRay(m_reference, bugs, index);
                measures[index] = hit ? measure(hit) : infinity;
                return isReported(index, hit);
            }))
            return;
        const double max = std::max(min, std::ranges::min(measures));
        m_matches.push_back({bug, std::isinf(max) ? FittedThreshold{findRoundestNumber(min, 10 * min), min}
                                                  : FittedThreshold{findRoundestNumber(min, max), min, max}});
    }

    void tryTriangleTestBugs()
    {
        const auto getDeterminant = [](const Crossing& hit) { return std::abs(hit.determinant); };
        for (const int sign : {-1, 1})
            tryBug(TraversalBug::BackfaceCulling, m_reference, {.culledSign = sign});
        tryThreshold(TraversalBug::AbsoluteEpsilon, {}, &TextbookBugs::minDeterminant, getDeterminant);
        // `determinant < epsilon`, without the absolute value, is both bugs at once.
        if (m_matches.empty())
            tryThreshold(TraversalBug::BackfaceCulling, {.culledSign = -1}, &TextbookBugs::minDeterminant,
                         getDeterminant);
        tryThreshold(TraversalBug::DistanceEpsilon, {}, &TextbookBugs::minT,
                     [](const Crossing& hit) { return hit.t; });
        tryBug(TraversalBug::SelfIntersection, m_reference, {.ignoresTMin = true});
        tryBug(TraversalBug::IgnoredTMax, m_reference, {.ignoresTMax = true});
        if (hasMatch(TraversalBug::SelfIntersection))
            return;
        tryBug(TraversalBug::NegativeT, m_reference,
               {.acceptsNegativeT = true, .entersBoxesBehindOrigin = true});
        tryBug(TraversalBug::NegativeT, m_tree, {.acceptsNegativeT = true});
    }

    void tryNodeTestBugs()
    {
        tryBug(TraversalBug::StrictSlab, m_tree, {.slabTest = SlabTest::Strict});
        tryBug(TraversalBug::StrictSlab, m_reference, {.slabTest = SlabTest::StrictPerTriangle});
        tryBug(TraversalBug::NegativeDirection, m_reference, {.slabTest = SlabTest::Unsorted});
        if (m_tree.accelerator.hasSplitPlanes() && !m_tree.accelerator.isUniform())
            tryBug(TraversalBug::NegativeDirection, m_tree, {.assumesLowerCellIsNear = true});
    }

    void trySelectionBugs()
    {
        tryBug(TraversalBug::FirstHit, m_reference, {Selection::LowestIndex});
        tryBug(TraversalBug::LastHit, m_reference, {Selection::HighestIndex});
        for (const ChildOrder order :
             {ChildOrder::NearFirst, ChildOrder::LeftFirst, ChildOrder::RightFirst}) {
            tryBug(TraversalBug::FirstHit, m_tree, {Selection::First, order});
            tryBug(TraversalBug::FirstHit, m_tree, {Selection::ClosestInFirstLeaf, order});
        }
        // The last hit in one order is often the first in the opposite order.
        for (const ChildOrder order : {ChildOrder::NearFirst, ChildOrder::LeftFirst})
            if (!hasMatch(TraversalBug::FirstHit))
                tryBug(TraversalBug::LastHit, m_tree, {Selection::Last, order});
    }

    /// Tries the bugs after which the table is right once `correctHit(hit, ray)` has been applied to it.
    void tryReportingBugs()
    {
        const auto tryCorrection = [&](TraversalBug bug, const auto& correctHit) {
            if (holdsForEveryRay([&](size_t index) {
                    const Ray& ray = m_comparison.rays[index];
                    ReportedHit hit = m_table.hits[index];
                    correctHit(hit, ray);
                    return isEquivalentHit(m_mesh, ray, m_comparison.query, hit,
                                           traceTextbook(m_reference, ray, m_comparison.query, {}, hit));
                }))
                m_matches.push_back({bug});
        };
        tryCorrection(TraversalBug::OneBasedIndices, [](ReportedHit& hit, const Ray&) {
            hit.triangle = hit.triangle.transform([](int64_t triangle) { return triangle - 1; });
        });
        tryCorrection(TraversalBug::NormalizedDirection, [](ReportedHit& hit, const Ray& ray) {
            const double length = glm::length(DVec3(ray.direction));
            hit.t = hit.t.transform([&](double t) { return t / length; });
            hit.tTolerance /= length;
        });
    }

    bool reproducesTableWith(const Tree& tree, const TraversalOverride& traversal) const
    {
        const TraversalOptions options;
        const TraversalRequest request{tree, m_comparison.query, options, m_progress};
        traverseRays(request, {}, {}, {}); // Computes the node margins.
        return holdsForEveryRay([&](size_t index) {
            Hit hit;
            traversal.traverseRays(request, m_comparison.rays.subspan(index, 1), {&hit, 1}, {});
            return (hit == m_comparison.exactHits[index] && !isMismatch(m_comparison.outcomes[index])) ||
                   isReported(index, toCrossing(m_mesh, hit, m_comparison.rays[index]));
        });
    }

    void tryInjectedFaults()
    {
        const auto tryFault = [&](TraversalBug bug, InjectedFault fault) {
            const Tree faultyTree = injectFaults(m_tree, fault, m_progress);
            if (reproducesTableWith(faultyTree, *faultyTree.traversalOverride()))
                m_matches.push_back({bug});
        };
        tryFault(TraversalBug::NonWatertight, NonWatertightTest);
        if (!m_tree.accelerator.hasHierarchy())
            return;
        tryFault(TraversalBug::NonConservativeBox, NonConservativeBoxTest);
        tryFault(TraversalBug::UnguardedDivision, UnguardedDivision);
        if (m_tree.accelerator.hasSplitPlanes()) {
            tryFault(TraversalBug::HitBeyondCell, HitBeyondCell);
            tryFault(TraversalBug::OneSidedStraddlers, OneSidedStraddlers);
        }
        std::vector<double> stackSizes;
        for (size_t size = 1; std::cmp_less_equal(size, std::min(m_tree.depth(), maxTreeDepth)); ++size)
            if (reproducesTableWith(m_tree, FaultyTraversal(StackOverflow, {.stackSize = size})))
                stackSizes.push_back(size);
        if (!stackSizes.empty())
            m_matches.push_back({TraversalBug::StackOverflow,
                                 FittedThreshold{stackSizes.back(), stackSizes.front(), stackSizes.back()}});
    }

    struct CountDifference {
        int64_t sum = 0; ///< Of the traversal's counts minus the table's.
        bool isZeroForEveryRay = true;
    };

    /// Compares every `stride`th ray.
    CountDifference compareCounts(const Tree& tree, size_t stride = 1) const
    {
        std::atomic<int64_t> sum = 0;
        std::atomic<bool> isZeroForEveryRay = true;
        parallelFor((m_table.hits.size() + stride - 1) / stride, grainSize, m_progress, [&](size_t slot) {
            const size_t index = slot * stride;
            TraversalStats stats;
            traceWithStats(tree, m_comparison.query, {}, m_comparison.rays.subspan(index, 1), {}, {&stats, 1},
                           m_progress);
            const auto compareCount = [&](int64_t count, const std::vector<uint32_t>& reportedCounts) {
                if (!reportedCounts.empty() && std::cmp_not_equal(count, reportedCounts[index])) {
                    sum += count - reportedCounts[index];
                    isZeroForEveryRay = false;
                }
            };
            compareCount(stats.visitedNodeCount, m_table.visitedNodeCounts);
            compareCount(stats.triangleTestCount, m_table.triangleTestCounts);
        });
        return {sum, isZeroForEveryRay};
    }

    /// Bisects on a sample of the rays, since counts grow with the padding.
    void tryInflatedBoxes()
    {
        const size_t stride = m_table.hits.size() / 2048 + 1;
        const double extent = getMaxComponent(m_mesh.bounds.size());
        double min = 1e-5 * extent;
        double max = extent;
        double padding = FaultParameters().inflation * extent;
        for (int step = 0; step < 24 && min < max; ++step) {
            const Tree tree = injectFaults(m_tree, InflatedBoxes, m_progress,
                                           {.inflation = static_cast<float>(padding / extent)});
            CountDifference difference = compareCounts(tree, stride);
            if (difference.isZeroForEveryRay && stride > 1)
                difference = compareCounts(tree);
            if (difference.isZeroForEveryRay)
                return m_matches.push_back({TraversalBug::InflatedBoxes, FittedThreshold{padding}});
            (difference.sum < 0 ? min : max) = padding;
            const double ratio = std::pow(max / min, 0.25);
            padding = findRoundestNumber(min * ratio, max / ratio);
        }
    }

    void tryCostBugs()
    {
        if ((m_table.visitedNodeCounts.empty() && m_table.triangleTestCounts.empty()) ||
            !m_tree.accelerator.hasHierarchy())
            return;
        const CountDifference difference = compareCounts(m_tree);
        if (difference.isZeroForEveryRay)
            return;
        if (difference.sum < 0)
            tryInflatedBoxes();
        // The fault rebuilds with spatial medians, so a correct builder of that kind must not explain the
        // counts.
        if (const Tree tree = injectFaults(m_tree, UnboundedSplitting, m_progress);
            compareCounts(tree).isZeroForEveryRay && tree.origin().findBuild() &&
            !compareCounts(
                 buildTree(m_tree.mesh, "bvh-midpoint", tree.origin().findBuild()->settings, m_progress))
                 .isZeroForEveryRay)
            m_matches.push_back({TraversalBug::UnboundedSplitting});
    }

    const Tree& m_tree;
    const Mesh& m_mesh;
    const HitTableComparison& m_comparison;
    const HitTable& m_table;
    const Tree& m_reference;
    Progress& m_progress;
    std::vector<BugMatch> m_matches;
};

} // namespace

std::vector<BugMatch> findReproducingBugs(const Tree& tree, const HitTableComparison& comparison,
                                          Progress& progress)
{
    return BugFinder(tree, comparison, progress).findBugs();
}

} // namespace raygrove::inline teaching
