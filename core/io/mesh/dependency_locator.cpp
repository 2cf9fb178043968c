#include "core/io/mesh/dependency_locator.h"

#include <QDir>

#include <algorithm>

namespace raygrove::inline io {

std::optional<QString> DependencyLocator::findIgnoringCase(QString directory, const QStringList& components)
{
    for (const QString& component : components) {
        QString name = component;
        if (!QFileInfo::exists(directory + '/' + name)) {
            if (!m_directoryEntries.contains(directory)) {
                QHash<QString, QString>& entries = m_directoryEntries[directory];
                for (const QString& entry :
                     QDir(directory).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name))
                    entries[entry.toCaseFolded()] = entry;
            }
            name = m_directoryEntries[directory].value(component.toCaseFolded());
        }
        if (name.isEmpty())
            return std::nullopt;
        directory += '/' + name;
    }
    return QFileInfo(directory).isFile() ? std::optional(directory) : std::nullopt;
}

QString DependencyLocator::locateFile(QString reference, const QString& directory)
{
    const QString referrerDirectory = directory.isEmpty() ? m_meshDirectory : directory;
    reference.replace("<this>", m_meshBaseName); // MeshLab's placeholder.
    QString expectedPath = QDir(referrerDirectory).filePath(reference.replace('\\', '/'));
    QStringList components = reference.split('/', Qt::SkipEmptyParts);
    components.removeAll(".");
    if (components.empty() || QFileInfo(expectedPath).isFile())
        return expectedPath;

    constexpr qsizetype maxComponentCount = 16;
    QList<QStringList> candidates;
    for (qsizetype count = std::min(components.size(), maxComponentCount); count > 0; --count)
        candidates += components.last(count);
    candidates += QStringList{"textures", components.last()};
    for (const QStringList& candidate : candidates)
        for (const QString& root : {referrerDirectory, m_meshDirectory})
            if (const auto path = findIgnoringCase(root, candidate))
                return *path;
    return expectedPath;
}

} // namespace raygrove::inline io
