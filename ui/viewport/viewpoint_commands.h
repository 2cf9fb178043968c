// The viewport's commands that go to a camera of the file, a generated viewpoint or a bookmark.
#pragma once

#include "ui/viewport/viewport.h"

namespace raygrove::inline ui {

/// `viewport` must show a scene.
Commands makeViewpointCommands(Viewport& viewport);
/// Exchanges Y and Z as the up axis, and returns to the automatic camera.
void turnUpright(Viewport& viewport);

} // namespace raygrove::inline ui
