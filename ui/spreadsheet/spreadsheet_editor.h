// Displays any socket's value as rows that can be sorted and filtered.
#pragma once

#include "core/qt_support/async_value.h"
#include "core/spreadsheet/row_query.h"
#include "ui/controls/editor.h"
#include "ui/controls/table_export.h"

#include <QPointer>
#include <QTableView>

namespace raygrove::inline ui {

class SpreadsheetEditor : public Editor, public TableSource {
public:
    explicit SpreadsheetEditor(Document& targetDocument);

    Commands commands() override;
    QWidget* makeHeader() override;
    QJsonObject state() const override;
    void restoreState(const QJsonObject& state) override;
    std::optional<TableSnapshot> snapshotTable() const override;

protected:
    std::vector<StatusHint> idleHints() const override;
    void showEvent(QShowEvent* event) override;

private:
    class Model;

    /// Returns every output socket with its display name.
    std::vector<std::pair<Socket, Text>> collectSources() const;
    Commands makeSourceCommands();
    /// Returns the pinned socket, or else the active node's output or the displayed socket.
    Socket findRequestedSource() const;
    /// Makes a requested tree the inspected one, so that the viewports that follow it show the same tree.
    void inspectRequestedSource();
    /// Each of these starts a task whose completion calls the next.
    void updateSource();
    void showSheets();
    void updateRows();
    void showRows();
    void showFooter(const Text& text, bool isError = false);
    void cycleSortOrder(int column);
    void copyAsCsv();

    Socket m_pinnedSource; ///< If it does not exist, the active node's first output is shown.
    Socket m_source;
    std::optional<uint64_t> m_valueSerial;
    QString m_sheetTitle; ///< In English. The selected sheet, if the value has one with this title.
    RowQuery m_query;
    AsyncValue<std::vector<Sheet>> m_sheets{[this] { showSheets(); }};
    AsyncValue<std::vector<uint32_t>> m_rows{[this] { showRows(); }};
    TaskRunner m_csvRunner;
    Model* m_model = nullptr;
    QTabBar* m_tabs = new QTabBar;
    QTableView* m_view = new QTableView;
    QLabel* m_footer = new QLabel;
    QPointer<QToolButton> m_sourceSelector;
    QPointer<QLineEdit> m_filterField;
};

} // namespace raygrove::inline ui
