// The searchable keymap dialog, which lists every shortcut and gesture.
#pragma once

#include "ui/window/areas.h"

namespace raygrove::inline ui {

void showKeymap(QWidget* parent, const Commands& windowCommands, AreaContainer& areas);

} // namespace raygrove::inline ui
