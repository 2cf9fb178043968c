// Answers a non-native QFileDialog.
#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QListView>

namespace raygrove {

inline void acceptFileDialog(QDialog& dialog, const QString& path)
{
    // The dialog selects the proposed file once it has listed the directory. That selection overrides the
    // text, and Qt clears it only while the field has keyboard focus.
    dialog.findChild<QListView*>("listView")->clearSelection();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    dialog.accept();
}

} // namespace raygrove
