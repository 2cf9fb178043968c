// The commands of the Edit menu, and those that the areas add to a window's shortcuts and search.
#pragma once

#include "ui/document/export_queue.h"
#include "ui/window/areas.h"

namespace raygrove::inline ui {

/// `collectCommands` returns the commands that the search lists.
Commands makeEditMenuCommands(QWidget& window, Document& document, ExportQueue& exportQueue,
                              const std::function<Commands()>& collectCommands);

/// Returns the commands in order of shortcut precedence. `hoveredArea` may be null.
Commands collectAreaCommands(const QList<Area*>& areas, Area* hoveredArea);

} // namespace raygrove::inline ui
