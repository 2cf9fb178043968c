// A row of controls that scrolls horizontally when it is narrower than their minimum width.
#pragma once

#include <QFrame>
#include <QHBoxLayout>
#include <QToolButton>

namespace raygrove::inline ui {

class HeaderBar : public QFrame {
public:
    /// `height` and `spacing` are in logical units.
    HeaderBar(const QString& name, int height, int spacing, QWidget* parent = nullptr);

    QHBoxLayout& row() const { return *m_row; }

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void resizeEvent(QResizeEvent*) override { scrollBy(0); }
    void wheelEvent(QWheelEvent* event) override;

private:
    /// Also lays out the row and the scroll buttons.
    void scrollBy(int pixelCount);
    void scrollToWidget(const QWidget& widget);

    QWidget* m_clipWidget = new QWidget(this);
    QWidget* m_contents = new QWidget(m_clipWidget);
    QHBoxLayout* m_row = new QHBoxLayout(m_contents);
    QToolButton *m_leftButton, *m_rightButton;
    int m_offset = 0;
};

} // namespace raygrove::inline ui
