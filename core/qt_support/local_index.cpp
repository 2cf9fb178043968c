#include "core/qt_support/local_index.h"

#include "core/qt_support/file_search.h"

#include <QSettings>
#include <QStandardPaths>

namespace raygrove::inline qt_support {
namespace {

/// One file for each entry, so that the cost of an access does not grow with the index.
QString getEntryPath(const QString& section, const QString& key)
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/index/" + section +
           '/' + computeHash(key.toUtf8());
}

} // namespace

QStringList readLocalIndex(const QString& section, const QString& key)
{
    return QSettings(getEntryPath(section, key), QSettings::IniFormat).value("values").toStringList();
}

void writeLocalIndex(const QString& section, const QString& key, const QStringList& values)
{
    QSettings(getEntryPath(section, key), QSettings::IniFormat).setValue("values", values);
}

} // namespace raygrove::inline qt_support
