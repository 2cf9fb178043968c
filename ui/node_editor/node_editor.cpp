#include "ui/node_editor/node_editor.h"

#include "core/graph/group_edits.h"
#include "core/graph/link_routing.h"
#include "ui/controls/offscreen_painting.h"
#include "ui/controls/search.h"
#include "ui/document/graph_actions.h"
#include "ui/node_editor/node_commands.h"
#include "ui/node_editor/node_gestures.h"
#include "ui/node_editor/node_painting.h"

#include <QNativeGestureEvent>
#include <QScopedValueRollback>
#include <cmath>

namespace raygrove::inline ui {
namespace {

constexpr double minZoom = 0.05;
constexpr double maxZoom = 3;

/// Renames a tree, a group that has no linked copy, or else only the node.
void renameNode(Graph& nested, const QString& id, const QString& name)
{
    Node& node = nested.at(id);
    const NodeType* type = findNodeType(node, getRegistry());
    node.label.clear();
    if (node.isGroup() && !name.isEmpty() &&
        std::ranges::count(nested.nodes, node.definition, &Node::definition) == 1)
        getGroupDefinition(nested, id).name = name;
    else if (type && type->findParameter(nameParameterKey))
        node.parameters[nameParameterKey] = name;
    else
        node.label = name;
}

} // namespace

NodeEditor::NodeEditor(Document& targetDocument) : Editor(targetDocument), m_layout(targetDocument.graph())
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&document, &Document::graphChanged, this, &NodeEditor::updateLayout);
    connect(&document, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
    for (const auto signal : {&Document::resultsChanged, &Document::progressChanged})
        connect(&document, signal, this, &NodeEditor::updateChangedNodes);
}

Commands NodeEditor::commands()
{
    return makeNodeCommands(*this);
}

void NodeEditor::updateLayout()
{
    // An undo can remove the group that is shown.
    for (const QString& id : QStringList{m_groupId} + listAncestors(nestedGraph(), m_groupId) << QString())
        if (const Node* node = findAnyNode(document.graph(), id); id.isEmpty() || (node && node->isGroup())) {
            if (id != m_groupId)
                return showGroup(id);
            break;
        }
    const GraphLayout previousLayout = std::exchange(
        m_layout, GraphLayout(document.graph(), m_groupId, hasGesture() ? document.selection() : NodeIds()));
    NodeIds addedIds;
    for (const NodeShape& shape : m_layout.nodes)
        if (!previousLayout.findNodeShape(shape.node.id))
            addedIds += shape.node.id;
    if (!m_isEditing && !hasGesture()) {
        const bool outgrowsView = getVisibleRect().contains(previousLayout.computeBounds()) &&
                                  !getVisibleRect().contains(m_layout.computeBounds());
        if (m_fitsGraph &&
            (outgrowsView || !addedIds.empty() || m_layout.nodes.size() != previousLayout.nodes.size()))
            fitNodesInView();
        else
            revealNodes(addedIds);
    }
    updateChangedNodes();
    // The breadcrumbs and a gesture's overlay may show any part of the graph.
    if (!m_groupId.isEmpty() || hasGesture() || !haveSameGeometry(m_layout, previousLayout))
        update();
}

void NodeEditor::updateChangedNodes()
{
    m_repaintTracker.updateChangedNodes(m_layout, document, sceneToWidgetTransform());
}

void NodeEditor::showGroup(const QString& id)
{
    m_groupViews.remove(m_groupId);
    if (!m_fitsGraph)
        m_groupViews[m_groupId] = {m_center, m_zoom};
    const Node* node = findAnyNode(document.graph(), id);
    m_groupId = node && node->isGroup() ? node->id : QString();
    m_layout = GraphLayout(document.graph(), m_groupId);
    fitNodesInView();
    if (m_groupViews.contains(m_groupId)) {
        std::tie(m_center, m_zoom) = m_groupViews[m_groupId];
        m_fitsGraph = false;
    }
}

NodeIds NodeEditor::selectedIds() const
{
    NodeIds ids = document.selection();
    ids.removeIf([&](const QString& id) { return !m_layout.findNodeShape(id); });
    return ids;
}

bool NodeEditor::applyEdit(const GraphEdit& graphEdit)
{
    const QScopedValueRollback rollback(m_isEditing, true);
    return document.applyNestedEdit(graphEdit);
}

void NodeEditor::showInViewport(const QString& id)
{
    QString nodeId = id;
    if (const NodeShape* shape = m_layout.findNodeShape(id);
        shape && shape->node.interfaceType && !shape->type->outputs.empty())
        for (const Socket& source : resolveOutput(nestedGraph(), {id, shape->type->outputs.front().key}))
            nodeId = source.node;
    if (document.graph().find(nodeId))
        Q_EMIT document.viewRequested(previewNode(document, nodeId));
}

QJsonObject NodeEditor::state() const
{
    QJsonObject fields =
        m_fitsGraph ? QJsonObject() : QJsonObject{{"x", m_center.x()}, {"y", m_center.y()}, {"zoom", m_zoom}};
    if (!m_groupId.isEmpty())
        fields["group"] = m_groupId;
    return fields;
}

void NodeEditor::restoreState(const QJsonObject& state)
{
    showGroup(state["group"].toString());
    m_groupViews.clear();
    m_fitsGraph = !state.contains("zoom");
    m_center = {std::clamp(state["x"].toDouble(), -1e6, 1e6), std::clamp(state["y"].toDouble(), -1e6, 1e6)};
    m_zoom = std::clamp(state["zoom"].toDouble(1), minZoom, maxZoom);
}

std::vector<PaintedControl> NodeEditor::listControls()
{
    std::vector<PaintedControl> controls;
    for (const NodeShape& shape : m_layout.nodes) {
        for (const Field& field : shape.fields)
            if (const QRectF pixelRect = sceneToWidgetTransform().mapRect(field.rect);
                pixelRect.intersects(rect()))
                controls.push_back(makeFieldControl(field, pixelRect, *this));
        if (const QRectF pixelRect = sceneToWidgetTransform().mapRect(shape.button);
            pixelRect.intersects(rect()))
            controls.push_back(
                {.id = "write:" + shape.node.id,
                 .rect = pixelRect,
                 .name = localize(Text::tr("Write File")),
                 .activate = [this, id = shape.node.id] { Q_EMIT document.writeRequested(id); }});
    }
    return controls;
}

QTransform NodeEditor::sceneToWidgetTransform() const
{
    const double scale = m_zoom * theme().scale;
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-m_center.x(), -m_center.y());
}

const SocketShape* NodeEditor::findSocket(QPointF widgetPosition) const
{
    return m_layout.findSocket(mapToScene(widgetPosition), 9);
}

void NodeEditor::fitRectInView(const QRectF& rect)
{
    m_center = rect.center();
    m_zoom =
        std::clamp(std::min(width() / rect.width(), height() / rect.height()) / theme().scale, minZoom, 1.1);
    update();
}

void NodeEditor::fitNodesInView(const NodeIds& ids)
{
    // The vertical margins keep the nodes of a group clear of the breadcrumbs.
    const double margin = m_groupId.isEmpty() ? 10 : 30;
    fitRectInView(m_layout.computeBounds(ids).adjusted(-14, -margin, 14, margin));
    m_fitsGraph = ids.empty();
}

void NodeEditor::revealNodes(const NodeIds& ids)
{
    const QRectF visibleRect = getVisibleRect();
    if (const QRectF bounds = m_layout.computeBounds(ids); !ids.empty() && !visibleRect.contains(bounds))
        fitRectInView(visibleRect | bounds.adjusted(-14, -10, 14, 10));
}

void NodeEditor::panBy(QPointF pixelDelta)
{
    m_center -= pixelDelta / (m_zoom * theme().scale);
    m_fitsGraph = false;
    update();
}

void NodeEditor::zoomBy(double factor, QPointF pivot)
{
    const QPointF anchor = mapToScene(pivot);
    m_zoom = std::clamp(m_zoom * factor, minZoom, maxZoom);
    panBy(pivot - sceneToWidgetTransform().map(anchor));
}

void NodeEditor::beginRename(const QString& id)
{
    if (const NodeShape* shape = m_layout.findNodeShape(id))
        return openInlineEditor(this, sceneToWidgetTransform().mapRect(shape->header()).toRect(),
                                localize(getNodeTitle(shape->node, getRegistry())),
                                [this, id](const QString& text) {
                                    applyEdit([&](Graph& graph) { renameNode(graph, id, text.trimmed()); });
                                });
    for (const FrameShape& shape : m_layout.frames)
        if (shape.frame.id == id)
            openInlineEditor(this,
                             sceneToWidgetTransform()
                                 .mapRect(QRectF(shape.rect.topLeft(), QSizeF(shape.rect.width(), 24)))
                                 .toRect(),
                             shape.frame.label, [this, id](const QString& text) {
                                 applyEdit([&](Graph& graph) {
                                     for (NodeFrame& frame : graph.frames)
                                         frame.label = frame.id == id ? text.trimmed() : frame.label;
                                 });
                             });
}

std::vector<StatusHint> NodeEditor::idleHints() const
{
    return {{"left", {}, Text::tr("Select")},
            {"middle", {}, Text::tr("Pan")},
            {{}, "Shift+A", Text::tr("Add")},
            {"left", "Ctrl+Shift", Text::tr("View node")},
            {"right", "Ctrl", Text::tr("Cut links")},
            {"right", "Shift", Text::tr("Reroute")},
            {"right", "Ctrl+Alt", Text::tr("Mute links")},
            {{}, "Tab", Text::tr("Enter or exit group")},
            {"left", "Alt", Text::tr("Detach or pan")}};
}

std::unique_ptr<Gesture> NodeEditor::makePanGesture()
{
    return std::make_unique<DragGesture>(pointer(), [this](QPointF delta) { panBy(delta); });
}

std::unique_ptr<Gesture> NodeEditor::handlePress(Qt::MouseButton button)
{
    if (button == Qt::MiddleButton)
        return makePanGesture();
    return button == Qt::LeftButton ? handleLeftPress() : handleRightPress();
}

std::unique_ptr<Gesture> NodeEditor::handleLeftPress()
{
    for (const Breadcrumb& breadcrumb : breadcrumbs()) {
        if (breadcrumb.rect.contains(pointer().position)) {
            showGroup(breadcrumb.groupId);
            return {};
        }
    }
    const NodeShape* shape = m_layout.findNode(scenePointerPosition());
    if (shape && pointer().modifiers == (Qt::ControlModifier | Qt::ShiftModifier)) {
        const QString id = shape->node.id;
        document.selectNodes({id});
        showInViewport(id);
        return {};
    }
    if (const SocketShape* socket = findSocket(pointer().position);
        socket && (!shape || (shape->node.id == socket->socket.node && !shape->isReroute())))
        return makeLinkDragGesture(*this, *socket);
    if (const NodeShape* resizedShape = findHoveredBorder())
        return makeResizeGesture(*this, *resizedShape);
    if (shape)
        return handleNodePress(NodeShape(*shape));
    if (pointer().modifiers & Qt::AltModifier)
        return makePanGesture();
    // Only the label drags a frame, so that box selection can start in its interior.
    if (const FrameShape* frame = m_layout.findFrame(scenePointerPosition());
        frame && scenePointerPosition().y() < frame->rect.top() + 28) {
        NodeIds memberIds;
        for (const Node& node : nestedGraph().nodes)
            if (node.frame == frame->frame.id)
                memberIds += node.id;
        document.selectNodes(memberIds);
        return makeMoveGesture(*this, {});
    }
    return makeBoxSelectGesture(*this);
}

std::unique_ptr<Gesture> NodeEditor::handleNodePress(const NodeShape& shape)
{
    const QString& id = shape.node.id;
    const bool detachesLinks = pointer().modifiers & Qt::AltModifier;
    if (const Field* field = m_layout.findField(scenePointerPosition()); field && !detachesLinks)
        return handleFieldPress(Field(*field), sceneToWidgetTransform().mapRect(field->rect), *this);
    if (shape.button.contains(scenePointerPosition())) {
        Q_EMIT document.writeRequested(id);
        return {};
    }
    if (!shape.isReroute() &&
        QRectF(shape.body.topLeft(), QSizeF(20, nodeHeaderHeight)).contains(scenePointerPosition())) {
        applyEdit([&](Graph& graph) { graph.at(id).isCollapsed = !shape.node.isCollapsed; });
        return {};
    }
    const bool wasSelected = document.selection().contains(id);
    if (pointer().modifiers & Qt::ShiftModifier) {
        document.selectNodes(wasSelected ? document.selection() - NodeIds{id}
                                         : document.selection() + NodeIds{id},
                             wasSelected ? QString() : id);
        return {};
    }
    document.selectNodes(wasSelected ? document.selection() : NodeIds{id}, id);
    return makeMoveGesture(*this, {.detachesLinks = detachesLinks, .clickedId = id});
}

std::unique_ptr<Gesture> NodeEditor::handleRightPress()
{
    if (pointer().modifiers & Qt::ControlModifier)
        return makeLinkStrokeGesture(*this, pointer().modifiers & Qt::AltModifier ? LinkStroke::Mute
                                                                                  : LinkStroke::Cut);
    if (pointer().modifiers & Qt::ShiftModifier)
        return makeLinkStrokeGesture(*this, LinkStroke::Reroute);
    if (const SocketShape* socket = findSocket(pointer().position)) {
        if (const Commands socketCommands = makeGroupSocketCommands(*this, *socket);
            !socketCommands.empty()) {
            popUpMenu(this, globalPointerPosition(), socketCommands);
            return {};
        }
    }
    if (const Field* field = m_layout.findField(scenePointerPosition())) {
        popUpFieldMenu(*field, *this);
        return {};
    }
    const NodeShape* shape = m_layout.findNode(scenePointerPosition());
    const Text menuTitle = shape ? Text::tr("Node") : Text::tr("Add");
    if (shape && !document.selection().contains(shape->node.id))
        document.selectNodes({shape->node.id});
    Commands menuCommands = commands();
    std::erase_if(menuCommands, [&](const Command& command) {
        return command.menuPath.front() != menuTitle || command.label == Text::tr("Add Menu");
    });
    popUpMenu(this, globalPointerPosition(), menuCommands, 1);
    return {};
}

const NodeShape* NodeEditor::findHoveredBorder() const
{
    return findSocket(pointer().position) ? nullptr : m_layout.findNodeBorder(scenePointerPosition());
}

void NodeEditor::handleHover()
{
    setCursor(findHoveredBorder() ? Qt::SizeHorCursor : Qt::ArrowCursor);
    update();
}

QString NodeEditor::getToolTip(QPointF widgetPosition) const
{
    if (const SocketShape* shape = findSocket(widgetPosition)) {
        QStringList lines;
        for (const Socket& output :
             shape->isOutput ? std::vector{shape->socket} : nestedGraph().findSources(shape->socket))
            for (const Socket& source : resolveOutput(nestedGraph(), output))
                if (const Value* value = document.findValue(source))
                    lines += localize(Text::tr("%1: %2").arg(value->type->label).arg(value->summary));
        return lines.empty() ? localize(Text::tr("No value")) : lines.join('\n');
    }
    if (const Field* field = m_layout.findField(mapToScene(widgetPosition)))
        return formatFieldToolTip(*field, document);
    const NodeShape* shape = m_layout.findNode(mapToScene(widgetPosition));
    return shape && shape->type
               ? (localize(getNodeTitle(shape->node, getRegistry())) + '\n' + localize(shape->type->help) +
                  '\n' + localize(describeLinkedCopies(nestedGraph(), shape->node.id)))
                     .trimmed()
               : QString();
}

bool NodeEditor::event(QEvent* event)
{
    if (const auto* pinch = dynamic_cast<QNativeGestureEvent*>(event);
        pinch && pinch->gestureType() == Qt::ZoomNativeGesture)
        zoomBy(1 + pinch->value(), pinch->position());
    return Editor::event(event);
}

void NodeEditor::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto pointer = underMouse() && !hasGesture() ? std::optional(scenePointerPosition()) : std::nullopt;
    const QTransform transform = sceneToWidgetTransform();

    // The margin includes the grid dots on the border.
    const QRectF exposedSceneRect =
        transform.inverted().mapRect(QRectF(event->rect().adjusted(-3, -3, 3, 3)));
    paintOffscreen(painter, *this, event->rect(), theme().canvas, [&](QPainter& canvas) {
        canvas.setTransform(transform);
        paintGraph(canvas, m_layout, document, exposedSceneRect, pointer);
    });
    painter.setTransform(transform);
    painter.setFont(makeFigureFont());
    paintGesture(painter);
    paintBreadcrumbs(painter, breadcrumbs(), this->pointer().position);
}

void NodeEditor::resizeEvent(QResizeEvent*)
{
    if (m_fitsGraph)
        fitNodesInView();
}

void NodeEditor::wheelEvent(QWheelEvent* event)
{
    if (isTrackpadScroll(*event) && !(event->modifiers() & Qt::ControlModifier))
        panBy(event->pixelDelta().isNull() ? event->angleDelta() / 3 : event->pixelDelta());
    else
        zoomBy(std::pow(1.15, event->angleDelta().y() / 120.0), event->position());
}

void NodeEditor::mouseDoubleClickEvent(QMouseEvent* event)
{
    const QPointF point = mapToScene(event->position());
    const FrameShape* frame = m_layout.findFrame(point);
    const NodeShape* shape = m_layout.findNode(point);
    const bool isLeftClick = event->button() == Qt::LeftButton && !hasGesture();
    if (isLeftClick && shape && shape->node.isGroup() && !m_layout.findField(point) &&
        point.x() > shape->body.left() + 20)
        enterGroup(*this, QString(shape->node.id));
    else if (isLeftClick && frame && point.y() < frame->rect.top() + 28)
        beginRename(frame->frame.id);
    else
        mousePressEvent(event);
}

} // namespace raygrove::inline ui
