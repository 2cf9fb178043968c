#include "ui/window/splash.h"

#include "core/figure/style.h"
#include "core/qt_support/translation.h"
#include "ui/theme/theme.h"
#include "ui/window/about.h"

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QVBoxLayout>
#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

namespace raygrove::inline ui {
namespace {

/// Draws the logo's motif: the median-split BVH of a band of triangles, and a ray.
class SplashBanner : public QWidget {
protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(rect(), QColor(0x1b1d22));
        painter.scale(theme().scale, theme().scale);
        const QRectF area({}, QSizeF(size()) / theme().scale);
        const QRectF sceneArea = area.adjusted(area.width() * 0.52, 24, -26, -24);
        std::vector<QPolygonF> triangles(48);
        for (int index = 0; QPolygonF& triangle : triangles) {
            const double fraction = index / 47.0;
            const QPointF center(sceneArea.left() + sceneArea.width() * fraction,
                                 sceneArea.center().y() +
                                     sceneArea.height() *
                                         (0.32 * std::sin(6.5 * fraction) + 0.18 * std::sin(2.4 * index)));
            for (const double angle : {0.0, 2.2, 4.0})
                triangle +=
                    center + 6 * QPointF(std::cos(angle + 1.7 * index), std::sin(angle + 1.7 * index));
            ++index;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0x8d939e));
        for (const QPolygonF& triangle : triangles)
            painter.drawPolygon(triangle);
        paintSubtree(painter, triangles, 0);
        painter.setPen(QPen(Qt::white, 1.5));
        painter.drawLine(QPointF(sceneArea.left() - 50, area.bottom()),
                         QPointF(area.right(), area.top() + 12));

        const QRectF textArea(22, 0, area.width() * 0.48 - 30, area.height() / 2);
        painter.setFont(makeFigureFont(32, true));
        painter.drawText(textArea.translated(0, 4), Qt::AlignBottom, "Raygrove");
        painter.setFont(makeFigureFont(12));
        painter.setPen(QColor(0xb9bdc6));
        painter.drawText(textArea.translated(0, textArea.height() + 8), Qt::TextWordWrap,
                         localize(getProductSummary()) + '\n' + getVersion());
    }

private:
    static void paintSubtree(QPainter& painter, std::span<QPolygonF> triangles, int level)
    {
        constexpr int lastLevel = 4;
        QRectF bounds;
        for (const QPolygonF& triangle : triangles)
            bounds |= triangle.boundingRect();
        const double margin = 2.0 * (lastLevel - level);
        QColor color = getLevelColor(level);
        painter.setPen(QPen(color, 1));
        color.setAlpha(14);
        painter.setBrush(color);
        painter.drawRect(bounds.adjusted(-margin, -margin, margin, margin));
        if (level == lastLevel)
            return;
        std::ranges::sort(triangles, {}, [&](const QPolygonF& triangle) {
            return bounds.width() > bounds.height() ? triangle.front().x() : triangle.front().y();
        });
        paintSubtree(painter, triangles.first(triangles.size() / 2), level + 1);
        paintSubtree(painter, triangles.subspan(triangles.size() / 2), level + 1);
    }
};

QLabel* makeSplashLabel(const Text& text)
{
    auto* label = new QLabel(localize(text));
    label->setObjectName("secondary");
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    return label;
}

} // namespace

bool isSplashEnabled()
{
    return QSettings().value("splash", true).toBool();
}

Splash::Splash(QWidget& window, SplashCommands commands)
    : QDialog(&window), m_shortcutCommands(std::move(commands.shortcuts)), m_banner(new SplashBanner)
{
    setWindowFlags(Qt::Widget);
    setAttribute(Qt::WA_NoMousePropagation);
    setObjectName("splash");
    setWindowTitle(localize(Text::tr("Splash Screen")));
    setAttribute(Qt::WA_DeleteOnClose);

    auto* firstSteps = new QGridLayout;
    firstSteps->setHorizontalSpacing(theme().px(14));
    firstSteps->setVerticalSpacing(theme().px(5));
    for (int column = 0; const Command& command : commands.firstSteps) {
        firstSteps->addWidget(makeButton(command, "firstStep"), 0, column);
        firstSteps->addWidget(makeSplashLabel(command.help), 1, column);
        firstSteps->setColumnStretch(column++, 1);
    }
    auto* lists = new QHBoxLayout;
    lists->addLayout(makeColumn(Text::tr("New from Template"), commands.templates, {}), 1);
    lists->addLayout(makeColumn(Text::tr("Recent Files"), commands.recentFiles, Text::tr("None yet")), 1);
    lists->addLayout(makeColumn(Text::tr("Help"), commands.links, {}), 1);
    lists->setSpacing(theme().px(14));
    auto* enabledBox = new QCheckBox(localize(Text::tr("Show at startup")));
    enabledBox->setChecked(isSplashEnabled());
    connect(enabledBox, &QCheckBox::toggled,
            [](bool isEnabled) { QSettings().setValue("splash", isEnabled); });

    auto* body = new QVBoxLayout;
    body->setContentsMargins(QMargins(22, 16, 22, 12) * theme().scale);
    body->setSpacing(theme().px(12));
    body->addLayout(firstSteps);
    body->addLayout(lists);
    body->addWidget(enabledBox);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 1, 1, 1);
    layout->setSpacing(0);
    layout->addWidget(m_banner);
    layout->addLayout(body);
    centerOnWindow();
    qApp->installEventFilter(this);
}

QWidget* Splash::makeButton(const Command& command, const QString& name)
{
    auto* button = new QPushButton(fontMetrics()
                                       .elidedText(localize(command.label), Qt::ElideMiddle, theme().px(172))
                                       .replace('&', "&&"));
    button->setObjectName(name);
    button->setAutoDefault(false);
    button->setEnabled(command.isEnabled);
    button->setToolTip(makePlainToolTip(localize(command.help)));
    button->setAccessibleDescription(localize(command.help));
    connect(button, &QPushButton::clicked, this, [this, command] { closeAndRun(command); });
    return button;
}

QLayout* Splash::makeColumn(const Text& title, const Commands& commands, const Text& placeholder)
{
    constexpr size_t maxRowCount = 6;
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    QLabel* heading = makeSplashLabel(title);
    heading->setObjectName("heading");
    column->addWidget(heading);
    for (const Command& command : commands | std::views::take(maxRowCount))
        column->addWidget(makeButton(command, "link"));
    if (commands.empty()) {
        QLabel* label = makeSplashLabel(placeholder);
        label->setMargin(theme().px(4));
        column->addWidget(label);
    }
    column->addStretch();
    return column;
}

void Splash::centerOnWindow()
{
    // The banner gives way in a small window.
    const QWidget& window = *parentWidget();
    const int dialogWidth = std::min(theme().px(640), window.width());
    m_banner->setFixedHeight(0);
    const int bodyHeight = layout()->totalHeightForWidth(dialogWidth);
    const int bannerHeight = std::min(theme().px(170), window.height() - bodyHeight - theme().px(10));
    m_banner->setFixedHeight(bannerHeight < theme().px(110) ? 0 : bannerHeight);
    setFixedSize(dialogWidth, bodyHeight + m_banner->height());
    move(window.rect().center() - rect().center());
}

void Splash::showEvent(QShowEvent*)
{
    findChild<QPushButton*>()->setFocus();
}

void Splash::closeAndRun(const Command& command)
{
    QMetaObject::invokeMethod(parentWidget(), command.run, Qt::QueuedConnection);
    close();
}

void Splash::handleKeyPress(const QKeyEvent& event)
{
    const auto command = std::ranges::find_if(m_shortcutCommands, [&](const Command& candidate) {
        return candidate.isEnabled && candidate.parseShortcuts().contains(event.keyCombination());
    });
    QList<QAbstractButton*> buttons = findChildren<QAbstractButton*>();
    buttons.removeIf([](const QAbstractButton* button) { return !button->isEnabled(); });
    const qsizetype index = std::max<qsizetype>(buttons.indexOf(focusWidget()), 0);
    const auto isKey = [&](auto... keys) { return ((event.key() == keys) || ...); };
    if (isKey(Qt::Key_Escape))
        close();
    else if (isKey(Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space))
        buttons[index]->click();
    else if (isKey(Qt::Key_Tab, Qt::Key_Down, Qt::Key_Right))
        buttons[(index + 1) % buttons.size()]->setFocus();
    else if (isKey(Qt::Key_Backtab, Qt::Key_Up, Qt::Key_Left))
        buttons[(index + buttons.size() - 1) % buttons.size()]->setFocus();
    else if (command != m_shortcutCommands.end())
        closeAndRun(*command);
}

bool Splash::eventFilter(QObject* watched, QEvent* event)
{
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget || widget->window() != parentWidget() || isHidden())
        return false;
    const QEvent::Type type = event->type();
    if (widget == parentWidget() && type == QEvent::Resize)
        centerOnWindow();
    // The splash screen takes all of the window's keys.
    if (type == QEvent::KeyPress)
        handleKeyPress(*static_cast<QKeyEvent*>(event));
    if (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    if (type == QEvent::Drop || (type == QEvent::MouseButtonPress && widget != this &&
                                 !std::ranges::contains(findChildren<QWidget*>(), widget)))
        close();
    // The dismissing click must not also pick a ray or edit a field.
    return type == QEvent::MouseButtonPress && isHidden() && !qobject_cast<const QAbstractButton*>(widget) &&
           !qobject_cast<const QTabBar*>(widget);
}

} // namespace raygrove::inline ui
