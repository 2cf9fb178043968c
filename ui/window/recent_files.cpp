#include "ui/window/recent_files.h"

#include "ui/controls/field.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QSettings>

namespace raygrove::inline ui {

QStringList getRecentFiles()
{
    return QSettings().value("recent").toStringList();
}

void addRecentFile(const QString& path)
{
    QStringList recentPaths = getRecentFiles();
    recentPaths.prepend(QFileInfo(path).absoluteFilePath());
    recentPaths.removeDuplicates();
    QSettings().setValue("recent", recentPaths.mid(0, 10));
}

QString promptOpenPath(QWidget& parent, const Text& title, const QStringList& extensions)
{
    return QFileDialog::getOpenFileName(&parent, localize(title), QFileInfo(getRecentFiles().value(0)).path(),
                                        makeFileFilter(title, extensions));
}

} // namespace raygrove::inline ui
