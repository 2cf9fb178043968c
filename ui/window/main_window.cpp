#include "ui/window/main_window.h"

#include "ui/export/animation_dialog.h"
#include "ui/lessons/lesson_session.h"
#include "ui/viewport/viewport.h"
#include "ui/window/about.h"
#include "ui/window/capture.h"
#include "ui/window/header_bar.h"
#include "ui/window/keymap.h"
#include "ui/window/manual.h"
#include "ui/window/preferences.h"
#include "ui/window/report_commands.h"
#include "ui/window/splash.h"
#include "ui/window/window_commands.h"

#include <QApplication>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QVBoxLayout>

#include <QMimeData>
#include <QScreen>

namespace raygrove::inline ui {

namespace {

/// Returns the Viewer of `hoveredArea` if that is a viewport, and otherwise that of the first viewport.
QString findActiveViewerId(const AreaContainer& areas, const Area* hoveredArea)
{
    QString id;
    for (const Area* area : areas.allAreas())
        if (const auto* viewport = dynamic_cast<const Viewport*>(&area->editor());
            viewport && (id.isEmpty() || area == hoveredArea))
            id = viewport->viewerId();
    return id;
}

} // namespace

MainWindow::MainWindow()
    : m_fileController(*this, m_document, m_exportQueue, [this] { return getExtras(); }),
      m_inputRouter(*this, {.listAreas = [this] { return areas().allAreas(); },
                            .collectCommands = [this] { return collectAvailableCommands(); },
                            .onInput = [this] { updateHints(); }})
{
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    setWindowIcon(loadIcon("logo"));
    resize(QSize(1600, 900).boundedTo(screen()->availableSize() - QSize(0, 28)));
    // It must handle `replaced` before the editors are recreated.
    LessonSession& lessonSession = LessonSession::getInstance(m_document);
    lessonSession.listVisibleViewers = [this] {
        QStringList ids;
        for (const Area* area : areas().allAreas())
            if (const auto* viewport = dynamic_cast<const Viewport*>(&area->editor()))
                ids += viewport->viewerId();
        return ids;
    };
    connect(&lessonSession, &LessonSession::saveRequested, this, [this] { m_fileController.save(false); });
    connect(&m_document, &Document::replaced, this, [this] {
        QJsonObject state = m_document.extras()["window"].toObject();
        if (state.empty() && m_document.extras().contains("lesson"))
            state["enter"] = "learn";
        rebuildUi(state);
    });
    connect(&m_document, &Document::openRequested, this, &MainWindow::openLesson, Qt::QueuedConnection);
    connect(&m_document, &Document::presentationRequested, this, &MainWindow::togglePresentationMode,
            Qt::QueuedConnection);
    connect(&m_document, &Document::edited, this, &MainWindow::updateTitle);
    connect(&lessonSession, &LessonSession::lessonChanged, this, &MainWindow::updateTitle);
    connect(
        &m_document, &Document::writeRequested, this,
        [this](const QString& id) { m_exportController.writeNodeOutput(id); }, Qt::QueuedConnection);
    connect(&m_document, &Document::viewRequested, this, &MainWindow::showViewer);
    connect(&m_document, &Document::editorRequested, this, &MainWindow::showEditor, Qt::QueuedConnection);
    m_fileController.loadTemplate("compare");
    qApp->installEventFilter(&m_inputRouter);
}

MainWindow::~MainWindow()
{
    // Destroy the editors, including those pending `deleteLater()`, before `m_document` and `m_scheduler`,
    // which they reference.
    qApp->removeEventFilter(&m_inputRouter);
    delete m_splash;
    qDeleteAll(findChildren<QWidget*>("contents", Qt::FindDirectChildrenOnly));
}

void MainWindow::start(const QStringList& paths)
{
    // Wayland does not report the space that panels occupy, so only the compositor can fit a small screen.
    if (QGuiApplication::platformName().startsWith("wayland") && height() > screen()->size().height() - 120)
        showMaximized();
    if (!m_fileController.openInitialFiles(paths) && isSplashEnabled())
        showSplash();
}

void MainWindow::showSplash()
{
    const Commands firstSteps{
        {.label = Text::tr("Open a Mesh…"),
         .run = [this] { m_fileController.promptForMesh(); },
         .help = Text::tr("Compare a BVH and a KD-tree of your own scene.")},
        {.label = Text::tr("Check My Tree…"),
         .run = [this] { m_fileController.promptForTree(); },
         .help = Text::tr("Validate a tree from your own renderer, and find why it is slow.")},
        {.label = Text::tr("Learn"),
         .run = [this] { m_workspaces->activateBuiltinWorkspace("learn"); },
         .help = Text::tr("Interactive lessons, from brute force to the GPU.")}};
    Commands links = makeHelpCommands();
    std::erase_if(links, [](const Command& command) {
        return command.label == Text::tr("Splash Screen") || command.label == Text::tr("Lessons");
    });
    if (m_splash)
        m_splash->close();
    m_splash = new Splash(*this, {firstSteps, m_fileController.makeTemplateCommands(),
                                  m_fileController.makeRecentFileCommands(), links, commands()});
    connect(m_splash, &QDialog::finished, this, [this] {
        setFocus();
        setViewportsCovered(false);
    });
    setViewportsCovered(true);
    m_splash->show();
}

void MainWindow::setViewportsCovered(bool isCovered) const
{
    for (const Area* area : areas().allAreas())
        if (auto* viewport = dynamic_cast<Viewport*>(&area->editor()))
            viewport->setCovered(isCovered);
}

Commands MainWindow::makeHelpCommands()
{
    const std::vector menu{Text::tr("Help")};
    return {{menu, Text::tr("Manual"), "Shift+F1", [this] { new Manual(*this); }},
            {menu, Text::tr("Keymap"), "F1", [this] { showKeymap(this, commands(), areas()); }},
            {menu, Text::tr("Lessons"), {}, [this] { m_workspaces->activateBuiltinWorkspace("learn"); }},
            Command{menu, Text::tr("Splash Screen"), {}, [this] { showSplash(); }}.withSeparator(),
            {menu, Text::tr("About Raygrove"), {}, [this] { showAbout(*this); }}};
}

void MainWindow::rebuildUi(const QJsonObject& state)
{
    if (m_splash)
        m_splash->close();
    m_inputRouter.clearHoveredArea();
    m_workspaces = new Workspaces(m_document, m_scheduler, state);
    m_statusBar = new StatusBar(m_document, m_exportQueue, m_scheduler,
                                [this] { return findActiveViewerId(areas(), m_inputRouter.hoveredArea()); });

    auto* topBar = new HeaderBar("topBar", 27, 6);
    QHBoxLayout* row = &topBar->row();
    row->addWidget(makeIconButton("logo", Text::tr("Splash Screen"), [this] { showSplash(); }));
    for (QToolButton* button : makeMenuButtons([this] { return commands(); }))
        row->addWidget(button);
    row->addSpacing(theme().px(18));
    row->addWidget(m_workspaces->tabs(), 0, Qt::AlignBottom);
    row->addWidget(
        makeIconButton("add", Text::tr("Add Workspace"), [this] { m_workspaces->addWorkspace(); }));
    row->addStretch();

    auto* contents = new QWidget;
    contents->setObjectName("contents");
    auto* column = new QVBoxLayout(contents);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(topBar);
    column->addWidget(m_workspaces, 1);
    column->addWidget(m_statusBar);
    if (m_stateBeforePresentation)
        for (QWidget* chrome :
             contents->findChildren<QWidget*>("header") + QList<QWidget*>{topBar, m_statusBar})
            chrome->hide();
    // Hiding the previous contents, or activating the window, would otherwise focus the first button.
    setFocus();
    setCentralWidget(contents);
    updateHints();
    updateTitle();
}

void MainWindow::openLesson(const QString& path)
{
    MainWindow* target = this;
    // An unsaved graph keeps its window, with its undo history and its autosave.
    if (m_document.isModified() && !m_document.extras().contains("lesson")) {
        target = new MainWindow;
        target->setAttribute(Qt::WA_DeleteOnClose);
        target->show();
    }
    target->m_fileController.open(path);
    // A file has the workspace and the step that its author saved.
    if (target->m_document.path() == path && !target->m_document.isModified()) {
        target->m_workspaces->activateBuiltinWorkspace("learn");
        LessonSession::getInstance(target->m_document).activateStep(0);
    }
}

void MainWindow::togglePresentationMode()
{
    if (const auto previousState = std::exchange(m_stateBeforePresentation, std::nullopt)) {
        applyPreferences();
        setWindowState(*previousState);
    } else {
        m_stateBeforePresentation = windowState();
        applyTheme("projector", std::max(screen()->size().height() / 620.0, 1.2));
        showFullScreen();
    }
    rebuildUi(m_workspaces->state());
}

QJsonObject MainWindow::getExtras() const
{
    QJsonObject mergedExtras = m_document.extras();
    if (const QJsonValue lesson = m_document.findChild<LessonSession*>()->makeSavedLessonJson();
        lesson.isObject())
        mergedExtras["lesson"] = lesson;
    mergedExtras["window"] = m_workspaces->state();
    return mergedExtras;
}

Commands MainWindow::commands()
{
    Commands commandList = m_fileController.commands();
    commandList.append_range(m_exportController.commands());
    commandList.push_back(
        makeAnimationCommand(m_document, findActiveViewerId(areas(), m_inputRouter.hoveredArea()), *this));
    commandList.append_range(makeCaptureCommands(*this, areas(), m_exportQueue, m_inputRouter.hoveredArea()));
    commandList.append_range(makeReportCommands(*this, m_document, m_exportQueue));
    commandList.push_back(
        Command{{Text::tr("File")}, Text::tr("Quit"), "Ctrl+Q", [this] { close(); }}.withSeparator());
    commandList.append_range(makeEditMenuCommands(*this, m_document, m_exportQueue,
                                                  [this] { return collectAvailableCommands(); }));
    commandList.append_range(m_workspaces->commands());
    commandList.append_range(makePreferenceCommands([this] { rebuildUi(m_workspaces->state()); }));
    commandList.insert(commandList.end(),
                       {Command{{Text::tr("View")},
                                Text::tr("Full Screen"),
                                "F11",
                                [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); }}
                            .withChecked(isFullScreen()),
                        Command{{Text::tr("View")},
                                Text::tr("Presentation Mode"),
                                "Shift+F11",
                                [this] { Q_EMIT m_document.presentationRequested(); }}
                            .withChecked(m_stateBeforePresentation.has_value())});
    commandList.append_range(makeHelpCommands());
    return commandList;
}

Commands MainWindow::collectAvailableCommands()
{
    Commands commandList = collectAreaCommands(areas().allAreas(), m_inputRouter.hoveredArea());
    if (m_stateBeforePresentation)
        commandList.push_back({{Text::tr("View")}, Text::tr("Exit Presentation Mode"), "Esc", [this] {
                                   Q_EMIT m_document.presentationRequested();
                               }});
    commandList.append_range(commands());
    return commandList;
}

void MainWindow::updateHints()
{
    m_statusBar->refresh();
    if (const Area* area = m_inputRouter.hoveredArea())
        m_statusBar->showHints(area->activeEditor().hints());
    else
        m_statusBar->showHints({{{}, {}, Text::tr("Drop a mesh on the window to open it")},
                                {{}, "F3", Text::tr("Search Commands…")}});
}

void MainWindow::updateTitle()
{
    const Lesson* lesson = LessonSession::getInstance(m_document).lesson();
    QString name = QFileInfo(m_document.path()).fileName();
    if (name.isEmpty())
        name = lesson ? lesson->title : localize(m_fileController.templateLabel());
    if (name.isEmpty())
        name = localize(Text::tr("Untitled"));
    setWindowTitle((m_document.isModified() ? "* " : "") + name + " – Raygrove");
}

void MainWindow::showEditor(const QJsonObject& state)
{
    const auto findArea = [&](const QJsonValue& kind) {
        const QList<Area*> areaList = areas().allAreas();
        const auto area = std::ranges::find(
            areaList, kind, [](const Area* candidate) { return candidate->state().value("editor"); });
        return area == areaList.end() ? nullptr : *area;
    };
    if (!findArea(state["editor"]))
        m_workspaces->activateBuiltinWorkspace(state["editor"] == "table" ? "compare" : "inspect");
    if (const Area* area = findArea(state["editor"]))
        area->editor().restoreState(state);
}

void MainWindow::showViewer(const QString& viewerId) const
{
    QList<Viewport*> viewports;
    for (const Area* area : areas().allAreas())
        if (auto* viewport = dynamic_cast<Viewport*>(&area->editor()))
            viewports += viewport;
    if (!viewerId.isEmpty() && !viewports.empty() &&
        !std::ranges::contains(viewports, viewerId, &Viewport::viewerId))
        viewports.front()->restoreState({{"viewer", viewerId}});
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_fileController.confirmClose());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    QTimer::singleShot(0, this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] {
        m_fileController.open(path);
    });
}

} // namespace raygrove::inline ui
