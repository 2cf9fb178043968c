// Tracks the area under the pointer, and routes the key events of a window to gestures, controls and
// shortcuts.
#pragma once

#include "ui/controls/shortcut_map.h"
#include "ui/window/areas.h"

#include <QKeyEvent>
#include <QPointer>

namespace raygrove::inline ui {

/// An event filter for the application. It ignores the events of other windows.
class InputRouter : public QObject {
public:
    struct Callbacks {
        std::function<QList<Area*>()> listAreas;
        /// Returns the commands whose shortcuts apply, in order of precedence.
        std::function<Commands()> collectCommands;
        /// Runs after the window has handled a key or mouse event.
        std::function<void()> onInput;
    };

    InputRouter(QWidget& window, Callbacks callbacks);

    /// The area that last had the pointer or a Tab focus, or null.
    Area* hoveredArea() const { return m_hoveredArea; }
    void clearHoveredArea() { m_hoveredArea.clear(); }

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Whether Tab has given the focus to a control, which then receives the keys that operate it.
    bool hasControlFocus() const;
    /// Binds the shortcuts, or forwards `event` to an active gesture. Returns whether `event` was consumed.
    bool dispatchKeyEvent(QKeyEvent& event);
    void setHoveredArea(Area& area);

    QWidget& m_window;
    Callbacks m_callbacks;
    ShortcutMap m_shortcuts;
    QPointer<Area> m_hoveredArea;
};

} // namespace raygrove::inline ui
