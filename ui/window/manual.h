// The offline manual: its contents or search results beside the current page.
#pragma once

#include "ui/window/manual_index.h"

#include <QDialog>
#include <QLineEdit>
#include <QTextBrowser>
#include <QTreeWidget>

namespace raygrove::inline ui {

class Manual : public QDialog {
public:
    explicit Manual(QWidget& parent);

private:
    class Browser;

    void updateList();
    void showSection(const ManualSection& section);
    void followLink(const QUrl& url);

    QList<ManualSection> m_sections = loadManualSections();
    QList<ManualSection> m_listedSections;
    QLineEdit* m_searchField = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
    Browser* m_browser;
};

} // namespace raygrove::inline ui
