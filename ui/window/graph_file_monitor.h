// Monitors the open graph file for external changes, e.g. by another window or a text editor.
#pragma once

#include "ui/document/debounced_file_monitor.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

class GraphFileMonitor : public QObject {
public:
    explicit GraphFileMonitor(Document& document);

    /// Returns false and leaves the document unchanged if it is modified or the file cannot be read.
    bool reloadIfUnmodified();

private:
    void updateWatchedPaths();
    void checkFile();

    Document& m_document;
    DebouncedFileMonitor m_fileMonitor{[this] { checkFile(); }};
    QString m_reportedHash; ///< Hash of the last on-disk version that could not be loaded.
};

} // namespace raygrove::inline ui
