// The list of recently opened files, and the open dialog that starts beside the latest.
#pragma once

#include "core/base/translatable_string.h"

#include <QStringList>
#include <QWidget>

namespace raygrove::inline ui {

/// Returns absolute paths, the latest first.
QStringList getRecentFiles();
void addRecentFile(const QString& path);

/// Returns an empty string on cancel.
QString promptOpenPath(QWidget& parent, const Text& title, const QStringList& extensions);

} // namespace raygrove::inline ui
