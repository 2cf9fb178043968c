#include "ui/inspector/diagnostics_editor.h"

#include "core/table/table_text.h"
#include "ui/inspector/diagnosis_page.h"
#include "ui/inspector/instance_page.h"
#include "ui/inspector/object_cost_page.h"
#include "ui/inspector/region_page.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QVBoxLayout>

namespace raygrove::inline ui {

DiagnosticsEditor::DiagnosticsEditor(Document& targetDocument)
    : InspectingEditor(targetDocument), m_diagnosisPage(new DiagnosisPage(document))
{
    setObjectName("diagnostics");
    setAttribute(Qt::WA_StyledBackground);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_tabs);
    layout->addLayout(m_pages, 1);
    m_pages->addWidget(m_placeholder);
    m_pages->addWidget(m_diagnosisPage);
    configurePageTabs(
        *m_tabs, {Text::tr("Causes"), Text::tr("Cost by Object"), Text::tr("Instances"), Text::tr("BLASes")});
    for (const Tab tab : {InstanceTab, BlasTab})
        m_tabs->setTabVisible(tab, false);
    configurePlaceholder(*m_placeholder);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] { onSelectionChanged(selection.get()); });
}

DiagnosticsEditor::~DiagnosticsEditor()
{
    document.setObjectListVisible(this, false);
}

void DiagnosticsEditor::showEvent(QShowEvent* event)
{
    document.setObjectListVisible(this, true);
    InspectingEditor::showEvent(event);
}

void DiagnosticsEditor::onSelectionChanged(const Selection*)
{
    const auto tree = selection ? selection->inspectedTree : nullptr;
    if (tree)
        for (const Tab tab : {BlasTab, InstanceTab})
            m_tabs->setTabVisible(tab, tree->accelerator.hasInstances());
    const bool showsCosts = m_tabs->currentIndex() != CausesTab;
    const bool showsInstances =
        tree && tree->accelerator.hasInstances() && m_tabs->currentIndex() >= InstanceTab;
    const bool showsObjects = showsCosts && !showsInstances;
    const bool showsRegion = !showsCosts && document.regionRays();
    const auto preparePage = [&]<class Page>(Page*& page, bool isShown) {
        if (!page && tree && isShown)
            m_pages->addWidget(page = new Page(document));
        return page != nullptr;
    };
    // The diagnosis outlives a change of page, since it takes longest.
    m_diagnosisPage->setTree(tree);
    if (preparePage(m_instancePage, showsInstances))
        m_instancePage->setTree(showsInstances ? tree : nullptr, m_tabs->currentIndex() == BlasTab);
    if (preparePage(m_regionPage, showsRegion))
        m_regionPage->setTree(showsCosts ? nullptr : tree);
    if (preparePage(m_objectPage, showsObjects))
        m_objectPage->setTree(showsObjects ? tree : nullptr);
    m_placeholder->setText(formatPlaceholder({}));
    if (!tree)
        m_pages->setCurrentWidget(m_placeholder);
    else if (showsInstances)
        m_pages->setCurrentWidget(m_instancePage);
    else if (showsObjects)
        m_pages->setCurrentWidget(m_objectPage);
    else
        m_pages->setCurrentWidget(showsRegion ? static_cast<QWidget*>(m_regionPage) : m_diagnosisPage);
}

const Table* DiagnosticsEditor::table() const
{
    if (m_pages->currentWidget() == m_instancePage)
        return m_instancePage->table();
    if (m_pages->currentWidget() == m_objectPage)
        return m_objectPage->table();
    return m_pages->currentWidget() == m_regionPage ? m_regionPage->table() : m_diagnosisPage->table();
}

Commands DiagnosticsEditor::commands()
{
    const std::vector menu{Text::tr("Diagnostics")};
    return {
        Command{menu, Text::tr("Clear Region"), "Backspace", [this] { document.setRegion({}); }}.withEnabled(
            document.regionRays() != nullptr),
        Command{menu, Text::tr("Copy as CSV"), "Ctrl+C",
                [this] { QGuiApplication::clipboard()->setText(toCsv(*table())); }}
            .withEnabled(table() != nullptr)};
}

std::vector<StatusHint> DiagnosticsEditor::idleHints() const
{
    return {{"left", {}, Text::tr("Select the node; double-click to frame it")},
            {{}, "Backspace", Text::tr("Clear Region")}};
}

} // namespace raygrove::inline ui
