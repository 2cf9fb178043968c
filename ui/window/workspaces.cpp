#include "ui/window/workspaces.h"

#include "core/qt_support/input_file.h"
#include "ui/controls/search.h"
#include "ui/window/tree_viewports.h"

#include <QSignalBlocker>
#include <QVBoxLayout>

namespace raygrove::inline ui {
namespace {

constexpr int maxWorkspaceCount = 32;

std::vector<std::pair<QString, Text>> getBuiltinWorkspaces()
{
    return {{"compare", Text::tr("Compare")}, {"inspect", Text::tr("Inspect")}, {"learn", Text::tr("Learn")},
            {"report", Text::tr("Report")},   {"objects", Text::tr("Objects")}, {"data", Text::tr("Data")}};
}

} // namespace

Workspaces::Workspaces(Document& document, RenderScheduler& scheduler, const QJsonObject& state)
    : m_document(document), m_scheduler(scheduler)
{
    (new QVBoxLayout(this))->setContentsMargins({});
    for (const QJsonValue workspace : state["workspaces"].toArray())
        if (m_workspaces.size() < maxWorkspaceCount)
            m_workspaces += workspace.toObject();
    // A graph file that was not saved by the GUI lists only its customized workspaces, so append the missing
    // built-in ones.
    for (const auto& [name, title] : getBuiltinWorkspaces())
        if (m_workspaces.empty() ||
            (!state.contains("current") &&
             std::ranges::none_of(m_workspaces, [&name = name](const QJsonObject& entry) {
                 return entry["builtin"] == name;
             })))
            m_workspaces += QJsonObject{{"builtin", name}};
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    m_tabs->setUsesScrollButtons(false); // The top bar scrolls.
    m_tabs->setAccessibleName(localize(Text::tr("Workspace")));
    for (const QJsonObject& workspace : std::as_const(m_workspaces))
        m_tabs->addTab(getTitle(workspace).replace('&', "&&"));
    m_tabs->setCurrentIndex(state["current"].toInt());
    if (state.contains("enter"))
        activateBuiltinWorkspace(state["enter"].toString());
    activateWorkspace(m_tabs->currentIndex());
    connect(m_tabs, &QTabBar::currentChanged, this, &Workspaces::beginSwitch);
    connect(&m_switchTimer, &QTimer::timeout, this, &Workspaces::advanceSwitch);
    connect(m_tabs, &QTabBar::tabBarDoubleClicked, this, &Workspaces::renameWorkspace);
    // Queued, since the edit may come from an editor that this replaces.
    connect(&document, &Document::edited, this, &Workspaces::followComparedTrees, Qt::QueuedConnection);
}

void Workspaces::followComparedTrees()
{
    finishSwitch();
    const std::vector<ComparedTree> previousTrees =
        std::exchange(m_trees, listComparedTrees(m_document.graph()));
    for (QJsonObject& workspace : m_workspaces)
        if (workspace.contains("layout"))
            workspace["layout"] = updateTreeViewports(workspace["layout"].toObject(), previousTrees, m_trees);
    const QJsonObject layout = updateTreeViewports(m_areas->state(), previousTrees, m_trees);
    if (layout == m_areas->state() || std::ranges::any_of(m_areas->allAreas(), [](const Area* area) {
            return area->editor().hasGesture();
        }))
        return;
    m_workspaces[m_currentIndex]["layout"] = layout;
    activateWorkspace(std::exchange(m_currentIndex, -1));
}

QString Workspaces::getTitle(const QJsonObject& workspace)
{
    Text defaultTitle = Text::tr("Workspace");
    for (const auto& [name, title] : getBuiltinWorkspaces())
        defaultTitle = workspace["builtin"] == name ? title : defaultTitle;
    return workspace["name"].toString(localize(defaultTitle));
}

QJsonObject Workspaces::state() const
{
    QList<QJsonObject> workspaces = m_workspaces;
    workspaces[m_currentIndex]["layout"] = m_areas->state();
    QJsonArray workspaceArray;
    std::ranges::copy(workspaces, std::back_inserter(workspaceArray));
    return {{"current", m_currentIndex}, {"workspaces", workspaceArray}};
}

void Workspaces::activateWorkspace(int index)
{
    beginSwitch(index);
    finishSwitch();
}

void Workspaces::beginSwitch(int index)
{
    m_switchTimer.stop();
    delete std::exchange(m_nextAreas, nullptr);
    if (m_areas && index == m_currentIndex)
        return;
    m_nextIndex = index;
    const QJsonValue defaultLayout = parseJson(readFile(":/workspaces.json"))
                                         .value(m_workspaces[index].value("builtin").toString("compare"));
    m_nextAreas =
        new AreaContainer(m_document, m_scheduler,
                          m_workspaces[index].value("layout").toObject(defaultLayout.toObject()), this);
    m_nextAreas->hide();
    m_switchTimer.start(0);
}

void Workspaces::advanceSwitch()
{
    if (m_nextAreas->runBuildStep())
        return;
    m_switchTimer.stop();
    if (m_areas) {
        if (m_currentIndex >= 0)
            m_workspaces[m_currentIndex]["layout"] = m_areas->state();
        if (findParentArea(window()->focusWidget()))
            setFocus(); // Hiding the focus widget would move the focus to a header button.
        m_areas->hide();
        // Queued, so that the destruction follows the first paint of the next areas.
        QMetaObject::invokeMethod(m_areas, &QObject::deleteLater, Qt::QueuedConnection);
    }
    m_currentIndex = m_nextIndex;
    m_areas = std::exchange(m_nextAreas, nullptr);
    layout()->addWidget(m_areas);
    // Sized while hidden, so that each editor is resized only once.
    m_areas->setGeometry(rect());
    m_areas->show();
}

void Workspaces::finishSwitch()
{
    while (isSwitching())
        advanceSwitch();
}

void Workspaces::activateBuiltinWorkspace(const QString& name)
{
    for (int index = 0; index < m_workspaces.size(); ++index)
        if (m_workspaces[index].value("builtin") == name)
            m_tabs->setCurrentIndex(index);
    finishSwitch();
}

void Workspaces::addWorkspace()
{
    finishSwitch();
    if (m_workspaces.size() >= maxWorkspaceCount)
        return;
    m_workspaces += QJsonObject{{"name", localize(Text::tr("Workspace %1").arg(m_workspaces.size() + 1))},
                                {"layout", m_areas->state()}};
    m_tabs->setCurrentIndex(m_tabs->addTab(getTitle(m_workspaces.back())));
    finishSwitch();
    m_document.markModified();
}

void Workspaces::removeWorkspace()
{
    finishSwitch();
    const int removedIndex = std::exchange(m_currentIndex, -1);
    m_workspaces.removeAt(removedIndex);
    const QSignalBlocker blocker(m_tabs);
    m_tabs->removeTab(removedIndex);
    activateWorkspace(m_tabs->currentIndex());
    m_document.markModified();
}

void Workspaces::renameWorkspace()
{
    finishSwitch();
    QWidget* topBar = m_tabs->parentWidget();
    openInlineEditor(topBar, m_tabs->tabRect(m_currentIndex).translated(m_tabs->pos()),
                     getTitle(m_workspaces[m_currentIndex]),
                     [this, index = m_currentIndex](const QString& name) {
                         if (name.trimmed().isEmpty() || index >= m_workspaces.size())
                             return;
                         m_workspaces[index]["name"] = name.trimmed();
                         m_tabs->setTabText(index, name.trimmed().replace('&', "&&"));
                         m_document.markModified();
                     });
}

Commands Workspaces::commands()
{
    const std::vector menu{Text::tr("View"), Text::tr("Workspace")};
    const auto makeCycleAction = [this](int step) {
        return [this, step] {
            m_tabs->setCurrentIndex((m_tabs->currentIndex() + step + m_tabs->count()) % m_tabs->count());
        };
    };
    return {{menu, Text::tr("Next Workspace"), "Ctrl+PgDown", makeCycleAction(1)},
            {menu, Text::tr("Previous Workspace"), "Ctrl+PgUp", makeCycleAction(-1)},
            {menu, Text::tr("Add Workspace"), {}, [this] { addWorkspace(); }},
            {menu, Text::tr("Rename Workspace"), {}, [this] { renameWorkspace(); }},
            Command{menu, Text::tr("Delete Workspace"), {}, [this] { removeWorkspace(); }}.withEnabled(
                m_workspaces.size() > 1)};
}

} // namespace raygrove::inline ui
