// The members of Editor that give its painted controls the keyboard focus.
#include "ui/controls/editor.h"

#include <QApplication>
#include <QPainter>
#include <algorithm>

namespace raygrove::inline ui {

std::optional<PaintedControl> Editor::findControl(const QString& id)
{
    if (id.isEmpty())
        return std::nullopt;
    std::vector<PaintedControl> controls = listControls();
    const auto match = std::ranges::find(controls, id, &PaintedControl::id);
    return match == controls.end() ? std::nullopt : std::optional(std::move(*match));
}

void Editor::focusControl(const QString& id)
{
    const std::optional<PaintedControl> control = findControl(id);
    if (!control)
        return;
    setFocus();
    m_focusedControlId = id;
    scrollToRect(control->rect);
    update();
    if (QAccessibleInterface* focusedInterface =
            QAccessible::isActive() ? QAccessible::queryAccessibleInterface(this)->focusChild() : nullptr) {
        QAccessibleEvent event(focusedInterface, QAccessible::Focus);
        QAccessible::updateAccessibility(&event);
    }
}

bool Editor::moveControlFocus(int direction)
{
    const std::vector<PaintedControl> controls = listControls();
    const auto current = std::ranges::find(controls, m_focusedControlId, &PaintedControl::id);
    const ptrdiff_t entryIndex = direction > 0 ? 0 : std::ssize(controls) - 1;
    const ptrdiff_t index = current == controls.end() ? entryIndex : current - controls.begin() + direction;
    if (index < 0 || index >= std::ssize(controls))
        return false;
    focusControl(controls[index].id);
    return true;
}

void Editor::editAdjacentControl(const QString& id, int direction)
{
    std::vector<PaintedControl> controls = listControls();
    std::erase_if(controls, std::not_fn(&PaintedControl::isText));
    const auto current = std::ranges::find(controls, id, &PaintedControl::id);
    if (current == controls.end())
        return;
    const ptrdiff_t controlCount = std::ssize(controls);
    const PaintedControl& next =
        controls[(current - controls.begin() + direction + controlCount) % controlCount];
    if (!m_focusedControlId.isEmpty())
        m_focusedControlId = next.id;
    scrollToRect(next.rect);
    // Scrolling has changed the control's rectangle.
    if (const std::optional<PaintedControl> control = findControl(next.id))
        control->activate();
}

bool Editor::focusNextPrevChild(bool isForward)
{
    return (hasFocus() && moveControlFocus(isForward ? 1 : -1)) || QWidget::focusNextPrevChild(isForward);
}

void Editor::handleFocusEvent(const QFocusEvent& event)
{
    const Qt::FocusReason reason = event.reason();
    if (event.gotFocus() && (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason)) {
        m_focusedControlId.clear();
        moveControlFocus(reason == Qt::TabFocusReason ? 1 : -1);
    }
    // The focus returns to the control after its menu, dialog or inline editor closes.
    if (event.lostFocus() && reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason &&
        focusWidget() != QApplication::focusWidget())
        m_focusedControlId.clear();
}

bool Editor::handleControlKey(int key)
{
    const std::optional<PaintedControl> control = findControl(focusedControlId());
    if (key == Qt::Key_Escape)
        m_focusedControlId.clear();
    if (!control)
        return false;
    update();
    if (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter)
        control->activate();
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        moveControlFocus(key == Qt::Key_Down ? 1 : -1);
    else if (control->step && (key == Qt::Key_Left || key == Qt::Key_Right))
        control->step(key == Qt::Key_Right ? 1 : -1);
    else
        return key == Qt::Key_Escape;
    return true;
}

void Editor::paintFocusRing()
{
    const std::optional<PaintedControl> control = findControl(focusedControlId());
    if (!control)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().selected, 1.5 * theme().scale));
    painter.drawRoundedRect(control->rect + QMarginsF(3, 1, 3, 1) * theme().scale, theme().px(4),
                            theme().px(4));
}

} // namespace raygrove::inline ui
