#include "core/teaching/build_steps.h"

#include "core/accel/bvh/binning.h"
#include "core/accel/bvh/morton.h"
#include "core/accel/node_view.h"
#include "core/base/error.h"

#include <algorithm>
#include <array>

namespace raygrove::inline teaching {
namespace {

Aabb computeCentroidBounds(const Mesh& mesh)
{
    Aabb bounds;
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index)
        bounds.extend(mesh.getTriangle(index).bounds().center());
    return bounds;
}

std::optional<double> computeBoundaryCost(const Mesh& mesh, std::span<const CentroidBin> bins,
                                          size_t boundary)
{
    std::array<Aabb, 2> boxes;
    std::array<size_t, 2> counts{};
    for (size_t index = 0; index < bins.size(); ++index) {
        boxes[index >= boundary].extend(bins[index].box);
        counts[index >= boundary] += bins[index].triangles.size();
    }
    if (counts[0] == 0 || counts[1] == 0)
        return std::nullopt;
    const double area = computeSahReferenceArea(mesh);
    return reportedSahModel.computeSplitCost(
        {computeHalfArea(boxes[0], true) / area, computeHalfArea(boxes[1], true) / area}, counts);
}

void appendSubtree(const NodeView& node, std::vector<FlatNode>& nodes)
{
    const size_t index = nodes.size();
    nodes.push_back({.node = node.index, .level = node.level});
    nodes[index].triangles.append_range(node.triangles());
    for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex) {
        nodes[index].children.push_back(nodes.size());
        appendSubtree(node.getChild(childIndex), nodes);
    }
    nodes[index].escape = nodes.size();
}

} // namespace

void requireSmallPlanarMesh(const Mesh& mesh)
{
    if (!mesh.planar || mesh.triangleCount() > maxIllustratedTriangleCount)
        throw Error(Text::tr("Expected a 2D mesh (a Drawing or the 2D sample scene) of at most %1 triangles.")
                        .arg(maxIllustratedTriangleCount));
}

std::vector<CentroidBin> fillCentroidBins(const Mesh& mesh, int binCount, uint32_t triangleCount)
{
    requireSmallPlanarMesh(mesh);
    const Aabb bounds = computeCentroidBounds(mesh);
    const float width = std::max(bounds.size().x, 1e-20f) / computeBinSpan(binCount);
    std::vector<CentroidBin> bins(binCount);
    for (int index = 0; index < binCount; ++index)
        bins[index] = {bounds.min.x + width * index, bounds.min.x + width * (index + 1)};
    for (uint32_t index = 0; index < std::min<uint32_t>(triangleCount, mesh.triangleCount()); ++index) {
        const Aabb box = mesh.getTriangle(index).bounds();
        CentroidBin& bin =
            bins[std::min(static_cast<int>((box.center().x - bounds.min.x) / width), binCount - 1)];
        bin.triangles.push_back(index);
        bin.box.extend(box);
    }
    if (triangleCount < mesh.triangleCount())
        return bins;
    for (size_t index = 0; index < bins.size(); ++index)
        bins[index].cost = computeBoundaryCost(mesh, bins, index + 1);
    CentroidBin& best = *std::ranges::min_element(
        bins, {}, [](const CentroidBin& bin) { return bin.cost.value_or(infinity); });
    best.isBest = best.cost.has_value();
    return bins;
}

uint32_t encodeMorton2d(glm::uvec2 cell)
{
    uint32_t code = 0;
    for (int bit = 15; bit >= 0; --bit)
        code = code << 2 | (cell.x >> bit & 1) << 1 | (cell.y >> bit & 1);
    return code;
}

MortonCodes computeMortonCodes(const Mesh& mesh, int bitsPerAxis)
{
    requireSmallPlanarMesh(mesh);
    const MortonGrid grid(computeCentroidBounds(mesh));
    const float extent = (1 << mortonBitsPerAxis) / grid.scale;
    MortonCodes codes{bitsPerAxis, {grid.origin, grid.origin + Vec3(extent, extent, 0)}};
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        const Vec2 position = (mesh.getTriangle(index).bounds().center() - grid.origin) * grid.scale;
        const glm::uvec2 cell = glm::uvec2(position) >> uint32_t(mortonBitsPerAxis - bitsPerAxis);
        codes.cells.push_back({index, cell, encodeMorton2d(cell)});
    }
    return codes;
}

std::vector<FlatNode> flattenDepthFirst(const Tree& tree)
{
    constexpr size_t maxNodeCount = 63;
    tree.accelerator.requireSingleLevel();
    const auto root = NodeView::fromRoot(tree.accelerator);
    if (!root || tree.accelerator.nodeCount() > maxNodeCount)
        throw Error(Text::tr("The node count of %1 is %2; expected 1 to %3.")
                        .arg(tree.label())
                        .arg(tree.accelerator.nodeCount())
                        .arg(maxNodeCount));
    std::vector<FlatNode> nodes;
    appendSubtree(*root, nodes);
    return nodes;
}

} // namespace raygrove::inline teaching
