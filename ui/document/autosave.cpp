#include "ui/document/autosave.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUuid>

namespace raygrove::inline ui {
namespace {

QDir getAutosaveDirectory()
{
    const QDir directory(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                         "/autosave");
    directory.mkpath(".");
    return directory;
}

} // namespace

Autosave::Autosave(Document& document, std::function<QJsonObject()> getExtras)
    : m_document(document), m_getExtras(std::move(getExtras)),
      m_path(getAutosaveDirectory().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".grove")),
      m_lock(m_path + ".lock")
{
    m_lock.tryLock();
    m_debounceTimer.setSingleShot(true);
    m_debounceTimer.setInterval(1000);
    QObject::connect(&m_debounceTimer, &QTimer::timeout, [this] { update(); });
    QObject::connect(&document, &Document::edited, &m_debounceTimer, [this] {
        if (!m_debounceTimer.isActive())
            m_debounceTimer.start();
    });
}

Autosave::~Autosave()
{
    removeFile();
}

void Autosave::removeFile()
{
    m_writer.discardTasks();
    m_writer.waitForWorker();
    QFile::remove(m_path);
}

void Autosave::update()
{
    if (m_writer.isBusy())
        return m_debounceTimer.start();
    if (!m_document.isModified())
        return removeFile();
    GraphDocument graphDocument{m_document.graph(), m_getExtras()};
    graphDocument.extraFields["autosave_of"] = m_document.path();
    graphDocument.extraFields["autosave_file_hash"] = m_document.fileHash();
    m_writer.enqueueTask(
        [graphDocument, path = m_path](const Progress&) {
            writeGraphBytes(serializeGraph(graphDocument, getRegistry(), {}), {path});
            return std::monostate();
        },
        [this](const auto& outcome) {
            if (!outcome)
                m_document.reportError(Text::tr("Autosave failed. %1").arg(outcome.error()));
        });
}

QStringList Autosave::findOrphanedFiles()
{
    QStringList paths;
    for (const QFileInfo& file : getAutosaveDirectory().entryInfoList({"*.grove"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // Stale only if the owning process has exited.
        if (lock.tryLock())
            paths += file.filePath();
    }
    return paths;
}

void Autosave::restore(const QString& orphanPath)
{
    GraphDocument graphDocument = readGraph(orphanPath, getRegistry());
    const QString originalPath = graphDocument.extraFields.take("autosave_of").toString();
    const QString fileHash = graphDocument.extraFields.take("autosave_file_hash").toString();
    m_document.reset(std::move(graphDocument), originalPath, false);
    m_document.setFileHash(fileHash);
    removeFile();
    QFile::rename(orphanPath, m_path);
}

} // namespace raygrove::inline ui
