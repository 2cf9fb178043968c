// The commands on the selected objects that the Outliner and the viewports share.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/object_actions.h"

namespace raygrove::inline ui {

/// The commands that need a selection are disabled unless `canUseSelection`. `runner` frames isolated
/// objects.
Commands makeObjectCommands(Document& document, const Socket& source, TaskRunner& runner,
                            const std::vector<Text>& menuPath, bool canUseSelection);

} // namespace raygrove::inline ui
