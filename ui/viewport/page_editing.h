// Edits a Layout on its page in the viewport: the order of its panels, insets, arrows and labels.
#pragma once

#include "ui/viewport/viewport.h"

namespace raygrove::inline ui {

/// Returns null unless the pointer is on one of several panels of a page, with no modifier. Calls `onClick`
/// if the button is released without a drag.
std::unique_ptr<Gesture> makePanelDragGesture(Viewport& viewport, std::function<void()> onClick);

/// Empty unless the viewport shows a page. The commands apply to the panel under the pointer, or else to the
/// first.
Commands makePageCommands(Viewport& viewport);

std::vector<StatusHint> getPageHints();

} // namespace raygrove::inline ui
