#include "ui/window/areas.h"
#include "ui/window/header_bar.h"

#include <QSizePolicy>
#include <QVBoxLayout>

namespace raygrove::inline ui {

Area::Area(AreaContainer& container, QWidget* parent) : QWidget(parent), m_container(container)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    setMinimumSize(theme().px(120), theme().px(60));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    layout->addWidget(m_body, 1);
    m_body->setHandleWidth(theme().px(2));
    m_body->setChildrenCollapsible(false);
    connect(m_body, &QSplitter::splitterMoved, this,
            [this] { m_sidebarWidth = qRound(m_sidebar->width() / theme().scale); });
}

Area::~Area()
{
    // Both refer to the editor.
    delete m_sidebar;
    delete m_header;
}

void Area::setEditor(const QJsonObject& state)
{
    for (const auto& step : makeEditorSteps(state))
        step();
}

BuildSteps Area::makeEditorSteps(const QJsonObject& state)
{
    return {[this, state] { createEditor(state); }, [this] { createHeader(); },
            [this, state] {
                constexpr int defaultSidebarWidth = 230;
                m_sidebarWidth =
                    std::clamp(state["sidebar"].toInt(defaultSidebarWidth), minSidebarWidth, 2000);
                setSidebarOpen(state.contains("sidebar"));
                ensurePolished();
            }};
}

void Area::createEditor(const QJsonObject& state)
{
    const std::vector<EditorKind> kinds = getEditorKinds();
    const auto match = std::ranges::find(kinds, state["editor"].toString(), &EditorKind::key);
    m_kind = match == kinds.end() ? kinds.front() : *match;
    delete std::exchange(m_sidebar, nullptr);
    delete std::exchange(m_header, nullptr);
    delete m_editor;
    m_editor = m_kind.createEditor(m_container.document, m_container.scheduler);
    m_editor->setAccessibleName(localize(m_kind.label));
    m_editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_editor->setMinimumWidth(theme().px(40));
    m_editor->restoreState(state);
    m_body->addWidget(m_editor);
    m_body->setStretchFactor(0, 1);
}

void Area::createHeader()
{
    auto* header = new HeaderBar("header", 28, 3, this);
    header->installEventFilter(this);
    header->row().addWidget(
        makeIconMenuButton(m_kind.key, Text::tr("Editor type and area"), [this] { return commands(); }, 1));
    for (QToolButton* button : makeMenuButtons([this] { return editorCommands(); }))
        header->row().addWidget(button);
    QWidget* controls = m_editor->makeHeader();
    const bool isExpanding = controls->sizePolicy().horizontalPolicy() == QSizePolicy::Expanding;
    header->row().addWidget(controls, isExpanding);
    header->row().addStretch(!isExpanding);
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_header = header);
}

void Area::setSidebarOpen(bool isOpen)
{
    delete std::exchange(m_sidebar, nullptr);
    if (!isOpen || !m_kind.createSidebar)
        return;
    m_sidebar = m_kind.createSidebar(*m_editor);
    m_sidebar->setAccessibleName(localize(Text::tr("Sidebar")));
    m_sidebar->setMinimumWidth(theme().px(minSidebarWidth));
    m_body->addWidget(m_sidebar);
    const int sidebarWidth = theme().px(m_sidebarWidth);
    m_body->setSizes({std::max(m_body->width() - m_body->handleWidth() - sidebarWidth, 1), sidebarWidth});
}

Editor& Area::activeEditor() const
{
    const bool isSidebarActive =
        m_sidebar && !m_editor->hasGesture() && (m_sidebar->hasGesture() || m_sidebar->underMouse());
    return isSidebarActive ? *m_sidebar : *m_editor;
}

QJsonObject Area::state() const
{
    QJsonObject state = m_editor->state();
    state["editor"] = m_kind.key;
    if (m_sidebar)
        state["sidebar"] = m_sidebarWidth;
    return state;
}

Commands Area::editorCommands()
{
    Commands commands = m_editor->commands();
    if (m_kind.createSidebar)
        commands.push_back({.menuPath = {Text::tr("View")},
                            .label = Text::tr("Sidebar"),
                            .shortcuts = "N",
                            .run = [this] { setSidebarOpen(!m_sidebar); },
                            .isChecked = m_sidebar != nullptr,
                            .startsGroup = true});
    return commands;
}

Commands Area::commands()
{
    const std::vector menu{Text::tr("Area", "of the window")};
    // Defer each action until the event handler returns, since the action may delete the event's receiver.
    const auto deferAction = [this](const std::function<void()>& action) {
        return [this, action] { QTimer::singleShot(0, this, action); };
    };
    Commands commands;
    for (const EditorKind& kind : getEditorKinds())
        commands.push_back(Command{
            menu, kind.label, kind.shortcut, deferAction([this, key = kind.key] {
                setEditor({{"editor", key}});
            })}.withChecked(kind.key == m_kind.key));
    commands.insert(commands.end(), {Command{menu, Text::tr("Split Left and Right"), {}, deferAction([this] {
                                                 m_container.splitArea(*this, Qt::Horizontal);
                                             })}
                                         .withSeparator(),
                                     {menu, Text::tr("Split Top and Bottom"), {}, deferAction([this] {
                                          m_container.splitArea(*this, Qt::Vertical);
                                      })},
                                     Command{menu, Text::tr("Join into Neighbor"), {}, deferAction([this] {
                                                 m_container.closeArea(*this);
                                             })}
                                         .withEnabled(m_container.allAreas().size() > 1),
                                     Command{menu, Text::tr("Maximize"), "Ctrl+Space",
                                             deferAction([this] { m_container.toggleMaximized(*this); })}
                                         .withChecked(m_container.isMaximized())});
    return commands;
}

bool Area::eventFilter(QObject*, QEvent* event)
{
    const auto* mouseEvent = dynamic_cast<QMouseEvent*>(event);
    if (event->type() == QEvent::Leave)
        m_header->unsetCursor();
    if (!mouseEvent)
        return false;
    const QPoint point = mouseEvent->position().toPoint();
    const bool isInCorner = std::min(point.x(), width() - point.x()) < theme().px(9);
    m_header->setCursor(isInCorner || m_cornerDragStart ? Qt::CrossCursor : Qt::ArrowCursor);
    if (event->type() == QEvent::MouseButtonPress && mouseEvent->button() == Qt::RightButton)
        popUpMenu(this, mouseEvent->globalPosition().toPoint(), commands(), 1);
    else if (event->type() == QEvent::MouseButtonPress && isInCorner)
        m_cornerDragStart = point;
    if (event->type() != QEvent::MouseButtonRelease || !m_cornerDragStart)
        return m_cornerDragStart.has_value();

    const QPoint dragDelta = point - *m_cornerDragStart;
    m_cornerDragStart.reset();
    Area* targetArea = findParentArea(m_container.childAt(mapTo(&m_container, point)));
    if (targetArea && targetArea != this && targetArea->parent() == parent())
        m_container.closeArea(*targetArea);
    else if (targetArea && targetArea != this)
        Q_EMIT m_container.document.statusMessage(
            localize(Text::tr("Only areas in the same row or column can be joined.")), true);
    else if (targetArea && dragDelta.manhattanLength() > theme().px(20) &&
             std::abs(dragDelta.x()) > std::abs(dragDelta.y()))
        m_container.splitArea(*this, Qt::Horizontal, double(point.x()) / width());
    else if (targetArea && dragDelta.manhattanLength() > theme().px(20))
        m_container.splitArea(*this, Qt::Vertical, double(point.y()) / height());
    return true;
}

Area* findParentArea(QWidget* widget)
{
    while (widget && !dynamic_cast<Area*>(widget))
        widget = widget->parentWidget();
    return static_cast<Area*>(widget);
}

} // namespace raygrove::inline ui
