// Describes a control that an editor paints, for keyboard focus and assistive technologies.
#pragma once

#include <QAccessible>
#include <QRectF>
#include <QString>
#include <functional>
#include <optional>

namespace raygrove::inline ui {

struct PaintedControl {
    QString id;  ///< Unique in its editor, and stable across layouts.
    QRectF rect; ///< In widget coordinates.
    QAccessible::Role role = QAccessible::Button;
    QString name, value, description;
    /// Called for Space or Enter. For a text control, it opens the inline editor.
    std::function<void()> activate;
    /// If set, called with -1 or 1 for the Left and Right keys.
    std::function<void(int)> step;
    std::optional<bool> isChecked, isExpanded;

    bool isText() const { return role == QAccessible::SpinBox || role == QAccessible::EditableText; }
};

} // namespace raygrove::inline ui
