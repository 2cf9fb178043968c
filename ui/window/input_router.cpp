#include "ui/window/input_router.h"

#include <QApplication>
#include <QLineEdit>
#include <QTimer>
#include <array>

namespace raygrove::inline ui {

InputRouter::InputRouter(QWidget& window, Callbacks callbacks)
    : m_window(window), m_callbacks(std::move(callbacks)), m_shortcuts(window)
{
}

bool InputRouter::hasControlFocus() const
{
    const auto* editor = dynamic_cast<const Editor*>(m_window.focusWidget());
    return editor ? !editor->focusedControlId().isEmpty()
                  : m_window.focusWidget() && m_window.focusWidget()->focusPolicy() == Qt::TabFocus;
}

bool InputRouter::dispatchKeyEvent(QKeyEvent& event)
{
    const bool isTyping = qobject_cast<QLineEdit*>(m_window.focusWidget()) != nullptr;
    const QList<Area*> areaList = m_callbacks.listAreas();
    const auto gestureArea =
        std::ranges::find_if(areaList, [](const Area* area) { return area->activeEditor().hasGesture(); });
    const bool isGestureKey = !isTyping && gestureArea != areaList.end();
    static constexpr std::array controlKeys{Qt::Key_Tab,   Qt::Key_Backtab, Qt::Key_Space, Qt::Key_Return,
                                            Qt::Key_Enter, Qt::Key_Escape,  Qt::Key_Left,  Qt::Key_Right,
                                            Qt::Key_Up,    Qt::Key_Down};
    const bool isControlKey = hasControlFocus() && !(event.modifiers() & Qt::ControlModifier) &&
                              std::ranges::contains(controlKeys, event.key());
    // Qt sends ShortcutOverride just before it looks up a shortcut, so the bindings are never stale.
    if (event.type() == QEvent::ShortcutOverride) {
        // Without a window manager, keys reach a window that is never activated, and QShortcut ignores them.
        if (!m_window.isActiveWindow())
            QApplication::setActiveWindow(&m_window);
        m_shortcuts.bindCommands(isTyping || isGestureKey || isControlKey ? Commands()
                                                                          : m_callbacks.collectCommands());
        return true;
    }
    if (isGestureKey) {
        (*gestureArea)->activeEditor().forwardKeyToGesture(event);
        return true;
    }
    if (event.type() != QEvent::KeyPress || isTyping)
        return false;
    if (isControlKey && event.key() == Qt::Key_Escape) {
        m_window.setFocus();
        return true;
    }
    // The first Tab goes to the editor under the pointer, like any other key.
    if (event.key() == Qt::Key_Tab && !isControlKey && m_hoveredArea &&
        !m_hoveredArea->activeEditor().hasFocus()) {
        m_hoveredArea->activeEditor().setFocus(Qt::TabFocusReason);
        return true;
    }
    return false;
}

void InputRouter::setHoveredArea(Area& area)
{
    if (std::exchange(m_hoveredArea, &area) != &area && hasControlFocus() &&
        findParentArea(m_window.focusWidget()) != &area)
        m_window.setFocus();
}

bool InputRouter::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool isKeyEvent = type == QEvent::KeyPress || type == QEvent::KeyRelease ||
                            (type == QEvent::ShortcutOverride && watched == &m_window);
    const bool isTabFocus =
        type == QEvent::FocusIn && (static_cast<QFocusEvent*>(event)->reason() == Qt::TabFocusReason ||
                                    static_cast<QFocusEvent*>(event)->reason() == Qt::BacktabFocusReason);
    if (!isKeyEvent && !isTabFocus && type != QEvent::Enter && type != QEvent::MouseMove &&
        type != QEvent::MouseButtonPress && type != QEvent::MouseButtonRelease)
        return false;
    auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget || widget->window() != &m_window)
        return false;
    QTimer::singleShot(0, this, m_callbacks.onInput);
    if (Area* area = findParentArea(widget); area && !isKeyEvent)
        setHoveredArea(*area);
    return isKeyEvent && dispatchKeyEvent(*static_cast<QKeyEvent*>(event));
}

} // namespace raygrove::inline ui
