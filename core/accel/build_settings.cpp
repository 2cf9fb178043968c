#include "core/accel/build_settings.h"

#include "core/base/number_parsing.h"
#include "core/base/overloaded.h"

#include <format>

namespace raygrove::inline accel {

std::span<const BuildSettingInfo> getBuildSettingInfos()
{
    static const std::vector<BuildSettingInfo> infos{
        {"leaf", &BuildSettings::leafSize, 1, 1'000'000, 1, Text::tr("Leaf size"),
         Text::tr("A node with at most this many triangles is a leaf."), Text::tr("%1, leaf size %2")},
        {"depth", &BuildSettings::maxDepth, 0, maxTreeDepth, 1, Text::tr("Max depth"),
         Text::tr("The max tree depth. Automatic is 64 for a BVH, 16 for an octree, and 8 + 1.3 log₂ N for a "
                  "KD-tree, or 1.5 times that below a lookahead split."),
         Text::tr("%1, max depth %2")},
        {"ct", &BuildSettings::traversalCost, 0, 10'000, 0.1, Text::tr("Traversal cost (Ct)"),
         Text::tr("The SAH cost of traversing one node."), Text::tr("%1, Ct %2")},
        {"ci", &BuildSettings::intersectionCost, 0.001, 10'000, 0.1, Text::tr("Intersection cost (Ci)"),
         Text::tr("The SAH cost of one ray-triangle intersection test."), Text::tr("%1, Ci %2")},
        {"bins", &BuildSettings::binCount, 2, maxBinCount, 1, Text::tr("Bins"),
         Text::tr("The number of bins per axis."), Text::tr("%1, %2 bins")},
        {"bonus", &BuildSettings::emptyBonus, 0, 1, 0.01, Text::tr("Empty-space bonus"),
         Text::tr("The fraction by which the SAH cost is reduced for a split with an empty child."),
         Text::tr("%1, empty-space bonus %2")},
        {"lookahead", &BuildSettings::lookaheadDepth, 0, 8, 1, Text::tr("Lookahead depth"),
         Text::tr("Where no single plane lowers the SAH cost, a midpoint split is made if this many levels "
                  "together do. 0 is purely greedy."),
         Text::tr("%1, lookahead %2")},
        {"max_leaf", &BuildSettings::maxLeafSize, 0, 1'000'000, 1, Text::tr("Max leaf size"),
         Text::tr("A node with more triangles is split even if the SAH prefers a leaf. 0 is no limit."),
         Text::tr("%1, max leaf size %2")},
        {"radius", &BuildSettings::searchRadius, 1, 256, 1, Text::tr("Search radius"),
         Text::tr("The number of clusters on each side, in Morton order, that are searched for the nearest "
                  "neighbor."),
         Text::tr("%1, search radius %2")},
        {"presplit", &BuildSettings::presplitBudget, 0, 8, 0.1, Text::tr("Pre-splitting budget"),
         Text::tr("Triangles with loose AABBs are split before the build, adding at most this many "
                  "references per triangle on average."),
         Text::tr("%1, pre-splitting %2")},
        {"quantize", &BuildSettings::quantizationBitCount, 0, 16, 1, Text::tr("Quantization bits"),
         Text::tr("Each child AABB is rounded outward to this many bits per coordinate within its parent. 0 "
                  "keeps floats."),
         Text::tr("%1, %2-bit AABBs")},
        {"reinsert", &BuildSettings::reinsertionPassCount, 0, 100, 1, Text::tr("Reinsertion passes"),
         Text::tr("Optimization passes that reinsert subtrees at the position with the min surface area "
                  "increase."),
         Text::tr("%1, reinsertion ×%2")},
        {"width", &BuildSettings::branchingFactor, 2, 16, 1, Text::tr("Branching factor"),
         Text::tr("The max number of children per node: 4 for BVH4, 8 for BVH8."), Text::tr("%1, %2-wide")},
        {"density", &BuildSettings::gridDensity, 0.001, 10'000, 0.5, Text::tr("Density"),
         Text::tr("The number of grid cells per triangle."), Text::tr("%1, density %2")},
        {"rebraid", &BuildSettings::rebraidFactor, 1, 1024, 1, Text::tr("Rebraiding"),
         Text::tr("Opens overlapping instances into at most this many times as many TLAS entries. 1 is off."),
         Text::tr("%1, rebraiding ×%2")}};
    return infos;
}

const BuildSettingInfo* findBuildSetting(std::string_view key)
{
    const std::span infos = getBuildSettingInfos();
    const auto info = std::ranges::find(infos, key, &BuildSettingInfo::key);
    return info == infos.end() ? nullptr : &*info;
}

std::optional<double> BuildSettingInfo::getValue(const BuildSettings& settings) const
{
    return std::visit(Overloaded{[&](float BuildSettings::* field) {
                                     return parseFullToken<double>(std::format("{}", settings.*field));
                                 },
                                 [&](auto field) { return std::optional<double>(settings.*field); }},
                      member);
}

void BuildSettingInfo::setValue(BuildSettings& settings, double value) const
{
    std::visit(Overloaded{[&](float BuildSettings::* field) { settings.*field = static_cast<float>(value); },
                          [&](auto field) { settings.*field = static_cast<int>(value); }},
               member);
}

} // namespace raygrove::inline accel
