#include "core/accel/grid/grid_builder.h"

#include "core/base/parallel.h"

#include <atomic>
#include <cmath>

namespace raygrove::inline accel {
namespace {

/// An axis that is shorter than a cell gets one layer, and the others share `cellCount`.
glm::ivec3 computeResolution(DVec3 size, double cellCount)
{
    constexpr double maxResolution = 4096;
    std::array axes{0, 1, 2};
    std::ranges::sort(axes, {}, [&](int axis) { return size[axis]; });
    glm::ivec3 resolution(1);
    for (int rank = 0; rank < 3; ++rank) {
        if (size[axes[rank]] == 0)
            continue;
        double relativeVolume = 1;
        for (int other = rank; other < 3; ++other)
            relativeVolume *= size[axes[other]] / size[axes[rank]];
        const double layerCount = std::pow(cellCount / relativeVolume, 1.0 / (3 - rank));
        // The last axis rounds down, so that `cellCount` is not exceeded.
        resolution[axes[rank]] =
            static_cast<int>(std::clamp(layerCount + (rank < 2 ? 0.5 : 0), 1.0, maxResolution));
        cellCount /= resolution[axes[rank]];
    }
    return resolution;
}

/// Makes `node` the root of the cells from `begin` to `end`, exclusive.
void indexCells(Grid& grid, uint32_t node, glm::ivec3 begin, glm::ivec3 end)
{
    const int axis = getMaxAxis(Vec3(end - begin));
    if (end[axis] - begin[axis] == 1) {
        grid.nodes[node].leafReason = LeafReason::Empty;
        grid.cellNodes[grid.getCellIndex(begin)] = node;
        return;
    }
    glm::ivec3 belowEnd = end;
    glm::ivec3 aboveBegin = begin;
    belowEnd[axis] = aboveBegin[axis] = (begin[axis] + end[axis]) / 2;
    const auto first = static_cast<uint32_t>(grid.nodes.size());
    grid.nodes[node] = KdNode{.split = grid.planes[axis][belowEnd[axis]], .first = first, .count = 2};
    grid.nodes[node].axis = axis;
    grid.nodes.resize(first + 2);
    indexCells(grid, first, begin, belowEnd);
    indexCells(grid, first + 1, aboveBegin, end);
}

Grid makeEmptyGrid(const Aabb& bounds, double cellCount)
{
    const glm::ivec3 resolution = computeResolution(DVec3(bounds.max) - DVec3(bounds.min), cellCount);
    Grid grid;
    grid.bounds = bounds;
    for (int axis = 0; axis < 3; ++axis)
        for (int plane = 0; plane <= resolution[axis]; ++plane)
            grid.planes[axis].push_back(static_cast<float>(std::lerp(
                double(bounds.min[axis]), double(bounds.max[axis]), double(plane) / resolution[axis])));
    grid.cellNodes.resize(size_t(resolution.x) * resolution.y * resolution.z);
    grid.nodes.reserve(2 * grid.cellNodes.size() - 1);
    grid.nodes.resize(1);
    indexCells(grid, 0, glm::ivec3(0), resolution);
    return grid;
}

struct CellReference {
    uint32_t node, primitive;
};

/// Appends the cells below node `index` that `primRef` overlaps, by clipping it to each plane that it
/// straddles.
void collectCells(const Grid& grid, uint32_t index, const PrimRef& primRef, const PrimitiveClipper& clipper,
                  std::vector<CellReference>& references)
{
    const KdNode& node = grid.nodes[index];
    if (node.isLeaf())
        return references.push_back({index, primRef.id});
    if (const bool isBelow = primRef.max[node.axis] <= node.split;
        isBelow || primRef.min[node.axis] >= node.split)
        return collectCells(grid, node.first + !isBelow, primRef, clipper, references);
    auto [below, above] = clipper.split(primRef, node.axis, node.split);
    if (below.isEmpty() && above.isEmpty()) // Rounding has clipped away a degenerate triangle.
        below = splitCell(primRef.box(), node.axis, node.split).first;
    if (!below.isEmpty())
        collectCells(grid, node.first, PrimRef::fromBounds(primRef.id, below), clipper, references);
    if (!above.isEmpty())
        collectCells(grid, node.first + 1, PrimRef::fromBounds(primRef.id, above), clipper, references);
}

/// Returns false, leaving `grid` empty, if its cells would hold too many references.
bool tryFillGrid(Grid& grid, const BuildInput& input, LeafReason leafReason, Progress& progress)
{
    const size_t maxReferenceCount = 16 * input.primRefs.size() + 4 * grid.cellNodes.size();
    std::atomic<size_t> referenceCount = 0;
    const auto chunks =
        parallelMapChunks(input.primRefs.size(), 1024, progress, [&](size_t begin, size_t end) {
            std::vector<CellReference> references;
            for (size_t index = begin, countedSize = 0; index < end && referenceCount <= maxReferenceCount;
                 ++index) {
                collectCells(grid, 0, input.primRefs[index], input.clipper, references);
                if (references.size() < countedSize + 4096 && index + 1 < end)
                    continue;
                progress.throwIfCancelled();
                referenceCount += references.size() - countedSize;
                countedSize = references.size();
            }
            progress.advance(double(end - begin) / input.primRefs.size());
            return references;
        });
    if (referenceCount > maxReferenceCount)
        return false;

    for (const auto& references : chunks)
        for (const CellReference& reference : references)
            ++grid.nodes[reference.node].count;
    uint32_t first = 0;
    for (KdNode& node : grid.nodes) {
        if (node.isLeaf()) {
            node.first = first;
            first += node.count;
            node.leafReason = node.count > 0 ? leafReason : LeafReason::Empty;
            node.count = 0;
        }
    }
    grid.primIndices.resize(first);
    for (const auto& references : chunks) {
        progress.throwIfCancelled();
        for (const auto& [node, primitive] : references)
            grid.primIndices[grid.nodes[node].first + grid.nodes[node].count++] = primitive;
    }
    return true;
}

} // namespace

Grid buildGrid(BuildInput& input, const BuildSettings& settings, Progress& progress)
{
    double cellCount =
        std::min<double>(double(settings.gridDensity) * input.primRefs.size(), maxGridCellCount);
    // Terminates, since a single cell has one reference for each primitive.
    for (LeafReason reason = LeafReason::NoValidSplit;; reason = LeafReason::DuplicationLimit) {
        Grid grid = makeEmptyGrid(input.bounds, cellCount);
        Progress attemptProgress(progress, 0.8 * (1 - progress.fraction()));
        if (tryFillGrid(grid, input, reason, attemptProgress))
            return grid;
        cellCount = grid.cellNodes.size() / 8.0;
    }
}

} // namespace raygrove::inline accel
