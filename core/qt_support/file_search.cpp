#include "core/qt_support/file_search.h"

#include "core/qt_support/local_index.h"

#include <QCryptographicHash>
#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QSet>

#include <deque>

namespace raygrove::inline qt_support {
namespace {

constexpr int maxRecordedLocationCount = 8;
constexpr int searchedAncestorCount = 2;
constexpr int maxSearchDepth = 4;
/// Maximum number of directory entries visited per search root.
constexpr int maxSearchedEntryCount = 20'000;

QString searchDirectoryTree(const QString& root, const QString& name, const Progress& progress,
                            const std::function<bool(const QString&)>& isMatch)
{
    int entryCount = 0;
    for (std::deque<std::pair<QString, int>> queue{{root, 0}}; !queue.empty(); queue.pop_front()) {
        progress.throwIfCancelled();
        const auto [directory, depth] = queue.front();
        if (const QString path = QDir(directory).filePath(name); isMatch(path))
            return path;
        QDirIterator entries(directory, QDir::Dirs | QDir::Files | QDir::NoDotAndDotDot);
        while (depth < maxSearchDepth && entryCount < maxSearchedEntryCount && entries.hasNext()) {
            ++entryCount;
            if (const QFileInfo entry = entries.nextFileInfo(); entry.isDir())
                queue.emplace_back(entry.filePath(), depth + 1);
        }
    }
    return {};
}

} // namespace

QString computeHash(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

QString computeFileHash(const QString& path, const Progress& progress)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (QByteArray block = file.read(1 << 20); !block.isEmpty(); block = file.read(1 << 20)) {
        progress.throwIfCancelled();
        hash.addData(block);
    }
    return file.error() == QFile::NoError ? hash.result().toHex() : QString();
}

void recordFileLocation(const FileIdentity& identity, const QString& path)
{
    QStringList paths = QStringList{QFileInfo(path).absoluteFilePath()} + getRecordedLocations(identity);
    paths.removeDuplicates();
    writeLocalIndex("inputs", identity.sha256 + identity.name, paths.mid(0, maxRecordedLocationCount));
}

QStringList getRecordedLocations(const FileIdentity& identity)
{
    return readLocalIndex("inputs", identity.sha256 + identity.name);
}

QString findFile(const FileIdentity& identity, const QString& directory, const Progress& progress,
                 const std::function<bool(const QString& path)>& isAcceptable)
{
    QSet<QString> testedPaths;
    const auto isMatch = [&](const QString& path) {
        if (identity.sha256.isEmpty() || testedPaths.contains(path))
            return false;
        testedPaths += path;
        return computeFileHash(path, progress) == identity.sha256 && (!isAcceptable || isAcceptable(path));
    };
    // Try `directory` before the recorded locations, so that a copied directory tree resolves to its own
    // files.
    for (const QString& path :
         QStringList{QDir(directory).filePath(identity.name)} + getRecordedLocations(identity))
        if (isMatch(path))
            return path;
    QDir root(directory);
    for (int ancestor = 0; ancestor <= searchedAncestorCount && !root.isRoot(); ++ancestor, root.cdUp())
        if (const QString path = searchDirectoryTree(root.absolutePath(), identity.name, progress, isMatch);
            !path.isEmpty())
            return path;
    return {};
}

} // namespace raygrove::inline qt_support
