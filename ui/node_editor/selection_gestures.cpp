#include "core/graph/edits.h"
#include "ui/node_editor/node_gestures.h"
#include "ui/node_editor/node_painting.h"

#include <QPen>

namespace raygrove::inline ui {
namespace {

class BoxSelectGesture : public Gesture {
public:
    explicit BoxSelectGesture(NodeEditor& editor)
        : m_editor(editor), m_box(editor.scenePointerPosition(), QSizeF(0, 0))
    {
    }

    void move(const PointerState& pointer) override
    {
        m_box.setBottomRight(m_editor.mapToScene(pointer.position));
    }

    void finish(const PointerState& pointer) override
    {
        NodeIds intersectedIds;
        for (const NodeShape& shape : m_editor.graphLayout().nodes)
            if (shape.body.intersects(m_box.normalized()))
                intersectedIds += shape.node.id;
        const NodeIds& previousSelection = m_editor.document.selection();
        if (pointer.modifiers & Qt::ControlModifier)
            m_editor.document.selectNodes(previousSelection - intersectedIds);
        else
            m_editor.document.selectNodes(
                pointer.modifiers & Qt::ShiftModifier ? previousSelection + intersectedIds : intersectedIds);
    }

    void paint(QPainter& painter) const override
    {
        painter.setPen(QPen(theme().text, 0, Qt::DashLine));
        painter.setBrush(QColor(128, 128, 128, 30));
        painter.drawRect(m_box.normalized());
    }

private:
    NodeEditor& m_editor;
    QRectF m_box;
};

class MoveNodesGesture : public Gesture {
public:
    MoveNodesGesture(NodeEditor& editor, MoveOptions options)
        : m_editor(editor), m_ids(editor.selectedIds()), m_start(editor.scenePointerPosition()),
          m_options(std::move(options))
    {
    }

    void move(const PointerState& pointer) override
    {
        const QPointF delta = m_editor.mapToScene(pointer.position) - m_start;
        m_hasMoved = m_hasMoved || delta.manhattanLength() * m_editor.sceneToWidgetTransform().m11() > 3;
        if (!m_hasMoved)
            return;
        m_offset = pointer.modifiers & Qt::ControlModifier ? (delta / 20).toPoint() * 20 : delta.toPoint();
        m_editor.document.previewNestedEdit([this](Graph& graph) { applyOffset(graph); });
        m_targetLink = findLinkUnderNode();
    }

    void finish(const PointerState&) override
    {
        Document& document = m_editor.document;
        if (!m_hasMoved && !m_options.clickedId.isEmpty())
            return document.selectNodes({m_options.clickedId});
        const FrameShape* targetFrame = m_editor.graphLayout().findFrame(m_editor.scenePointerPosition());
        document.previewNestedEdit(
            [&, frameId = targetFrame && m_hasMoved ? targetFrame->frame.id : QString()](Graph& graph) {
                applyOffset(graph);
                if (m_targetLink)
                    insertNodeOnLink(graph, getRegistry(), *m_ids.begin(), *m_targetLink);
                for (Node& node : graph.nodes)
                    if (m_ids.contains(node.id) && node.frame.isEmpty())
                        node.frame = frameId;
                if (m_targetLink || m_options.avoidsOverlap)
                    moveToFreeSpace(graph, getRegistry(), m_ids);
            });
        commitMove();
    }

    void cancel() override
    {
        m_editor.document.cancelPreview();
        if (m_options.avoidsOverlap)
            m_editor.document.previewNestedEdit(
                [&](Graph& graph) { moveToFreeSpace(graph, getRegistry(), m_ids); });
        commitMove();
    }

    void paint(QPainter& painter) const override
    {
        for (const LinkShape& shape : m_editor.graphLayout().links)
            if (shape.link == m_targetLink)
                paintLink(painter, shape.path, theme().text);
    }

    std::vector<StatusHint> hints() const override
    {
        return {{"left", {}, Text::tr("Confirm")},
                {{}, "Ctrl", Text::tr("Snap")},
                {{}, "Esc", Text::tr("Cancel")}};
    }

private:
    void commitMove()
    {
        // The links now avoid the dropped nodes.
        m_editor.updateLayout();
        if (!m_options.avoidsOverlap)
            return m_editor.document.commitPreview();
        // Adding and placing nodes is one undo step.
        m_editor.document.amendWithPreview();
        m_editor.revealNodes(m_ids);
    }

    void applyOffset(Graph& graph) const
    {
        if (m_options.detachesLinks)
            detachNodes(graph, getRegistry(), m_ids);
        for (Node& node : graph.nodes)
            if (m_ids.contains(node.id))
                node.position += m_offset;
    }

    std::optional<Link> findLinkUnderNode() const
    {
        const Graph& graph = m_editor.nestedGraph();
        const QString id = m_ids.size() == 1 && !m_options.detachesLinks ? *m_ids.begin() : QString();
        const NodeShape* shape = m_editor.graphLayout().findNodeShape(id);
        if (!shape || std::ranges::any_of(graph.links, [&](const Link& link) {
                return link.from.node == id || link.to.node == id;
            }))
            return std::nullopt;
        const QRectF body = shape->body;
        auto intersections = m_editor.graphLayout().findLinkIntersections(
            QPolygonF({QPointF(body.center().x(), body.top()), QPointF(body.center().x(), body.bottom())}));
        std::ranges::sort(intersections, {}, [&](const auto& intersection) {
            return std::abs(intersection.second.y() - m_editor.scenePointerPosition().y());
        });
        for (const auto& [link, point] : intersections)
            if (Graph trialGraph = graph; insertNodeOnLink(trialGraph, getRegistry(), id, link))
                return link;
        return std::nullopt;
    }

    NodeEditor& m_editor;
    NodeIds m_ids;
    QPointF m_start;
    QPoint m_offset;
    MoveOptions m_options;
    bool m_hasMoved = false;
    std::optional<Link> m_targetLink;
};

class ResizeNodeGesture : public Gesture {
public:
    ResizeNodeGesture(NodeEditor& editor, const NodeShape& shape)
        : m_editor(editor), m_id(shape.node.id), m_body(shape.body),
          m_startX(editor.scenePointerPosition().x())
    {
    }

    void move(const PointerState& pointer) override
    {
        const bool isLeftBorder = m_startX < m_body.center().x();
        const double delta = std::round(m_editor.mapToScene(pointer.position).x() - m_startX);
        m_editor.document.previewNestedEdit([&](Graph& graph) {
            Node& node = graph.at(m_id);
            node.width =
                std::clamp(m_body.width() + (isLeftBorder ? -delta : delta), minNodeWidth, maxNodeWidth);
            node.position.setX(isLeftBorder ? m_body.right() - node.width : m_body.left());
        });
    }

    void finish(const PointerState&) override { m_editor.document.commitPreview(); }
    void cancel() override { m_editor.document.cancelPreview(); }

private:
    NodeEditor& m_editor;
    QString m_id;
    QRectF m_body;
    double m_startX;
};

} // namespace

std::unique_ptr<Gesture> makeBoxSelectGesture(NodeEditor& editor)
{
    return std::make_unique<BoxSelectGesture>(editor);
}

std::unique_ptr<Gesture> makeMoveGesture(NodeEditor& editor, MoveOptions options)
{
    return std::make_unique<MoveNodesGesture>(editor, std::move(options));
}

std::unique_ptr<Gesture> makeResizeGesture(NodeEditor& editor, const NodeShape& shape)
{
    return std::make_unique<ResizeNodeGesture>(editor, shape);
}

} // namespace raygrove::inline ui
