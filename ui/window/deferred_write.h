// Writes the file of a node that a command has just added, once its inputs have been evaluated.
#pragma once

#include "ui/document/export_queue.h"

namespace raygrove::inline ui {

/// The user must have chosen the path of node `id`. If its inputs fail, the error is reported instead.
void writeWhenEvaluated(Document& document, ExportQueue& exportQueue, const QString& id);

} // namespace raygrove::inline ui
