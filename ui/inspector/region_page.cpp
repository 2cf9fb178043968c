#include "ui/inspector/region_page.h"

#include "core/nodes/tables/region_tables.h"
#include "ui/controls/editor.h"
#include "ui/document/inspection.h"
#include "ui/document/object_actions.h"

#include <QGridLayout>
#include <QHeaderView>

namespace raygrove::inline ui {
namespace {

TableView* makeExcessView(Document& document)
{
    auto* view =
        new TableView([&document](const Table& table, size_t row) { inspectRow(document, table, row); });
    view->horizontalHeader()->setMinimumSectionSize(theme().px(50));
    view->horizontalHeader()->setMaximumSectionSize(theme().px(190));
    return view;
}

} // namespace

RegionPage::RegionPage(Document& document)
    : m_document(document), m_subtreeView(makeExcessView(document)), m_objectView(makeExcessView(document))
{
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(
        makeIconButton("cancel", Text::tr("Clear Region"), [this] { m_document.setRegion({}); }), 0, 0);
    layout->addWidget(m_headline, 0, 1);
    layout->addWidget(m_subtreeView, 1, 0, 1, 2);
    layout->addWidget(m_objectView, 2, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(1, 1);
    layout->setRowStretch(2, 1);
    m_headline->setObjectName("headline");
    m_headline->setFont(makeFigureFont(theme().px(11), true));
    m_headline->setTextFormat(Qt::PlainText);
    m_headline->setWordWrap(true);
    connect(m_subtreeView, &QTableView::doubleClicked, this, [this] { frameSelection(m_document); });
    connect(m_objectView, &QTableView::doubleClicked, this, [this] {
        frameObjects(m_document, m_tree->mesh, *m_document.selectedObjects(), m_framingRunner);
    });
    connect(m_subtreeView, &QTableView::clicked, m_objectView, &QTableView::clearSelection);
    connect(m_objectView, &QTableView::clicked, m_subtreeView, &QTableView::clearSelection);
}

void RegionPage::setTree(const std::shared_ptr<const Tree>& tree)
{
    if (tree == m_tree && m_document.region() == m_region)
        return;
    m_tree = tree;
    m_region = m_document.region();
    m_result.reset();
    if (tree && m_region)
        m_result.compute([tree, region = m_region](const Progress& progress) {
            const RegionCosts costs = computeRegionCosts(*tree, *region, progress);
            return Result{describeRegionCosts(costs),
                          std::make_shared<const Table>(makeSubtreeExcessTable(tree, costs)),
                          std::make_shared<const Table>(makeObjectExcessTable(tree, costs))};
        });
    showResult();
}

void RegionPage::showResult()
{
    m_headline->setText(localize(m_result ? m_result->summary : m_result.getPlaceholder()));
    m_subtreeView->setTable(m_result ? m_result->subtrees : nullptr);
    m_objectView->setTable(m_result ? m_result->objects : nullptr);
}

} // namespace raygrove::inline ui
