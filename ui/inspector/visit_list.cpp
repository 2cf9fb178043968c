#include "ui/inspector/visit_list.h"

#include "core/nodes/tables/region_tables.h"
#include "ui/controls/editor.h"
#include "ui/controls/page_layout.h"
#include "ui/controls/table_view.h"
#include "ui/document/inspection.h"

#include <QHeaderView>
#include <ranges>

namespace raygrove::inline ui {
namespace {

std::span<const TraversalEvent> getInspectedEvents(const Selection& selection)
{
    return selection
        .traversals[std::ranges::find(selection.trees, selection.inspectedTree) - selection.trees.begin()];
}

QString describeVisitGroup(const Tree& tree, const VisitGroup& group, bool isObject)
{
    QStringList names;
    for (const std::string& name : group.objects | std::views::take(8))
        if (isObject || !name.empty())
            names += localize(makeObjectLabel(name));
    if (isObject)
        return names.join(", ");
    const Text title = group.node ? Text::tr("Subtree %1").arg(tree.getNodeNumber(*group.node))
                                  : Text::tr("Outside these subtrees");
    return localize(names.empty() ? title : Text::tr("%1: %2").arg(title).arg(toText(names.join(", "))));
}

Text describeVisit(const Tree& tree, const TraversalEvent& event)
{
    if (event.kind == TraversalEvent::TestTriangle)
        return (event.closestHit == event.testedHit ? Text::tr("Triangle %1, hit") : Text::tr("Triangle %1"))
            .arg(tree.mesh->getFileIndex(event.testedHit.triangle));
    const bool isLeaf = tree.accelerator.getChildRange(event.node).second == 0;
    return (isLeaf ? Text::tr("Leaf %1") : Text::tr("Node %1")).arg(tree.getNodeNumber(event.node));
}

} // namespace

VisitList::VisitList(Document& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    layOutPage(*this, m_tabs, *m_list, *m_notes);
    configurePageTabs(*m_tabs, {Text::tr("Visits by Subtree"), Text::tr("Tests by Object")});
    m_list->setObjectName("visitList");
    m_tabs->setElideMode(Qt::ElideRight);
    m_tabs->setUsesScrollButtons(false);
    m_list->setFocusPolicy(Qt::TabFocus);
    m_list->setUniformRowHeights(true);

    m_list->setExpandsOnDoubleClick(false);
    m_list->setHeaderLabels({{},
                             localize(Text::tr("Nodes")),
                             localize(Text::tr("Tests", "of triangles")),
                             localize(Text::tr("Wasted"))});
    m_list->headerItem()->setToolTip(
        3,
        makePlainToolTip(localize(Text::tr("Visited nodes that are not on the path to the hit, plus tests of "
                                           "other triangles than the hit."))));

    m_list->header()->setStretchLastSection(false);
    m_list->header()->setMinimumSectionSize(0);
    m_list->header()->setSectionResizeMode(QHeaderView::Fixed);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(m_tabs, &QTabBar::currentChanged, this, &VisitList::populateGroups);
    connect(m_list, &QTreeWidget::itemExpanded, this, &VisitList::populateSteps);
    connect(m_list, &QTreeWidget::itemClicked, this, &VisitList::inspectItem);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, [this] { frameSelection(m_document); });
}

void VisitList::resizeEvent(QResizeEvent*)
{
    constexpr double minLogicalWidth = 270;
    const double scale = theme().limitScale(width() / minLogicalWidth);
    const QFont font = makeFigureFont(qRound(11 * scale));
    m_tabs->setFont(font);
    setItemViewFont(*m_list, *m_list->header(), font);
    m_list->setIndentation(qRound(12 * scale));
    // ResizeToContents would reserve space for a sort indicator, which the group names need.
    const QFontMetrics metrics(font);
    for (int column = 1; column < m_list->columnCount(); ++column) {

        m_list->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        m_list->setColumnWidth(column, std::max(metrics.horizontalAdvance(m_list->headerItem()->text(column)),
                                                metrics.horizontalAdvance("9,999")) +
                                           theme().px(8) + 2);
    }
}

std::span<const TraversalEvent> VisitList::getEvents() const
{
    return getInspectedEvents(*m_selection);
}

const std::vector<VisitGroup>& VisitList::getGroups() const
{
    return m_tabs->currentIndex() == 1 ? m_visits->objects : m_visits->subtrees;
}

void VisitList::setSelection(const std::shared_ptr<const Selection>& selection)
{
    const auto previous = std::exchange(m_selection, selection);
    const auto getVisit = [](const TraversalEvent& event) {
        return std::tuple(event.kind, event.node, event.testedHit.triangle, event.closestHit.triangle);
    };
    // Stepping and selecting a node record the same traversal again, and must not collapse the list.
    if (previous && previous->inspectedTree == selection->inspectedTree &&
        std::ranges::equal(getInspectedEvents(*previous), getEvents(), {}, getVisit, getVisit))
        return;
    m_visits.compute([selection](const Progress&) {
        return groupRayVisits(*selection->inspectedTree, getInspectedEvents(*selection));
    });
    populateGroups();
}

void VisitList::populateGroups()
{
    m_list->clear();
    const bool isTruncated = m_visits && getEvents().size() > maxTraversalEventCount;
    m_notes->setText(localize(
        isTruncated
            ? Text::tr("Only the first %1 steps are listed.").arg(Text::fromCount(maxTraversalEventCount))
            : m_visits.getPlaceholder()));
    m_notes->setVisible(isTruncated || m_visits.hasFailed());
    if (!m_visits)
        return;
    const bool listsObjects = m_tabs->currentIndex() == 1;
    m_list->setColumnHidden(1, listsObjects);
    for (const VisitGroup& group : getGroups()) {
        auto* item = new QTreeWidgetItem(
            m_list, {describeVisitGroup(*m_selection->inspectedTree, group, listsObjects)});
        item->setToolTip(0, makePlainToolTip(item->text(0)));
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        for (int column = 1;
             const uint32_t count : {group.nodeCount, group.triangleTestCount, group.wastedCount}) {
            item->setText(column, localize(Text::fromCount(count)));
            item->setTextAlignment(column++, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
}

void VisitList::populateSteps(QTreeWidgetItem* groupItem)
{
    if (groupItem->childCount() > 0)
        return;
    QList<QTreeWidgetItem*> items;
    for (const uint32_t step : getGroups()[m_list->indexOfTopLevelItem(groupItem)].steps)
        items +=
            new QTreeWidgetItem({localize(describeVisit(*m_selection->inspectedTree, getEvents()[step]))});
    groupItem->addChildren(items);
}

void VisitList::inspectItem(const QTreeWidgetItem* item)
{
    const QModelIndex index = m_list->indexFromItem(item);
    // Copies, since a change of the selection can replace both.
    const VisitGroup group = getGroups()[(index.parent().isValid() ? index.parent() : index).row()];
    const std::shared_ptr<const Tree> tree = m_selection->inspectedTree;
    if (index.parent().isValid())
        inspectTree(m_document, *tree, {{"step", int(group.steps[index.row()])}});
    else
        inspectSubject(m_document, {.tree = tree, .node = group.node, .objects = group.objects});
}

} // namespace raygrove::inline ui
