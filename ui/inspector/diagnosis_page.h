// Lists the diagnostics of a tree as they are found, each with a button that applies its remedy.
#pragma once

#include "core/analysis/diagnostics.h"
#include "core/qt_support/task_runner.h"
#include "core/table/table.h"
#include "ui/controls/table_export.h"
#include "ui/document/document.h"

#include <QLabel>
#include <QScrollArea>

namespace raygrove::inline ui {

class DiagnosisPage : public QWidget, public TableSource {
public:
    explicit DiagnosisPage(Document& document);

    /// Starts to diagnose `tree`, unless it is the current one. It may be null.
    void setTree(const std::shared_ptr<const Tree>& tree);
    /// Null until the diagnosis is complete.
    const Table* table() const { return m_table ? &*m_table : nullptr; }
    std::optional<TableSnapshot> snapshotTable() const override
    {
        return m_table.transform([](const Table& table) {
            return TableSnapshot{table.title, [table](const Progress&) { return table; }};
        });
    }

private:
    void showDiagnosis(const Diagnosis& diagnosis);
    QWidget* makeRow(size_t index);
    void selectRow(size_t index);

    Document& m_document;
    std::shared_ptr<const Tree> m_tree;
    Diagnosis m_diagnosis;
    std::optional<Table> m_table;
    QLabel* m_headline = new QLabel;
    QLabel* m_status = new QLabel;
    QScrollArea* m_scrollArea = new QScrollArea;
    std::vector<QWidget*> m_rows;
    /// Identifies the running diagnosis, so that the partial results of a discarded one are dropped.
    uint64_t m_generation = 0;
    TaskRunner m_runner;
};

} // namespace raygrove::inline ui
