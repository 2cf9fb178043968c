// A viewport's menus and header.
#pragma once

#include "ui/viewport/viewport.h"

namespace raygrove::inline ui {

Commands makeViewportCommands(Viewport& viewport);
/// The choices of the heatmap's counter.
Commands makeCounterCommands(Viewport& viewport);
QWidget* makeViewportHeader(Viewport& viewport);

} // namespace raygrove::inline ui
