// Node-link diagram of a tree's top levels, with triangle indices below the leaves.
#pragma once

#include "core/figure/diagram.h"

namespace raygrove::inline figure {

class TreeDiagram : public Diagram {
public:
    TreeDiagram(std::shared_ptr<const Tree> tree, int lastLevel)
        : m_tree(std::move(tree)), m_lastLevel(lastLevel)
    {
    }

    /// Omits levels that do not fit in `area`.
    TooltipProvider paint(const Canvas& canvas, const QRectF& area) const override;

private:
    std::shared_ptr<const Tree> m_tree;
    int m_lastLevel;
};

} // namespace raygrove::inline figure
