// Displays any node's table output, such as per-tree statistics.
#pragma once

#include "core/qt_support/task_runner.h"
#include "ui/controls/editor.h"
#include "ui/controls/table_view.h"
#include "ui/tables/statistics_preview.h"

#include <QLabel>
#include <QPointer>

namespace raygrove::inline ui {

class TableEditor : public Editor {
public:
    explicit TableEditor(Document& targetDocument);

    Commands commands() override;
    QWidget* makeHeader() override;
    QJsonObject state() const override { return {{"node", m_source.node}, {"socket", m_source.key}}; }
    void restoreState(const QJsonObject& state) override;

protected:
    std::vector<StatusHint> idleHints() const override
    {
        return {{{}, {}, Text::tr("Hover over a value to see its definition")}};
    }

private:
    /// Returns every table output socket with its display name.
    std::vector<std::pair<Socket, Text>> collectTableSources() const;
    void refresh();
    void copyAsCsv();

    Socket m_source;
    QString m_displayedNodeId; ///< Differs from `m_source.node` if that node does not exist.
    std::shared_ptr<const Table> m_table;
    std::shared_ptr<const Table>
        m_displayedTable; ///< `m_table` with the changes from the baseline, or a preview.
    bool m_areChangesStale = false;
    StatisticsPreview m_preview{[this] { refresh(); }};
    TableView* m_tableView;
    QLabel* m_footnoteLabel = new QLabel;
    QLabel* m_staleBanner = new QLabel;
    QPointer<QToolButton> m_sourceSelector;
    TaskRunner m_csvRunner;
};

} // namespace raygrove::inline ui
