#include "core/accel/two_level/rebraiding.h"

#include "core/scene/instances.h"

#include <algorithm>
#include <ranges>

namespace raygrove::inline accel {
namespace {

/// The paper opens nodes inside a binned SAH build. Here a median split takes its place, so that any builder
/// can then build the TLAS.
class Rebraider {
public:
    struct Candidate {
        TlasEntry entry;
        Aabb worldBounds;
    };

    Rebraider(const TwoLevelBvh& tree, const Progress& progress) : m_tree(tree), m_progress(progress) {}

    Candidate makeCandidate(TlasEntry entry) const { return {entry, m_tree.computeWorldBounds(entry)}; }

    /// Appends the final entries of `segment` to `entries`. At most `budget` of them are additional.
    void processSegment(std::vector<Candidate> segment, size_t budget)
    {
        m_progress.throwIfCancelled();
        if (budget == 0 || !hasSeveralInstances(segment))
            return entries.append_range(segment | std::views::transform(&Candidate::entry));
        Aabb bounds;
        for (const Candidate& candidate : segment)
            bounds.extend(candidate.worldBounds);
        const int axis = getMaxAxis(bounds.size());
        budget -= openLargeNodes(segment, axis, minRelativeExtent * bounds.size()[axis], budget);

        const size_t leftCount = segment.size() / 2;
        std::ranges::nth_element(segment, segment.begin() + leftCount, {}, [&](const Candidate& candidate) {
            return candidate.worldBounds.center()[axis];
        });
        const size_t leftBudget = budget * leftCount / segment.size();
        processSegment({segment.begin(), segment.begin() + leftCount}, leftBudget);
        processSegment({segment.begin() + leftCount, segment.end()}, budget - leftBudget);
    }

    std::vector<TlasEntry> entries;

private:
    /// A node is opened if it spans this fraction of its segment's longest axis.
    static constexpr float minRelativeExtent = 0.1f;
    /// The fraction of a node's overlap area that regrouping its children is assumed to save. The paper opens
    /// every large node, which raises the SAH cost if instances are rotated or barely overlap.
    static constexpr float overlapSavings = 0.05f;

    static bool hasSeveralInstances(const std::vector<Candidate>& segment)
    {
        return std::ranges::any_of(segment, [&](const Candidate& candidate) {
            return candidate.entry.instance != segment.front().entry.instance;
        });
    }

    /// Sums the intersections with the other instances of `segment`, or estimates that from a sample of them.
    static float estimateOverlapArea(const Candidate& candidate, const std::vector<Candidate>& segment)
    {
        const size_t stride = 1 + segment.size() / 128;
        float area = 0;
        for (const Candidate& other : segment | std::views::stride(stride))
            if (other.entry.instance != candidate.entry.instance &&
                overlaps(candidate.worldBounds, other.worldBounds))
                area += computeHalfArea(computeIntersection(candidate.worldBounds, other.worldBounds));
        return area * stride;
    }

    /// Replaces nodes by their children, largest first. Returns the number of additional entries.
    size_t openLargeNodes(std::vector<Candidate>& segment, int axis, float minExtent, size_t budget) const
    {
        const auto getExtent = [&](const Candidate& candidate) { return candidate.worldBounds.size()[axis]; };
        const size_t initialCount = segment.size();
        const size_t largeCount =
            initialCount - std::ranges::partition(segment, [&](const Candidate& candidate) {
                               return getExtent(candidate) > minExtent;
                           }).size();
        std::ranges::sort(segment | std::views::take(largeCount), std::greater(), getExtent);
        for (size_t index = 0; index < largeCount; ++index) {
            const TlasEntry entry = segment[index].entry;
            const BvhNode& node = getBlasBvh(m_tree.getBlas(entry)).nodes[entry.blasNode];
            if (node.isLeaf() || segment.size() + node.count - 1 > initialCount + budget)
                continue;
            // Each child is entered separately, and has a world-space AABB in place of an oriented box.
            std::vector<Candidate> children;
            const Vec3 size = node.box.size();
            float addedCost = -glm::dot(Vec3(size.y * size.z, size.z * size.x, size.x * size.y),
                                        Vec3(m_tree.getInstance(entry).computeAreaScales()));
            for (uint32_t child = 0; child < node.count; ++child)
                addedCost += computeHalfArea(
                    children.emplace_back(makeCandidate({entry.instance, node.first + child})).worldBounds);
            if (addedCost >= overlapSavings * estimateOverlapArea(segment[index], segment))
                continue;
            segment[index] = children.front();
            segment.append_range(children | std::views::drop(1));
        }
        return segment.size() - initialCount;
    }

    const TwoLevelBvh& m_tree;
    const Progress& m_progress;
};

} // namespace

std::vector<TlasEntry> selectTlasEntries(const TwoLevelBvh& tree, int rebraidFactor, const Progress& progress)
{
    constexpr size_t maxEntryCount = 4 * size_t{maxInstanceCount};
    const size_t instanceCount = tree.instancing->instances.size();
    Rebraider rebraider(tree, progress);
    std::vector<Rebraider::Candidate> roots(instanceCount);
    for (uint32_t instance = 0; instance < instanceCount; ++instance)
        roots[instance] =
            rebraidFactor > 1 ? rebraider.makeCandidate({instance}) : Rebraider::Candidate{{instance}};
    rebraider.processSegment(std::move(roots),
                             std::min(instanceCount * rebraidFactor, maxEntryCount) - instanceCount);
    std::ranges::sort(rebraider.entries, {},
                      [](const TlasEntry& entry) { return std::pair(entry.instance, entry.blasNode); });
    return std::move(rebraider.entries);
}

} // namespace raygrove::inline accel
