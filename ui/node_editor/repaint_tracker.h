// Limits the repaints of the node editor to the nodes that have changed.
#pragma once

#include "ui/node_editor/node_painting.h"

#include <QTransform>
#include <QWidget>

namespace raygrove::inline ui {

class RepaintTracker {
public:
    explicit RepaintTracker(QWidget& widget) : m_widget(widget) {}

    /// Schedules a repaint of only the nodes whose appearance has changed since the last call.
    void updateChangedNodes(const GraphLayout& layout, const Document& document,
                            const QTransform& sceneToWidget);

private:
    QWidget& m_widget;
    QHash<QString, NodeAppearance> m_appearances; ///< By node id.
};

/// Returns whether the layouts differ at most in the contents of their nodes, which RepaintTracker covers.
bool haveSameGeometry(const GraphLayout& first, const GraphLayout& second);

} // namespace raygrove::inline ui
