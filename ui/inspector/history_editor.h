// Lists the recent versions of the inspected tree, and where it differs from its baseline.
#pragma once

#include "ui/controls/table_view.h"
#include "ui/inspector/inspecting_editor.h"

#include <QLabel>
#include <QTabBar>

namespace raygrove::inline ui {

class HistoryEditor : public InspectingEditor {
public:
    explicit HistoryEditor(Document& targetDocument);

    Commands commands() override;
    QWidget* makeHeader() override;

    /// The table of the visible page, or null.
    const Table* table() const { return m_table.get(); }

protected:
    void onSelectionChanged(const Selection*) override { updatePage(); }
    std::vector<StatusHint> idleHints() const override;

private:
    bool showsDifferences() const { return m_tabs->currentIndex() == 1; }
    void updatePage();
    void updateDifferences(const std::shared_ptr<const Tree>& tree);
    void showTable(const std::shared_ptr<const Table>& table, const Text& placeholder = {});
    void handleRowClick(const Table& table, size_t row);

    QTabBar* m_tabs = new QTabBar;
    TableView* m_view;
    QLabel* m_notes = new QLabel;
    QPointer<QToolButton> m_pinButton;
    std::shared_ptr<const Table> m_table;
    std::array<std::shared_ptr<const Tree>, 2> m_diffInputs; ///< The baseline and the tree.
    AsyncValue<Table> m_diff{[this] { updatePage(); }};
};

} // namespace raygrove::inline ui
