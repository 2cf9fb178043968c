// The commands that export a lesson as a handout or a pack, and the reader's progress.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

Commands makeHandoutCommands(QWidget& window, Document& document);

} // namespace raygrove::inline ui
