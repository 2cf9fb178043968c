#include "ui/node_editor/node_commands.h"

#include "core/graph/auto_layout.h"
#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "core/qt_support/input_file.h"
#include "ui/controls/search.h"
#include "ui/node_editor/node_gestures.h"

#include <QGuiApplication>

#include <QClipboard>

namespace raygrove::inline ui {
namespace {

void popUpNodeSearch(NodeEditor& editor)
{
    Commands choices;
    for (const Node& node : editor.nestedGraph().nodes)
        if (!node.isInterface())
            choices.push_back({{toText(node.id)},
                               getNodeTitle(node, getRegistry()),
                               {},
                               [&editor, id = node.id, parent = node.parent] {
                                   editor.showGroup(parent);
                                   editor.document.selectNodes({id});
                                   editor.fitNodesInView({id});
                               }});
    popUpSearch(&editor, editor.globalPointerPosition(), Text::tr("Find Node"), choices);
}

/// The duplicates keep the incoming links of the original nodes, and groups become linked copies.
NodeIds duplicateNodes(Graph& nested, const NodeIds& ids, const QString& groupId)
{
    const QHash<QString, QString> copyIds =
        pasteGraph(nested, extractSubgraph(nested, addDescendants(nested, ids)), {20, 20}, groupId, true);
    for (const Link& link : std::vector(nested.links))
        if (ids.contains(link.to.node) && !ids.contains(link.from.node))
            nested.links.push_back({link.from, {copyIds[link.to.node], link.to.key}, link.isMuted});
    NodeIds topLevelIds;
    for (const QString& id : ids)
        topLevelIds += copyIds[id];
    return topLevelIds;
}

void copyNodes(const Graph& nested, const NodeIds& ids)
{
    QGuiApplication::clipboard()->setText(serializeGraph(
        {toFlatGraph(extractSubgraph(nested, addDescendants(nested, ids)))}, getRegistry(), {}));
}

void pasteNodes(NodeEditor& editor)
{
    NodeIds ids;
    if (!editor.applyEdit([&](Graph& nested) {
            const Graph clipboardGraph = runWithFileContext(localize(Text::tr("The clipboard")), [] {
                return parseGraph(QGuiApplication::clipboard()->text().toUtf8(), getRegistry(), {}).graph;
            });
            ids = pasteAtPointer(editor, nested, toNestedGraph(clipboardGraph), false);
            moveToFreeSpace(nested, getRegistry(), ids);
        }))
        return;
    editor.document.selectNodes(ids);
    editor.revealNodes(ids);
}

/// Returns the first valid new link from `source` to an input of `target` that can take another.
std::optional<Link> findNewLink(const Graph& nested, const NodeShape& source, const NodeShape& target)
{
    for (const SocketShape& output : source.sockets) {
        for (const SocketShape& input : target.sockets) {
            Link link{output.socket, input.socket};
            const std::optional<Input> declaration =
                target.type ? target.type->findInput(input.socket.key) : std::nullopt;
            if (output.isOutput && !input.isOutput && declaration &&
                (declaration->isMultiple || nested.findSources(input.socket).empty()) &&
                !std::ranges::contains(nested.links, link) && validateLink(nested, getRegistry(), link))
                return link;
        }
    }
    return std::nullopt;
}

/// Links each selected node to the nearest one to its right that has a free, compatible input.
void linkSelection(NodeEditor& editor)
{
    std::vector<NodeShape> shapes;
    for (const QString& id : editor.selectedIds())
        shapes.push_back(*editor.graphLayout().findNodeShape(id));
    std::ranges::sort(shapes, {},
                      [](const NodeShape& shape) { return std::pair(shape.body.left(), shape.body.top()); });
    editor.applyEdit([&](Graph& nested) {
        bool hasLinked = false;
        for (auto source = shapes.begin(); source != shapes.end(); ++source) {
            std::optional<Link> link;
            for (auto target = source + 1; target != shapes.end() && !link; ++target)
                link = findNewLink(nested, *source, *target);
            if (link)
                addNestedLink(nested, getRegistry(), *link);
            hasLinked |= link.has_value();
        }
        if (!hasLinked)
            throw Error(
                Text::tr("No selected node has a free input for an output of a selected node to its left."));
    });
}

void arrangeNodes(NodeEditor& editor, const NodeIds& ids)
{
    editor.applyEdit([&](Graph& nested) {
        Graph members = extractSubgraph(nested, ids);
        layOutGraph(members, [&](const Node& node) {
            return editor.graphLayout().findNodeShape(node.id)->body.size() +
                   QSizeF(0, node.frame.isEmpty() ? 0 : 36);
        });
        for (const Node& node : members.nodes)
            nested.at(node.id).position = node.position;
    });
    editor.fitNodesInView();
}

void addViewAndSelectCommands(Commands& commands, NodeEditor& editor)
{
    Document& document = editor.document;
    const std::vector viewMenu{Text::tr("View")};
    const std::vector selectMenu{Text::tr("Select")};
    const auto getAllNodeIds = [&editor] {
        NodeIds ids;
        for (const NodeShape& shape : editor.graphLayout().nodes)
            ids += shape.node.id;
        return ids;
    };
    commands.insert(
        commands.end(),
        {{viewMenu, Text::tr("Frame All"), "Home", [&editor] { editor.fitNodesInView(); }},
         {viewMenu, Text::tr("Frame Selected"), ".",
          [&editor] { editor.fitNodesInView(editor.selectedIds()); }},
         {viewMenu, Text::tr("Zoom In"), "+ | =", [&editor] { editor.zoomBy(1.25, editor.rect().center()); }},
         {viewMenu, Text::tr("Zoom Out"), "-", [&editor] { editor.zoomBy(0.8, editor.rect().center()); }},
         Command{viewMenu, Text::tr("Arrange Nodes"), "Shift+L",
                 [&editor, getAllNodeIds] { arrangeNodes(editor, getAllNodeIds()); }}
             .withSeparator(),
         {selectMenu, Text::tr("All"), "A",
          [&document, getAllNodeIds] { document.selectNodes(getAllNodeIds()); }},
         {selectMenu, Text::tr("None"), "Alt+A", [&document] { document.selectNodes({}); }},
         {selectMenu, Text::tr("Invert"), "Ctrl+I",
          [&document, getAllNodeIds] { document.selectNodes(getAllNodeIds() - document.selection()); }},
         Command{selectMenu, Text::tr("Find Node"), "Ctrl+F", [&editor] { popUpNodeSearch(editor); }}
             .withSeparator()});
}

void addNodeMenuCommands(Commands& commands, NodeEditor& editor)
{
    const std::vector menu{Text::tr("Node")};
    const NodeIds ids = editor.selectedIds();
    // A group always has one Group Input and one Group Output node.
    NodeIds removableIds = ids;
    removableIds.removeIf([&](const QString& id) { return editor.nestedGraph().at(id).isInterface(); });
    const QString activeId = editor.findActiveShape() ? editor.document.activeNodeId() : QString();
    const auto makeSelectionCommand = [&](Text label, const char* shortcuts, std::function<void()> run) {
        return Command{menu, std::move(label), shortcuts, std::move(run)}.withEnabled(!ids.empty());
    };
    const auto makeEditCommand = [&](Text label, const char* shortcuts, const GraphEdit& graphEdit) {
        return makeSelectionCommand(std::move(label), shortcuts,
                                    [&editor, graphEdit] { editor.applyEdit(graphEdit); });
    };
    // Sets `flag` on all selected nodes, or clears it if it is already set on all of them.
    const auto makeToggleEdit = [ids = removableIds](bool Node::* flag) {
        return [ids, flag](Graph& graph) {
            const bool state =
                !std::ranges::all_of(ids, [&](const QString& id) { return graph.at(id).*flag; });
            for (const QString& id : ids)
                graph.at(id).*flag = state;
        };
    };
    const auto addFrame = [&editor, ids] {
        QString frameId;
        editor.applyEdit([&](Graph& graph) {
            frameId = frameNodes(graph, ids, localize(Text::tr("Frame", "around nodes")));
        });
        editor.beginRename(frameId);
    };
    commands.insert(
        commands.end(),
        {makeSelectionCommand(Text::tr("Move"), "G",
                              [&editor] { editor.beginGesture(makeMoveGesture(editor, {})); }),
         makeSelectionCommand(Text::tr("Duplicate"), "Shift+D",
                              [&editor, removableIds] {
                                  addAndMoveNodes(editor, [&](Graph& nested) {
                                      return duplicateNodes(nested, removableIds, editor.groupId());
                                  });
                              }),
         makeSelectionCommand(Text::tr("Copy"), "Ctrl+C",
                              [&editor, removableIds] { copyNodes(editor.nestedGraph(), removableIds); }),
         {menu, Text::tr("Paste"), "Ctrl+V", [&editor] { pasteNodes(editor); }},
         makeEditCommand(Text::tr("Delete"), "X | Del | Backspace",
                         [removableIds](Graph& graph) { removeNodes(graph, removableIds); })
             .withSeparator(),
         makeEditCommand(Text::tr("Delete and Reconnect"), "Ctrl+X",
                         [removableIds](Graph& graph) {
                             detachNodes(graph, getRegistry(), removableIds);
                             removeNodes(graph, removableIds);
                         }),
         makeSelectionCommand(Text::tr("Make Links"), "F", [&editor] { linkSelection(editor); }),
         makeEditCommand(Text::tr("Detach from Links"), "Alt+D",
                         [ids](Graph& graph) { detachNodes(graph, getRegistry(), ids); }),
         makeEditCommand(Text::tr("Mute"), "M", makeToggleEdit(&Node::isMuted)).withSeparator(),
         makeEditCommand(Text::tr("Collapse"), "H", makeToggleEdit(&Node::isCollapsed)),
         Command{menu, Text::tr("Rename"), "F2", [&editor, activeId] { editor.beginRename(activeId); }}
             .withEnabled(!activeId.isEmpty()),
         Command{menu, Text::tr("Show in Viewport"), "V",
                 [&editor, activeId] { editor.showInViewport(activeId); }}
             .withEnabled(!activeId.isEmpty()),
         makeSelectionCommand(Text::tr("Join in New Frame"), "Ctrl+J", addFrame).withSeparator(),
         makeEditCommand(Text::tr("Remove from Frame"), "Alt+P", [ids](Graph& graph) {
             for (const QString& id : ids)
                 graph.at(id).frame.clear();
             removeEmptyFrames(graph);
         })});
}

} // namespace

Commands makeNodeCommands(NodeEditor& editor)
{
    Commands commands;
    addViewAndSelectCommands(commands, editor);
    commands.append_range(makeAddCommands(editor));
    addNodeMenuCommands(commands, editor);
    commands.append_range(makeGroupCommands(editor));
    return commands;
}

} // namespace raygrove::inline ui
