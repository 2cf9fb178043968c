// GUI test fixture that drives the main window with synthetic mouse and keyboard events.
#pragma once

#include "tests/support/files.h"
#include "tests/support/waiting.h"
#include "ui/node_editor/node_editor.h"
#include "ui/properties/properties_editor.h"
#include "ui/viewport/viewport.h"
#include "ui/window/main_window.h"

#include <typeinfo>

namespace raygrove {

/// Creates a new window with a small scene for each test; settings and autosaves use a temporary directory.
class WindowTest : public QObject {
    Q_OBJECT

protected:
    Document& document() const { return window->document(); }
    const Graph& graph() const { return document().graph(); }
    QJsonValue getParameter(const QString& nodeId, const QString& key) const
    {
        return graph().at(nodeId).parameters[key];
    }

    template <class EditorType>
    EditorType& getEditor(int index = 0) const
    {
        for (const Area* area : window->areas().allAreas())
            if (auto* typedEditor = dynamic_cast<EditorType*>(&area->editor()); typedEditor && index-- == 0)
                return *typedEditor;
        qFatal("getEditor: index exceeds the workspace's %s count", typeid(EditorType).name());
    }

    NodeEditor& nodeEditor() const { return getEditor<NodeEditor>(); }
    Viewport& getViewport(int index = 0) const { return getEditor<Viewport>(index); }

    /// Positions in the node editor's widget coordinates.
    QPointF getHeaderCenter(const QString& id) const;
    QPointF getSocketCenter(const QString& id, const QString& key, bool isOutput) const;
    QPointF getFieldCenter(const QString& id, const QString& key) const;
    QPointF getInputLinkMidpoint(const QString& id) const;
    static constexpr QPointF emptyPosition{12, 12};

    static void sendMouseEvent(QWidget& widget, QEvent::Type type, QPointF position,
                               Qt::MouseButton button = Qt::NoButton, Qt::KeyboardModifiers modifiers = {});
    static void hoverMouse(QWidget& widget, QPointF position);
    static void clickMouse(QWidget& widget, QPointF position, Qt::KeyboardModifiers modifiers = {},
                           Qt::MouseButton button = Qt::LeftButton);
    static void dragMouse(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {},
                          Qt::MouseButton button = Qt::LeftButton);
    /// A `phase` other than Qt::NoScrollPhase simulates a trackpad scroll gesture.
    static void scrollWheel(QWidget& widget, QPoint delta, Qt::ScrollPhase phase = Qt::NoScrollPhase);

    /// `keys` is a QKeySequence string, such as "Ctrl+Z".
    void pressKeys(const QString& keys) const;
    /// Like pressKeys(), but sends them to the focus widget, as the window system does.
    void pressKeysInFocusWidget(const QString& keys) const;
    /// Types `text` into the active search popup or the focused line edit, then presses Enter.
    void typeText(const QString& text) const;
    /// Triggers the action named `label` in the active popup menu.
    static void selectMenuItem(const QString& label);
    /// Runs `command` through the F3 command search.
    void runCommand(const QString& command) const;
    /// Queues one response per upcoming dialog: a button label for a message box, or a path for a file
    /// dialog.
    void queueDialogResponses(const QStringList& responses);
    /// Processes queued calls, zero-interval timers and deferred deletions, including the events that they
    /// post.
    static void flushEvents();
    /// Waits until all nodes are evaluated and every viewport has a complete frame at its current size.
    void waitUntilIdle() const;
    void waitForExports() const;
    /// Selects a workspace's tab, and waits for its areas.
    void switchWorkspace(int index) const;
    void waitForWorkspace() const;
    void openWindow();

    std::unique_ptr<TemporaryDirectory> directory;
    std::unique_ptr<MainWindow> window;
    QStringList dialogTexts;       ///< Text of each message box shown.
    QStringList proposedFileNames; ///< The initial file name of each file dialog shown.
    QString lastMessage;           ///< Most recent status bar message.

private Q_SLOTS:
    void init();
    void cleanup();

private:
    void respondToDialog();
    /// Waits until a click or drag in `viewport`, which may be null, has taken effect.
    static void waitForPick(const QPointer<Viewport>& viewport);

    QStringList m_dialogResponses;
    std::unique_ptr<QTimer> m_dialogTimer;
};

} // namespace raygrove
