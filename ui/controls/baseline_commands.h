// The commands that compare trees before and after a change.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

Commands makeBaselineCommands(Document& document, const Text& menuTitle);

} // namespace raygrove::inline ui
