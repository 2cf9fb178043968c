// A sortable table of the instances or the BLASes of a two-level BVH.
#pragma once

#include "ui/controls/table_view.h"
#include "ui/document/document.h"

#include <QLabel>

namespace raygrove::inline ui {

class InstancePage : public QWidget {
public:
    explicit InstancePage(Document& document);

    /// `tree` may be null.
    void setTree(const std::shared_ptr<const Tree>& tree, bool showsBlases);
    const Table* table() const { return m_table.get(); }

private:
    std::shared_ptr<const Tree> m_tree;
    bool m_showsBlases = false;
    std::shared_ptr<const Table> m_table;
    TableView* m_view;
    QLabel* m_notes = new QLabel;
    TaskRunner m_runner;
};

} // namespace raygrove::inline ui
