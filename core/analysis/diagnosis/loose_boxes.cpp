#include "core/analysis/diagnosis/loose_boxes.h"

#include "core/base/rounding.h"
#include "core/trace/node_path.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace raygrove::inline analysis {
namespace {

/// A side of an AABB that lies outside the AABB's contents.
struct LooseFace {
    int axis;
    bool isMax, isAtOrigin, isAtParent;
    double excess;
    double relativeExcess; ///< To the size of the contents on `axis`.
};

std::vector<LooseFace> sampleLooseFaces(const Tree& tree, const Bvh& refitted, const Progress& progress)
{
    const Bvh& bvh = *tree.accelerator.getIf<Bvh>();
    const std::vector<uint32_t>& parents = getParentIndices(tree);
    // Smaller differences are rounding in a tree file.
    const double tolerance = 1e-4 * getMaxComponent(tree.mesh->bounds.size());
    std::vector<LooseFace> faces;
    for (size_t node = 0; node < bvh.nodes.size(); node += 1 + bvh.nodes.size() / 20'000) {
        progress.throwIfCancelled();
        const Aabb& tightBox = refitted.nodes[node].box;
        for (int side = 0; side < 6; ++side) {
            const int axis = side % 3;
            const auto getCoordinate = [&](const Aabb& box) -> double {
                return (side < 3 ? box.min : box.max)[axis];
            };
            const double coordinate = getCoordinate(bvh.nodes[node].box);
            if (const double excess = (coordinate - getCoordinate(tightBox)) * (side < 3 ? -1 : 1);
                excess > tolerance)
                faces.push_back({axis, side >= 3, std::abs(coordinate + tree.mesh->offset[axis]) <= tolerance,
                                 node != 0 && coordinate == getCoordinate(bvh.nodes[parents[node]].box),
                                 excess, excess / std::max<double>(tightBox.size()[axis], tolerance)});
        }
    }
    return faces;
}

} // namespace

LooseBoxPattern findLooseBoxPattern(const Tree& tree, const Bvh& refitted, const Progress& progress)
{
    using enum LooseBoxPattern::Kind;
    std::vector<LooseFace> faces = sampleLooseFaces(tree, refitted, progress);
    if (faces.empty())
        return {};
    const auto isDominant = [&](const auto& predicate) {
        return double(std::ranges::count_if(faces, predicate)) >= 0.9 * faces.size();
    };
    if (isDominant(&LooseFace::isAtOrigin)) {
        std::erase_if(faces, std::not_fn(&LooseFace::isAtOrigin));
        if (std::ranges::all_of(faces, &LooseFace::isMax))
            return {MaxAtOrigin};
        return {std::ranges::none_of(faces, &LooseFace::isMax) ? MinAtOrigin : ContainsOrigin};
    }
    for (const auto& [kind, member] : {std::pair(ConstantPadding, &LooseFace::excess),
                                       std::pair(ProportionalPadding, &LooseFace::relativeExcess)}) {
        std::ranges::nth_element(faces, faces.begin() + faces.size() / 2, {}, member);
        const double median = faces[faces.size() / 2].*member;
        if (faces.size() >= 12 && isDominant([&](const LooseFace& face) {
                return std::abs(face.*member - median) <= 0.05 * median;
            }))
            return {kind, median};
    }
    for (int axis = 0; axis < 3 && faces.size() >= 12; ++axis)
        if (isDominant([&](const LooseFace& face) { return face.axis == axis; }))
            return {.kind = SingleAxis, .axis = axis};
    // A child that is cut from its parent's AABB inherits five of its six sides.
    const bool isInherited =
        double(std::ranges::count_if(faces, &LooseFace::isAtParent)) >= 0.75 * faces.size();
    return {isInherited ? InheritedFromParent : Unknown};
}

Text describeLooseBoxes(const LooseBoxPattern& pattern)
{
    using enum LooseBoxPattern::Kind;
    const double percent = std::round(100 * pattern.padding);
    switch (pattern.kind) {
    case MaxAtOrigin:
        return Text::tr("Loose AABBs: no max is below 0. Bounds max is probably initialized to 0 or FLT_MIN "
                        "instead of -FLT_MAX.");
    case MinAtOrigin:
        return Text::tr(
            "Loose AABBs: no min is above 0. Bounds min is probably initialized to 0 instead of FLT_MAX.");
    case ContainsOrigin:
        return Text::tr(
            "Loose AABBs: they extend to the origin. Bounds are probably initialized to 0 instead of empty.");
    case InheritedFromParent:
        return Text::tr("Loose AABBs: they keep the sides of their parents. Bounds are probably not "
                        "recomputed after a split.");
    case ConstantPadding:
        return Text::tr("Loose AABBs: they are padded by %1 on each side.")
            .arg(roundToDigits(pattern.padding, 2));
    case ProportionalPadding:
        return Text::tr("Loose AABBs: they are padded by %1% of their size on each side.").arg(percent);
    case SingleAxis:
        return Text::tr("Loose AABBs: they exceed their contents only on the %1 axis.")
            .arg(std::string(1, "XYZ"[pattern.axis]));
    case Unknown:
        break;
    }
    return Text::tr("Loose AABBs: they are larger than their contents.");
}

} // namespace raygrove::inline analysis
