#include "core/graph/group_edits.h"
#include "ui/controls/search.h"
#include "ui/node_editor/node_commands.h"

namespace raygrove::inline ui {
namespace {

void exitGroup(NodeEditor& editor)
{
    const QString id = editor.groupId();
    editor.showGroup(editor.nestedGraph().at(id).parent);
    editor.document.selectNodes({id});
}

void groupSelection(NodeEditor& editor)
{
    QString id;
    if (editor.applyEdit(
            [&](Graph& nested) { id = groupNodes(nested, getRegistry(), editor.selectedIds()); }))
        enterGroup(editor, id);
}

void ungroupSelection(NodeEditor& editor, const NodeIds& groupIds)
{
    NodeIds ids;
    if (!editor.applyEdit([&](Graph& nested) {
            for (const Node& node : editor.nestedGraph().nodes)
                if (groupIds.contains(node.id))
                    ids += ungroupNodes(nested, getRegistry(), node.id);
        }))
        return;
    editor.document.selectNodes(ids);
    editor.revealNodes(ids);
}

/// Returns a toggle for each parameter of the active node.
Commands makeExposeCommands(NodeEditor& editor)
{
    const NodeShape* shape = editor.findActiveShape();
    if (editor.groupId().isEmpty())
        return {};
    if (!shape || !shape->type)
        return {Command{{Text::tr("Node")}, Text::tr("Expose Parameter"), {}, [] {}}.withEnabled(false)};
    const Graph& graph = editor.nestedGraph();
    std::vector<Socket> sockets =
        shape->node.isGroup() ? listExposedParameters(graph, shape->node.id) : std::vector<Socket>();
    for (const Parameter& parameter : shape->type->parameters)
        if (parameter.isEnabled(shape->node.parameters))
            sockets.push_back({shape->node.id, parameter.key});
    const std::vector<Socket> exposedSockets = listExposedParameters(graph, editor.groupId());
    Commands commands;
    for (const Socket& socket : sockets) {
        const NodeType* type = getRegistry().find(graph.at(socket.node).type);
        const Parameter* parameter = type ? type->findParameter(socket.key) : nullptr;
        if (!parameter)
            continue;
        const bool isExposed = std::ranges::contains(exposedSockets, socket);
        const GraphEdit toggle = [socket, isExposed, groupId = editor.groupId()](Graph& nested) {
            const QString key = exposeParameter(nested, groupId, socket);
            std::erase_if(getGroupDefinition(nested, groupId).parameters,
                          [&](const GroupParameter& entry) { return isExposed && entry.key == key; });
        };
        commands.push_back(
            {.menuPath = {Text::tr("Node"), Text::tr("Expose Parameter")},
             .label = makeMenuLabel(parameter->label),
             .run = [&editor, toggle] { editor.applyEdit(toggle); },
             .isChecked = isExposed,
             .help = Text::tr("Shows this parameter on the group node, with a value for each linked copy.")});
    }
    return commands;
}

} // namespace

void enterGroup(NodeEditor& editor, const QString& groupId)
{
    editor.showGroup(groupId);
    editor.document.selectNodes({});
}

Commands makeGroupCommands(NodeEditor& editor)
{
    const std::vector menu{Text::tr("Node")};
    const Graph& graph = editor.nestedGraph();
    NodeIds groupIds = editor.selectedIds();
    groupIds.removeIf([&](const QString& id) { return !graph.at(id).isGroup(); });
    const bool hasLinkedGroup = std::ranges::any_of(groupIds, [&](const QString& id) {
        return std::ranges::count(graph.nodes, graph.at(id).definition, &Node::definition) > 1;
    });
    const QString activeGroupId =
        groupIds.contains(editor.document.activeNodeId()) ? editor.document.activeNodeId() : QString();
    const auto unlinkGroups = [&editor, groupIds] {
        editor.applyEdit([&](Graph& nested) {
            for (const QString& id : groupIds)
                unlinkGroup(nested, id);
        });
    };
    const bool exitsOnTab = activeGroupId.isEmpty() && !editor.groupId().isEmpty();
    Commands commands{
        Command{menu, Text::tr("Enter Group"), exitsOnTab ? "" : "Tab",
                [&editor, activeGroupId] { enterGroup(editor, activeGroupId); }}
            .withEnabled(!activeGroupId.isEmpty())
            .withSeparator(),
        Command{menu, Text::tr("Exit Group"), exitsOnTab ? "Tab | Ctrl+Tab" : "Ctrl+Tab",
                [&editor] { exitGroup(editor); }}
            .withEnabled(!editor.groupId().isEmpty()),
        Command{menu, Text::tr("Make Group"), "Ctrl+G", [&editor] { groupSelection(editor); }}.withEnabled(
            !editor.selectedIds().empty()),
        Command{menu, Text::tr("Ungroup"), "Ctrl+Alt+G",
                [&editor, groupIds] { ungroupSelection(editor, groupIds); }}
            .withEnabled(!groupIds.empty()),
        {.menuPath = menu,
         .label = Text::tr("Make Single User"),
         .run = unlinkGroups,
         .isEnabled = hasLinkedGroup,
         .help = Text::tr("Unlinks the group from its copies, so that it can be edited alone.")}};
    commands.append_range(makeExposeCommands(editor));
    return commands;
}

Commands makeGroupSocketCommands(NodeEditor& editor, const SocketShape& socket)
{
    const Node& node = editor.nestedGraph().at(socket.socket.node);
    if (!node.interfaceType || socket.socket.key == extensionSocketKey)
        return {};
    const auto editSockets = [&editor, groupId = node.isGroup() ? node.id : node.parent,
                              isOutput = socket.isOutput == node.isGroup()](
                                 const std::function<void(std::vector<GroupSocket>&)>& edit) {
        editor.applyEdit([&](Graph& nested) {
            GroupDefinition& definition = getGroupDefinition(nested, groupId);
            edit(isOutput ? definition.outputs : definition.inputs);
        });
    };
    const QString key = socket.socket.key;
    const QRectF body = editor.graphLayout().findNodeShape(node.id)->body;
    const QRectF rowRect(body.left(), socket.center.y() - socketRowHeight / 2, body.width(), socketRowHeight);
    const auto renameSocket = [=, &editor, label = localize(socket.label)] {
        openInlineEditor(&editor, editor.sceneToWidgetTransform().mapRect(rowRect).toRect(), label,
                         [=](const QString& text) {
                             editSockets([&](std::vector<GroupSocket>& sockets) {
                                 for (GroupSocket& entry : sockets)
                                     entry.label = entry.key == key ? text.trimmed() : entry.label;
                             });
                         });
    };
    const auto removeSocket = [=] {
        editSockets([&](std::vector<GroupSocket>& sockets) {
            std::erase_if(sockets, [&](const GroupSocket& entry) { return entry.key == key; });
        });
    };
    return {{.label = Text::tr("Rename Socket"), .run = renameSocket},
            {.label = Text::tr("Remove Socket"), .run = removeSocket}};
}

} // namespace raygrove::inline ui
