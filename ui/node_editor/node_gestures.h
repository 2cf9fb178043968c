// Factories for the node editor's gestures. Each gesture starts at the current pointer position.
#pragma once

#include "ui/node_editor/node_editor.h"

namespace raygrove::inline ui {

/// Shift extends the selection; Ctrl subtracts from it.
std::unique_ptr<Gesture> makeBoxSelectGesture(NodeEditor& editor);

struct MoveOptions {
    bool detachesLinks = false;
    bool avoidsOverlap = false; ///< The nodes are new, and end in free space.
    QString clickedId;          ///< A click without a drag selects only this node.
};

/// Moves the selected nodes. A single unlinked node dropped on a link is inserted into it.
std::unique_ptr<Gesture> makeMoveGesture(NodeEditor& editor, MoveOptions options);

/// Drags the border of `shape` that is nearer to the pointer.
std::unique_ptr<Gesture> makeResizeGesture(NodeEditor& editor, const NodeShape& shape);

/// Drags a new link from `startSocket`, or detaches and drags its incoming link. Dragging along a multi-input
/// reorders its links.
std::unique_ptr<Gesture> makeLinkDragGesture(NodeEditor& editor, const SocketShape& startSocket);

enum class LinkStroke { Cut, Mute, Reroute };

/// Draws a polyline, and applies `stroke` to the links that it intersects. `Mute` toggles.
std::unique_ptr<Gesture> makeLinkStrokeGesture(NodeEditor& editor, LinkStroke stroke);

} // namespace raygrove::inline ui
