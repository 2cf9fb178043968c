// The commands that add and remove the trees of a comparison.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

Commands makeTreeCommands(Document& document, const Text& menu);

} // namespace raygrove::inline ui
