// The commands that exchange rays and hits with the user's own traversal.
#pragma once

#include "ui/controls/commands.h"
#include "ui/document/export_queue.h"

namespace raygrove::inline ui {

QStringList getRayFileExtensions();

class RayFileController {
public:
    RayFileController(QWidget& window, Document& document, ExportQueue& exportQueue)
        : m_window(window), m_document(document), m_exportQueue(exportQueue)
    {
    }

    Commands commands();
    /// Checks `path` if it is a hit table, and otherwise traces its rays. Returns false after showing an
    /// error.
    bool open(const QString& path);

private:
    void saveCameraRays();
    /// Prompts for the rays, unless the graph reads or writes a ray file. Does nothing if `hitsPath` is
    /// empty.
    void checkHitTable(const QString& hitsPath);

    QWidget& m_window;
    Document& m_document;
    ExportQueue& m_exportQueue;
};

} // namespace raygrove::inline ui
