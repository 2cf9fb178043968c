#include "ui/controls/editor.h"
#include "core/qt_support/translation.h"
#include "ui/controls/accessibility.h"

#include <QAction>
#include <QHelpEvent>
#include <QInputDevice>
#include <QToolTip>

namespace raygrove::inline ui {

Editor::Editor(Document& targetDocument) : document(targetDocument)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    QAccessible::installFactory(createEditorInterface);
    setContextMenuPolicy(Qt::PreventContextMenu);
}

void Editor::beginGesture(std::unique_ptr<Gesture> gesture, Qt::MouseButton button)
{
    m_gesture = std::move(gesture);
    m_button = button;
    // A modal gesture must receive its confirming click even outside this widget.
    if (m_gesture && button == Qt::NoButton && isVisible())
        grabMouse();
    update();
}

void Editor::endGesture(bool isConfirmed)
{
    const std::unique_ptr<Gesture> gesture = std::move(m_gesture);
    if (!gesture)
        return;
    if (m_button == Qt::NoButton)
        releaseMouse();
    if (isConfirmed)
        gesture->finish(m_pointer);
    else
        gesture->cancel();
    handleHover();
}

void Editor::forwardKeyToGesture(const QKeyEvent& event)
{
    const bool isPress = event.type() == QEvent::KeyPress;
    if (isPress &&
        (event.key() == Qt::Key_Escape || event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter))
        endGesture(event.key() != Qt::Key_Escape);
    else
        m_gesture->handleKeyEvent(event);
}

void Editor::paintGesture(QPainter& painter) const
{
    if (m_gesture)
        m_gesture->paint(painter);
}

bool Editor::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* helpEvent = static_cast<QHelpEvent*>(event);
        QToolTip::showText(helpEvent->globalPos(),
                           m_gesture ? QString() : makePlainToolTip(getToolTip(helpEvent->pos())), this);
        return true;
    }
    if (event->type() == QEvent::Leave && !m_gesture)
        handleHover();
    if (event->type() == QEvent::WindowDeactivate || event->type() == QEvent::Hide)
        endGesture(false);
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        handleFocusEvent(*static_cast<QFocusEvent*>(event));
    if (event->type() == QEvent::KeyPress && handleControlKey(static_cast<QKeyEvent*>(event)->key()))
        return true;
    if (event->type() != QEvent::Paint)
        return QWidget::event(event);
    QWidget::event(event);
    paintFocusRing();
    return true;
}

void Editor::mousePressEvent(QMouseEvent* event)
{
    m_pointer = {event->position(), event->modifiers()};
    m_focusedControlId.clear();
    if (m_gesture)
        endGesture(m_button == Qt::NoButton && event->button() == Qt::LeftButton);
    else
        beginGesture(handlePress(event->button()), event->button());
}

void Editor::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = {event->position(), event->modifiers()};
    if (!m_gesture)
        return handleHover();
    m_gesture->move(m_pointer);
    update();
}

void Editor::mouseReleaseEvent(QMouseEvent* event)
{
    m_pointer = {event->position(), event->modifiers()};
    if (event->button() == m_button)
        endGesture(true);
}

void configurePlaceholder(QLabel& label)
{
    label.setObjectName("placeholder");
    label.setTextFormat(Qt::PlainText);
    label.setAlignment(Qt::AlignCenter);
    label.setWordWrap(true);
    label.setFont(makeFigureFont(theme().px(11)));
}

void configureNotes(QLabel& label)
{
    label.setObjectName("notes");
    label.setFont(makeFigureFont(theme().px(10)));
    label.setTextFormat(Qt::PlainText);
    label.setWordWrap(true);
}

void configurePageTabs(QTabBar& tabs, const std::vector<Text>& titles)
{
    tabs.setObjectName("pageTabs");
    tabs.setDrawBase(false);
    tabs.setExpanding(false);
    tabs.setFocusPolicy(Qt::TabFocus);
    tabs.setFont(makeFigureFont(theme().px(11)));
    for (const Text& title : titles)
        tabs.addTab(localize(title));
}

void configureSearchField(QLineEdit& input, const Text& prompt)
{
    input.setObjectName("filter");
    input.setPlaceholderText(localize(prompt));
    input.setAccessibleName(localize(prompt));
    // The built-in clear button ignores the theme, and loads its icon slowly.
    QAction* clearAction = input.addAction(loadIcon("cancel"), QLineEdit::TrailingPosition);
    clearAction->setText(localize(Text::tr("Clear")));
    clearAction->setVisible(!input.text().isEmpty());
    QObject::connect(clearAction, &QAction::triggered, &input, &QLineEdit::clear);
    QObject::connect(&input, &QLineEdit::textChanged, clearAction,
                     [clearAction](const QString& text) { clearAction->setVisible(!text.isEmpty()); });
    input.addAction(loadIcon("search"), QLineEdit::LeadingPosition);
}

int computeScrollDelta(const QRectF& rect, int visibleHeight)
{
    const int margin = theme().px(4);
    return std::min(std::max(qRound(rect.bottom()) + margin - visibleHeight, 0), qRound(rect.top()) - margin);
}

bool isTrackpadScroll(const QWheelEvent& event)
{
    return event.phase() != Qt::NoScrollPhase || event.deviceType() == QInputDevice::DeviceType::TouchPad;
}

} // namespace raygrove::inline ui
