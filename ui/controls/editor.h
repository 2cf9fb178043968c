// Base class of an area's editor: a widget with commands, a header, status hints and at most one active
// gesture.
#pragma once

#include "core/figure/render_scheduler.h"
#include "ui/controls/commands.h"
#include "ui/controls/painted_control.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"

#include <QEvent>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>
#include <QTabBar>
#include <QWheelEvent>

namespace raygrove::inline ui {

struct PointerState {
    QPointF position; ///< In widget coordinates.
    Qt::KeyboardModifiers modifiers;
};

/// Status bar description of the action bound to a mouse button, or to `keys` alone if `button` is empty.
/// `button` is "left", "middle" or "right".
struct StatusHint {
    QString button;
    QString keys;
    Text action;
};

/// A mouse drag, or a modal operation started from the keyboard.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void move(const PointerState& pointer) = 0;
    /// Called on button release or, for a modal gesture, on a left click or Enter.
    virtual void finish(const PointerState&) {}
    /// Called on Escape or when another mouse button is pressed.
    virtual void cancel() {}
    virtual void handleKeyEvent(const QKeyEvent&) {}
    virtual void paint(QPainter&) const {}
    virtual std::vector<StatusHint> hints() const { return {{{}, "Esc", Text::tr("Cancel")}}; }
};

class Editor : public QWidget {
public:
    explicit Editor(Document& targetDocument);

    virtual Commands commands() { return {}; }
    /// Creates the widget that follows the menus in the area's header.
    virtual QWidget* makeHeader() { return new QWidget; }
    virtual QJsonObject state() const { return {}; }
    virtual void restoreState(const QJsonObject&) {}

    std::vector<StatusHint> hints() const { return m_gesture ? m_gesture->hints() : idleHints(); }
    /// If `button` is `Qt::NoButton`, the gesture is modal and stays active until the next click.
    void beginGesture(std::unique_ptr<Gesture> gesture, Qt::MouseButton button = Qt::NoButton);
    bool hasGesture() const { return m_gesture != nullptr; }
    void cancelGesture() { endGesture(false); }
    /// Forwards `event` to the active gesture; Enter confirms it and Escape cancels it.
    void forwardKeyToGesture(const QKeyEvent& event);

    /// Pointer state at the last mouse event that this editor received.
    const PointerState& pointer() const { return m_pointer; }
    QPoint globalPointerPosition() const { return mapToGlobal(m_pointer.position.toPoint()); }

    /// Returns the painted controls in tab order.
    virtual std::vector<PaintedControl> listControls() { return {}; }
    std::optional<PaintedControl> findControl(const QString& id);
    /// Empty unless a painted control has the keyboard focus.
    QString focusedControlId() const { return hasFocus() ? m_focusedControlId : QString(); }
    void focusControl(const QString& id);
    /// Opens the inline editor of the text control after `id` (`direction` is 1) or before it (-1).
    void editAdjacentControl(const QString& id, int direction);

    Document& document;

protected:
    /// Scrolls `rect`, in widget coordinates, into view.
    virtual void scrollToRect(const QRectF&) {}
    virtual std::vector<StatusHint> idleHints() const { return {}; }
    /// Returns the gesture started by the button press, or null.
    virtual std::unique_ptr<Gesture> handlePress(Qt::MouseButton) { return {}; }
    /// Called when the pointer moves or leaves the widget while no gesture is active.
    virtual void handleHover() { update(); }
    virtual QString getToolTip(QPointF) const { return {}; }
    void paintGesture(QPainter& painter) const;

    bool event(QEvent* event) override;
    bool focusNextPrevChild(bool isForward) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void endGesture(bool isConfirmed);
    /// Returns false if no painted control follows the focused one in `direction`.
    bool moveControlFocus(int direction);
    bool handleControlKey(int key);
    void handleFocusEvent(const QFocusEvent& event);
    void paintFocusRing();

    PointerState m_pointer;
    std::unique_ptr<Gesture> m_gesture;
    Qt::MouseButton m_button = Qt::NoButton;
    QString m_focusedControlId;
};

/// Calls `onDrag` with each pointer delta, `onCancel` on cancellation, and `onClick` if the button is
/// released within the drag threshold.
class DragGesture : public Gesture {
public:
    DragGesture(const PointerState& start, std::function<void(QPointF)> onDrag,
                std::function<void()> onCancel = {}, std::function<void()> onClick = {})
        : m_lastPosition(start.position), m_onDrag(std::move(onDrag)), m_onCancel(std::move(onCancel)),
          m_onClick(std::move(onClick))
    {
    }

    void move(const PointerState& pointer) override
    {
        if (m_onClick && (pointer.position - m_lastPosition).manhattanLength() < 4)
            return;
        m_onClick = nullptr;
        m_onDrag(pointer.position - std::exchange(m_lastPosition, pointer.position));
    }

    void finish(const PointerState&) override
    {
        if (m_onClick)
            m_onClick();
    }

    void cancel() override
    {
        if (m_onCancel)
            m_onCancel();
    }

private:
    QPointF m_lastPosition;
    std::function<void(QPointF)> m_onDrag;
    std::function<void()> m_onCancel, m_onClick;
};

/// Styles `label` as the centered plain-text message that an editor shows instead of its contents.
void configurePlaceholder(QLabel& label);

/// Styles `label` as the footnotes below an editor's table.
void configureNotes(QLabel& label);
/// Styles `tabs` as the selector of an editor's pages, and adds a tab for each of `titles`.
void configurePageTabs(QTabBar& tabs, const std::vector<Text>& titles);

/// Styles `input` as a search field that shows `prompt` while it is empty.
void configureSearchField(QLineEdit& input, const Text& prompt);

/// Returns the shortest vertical scroll that brings `rect` between 0 and `visibleHeight`, with a margin.
int computeScrollDelta(const QRectF& rect, int visibleHeight);

/// Whether `event` is a two-finger trackpad scroll rather than a mouse wheel rotation.
bool isTrackpadScroll(const QWheelEvent& event);

} // namespace raygrove::inline ui
