#include "core/figure/scene/box_palette.h"

#include "core/analysis/subtree_metrics.h"
#include "core/figure/style.h"

#include <cmath>

namespace raygrove::inline figure {
namespace {

constexpr int firstNodeColorIndex = overlapColorIndex + 1;
constexpr int costStepCount = 32;
constexpr std::array<QRgb, 8> siblingColors{0x3fb4ff, 0xffa21f, 0x35d99a, 0xff5d52,
                                            0xb48cff, 0xf5e642, 0x8fe8ee, 0xff8ad0};

} // namespace

QColor getSiblingColor(std::optional<uint32_t> childIndex)
{
    return childIndex ? siblingColors[*childIndex % siblingColors.size()] : QRgb{0xe6e6e6};
}

QColor getCostColor(double fraction)
{
    // The dark end of the colormap would vanish against the outline of a line.
    return sampleViridis(std::lerp(0.3, 1.0, fraction));
}

BoxPalette::BoxPalette(const Tree& tree, BoxColoring coloring, const Progress& progress)
    : m_tree(tree), m_coloring(coloring)
{
    const auto computeColor = [&](int step) {
        if (coloring == BoxColoring::Sibling)
            return getSiblingColor(step > 0 ? std::optional<uint32_t>(step - 1) : std::nullopt);
        return coloring == BoxColoring::Cost ? getCostColor(1 - std::min(double(step) / costStepCount, 1.0))
                                             : getLevelColor(step);
    };
    m_colors[overlapColorIndex] = QColor(overlapColor).rgb();
    for (int index = firstNodeColorIndex; index < std::ssize(m_colors); ++index)
        m_colors[index] = computeColor(index - firstNodeColorIndex).rgb();

    const auto root = NodeView::fromRoot(tree.accelerator);
    if (coloring != BoxColoring::Cost || !root)
        return;
    m_subtreeCosts = computeSubtreeMetrics(tree, progress).sahCosts;
    m_maxCostByLevel.resize(tree.depth() + 1, std::numeric_limits<float>::min());
    root->visitDepthFirst([&](const NodeView& node) {
        m_maxCostByLevel[node.level] = std::max(m_maxCostByLevel[node.level], m_subtreeCosts[node.index]);
        return true;
    });
}

ColorIndex BoxPalette::getIndex(const NodeView& node) const
{
    if (m_coloring == BoxColoring::Cost)
        return firstNodeColorIndex +
               std::lround(costStepCount * (1 - m_subtreeCosts[node.index] / m_maxCostByLevel[node.level]));
    if (m_coloring == BoxColoring::Level || node.level == 0)
        return firstNodeColorIndex + node.level;
    const uint32_t firstSibling =
        m_tree.accelerator.getChildRange(getParentIndices(m_tree)[node.index]).first;
    return firstNodeColorIndex + 1 + (node.index - firstSibling) % siblingColors.size();
}

ColorIndex BoxPalette::getBlasIndex(const NodeView& tlasLeaf, int level, uint32_t childIndex) const
{
    if (m_coloring == BoxColoring::Cost)
        return getIndex(tlasLeaf);
    return firstNodeColorIndex +
           (m_coloring == BoxColoring::Level ? level : 1 + childIndex % siblingColors.size());
}

} // namespace raygrove::inline figure
