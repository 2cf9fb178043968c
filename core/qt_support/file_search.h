// Locates a file by its name and content hash.
#pragma once

#include "core/base/progress.h"

#include <QStringList>

#include <functional>

namespace raygrove::inline qt_support {

struct FileIdentity {
    QString name;   ///< File name without the directory.
    QString sha256; ///< Hex-encoded.
};

QString computeHash(const QByteArray& bytes);
/// Returns an empty string if `path` cannot be read.
QString computeFileHash(const QString& path, const Progress& progress);

/// Adds `path` to the local index.
void recordFileLocation(const FileIdentity& identity, const QString& path);
/// Returns the paths, most recent first. Entries may be stale.
QStringList getRecordedLocations(const FileIdentity& identity);

/// Returns the first path that matches `identity` and satisfies `isAcceptable`, or an empty string. Tries the
/// recorded locations, then runs a bounded breadth-first search of `directory`, its parent and its
/// grandparent.
QString findFile(const FileIdentity& identity, const QString& directory, const Progress& progress,
                 const std::function<bool(const QString& path)>& isAcceptable = {});

} // namespace raygrove::inline qt_support
