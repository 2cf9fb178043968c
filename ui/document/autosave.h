// Autosaves unsaved changes for recovery after a crash or forced termination.
#pragma once

#include "core/qt_support/task_runner.h"
#include "ui/document/document.h"

#include <QLockFile>

namespace raygrove::inline ui {

class Autosave {
public:
    /// `getExtras` returns the extra JSON fields that the window saves with the graph.
    Autosave(Document& document, std::function<QJsonObject()> getExtras);
    /// Removes the autosave file; a closing window has already prompted about unsaved changes.
    ~Autosave();

    /// Returns the autosave files that no running process has locked, newest first.
    static QStringList findOrphanedFiles();
    /// Loads `orphanPath` into the document and takes ownership of the file. Throws `Error`.
    void restore(const QString& orphanPath);

private:
    void update();
    void removeFile();

    Document& m_document;
    std::function<QJsonObject()> m_getExtras;
    QString m_path;
    QLockFile m_lock;
    QTimer m_debounceTimer;
    TaskRunner m_writer{WorkKind::Slice};
};

} // namespace raygrove::inline ui
