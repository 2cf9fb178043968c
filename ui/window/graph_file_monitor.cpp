#include "ui/window/graph_file_monitor.h"

#include "core/qt_support/file_search.h"

#include <QApplication>
#include <QFileInfo>

namespace raygrove::inline ui {

GraphFileMonitor::GraphFileMonitor(Document& document) : m_document(document)
{
    connect(&document, &Document::edited, this, &GraphFileMonitor::updateWatchedPaths);
}

void GraphFileMonitor::updateWatchedPaths()
{
    // Replacing a file by rename removes its watch and is reported only as a change to its directory.
    const QFileInfo file(m_document.path());
    const QStringList paths =
        file.exists() ? QStringList{file.filePath(), file.absolutePath()} : QStringList();
    const QStringList watchedPaths = m_fileMonitor.getWatchedPaths();
    if (watchedPaths == paths || (paths.empty() && !m_document.path().isEmpty()))
        return;
    if (!watchedPaths.empty())
        m_fileMonitor.removePaths(watchedPaths);
    if (!paths.empty())
        m_fileMonitor.addPaths(paths);
}

void GraphFileMonitor::checkFile()
{
    updateWatchedPaths();
    // Reloading recreates the editors, which may own an open dialog or menu or have an active drag.
    if (QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
        QApplication::mouseButtons() != Qt::NoButton)
        return m_fileMonitor.scheduleCallback();
    if (!m_document.hasFileChanged())
        return;
    if (const QString hash = computeFileHash(m_document.path(), Progress());
        std::exchange(m_reportedHash, hash) != hash && !reloadIfUnmodified() && m_document.isModified())
        Q_EMIT m_document.statusMessage(
            localize(Text::tr("%1 has changed on disk. Saving will prompt you to resolve the conflict.")
                         .arg(toText(QFileInfo(m_document.path()).fileName()))),
            true);
}

bool GraphFileMonitor::reloadIfUnmodified()
try {
    if (m_document.isModified())
        return false;
    const QString path = m_document.path();
    m_document.reload();
    m_reportedHash.clear();
    Q_EMIT m_document.statusMessage(
        localize(Text::tr("Reloaded %1, which changed on disk.").arg(toText(QFileInfo(path).fileName()))),
        false);
    return true;
} catch (const Error& error) {
    Q_EMIT m_document.statusMessage(localize(error.message()), true);
    return false;
}

} // namespace raygrove::inline ui
