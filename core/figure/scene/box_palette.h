// Assigns each drawn node a color: by level, by position among its siblings, or by cost.
#pragma once

#include "core/figure/view.h"
#include "core/trace/node_path.h"

#include <QColor>

namespace raygrove::inline figure {

/// An index into a BoxPalette. Where lines coincide, the lower index is drawn.
using ColorIndex = uint8_t;

inline constexpr ColorIndex overlapColorIndex = 0;
inline constexpr QRgb overlapColor = 0xff2fd0;

/// `childIndex` is not set for the root.
QColor getSiblingColor(std::optional<uint32_t> childIndex);
/// `fraction` is a subtree's SAH cost relative to the costliest subtree of its level.
QColor getCostColor(double fraction);

class BoxPalette {
public:
    /// `tree` must outlive the palette.
    BoxPalette(const Tree& tree, BoxColoring coloring, const Progress& progress);

    BoxColoring coloring() const { return m_coloring; }
    ColorIndex getIndex(const NodeView& node) const;
    /// For a node on `level` of a BLAS below `tlasLeaf`. By cost, it has the color of that leaf.
    ColorIndex getBlasIndex(const NodeView& tlasLeaf, int level, uint32_t childIndex) const;
    QRgb getColor(ColorIndex index) const { return m_colors[index]; }

private:
    const Tree& m_tree;
    BoxColoring m_coloring;
    std::array<QRgb, 256> m_colors{};
    std::vector<float> m_subtreeCosts, m_maxCostByLevel; ///< Only for BoxColoring::Cost.
};

} // namespace raygrove::inline figure
