// A sortable table of a tree's cost by object, whose selection is that of the viewports and the Outliner.
#pragma once

#include "core/analysis/epo.h"
#include "ui/controls/table_view.h"
#include "ui/document/document.h"

#include <QLabel>

namespace raygrove::inline ui {

class ObjectCostPage : public QWidget {
public:
    explicit ObjectCostPage(Document& document);

    /// `tree` may be null.
    void setTree(const std::shared_ptr<const Tree>& tree);
    const Table* table() const { return m_table.get(); }

private:
    /// Counts the tests of the selected region's rays or, without a region, of the camera's.
    void refresh();
    void highlightSelectedObjects();

    Document& m_document;
    std::shared_ptr<const Tree> m_tree;
    std::shared_ptr<const Epo> m_epo;        ///< Of `m_tree`; null until it is measured.
    std::shared_ptr<const void> m_raySource; ///< The region or the camera that `m_table` is for.
    std::shared_ptr<const Table> m_table;
    TableView* m_view;
    QLabel* m_notes = new QLabel;
    TaskRunner m_runner, m_epoRunner, m_framingRunner;
};

} // namespace raygrove::inline ui
