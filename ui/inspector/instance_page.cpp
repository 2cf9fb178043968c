#include "ui/inspector/instance_page.h"

#include "core/nodes/tables/instance_tables.h"
#include "ui/controls/page_layout.h"
#include "ui/document/inspection.h"
#include "ui/theme/theme.h"

namespace raygrove::inline ui {

InstancePage::InstancePage(Document& document)
    : m_view(new TableView([&document](const Table& table, size_t row) { inspectRow(document, table, row); }))
{
    layOutPage(*this, nullptr, *m_view, *m_notes);
    connect(m_view, &QTableView::doubleClicked, this, [&document] { frameSelection(document); });
}

void InstancePage::setTree(const std::shared_ptr<const Tree>& tree, bool showsBlases)
{
    if (tree == m_tree && showsBlases == m_showsBlases)
        return;
    m_tree = tree;
    m_showsBlases = showsBlases;
    m_table.reset();
    m_view->setTable(nullptr);
    m_notes->setText(localize(Text::tr("Computing…")));
    m_runner.discardTasks();
    if (!tree)
        return;
    m_runner.enqueueTask(
        [tree, showsBlases](const Progress& progress) {
            return std::make_shared<const Table>((showsBlases ? makeBlasTable : makeInstanceTable)(
                tree, measureTwoLevelTree(*tree, progress)));
        },
        [this](const TaskOutcome<std::shared_ptr<const Table>>& outcome) {
            m_view->setTable(m_table = outcome.value_or(nullptr));
            QStringList notes;
            std::ranges::transform(outcome ? m_table->notes : std::vector{outcome.error()},
                                   std::back_inserter(notes), localize);
            m_notes->setText(notes.join(' '));
        });
}

} // namespace raygrove::inline ui
