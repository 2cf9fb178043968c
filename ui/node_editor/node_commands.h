// Builds the node editor's menu commands.
#pragma once

#include "ui/node_editor/node_editor.h"

namespace raygrove::inline ui {

Commands makeNodeCommands(NodeEditor& editor);
/// The Add menu.
Commands makeAddCommands(NodeEditor& editor);
/// The entries of the Node menu that concern groups.
Commands makeGroupCommands(NodeEditor& editor);
/// The context menu of a group's socket. Empty for any other socket.
Commands makeGroupSocketCommands(NodeEditor& editor, const SocketShape& socket);

void enterGroup(NodeEditor& editor, const QString& groupId);
/// Applies `addNodes`, which returns the ids of the nodes that it adds. As in Blender, they follow the
/// pointer until a click confirms their position.
void addAndMoveNodes(NodeEditor& editor, const std::function<NodeIds(Graph&)>& addNodes);
/// Copies the nested graph `source` into the editor's group, centered at the pointer. Returns the ids of the
/// copies of its top-level nodes.
NodeIds pasteAtPointer(NodeEditor& editor, Graph& nested, const Graph& source, bool linksGroups);

} // namespace raygrove::inline ui
