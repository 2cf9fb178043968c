// Exports images and runs the graph's Export nodes.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/export_queue.h"

namespace raygrove::inline ui {

class ExportController {
public:
    /// Also prompts for the confirmations that `exportQueue` requests.
    ExportController(QWidget& window, Document& document, ExportQueue& exportQueue);

    Commands commands();
    /// Writes the output file of node `id`. For a Viewer, prompts for an output path and exports its view.
    void writeNodeOutput(const QString& id);

private:
    /// Returns the up-to-date inputs of node `id`, or reports the reason in the status bar and returns
    /// nullopt.
    std::optional<NodeInputs> getReadyInputs(const QString& id);
    void exportImage(const QString& id);

    QWidget& m_window;
    Document& m_document;
    ExportQueue& m_exportQueue;
};

} // namespace raygrove::inline ui
