// The File menu's commands that make a results table, and export tables, a tree report and AABBs.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/export_queue.h"

namespace raygrove::inline ui {

Commands makeReportCommands(QWidget& window, Document& document, ExportQueue& exportQueue);

} // namespace raygrove::inline ui
