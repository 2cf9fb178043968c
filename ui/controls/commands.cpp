#include "ui/controls/commands.h"

#include "core/qt_support/translation.h"
#include "ui/theme/theme.h"

#include <QAction>
#include <QHash>
#include <QKeySequence>
#include <QObject>
#include <QRegularExpression>
#include <QScreen>
#include <QSize>
#include <QStyleOptionToolButton>
#include <algorithm>

namespace raygrove::inline ui {
namespace {

constexpr int maxDropDownWidth = 220;

/// Escapes `&`, which marks a mnemonic, and replaces tabs, which delimit the shortcut column.
QString escapeMenuLabel(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ');
}

/// Shrinks below its size hint by eliding the text of a drop-down list.
class HeaderButton : public QToolButton {
public:
    HeaderButton()
    {
        setFocusPolicy(Qt::TabFocus);
        setIconSize(QSize(1, 1) * theme().px(16));
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    }

    QSize minimumSizeHint() const override
    {
        return dropDownText.isEmpty() ? sizeHint() : sizeHint().boundedTo({theme().px(72), QWIDGETSIZE_MAX});
    }

    QString formatDropDownText(int maxWidth) const
    {
        return escapeMenuLabel(fontMetrics().elidedText(dropDownText, Qt::ElideRight, maxWidth)) + " ▾";
    }

    QString dropDownText;

protected:
    void initStyleOption(QStyleOptionToolButton* option) const override
    {
        QToolButton::initStyleOption(option);
        if (m_missingWidth > 0)
            option->text = formatDropDownText(
                std::min(fontMetrics().horizontalAdvance(dropDownText), theme().px(maxDropDownWidth)) -
                m_missingWidth);
    }

    void paintEvent(QPaintEvent* event) override
    {
        // Set only while painting, since the size hint must measure the whole text.
        m_missingWidth = dropDownText.isEmpty() ? 0 : sizeHint().width() - width();
        QToolButton::paintEvent(event);
        m_missingWidth = 0;
    }

private:
    int m_missingWidth = 0;
};

QMenu* makePopupMenu(QWidget* parent, const Commands& commands, size_t skippedLevelCount)
{
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
    populateMenu(*menu, commands, skippedLevelCount);
    return menu;
}

} // namespace

QList<QKeySequence> Command::parseShortcuts() const
{
    QList<QKeySequence> sequences;
    for (const QString& shortcut : shortcuts.split(" | ", Qt::SkipEmptyParts))
        sequences += QKeySequence(shortcut);
    return sequences;
}

QString Command::formatShortcut() const
{
    return parseShortcuts().value(0).toString(QKeySequence::NativeText);
}

QString Command::formatMenuPath() const
{
    QStringList titles;
    std::ranges::transform(menuPath, std::back_inserter(titles), localize);
    return titles.join(" ▸ ");
}

Text makeMenuLabel(const Text& label)
{
    QString text = localize(label);
    if (text.toStdString() != label.toEnglish())
        return label;
    static const QRegularExpression lowercaseInitial(
        R"(^[a-z]|(?<=[ -])(?!(?:a|an|and|at|by|for|in|of|on|or|per|the|to)\b)[a-z])");
    for (const QRegularExpressionMatch& match : lowercaseInitial.globalMatch(QString(text)))
        text[match.capturedStart()] = text[match.capturedStart()].toUpper();
    return toText(text);
}

void populateMenu(QMenu& menu, const Commands& commands, size_t skippedLevelCount)
{
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    QHash<QString, QMenu*> submenus;
    QHash<std::pair<QMenu*, QString>, int> labelCounts;
    for (const Command& command : commands) {
        QMenu* targetMenu = &menu;
        if (command.startsGroup)
            menu.addSeparator();
        if (command.menuPath.size() > skippedLevelCount) {
            const QString title = localize(command.menuPath.back());
            targetMenu = submenus.contains(title) ? submenus[title]
                                                  : submenus[title] = menu.addMenu(escapeMenuLabel(title));
        }
        targetMenu->setToolTipsVisible(true);
        const int labelCount = ++labelCounts[{targetMenu, localize(command.label)}];
        const Text label =
            labelCount == 1 ? command.label : Text::tr("%1 (%2)").arg(command.label).arg(labelCount);
        QAction* action = targetMenu->addAction(escapeMenuLabel(localize(label)));
        action->setShortcuts(command.parseShortcuts());
        action->setShortcutVisibleInContextMenu(true);
        action->setEnabled(command.isEnabled);
        action->setCheckable(command.isChecked.has_value());
        action->setChecked(command.isChecked.value_or(false));
        action->setToolTip(makePlainToolTip(localize(command.help)));
        // Queued so that it runs after the menu closes: a command may delete the menu's parent widget.
        QObject::connect(action, &QAction::triggered, menu.parentWidget(), command.run, Qt::QueuedConnection);
    }
}

void popUpMenu(QWidget* parent, QPoint globalPosition, const Commands& commands, size_t skippedLevelCount)
{
    makePopupMenu(parent, commands, skippedLevelCount)->popup(globalPosition);
}

QMenu* popUpDropDown(QWidget* parent, const QRect& rect, const Commands& commands, size_t skippedLevelCount)
{
    QMenu* menu = makePopupMenu(parent, commands, skippedLevelCount);
    const QRect anchor(parent->mapToGlobal(rect.topLeft()), rect.size());
    const QRect screenRect = parent->screen()->availableGeometry();
    const int spaceBelow = screenRect.bottom() - anchor.bottom();
    const int spaceAbove = anchor.top() - screenRect.top();
    menu->setMinimumWidth(anchor.width());
    const int menuHeight = menu->sizeHint().height();
    const bool opensAbove = menuHeight > spaceBelow && spaceAbove > spaceBelow;
    const int visibleHeight = std::min(menuHeight, opensAbove ? spaceAbove : spaceBelow);
    const int top = opensAbove ? anchor.top() - visibleHeight : anchor.bottom() + 1;
    menu->popup({anchor.left(), top});
    // QMenu moves a menu that does not fit over its anchor. Shorten it instead, so that it scrolls.
    if (visibleHeight < menuHeight && visibleHeight > theme().px(100))
        menu->setGeometry(menu->x(), top, menu->width(), visibleHeight);
    return menu;
}

QToolButton* makeMenuButton(const QString& text, std::function<Commands()> getCommands,
                            size_t skippedLevelCount)
{
    auto* button = new HeaderButton;
    button->setText(text);
    QObject::connect(
        button, &QToolButton::pressed, [button, commands = std::move(getCommands), skippedLevelCount] {
            const QMenu* menu = popUpDropDown(button, button->rect(), commands(), skippedLevelCount);
            // The menu grabs the pointer, so the button receives neither the release nor the leave event.
            QObject::connect(menu, &QMenu::aboutToHide, button, [button] {
                button->setAttribute(Qt::WA_UnderMouse, false);
                button->setDown(false);
                button->update();
            });
        });
    return button;
}

QList<QToolButton*> makeMenuButtons(const std::function<Commands()>& getCommands)
{
    QList<QToolButton*> buttons;
    std::vector<Text> titles;
    for (const Command& command : getCommands()) {
        if (std::ranges::contains(titles, command.menuPath.front()))
            continue;
        const auto getMenuCommands = [getCommands, title = titles.emplace_back(command.menuPath.front())] {
            Commands menuCommands = getCommands();
            std::erase_if(menuCommands,
                          [&](const Command& candidate) { return candidate.menuPath.front() != title; });
            return menuCommands;
        };
        buttons += makeMenuButton(localize(titles.back()), getMenuCommands, 1);
    }
    return buttons;
}

QToolButton* makeIconMenuButton(const QString& iconName, const Text& toolTip,
                                std::function<Commands()> getCommands, size_t skippedLevelCount)
{
    QToolButton* button = makeMenuButton("▾", std::move(getCommands), skippedLevelCount);
    button->setProperty("boxed", true);
    button->setIcon(loadIcon(iconName));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFixedWidth(theme().px(42));
    button->setAccessibleName(localize(toolTip));
    button->setToolTip(makePlainToolTip(localize(toolTip)));
    return button;
}

QToolButton* makeIconButton(const QString& name, const Text& toolTip, std::function<void()> onClicked)
{
    auto* button = new HeaderButton;
    button->setObjectName(name);
    button->setIcon(loadIcon(name));
    button->setToolTip(makePlainToolTip(localize(toolTip)));
    button->setAccessibleName(localize(toolTip));
    QObject::connect(button, &QToolButton::clicked, std::move(onClicked));
    return button;
}

void setDropDownText(QToolButton& button, const QString& text)
{
    button.setProperty("boxed", true);
    auto& headerButton = dynamic_cast<HeaderButton&>(button);
    headerButton.dropDownText = text;
    button.setText(headerButton.formatDropDownText(theme().px(maxDropDownWidth)));
    if (!text.isEmpty()) {
        button.setAccessibleName(text);
        button.setToolTip(makePlainToolTip(text));
    }
}

} // namespace raygrove::inline ui
