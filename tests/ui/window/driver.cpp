#include "tests/ui/window/driver.h"

#include "core/qt_support/thread_priority.h"
#include "tests/support/file_dialog.h"
#include "ui/window/preferences.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QCursor>
#include <QDialog>
#include <QGuiApplication>
#include <QKeySequence>
#include <QLineEdit>

#include <QMessageBox>
#include <QScreen>

namespace raygrove {

void WindowTest::init()
{
    directory = std::make_unique<TemporaryDirectory>();
    qputenv("XDG_DATA_HOME", directory->filePath("data").toUtf8());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, directory->filePath("settings"));
    QCoreApplication::setOrganizationName("Raygrove");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings().setValue("language", "en");
    enableLowWorkerPriority();
    applyPreferences();
    dialogTexts.clear();
    proposedFileNames.clear();
    m_dialogTimer = std::make_unique<QTimer>();
    connect(m_dialogTimer.get(), &QTimer::timeout, this, &WindowTest::respondToDialog, Qt::QueuedConnection);
    m_dialogTimer->start(20);
    openWindow();
}

void WindowTest::openWindow()
{
    // Moves the system cursor away so that it sends no enter events to the areas.
    QCursor::setPos(QGuiApplication::primaryScreen()->geometry().bottomRight());
    window = std::make_unique<MainWindow>();
    connect(&document(), &Document::statusMessage, this,
            [this](const QString& message) { lastMessage = message; });
    document().applyEdit([](Graph& initialGraph) {
        initialGraph.at("scene").parameters["detail"] = 1;
        for (const char* renderNodeId : {"bvh_render", "kd_render"})
            initialGraph.at(renderNodeId).parameters["samples"] = 1;
    });
    document().clearHistory();
    window->show();
    QVERIFY(QTest::qWaitForWindowExposed(window.get(), waitTimeoutMs));
    hoverMouse(nodeEditor(), emptyPosition);
}

void WindowTest::cleanup()
{
    window.reset();
    m_dialogTimer.reset();
    QCOMPARE(std::exchange(m_dialogResponses, {}), QStringList());
}

QPointF WindowTest::getHeaderCenter(const QString& id) const
{
    return nodeEditor().sceneToWidgetTransform().map(
        nodeEditor().graphLayout().findNodeShape(id)->header().center());
}

QPointF WindowTest::getSocketCenter(const QString& id, const QString& key, bool isOutput) const
{
    return nodeEditor().sceneToWidgetTransform().map(
        nodeEditor().graphLayout().findSocketShape({id, key}, isOutput)->center);
}

QPointF WindowTest::getFieldCenter(const QString& id, const QString& key) const
{
    return nodeEditor().sceneToWidgetTransform().map(
        std::ranges::find(nodeEditor().graphLayout().findNodeShape(id)->fields, Socket{id, key},
                          &Field::socket)
            ->rect.center());
}

QPointF WindowTest::getInputLinkMidpoint(const QString& id) const
{
    const auto link = std::ranges::find(nodeEditor().graphLayout().links, id,
                                        [](const LinkShape& shape) { return shape.link.to.node; });
    return nodeEditor().sceneToWidgetTransform().map(link->path.pointAtPercent(0.5));
}

void WindowTest::sendMouseEvent(QWidget& widget, QEvent::Type type, QPointF position, Qt::MouseButton button,
                                Qt::KeyboardModifiers modifiers)
{
    QMouseEvent event(type, position, widget.mapToGlobal(position),
                      type == QEvent::MouseMove ? Qt::NoButton : button,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : button, modifiers);
    QApplication::sendEvent(&widget, &event);
    QApplication::processEvents();
}

void WindowTest::hoverMouse(QWidget& widget, QPointF position)
{
    widget.setAttribute(Qt::WA_UnderMouse);
    sendMouseEvent(widget, QEvent::MouseMove, position);
}

void WindowTest::clickMouse(QWidget& widget, QPointF position, Qt::KeyboardModifiers modifiers,
                            Qt::MouseButton button)
{
    const QPointer<Viewport> viewport = qobject_cast<Viewport*>(&widget);
    sendMouseEvent(widget, QEvent::MouseButtonPress, position, button, modifiers);
    sendMouseEvent(widget, QEvent::MouseButtonRelease, position, button, modifiers);
    waitForPick(viewport);
}

void WindowTest::dragMouse(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers,
                           Qt::MouseButton button)
{
    const QPointer<Viewport> viewport = qobject_cast<Viewport*>(&widget);
    sendMouseEvent(widget, QEvent::MouseButtonPress, from, button, modifiers);
    for (const QPointF position : {(from + to) / 2, to})
        sendMouseEvent(widget, QEvent::MouseMove, position, button, modifiers);
    sendMouseEvent(widget, QEvent::MouseButtonRelease, to, button, modifiers);
    waitForPick(viewport);
}

void WindowTest::waitForPick(const QPointer<Viewport>& viewport)
{
    WAIT_VERIFY(!viewport || (!viewport->isPicking() && !viewport->document.isBusy()));
}

void WindowTest::scrollWheel(QWidget& widget, QPoint delta, Qt::ScrollPhase phase)
{
    const QPointF position = widget.rect().center();
    QWheelEvent event(position, widget.mapToGlobal(position), phase == Qt::NoScrollPhase ? QPoint() : delta,
                      delta, {}, {}, phase, false);
    QApplication::sendEvent(&widget, &event);
}

void WindowTest::pressKeys(const QString& keys) const
{
    const QKeyCombination combination = QKeySequence(keys)[0];

    QTest::keyClick(window.get(), combination.key(), combination.keyboardModifiers());
    waitForWorkspace();
    flushEvents();
}

void WindowTest::pressKeysInFocusWidget(const QString& keys) const
{
    const QKeyCombination combination = QKeySequence(keys)[0];
    QApplication::setActiveWindow(window.get());
    QTest::keyClick(window->focusWidget(), combination.key(), combination.keyboardModifiers());
    flushEvents();
}

void WindowTest::typeText(const QString& text) const
{
    // The first character turns the Add menu into a search.
    if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
        QTest::keyClicks(menu, text.left(1));
        QVERIFY(!qobject_cast<QMenu*>(QApplication::activePopupWidget()));
        return typeText(text.mid(1));
    }
    const QWidget* popup = QApplication::activePopupWidget();
    QWidget* input = popup ? popup->findChild<QLineEdit*>() : window->focusWidget();
    QVERIFY(qobject_cast<QLineEdit*>(input));
    QTest::keyClicks(input, text);
    QTest::keyClick(input, Qt::Key_Return);
    flushEvents();
}

void WindowTest::selectMenuItem(const QString& label)
{
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu);
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(
        actions, label, [](const QAction* candidate) { return candidate->text().section('\t', 0, 0); });
    QVERIFY2(action != actions.end(), qPrintable(label));
    menu->setActiveAction(*action);
    QTest::keyClick(menu, Qt::Key_Return);
    flushEvents();
}

void WindowTest::runCommand(const QString& command) const
{
    pressKeys("F3");
    typeText(command);
    flushEvents();
}

void WindowTest::queueDialogResponses(const QStringList& responses)
{
    m_dialogResponses += responses;
}

void WindowTest::respondToDialog()
{
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog)
        return;
    const QString response = m_dialogResponses.empty() ? QString() : m_dialogResponses.takeFirst();
    if (const auto* box = qobject_cast<QMessageBox*>(dialog)) {
        dialogTexts += box->text();
        for (QAbstractButton* button : box->buttons())
            if (button->text() == response)
                return QTest::mouseClick(button, Qt::LeftButton);
    } else if (const auto* fileNameEdit = dialog->findChild<QLineEdit*>("fileNameEdit");
               fileNameEdit && !response.isEmpty()) {
        proposedFileNames += fileNameEdit->text();
        return acceptFileDialog(*dialog, response);
    }
    dialog->reject();
    QFAIL(qPrintable("unexpected dialog for response \"" + response + "\": " + dialogTexts.join('\n')));
}

void WindowTest::flushEvents()
{
    constexpr int maxChainLength = 4;
    for (int iteration = 0; iteration < maxChainLength; ++iteration) {
        QEventLoop loop;
        QTimer timer;
        connect(&timer, &QTimer::timeout, &loop, &QEventLoop::quit);
        timer.start(0);
        loop.exec();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void WindowTest::switchWorkspace(int index) const
{
    window->findChild<QTabBar*>()->setCurrentIndex(index);
    waitForWorkspace();
}

void WindowTest::waitForWorkspace() const
{
    if (window->workspaces().isSwitching())
        WAIT_VERIFY(!window->workspaces().isSwitching());
}

void WindowTest::waitUntilIdle() const
{
    const auto isAreaRendered = [&](const Area* area) {
        const auto* areaViewport = dynamic_cast<const Viewport*>(&area->editor());
        if (!areaViewport || !areaViewport->isVisible() ||
            !document().findValue({areaViewport->viewerId(), "view"}))
            return true;
        const Frame& frame = areaViewport->frame();
        return frame.progressFraction == 1 &&
               frame.viewRequest.view == areaViewport->makeFullViewRequest().view &&
               frame.viewRequest.size == areaViewport->makeFullViewRequest().size;
    };
    // Posted events show and lay out new areas; `isAreaRendered` returns true while an area is still hidden.
    const auto isIdle = [&] {
        flushEvents();
        return !document().isBusy() && std::ranges::all_of(window->areas().allAreas(), isAreaRendered);
    };
    // Abort on timeout: the caller would otherwise access frames that have not been rendered.
    if (!QTest::qWaitFor(isIdle, waitTimeoutMs))
        qFatal("waitUntilIdle timed out after %d ms", waitTimeoutMs);
}

void WindowTest::waitForExports() const
{
    flushEvents();
    WAIT_VERIFY(!window->exportQueue().progressFraction());
}

} // namespace raygrove
