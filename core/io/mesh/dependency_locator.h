// Finds the files that a mesh references, whose paths were often written on another machine.
#pragma once

#include <QFileInfo>
#include <QHash>
#include <QString>

#include <optional>

namespace raygrove::inline io {

class DependencyLocator {
public:
    explicit DependencyLocator(const QFileInfo& meshFile)
        : m_meshDirectory(meshFile.absolutePath()), m_meshBaseName(meshFile.completeBaseName())
    {
    }

    /// Returns the absolute path of the file `reference`, which is relative to `directory`, or to the mesh's
    /// directory if that is empty. Accepts backslashes and any letter case. Otherwise it tries ever shorter
    /// suffixes of `reference` in both directories, and then the file name in their subdirectory "textures".
    /// If nothing matches, returns the path at which the file is expected.
    QString locateFile(QString reference, const QString& directory);

private:
    std::optional<QString> findIgnoringCase(QString directory, const QStringList& components);

    QString m_meshDirectory, m_meshBaseName;
    /// For each directory listed so far, its entries keyed by case-folded name.
    QHash<QString, QHash<QString, QString>> m_directoryEntries;
};

} // namespace raygrove::inline io
