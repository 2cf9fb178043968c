#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "ui/controls/search.h"
#include "ui/node_editor/link_paths.h"
#include "ui/node_editor/node_gestures.h"
#include "ui/node_editor/node_painting.h"

#include <QPen>

namespace raygrove::inline ui {
namespace {

/// Returns the keys and labels of the sockets of `type` that can be linked to `anchor`.
std::vector<Choice> findCompatibleSockets(const NodeType& type, const Graph& graph, const SocketShape& anchor)
{
    std::vector<Choice> sockets;
    if (!anchor.isOutput) {
        const NodeType* anchorNodeType = findNodeType(graph.at(anchor.socket.node), getRegistry());
        const std::optional<Input> input =
            anchorNodeType ? anchorNodeType->findInput(anchor.socket.key) : std::nullopt;
        for (const Output& output : type.outputs)
            if (input && input->acceptsType(output.type))
                sockets.push_back({output.key, output.label});
        return sockets;
    }
    const SocketType* sourceType = resolveOutputType(graph, getRegistry(), anchor.socket);
    for (const Input& input : type.inputs)
        if (input.acceptsType(sourceType))
            sockets.push_back({input.key, input.label});
    for (const Parameter& parameter : type.parameters)
        if (parameter.isNumber() && sourceType == &numberType())
            sockets.push_back({parameter.key, parameter.label});
    return sockets;
}

Link makeLink(const SocketShape& anchor, const Socket& endpoint)
{
    return anchor.isOutput ? Link{anchor.socket, endpoint} : Link{endpoint, anchor.socket};
}

class LinkDragGesture : public Gesture {
public:
    LinkDragGesture(NodeEditor& editor, const SocketShape& startSocket)
        : m_editor(editor), m_anchor(startSocket), m_start(editor.pointer().position),
          m_end(startSocket.center)
    {
        if (startSocket.isOutput)
            return;
        std::vector<Link> links;
        std::ranges::copy_if(editor.nestedGraph().links, std::back_inserter(links),
                             [&](const Link& link) { return link.to == startSocket.socket; });
        if (links.empty())
            return;
        // A collapsed node has one slot for all links.
        m_detachedIndex = startSocket.slotCount > 1
                              ? startSocket.findNearestSlot(editor.scenePointerPosition())
                              : links.size() - 1;
        if (const SocketShape* source =
                editor.graphLayout().findSocketShape(links[m_detachedIndex].from, true)) {
            m_detachedLink = links[m_detachedIndex];
            m_anchor = *source;
            m_end = startSocket.getSlotCenter(startSocket.findNearestSlot(editor.scenePointerPosition()));
        }
    }

    void move(const PointerState& pointer) override
    {
        const SocketShape* target = m_editor.findSocket(pointer.position);
        m_end = m_editor.mapToScene(pointer.position);
        if (target && target->isOutput != m_anchor.isOutput)
            m_end = target->getSlotCenter(isReordering(*target) ? target->findNearestSlot(m_end)
                                                                : target->slotCount - 1);
    }

    void finish(const PointerState& pointer) override
    {
        if ((pointer.position - m_start).manhattanLength() < 4)
            return;
        const SocketShape* target = m_editor.findSocket(pointer.position);
        const NodeShape* node = target ? m_editor.graphLayout().findNodeShape(target->socket.node)
                                       : m_editor.graphLayout().findNode(m_editor.scenePointerPosition());
        if (target && isReordering(*target))
            m_editor.applyEdit([&](Graph& graph) {
                moveInputLink(graph, target->socket, m_detachedIndex,
                              target->findNearestSlot(m_editor.scenePointerPosition()));
            });
        else if (target && target->isOutput != m_anchor.isOutput)
            makeConnectAction(target->socket)();
        else if (node)
            connectToNode(*node);
        else if (m_detachedLink)
            m_editor.applyEdit([this](Graph& graph) { std::erase(graph.links, m_detachedLink); });
        else
            popUpCompatibleNodeSearch();
    }

    void paint(QPainter& painter) const override
    {
        for (const LinkShape& shape : m_editor.graphLayout().links)
            if (shape.link == m_detachedLink)
                painter.strokePath(shape.path, QPen(theme().canvas, 3));
        paintLink(painter,
                  m_anchor.isOutput ? makeLinkPath(m_anchor.center, m_end)
                                    : makeLinkPath(m_end, m_anchor.center),
                  m_anchor.color);
    }

    std::vector<StatusHint> hints() const override
    {
        return {{"left", {}, Text::tr("Drop on a socket or node, or on the background to search")},
                {{}, "Esc", Text::tr("Cancel")}};
    }

private:
    bool isReordering(const SocketShape& target) const
    {
        return m_detachedLink && m_detachedLink->to == target.socket && target.slotCount > 1;
    }

    std::function<void()> makeConnectAction(const Socket& endpoint) const
    {
        return [&editor = m_editor, link = makeLink(m_anchor, endpoint), detachedLink = m_detachedLink] {
            editor.applyEdit([&](Graph& graph) {
                if (detachedLink != link)
                    std::erase(graph.links, detachedLink);
                addNestedLink(graph, getRegistry(), link);
            });
        };
    }

    /// Also offers numeric parameters that are hidden on the node.
    void connectToNode(const NodeShape& node)
    {
        Commands choices;
        for (const Choice& socket : node.type
                                        ? findCompatibleSockets(*node.type, m_editor.nestedGraph(), m_anchor)
                                        : std::vector<Choice>())
            choices.push_back({.label = socket.label, .run = makeConnectAction({node.node.id, socket.key})});
        if (choices.empty())
            Q_EMIT m_editor.document.statusMessage(
                localize(Text::tr("%1 has no socket compatible with socket \"%2\" of node \"%3\".")
                             .arg(getNodeTitle(node.node, getRegistry()))
                             .arg(toText(m_anchor.socket.key))
                             .arg(toText(m_anchor.socket.node))),
                true);
        else if (choices.size() == 1)
            choices.front().run();
        else
            popUpMenu(&m_editor, m_editor.globalPointerPosition(), choices);
    }

    void popUpCompatibleNodeSearch()
    {
        Commands choices;
        const QPointF nodePosition =
            m_editor.scenePointerPosition().toPoint() - QPointF(m_anchor.isOutput ? 0 : 140, 33);
        for (const NodeType& type : getRegistry().types) {
            for (const Choice& socket : findCompatibleSockets(type, m_editor.nestedGraph(), m_anchor)) {
                const auto addLinkedNode = [&editor = m_editor, &type, nodePosition, anchor = m_anchor,
                                            key = socket.key] {
                    QString id;
                    if (!editor.applyEdit([&](Graph& graph) {
                            id = addNode(graph, type, {}, nodePosition);
                            graph.at(id).parent = editor.groupId();
                            addNestedLink(graph, getRegistry(), makeLink(anchor, {id, key}));
                            moveToFreeSpace(graph, getRegistry(), {id});
                        }))
                        return;
                    editor.document.selectNodes({id});
                    editor.revealNodes({id});
                };
                choices.push_back({.menuPath = {socket.label},
                                   .label = type.label,
                                   .run = addLinkedNode,
                                   .help = type.help});
            }
        }
        popUpSearch(&m_editor, m_editor.globalPointerPosition(), Text::tr("Add a compatible node"), choices);
    }

    NodeEditor& m_editor;
    SocketShape m_anchor;
    QPointF m_start, m_end;
    std::optional<Link> m_detachedLink;
    size_t m_detachedIndex = 0; ///< Among the links into its input.
};

class LinkStrokeGesture : public Gesture {
public:
    LinkStrokeGesture(NodeEditor& editor, LinkStroke stroke)
        : m_editor(editor), m_stroke(stroke), m_polyline({editor.scenePointerPosition()})
    {
    }

    void move(const PointerState& pointer) override { m_polyline += m_editor.mapToScene(pointer.position); }

    void finish(const PointerState&) override
    {
        const auto intersections = m_editor.graphLayout().findLinkIntersections(m_polyline);
        m_editor.applyEdit([&](Graph& graph) {
            // Links from the same output socket share one reroute node.
            QHash<std::pair<QString, QString>, QString> reroutes;
            for (const auto& [link, point] : intersections) {
                if (m_stroke == LinkStroke::Cut)
                    std::erase(graph.links, link);
                if (m_stroke == LinkStroke::Mute)
                    std::ranges::replace(graph.links, link, Link{link.from, link.to, !link.isMuted});
                if (m_stroke != LinkStroke::Reroute)
                    continue;
                QString& id = reroutes[{link.from.node, link.from.key}];
                if (id.isEmpty())
                    id = addNode(graph, *getRegistry().find("reroute"), {}, point.toPoint());
                graph.at(id).parent = m_editor.groupId();
                insertNodeOnLink(graph, getRegistry(), id, link);
            }
        });
    }

    void paint(QPainter& painter) const override
    {
        painter.setPen(QPen(m_stroke == LinkStroke::Cut ? theme().error : theme().text, 1.5, Qt::DashLine));
        painter.drawPolyline(m_polyline);
    }

private:
    NodeEditor& m_editor;
    LinkStroke m_stroke;
    QPolygonF m_polyline;
};

} // namespace

std::unique_ptr<Gesture> makeLinkDragGesture(NodeEditor& editor, const SocketShape& startSocket)
{
    return std::make_unique<LinkDragGesture>(editor, startSocket);
}

std::unique_ptr<Gesture> makeLinkStrokeGesture(NodeEditor& editor, LinkStroke stroke)
{
    return std::make_unique<LinkStrokeGesture>(editor, stroke);
}

} // namespace raygrove::inline ui
