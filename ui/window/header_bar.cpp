#include "ui/window/header_bar.h"

#include "ui/controls/commands.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QWheelEvent>
#include <algorithm>

namespace raygrove::inline ui {

HeaderBar::HeaderBar(const QString& name, int height, int spacing, QWidget* parent)
    : QFrame(parent), m_leftButton(makeIconButton("scroll_left", Text::tr("Scroll Left"),
                                                  [this] { scrollBy(-m_clipWidget->width() / 2); })),
      m_rightButton(makeIconButton("scroll_right", Text::tr("Scroll Right"),
                                   [this] { scrollBy(m_clipWidget->width() / 2); }))
{
    setObjectName(name);
    setFixedHeight(theme().px(height));
    for (QWidget* widget : {static_cast<QWidget*>(this), m_clipWidget, m_contents})
        widget->setMouseTracking(true);
    for (QToolButton* button : {m_leftButton, m_rightButton}) {
        button->setParent(this);
        button->setFocusPolicy(Qt::NoFocus);
        button->hide();
    }
    m_row->setContentsMargins({});
    m_row->setSpacing(theme().px(spacing));
    m_row->setSizeConstraint(QLayout::SetNoConstraint);
    m_contents->installEventFilter(this);
    connect(qApp, &QApplication::focusChanged, m_contents, [this](const QWidget*, const QWidget* focused) {
        if (focused && focused == m_contents->focusWidget())
            scrollToWidget(*focused);
    });
}

void HeaderBar::scrollBy(int pixelCount)
{
    const int margin = theme().px(9);
    const int buttonWidth = theme().px(14);
    const int minWidth = m_row->minimumSize().width();
    const bool overflows = minWidth > width() - 2 * margin;
    const QRect clipRect = rect().adjusted(margin, 0, -margin - (overflows ? 2 * buttonWidth : 0), 0);
    const int maxOffset = std::max(minWidth - clipRect.width(), 0);
    m_offset = std::clamp(m_offset + pixelCount, 0, maxOffset);
    m_clipWidget->setGeometry(clipRect);
    m_contents->setGeometry(-m_offset, 0, clipRect.width() + maxOffset, height());
    m_leftButton->setEnabled(m_offset > 0);
    m_rightButton->setEnabled(m_offset < maxOffset);
    for (int left = clipRect.right() + 1; QToolButton* button : {m_leftButton, m_rightButton}) {
        button->setGeometry(std::exchange(left, left + buttonWidth), theme().px(3), buttonWidth,
                            height() - theme().px(6));
        button->setVisible(overflows);
    }
}

void HeaderBar::scrollToWidget(const QWidget& widget)
{
    const int left = widget.mapTo(m_clipWidget, QPoint()).x();
    scrollBy(std::min(std::max(left + widget.width() - m_clipWidget->width(), 0), left));
}

bool HeaderBar::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest)
        scrollBy(0);
    return false;
}

void HeaderBar::wheelEvent(QWheelEvent* event)
{
    scrollBy(-theme().px((event->angleDelta().x() + event->angleDelta().y()) / 3.0));
}

} // namespace raygrove::inline ui
