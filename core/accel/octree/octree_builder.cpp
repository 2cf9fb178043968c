#include "core/accel/octree/octree_builder.h"

#include "core/base/parallel.h"

#include <atomic>
#include <bit>
#include <numeric>
#include <ranges>

namespace raygrove::inline accel {
namespace {

struct OctreeCell {
    Aabb box;
    std::vector<uint32_t> references; ///< Indices into `BuildInput::primRefs`.
};

/// Bits 0, 1 and 2 of `octant` select the upper half in x, y and z.
Aabb getOctant(const Aabb& cell, int octant)
{
    return {glm::min(cell.center(), cell.getCorner(octant)), glm::max(cell.center(), cell.getCorner(octant))};
}

/// Returns a bit for each octant of `cell` that `box` overlaps, and not merely touches.
uint32_t computeOctantMask(const Aabb& cell, const Aabb& box)
{
    constexpr std::array<uint32_t, 3> lowerMasks{0x55, 0x33, 0x0f};
    uint32_t mask = 0xff;
    for (int axis = 0; axis < 3; ++axis) {
        if (box.max[axis] <= cell.center()[axis])
            mask &= lowerMasks[axis];
        else if (box.min[axis] >= cell.center()[axis])
            mask &= ~lowerMasks[axis];
    }
    return mask;
}

class OctreeBuilder {
public:
    OctreeBuilder(const BuildInput& input, const BuildSettings& settings, Progress& progress)
        : m_input(input), m_leafSize(settings.leafSize), m_maxDepth(settings.maxDepth.value_or(16)),
          m_progress(progress)
    {
    }

    Octree build()
    {
        std::vector<OctreeCell> cells{{m_input.bounds, std::vector<uint32_t>(m_input.primRefs.size())}};
        std::ranges::iota(cells.front().references, 0);
        for (int depth = 0; !cells.empty(); ++depth) {
            cells = buildLevel(cells, depth);
            m_progress.advance(1.0 / (m_maxDepth + 1));
            if (cells.empty())
                m_progress.advance(double(m_maxDepth - depth) / (m_maxDepth + 1));
        }
        return std::move(m_tree);
    }

private:
    /// Appends the nodes of `cells`, and returns the cells of the next level.
    std::vector<OctreeCell> buildLevel(const std::vector<OctreeCell>& cells, int depth)
    {
        const size_t maxReferenceCount = 16 * m_input.primRefs.size() + 4096;
        std::atomic<size_t> referenceCount = m_tree.primIndices.size();
        std::vector<LeafReason> reasons(cells.size());
        std::vector<std::vector<OctreeCell>> children(cells.size());
        parallelFor(cells.size(), cells.size() / 256 + 1, m_progress, [&](size_t index) {
            reasons[index] = findLeafReason(cells[index], depth);
            if (reasons[index] != LeafReason::Interior)
                referenceCount += cells[index].references.size();
            else if (referenceCount <= maxReferenceCount)
                children[index] = splitOctants(cells[index]);
            for (const OctreeCell& child : children[index])
                referenceCount += child.references.size();
        });
        if (referenceCount > maxReferenceCount)
            std::ranges::replace(reasons, LeafReason::Interior, LeafReason::DuplicationLimit);

        const size_t nextLevelStart = m_tree.nodes.size() + cells.size();
        std::vector<OctreeCell> nextCells;
        for (const auto& [cell, reason, octants] : std::views::zip(cells, reasons, children)) {
            m_progress.throwIfCancelled();
            BvhNode& node = m_tree.nodes.emplace_back(cell.box);
            node.leafReason = reason;
            node.first = node.isLeaf() ? m_tree.primIndices.size() : nextLevelStart + nextCells.size();
            node.count = node.isLeaf() ? cell.references.size() : octants.size();
            if (!node.isLeaf())
                nextCells.append_range(octants | std::views::as_rvalue);
            for (size_t slot = 0; node.isLeaf() && slot < node.count; ++slot)
                m_tree.primIndices.push_back(m_input.primRefs[cell.references[slot]].id);
        }
        return nextCells;
    }

    LeafReason findLeafReason(const OctreeCell& cell, int depth) const
    {
        if (cell.references.size() <= m_leafSize)
            return LeafReason::LeafSizeThreshold;
        if (depth >= m_maxDepth)
            return LeafReason::DepthLimit;
        // No subdivision separates the triangles around a vertex, so a few that outsize their cell stay
        // together.
        const auto outsizesCell = [&](uint32_t reference) {
            return getMaxComponent(m_input.primRefs[reference].box().size()) >=
                   getMaxComponent(cell.box.size());
        };
        return cell.references.size() <= 8 * m_leafSize && std::ranges::all_of(cell.references, outsizesCell)
                   ? LeafReason::NoValidSplit
                   : LeafReason::Interior;
    }

    uint32_t findOctants(const Aabb& cell, const PrimRef& primRef) const
    {
        const uint32_t candidates = computeOctantMask(cell, computeIntersection(cell, primRef.box()));
        if (std::has_single_bit(candidates))
            return candidates;
        uint32_t mask = 0;
        for (int octant = 0; octant < 8; ++octant)
            if (candidates >> octant & 1 && !m_input.clipper.clip(primRef, getOctant(cell, octant)).isEmpty())
                mask |= 1U << octant;
        // Rounding can clip away a triangle that is degenerate, or only touches the cell.
        return mask != 0 ? mask : std::bit_floor(candidates);
    }

    std::vector<OctreeCell> splitOctants(const OctreeCell& cell) const
    {
        std::vector<uint8_t> masks(cell.references.size());
        const auto computeMask = [&](size_t slot) {
            masks[slot] = findOctants(cell.box, m_input.primRefs[cell.references[slot]]);
        };
        if (masks.size() > primRefsPerTask)
            parallelFor(masks.size(), 1024, m_progress, computeMask);
        else
            std::ranges::for_each(std::views::iota(size_t{0}, masks.size()), computeMask);
        std::vector<OctreeCell> octants;
        for (int octant = 0; octant < 8; ++octant) {
            OctreeCell child{getOctant(cell.box, octant)};
            for (size_t slot = 0; slot < masks.size(); ++slot)
                if (masks[slot] >> octant & 1)
                    child.references.push_back(cell.references[slot]);
            if (!child.references.empty())
                octants.push_back(std::move(child));
        }
        return octants;
    }

    const BuildInput& m_input;
    size_t m_leafSize;
    int m_maxDepth;
    Progress& m_progress;
    Octree m_tree;
};

} // namespace

Octree buildOctree(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    return OctreeBuilder(input, settings, progress).build();
}

} // namespace raygrove::inline accel
