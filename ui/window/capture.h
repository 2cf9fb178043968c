// Screenshot and image capture commands.
#pragma once

#include "ui/document/export_queue.h"
#include "ui/window/areas.h"

namespace raygrove::inline ui {

/// Returns the File menu commands that export the window or node graph as an image, or copy a viewport to the
/// clipboard.
Commands makeCaptureCommands(QWidget& window, AreaContainer& areas, ExportQueue& exportQueue,
                             Area* hoveredArea);

} // namespace raygrove::inline ui
