// The node editor: a graph view with pan and zoom that maps mouse presses to gestures.
#pragma once

#include "ui/node_editor/breadcrumbs.h"
#include "ui/node_editor/node_painting.h"
#include "ui/node_editor/repaint_tracker.h"

#include <QPaintEvent>
#include <QResizeEvent>
#include <QTransform>

namespace raygrove::inline ui {

class NodeEditor : public Editor {
public:
    explicit NodeEditor(Document& targetDocument);

    Commands commands() override;
    QJsonObject state() const override;
    void restoreState(const QJsonObject& state) override;
    /// Returns the fields and buttons that are in view.
    std::vector<PaintedControl> listControls() override;

    const GraphLayout& graphLayout() const { return m_layout; }
    const Graph& nestedGraph() const { return m_layout.graph; }
    /// The group whose members are shown, or empty for the top level.
    const QString& groupId() const { return m_groupId; }
    /// Restores the pan and zoom that the group was left with.
    void showGroup(const QString& id);
    void updateLayout();
    std::vector<Breadcrumb> breadcrumbs() const
    {
        return layOutBreadcrumbs(nestedGraph(), m_groupId, width());
    }
    /// The selected nodes among those that are shown.
    NodeIds selectedIds() const;
    /// Returns null unless the document's active node is shown.
    const NodeShape* findActiveShape() const { return m_layout.findNodeShape(document.activeNodeId()); }

    /// Edits the nested graph as one undo step, without moving the view. Returns whether it succeeded.
    bool applyEdit(const GraphEdit& graphEdit);
    /// Links the node, or the source of a group's first output, to the preview Viewer.
    void showInViewport(const QString& id);

    /// Maps scene coordinates to widget coordinates.
    QTransform sceneToWidgetTransform() const;
    QPointF mapToScene(QPointF widgetPosition) const
    {
        return sceneToWidgetTransform().inverted().map(widgetPosition);
    }
    QPointF scenePointerPosition() const { return mapToScene(pointer().position); }
    const SocketShape* findSocket(QPointF widgetPosition) const;

    /// Fits the view to the nodes in `ids`, or to the entire graph if `ids` is empty.
    void fitNodesInView(const NodeIds& ids = {});
    /// Zooms out if the nodes `ids` are not entirely visible.
    void revealNodes(const NodeIds& ids);
    void zoomBy(double factor, QPointF pivot);
    void beginRename(const QString& id);

protected:
    std::vector<StatusHint> idleHints() const override;
    std::unique_ptr<Gesture> handlePress(Qt::MouseButton button) override;
    void handleHover() override;
    QString getToolTip(QPointF widgetPosition) const override;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    std::unique_ptr<Gesture> handleLeftPress();
    std::unique_ptr<Gesture> handleNodePress(const NodeShape& shape);
    std::unique_ptr<Gesture> handleRightPress();
    std::unique_ptr<Gesture> makePanGesture();
    void updateChangedNodes();
    void panBy(QPointF pixelDelta);
    void fitRectInView(const QRectF& rect);
    QRectF getVisibleRect() const { return sceneToWidgetTransform().inverted().mapRect(QRectF(rect())); }

    /// Returns the node whose border, rather than a socket, is under the pointer.
    const NodeShape* findHoveredBorder() const;

    GraphLayout m_layout;
    RepaintTracker m_repaintTracker{*this};
    QString m_groupId;
    QHash<QString, std::pair<QPointF, double>> m_groupViews; ///< By group id, a manual center and zoom.
    bool m_isEditing = false;
    QPointF m_center;
    double m_zoom = 1;
    bool m_fitsGraph = true; ///< Fit the graph on resize; cleared by a manual pan or zoom.
};

} // namespace raygrove::inline ui
