// The command table from which menus, shortcuts, command search and the keymap are generated.
#pragma once

#include "core/base/translatable_string.h"

#include <QMenu>
#include <QToolButton>

#include <QKeySequence>
#include <QPoint>
#include <QWidget>
#include <optional>

namespace raygrove::inline ui {

struct Command {
    /// Title of the top-level menu, followed by that of an optional submenu.
    std::vector<Text> menuPath;
    Text label;
    QString shortcuts; ///< E.g. "Ctrl+Z"; alternatives are separated by " | ".
    std::function<void()> run;
    std::optional<bool> isChecked;
    bool isEnabled = true;
    bool startsGroup = false;
    Text help;

    Command&& withChecked(bool shouldCheck) &&
    {
        isChecked = shouldCheck;
        return std::move(*this);
    }
    Command&& withEnabled(bool shouldEnable) &&
    {
        isEnabled = shouldEnable;
        return std::move(*this);
    }
    Command&& withSeparator() &&
    {
        startsGroup = true;
        return std::move(*this);
    }

    QList<QKeySequence> parseShortcuts() const;
    QString formatShortcut() const;
    QString formatMenuPath() const;
};

/// Rebuilt on every use, so the enabled and checked states are never stale.
using Commands = std::vector<Command>;

/// Returns the sentence-case `label` of a parameter or a choice in the title case of an English menu.
Text makeMenuLabel(const Text& label);

/// Fills `menu` with `commands`, omitting the first `skippedLevelCount` levels of each `menuPath`.
void populateMenu(QMenu& menu, const Commands& commands, size_t skippedLevelCount = 0);
void popUpMenu(QWidget* parent, QPoint globalPosition, const Commands& commands,
               size_t skippedLevelCount = 0);

/// Opens the menu directly below `rect` of `parent`, or above it if there is more space there. The
/// menu deletes itself when it closes.
QMenu* popUpDropDown(QWidget* parent, const QRect& rect, const Commands& commands,
                     size_t skippedLevelCount = 0);

/// Creates a button that calls `getCommands` when pressed and shows the result as a popup menu.
QToolButton* makeMenuButton(const QString& text, std::function<Commands()> getCommands,
                            size_t skippedLevelCount = 0);
/// Like makeMenuButton(), for a drop-down list that displays an icon.
QToolButton* makeIconMenuButton(const QString& iconName, const Text& toolTip,
                                std::function<Commands()> getCommands, size_t skippedLevelCount = 0);
/// Creates one menu button per top-level menu in the result of `getCommands`.
QList<QToolButton*> makeMenuButtons(const std::function<Commands()>& getCommands);
QToolButton* makeIconButton(const QString& name, const Text& toolTip, std::function<void()> onClicked);
/// Styles `button`, from makeMenuButton(), as a drop-down list that displays `text`, elided to its width.
void setDropDownText(QToolButton& button, const QString& text);

} // namespace raygrove::inline ui
