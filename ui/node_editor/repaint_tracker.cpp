#include "ui/node_editor/repaint_tracker.h"

#include <tuple>
#include <utility>

namespace raygrove::inline ui {

void RepaintTracker::updateChangedNodes(const GraphLayout& layout, const Document& document,
                                        const QTransform& sceneToWidget)
{
    const QHash<QString, NodeAppearance> previousAppearances = std::exchange(m_appearances, {});
    for (const NodeShape& shape : layout.nodes) {
        const NodeAppearance& appearance = m_appearances[shape.node.id] =
            getNodeAppearance(shape, layout, document);
        const auto previous = previousAppearances.find(shape.node.id);
        // A message's extent is known only while it is painted.
        if (previous == previousAppearances.end() || previous->message != appearance.message)
            m_widget.update();
        else if (*previous != appearance)
            m_widget.update(sceneToWidget.mapRect(shape.body + nodePaintMargins).toAlignedRect());
    }
}

bool haveSameGeometry(const GraphLayout& first, const GraphLayout& second)
{
    const auto tieLink = [](const LinkShape& shape) { return std::tie(shape.link, shape.path, shape.color); };
    const auto tieFrame = [](const FrameShape& shape) { return std::tie(shape.frame, shape.rect); };
    const auto tieNode = [](const NodeShape& shape) {
        return std::tie(shape.node.id, shape.body, shape.copyCount);
    };
    return first.graph.hierarchy == second.graph.hierarchy &&
           std::ranges::equal(first.nodes, second.nodes, {}, tieNode, tieNode) &&
           std::ranges::equal(first.links, second.links, {}, tieLink, tieLink) &&
           std::ranges::equal(first.frames, second.frames, {}, tieFrame, tieFrame);
}

} // namespace raygrove::inline ui
