// Binds a changing set of commands to the QShortcuts of a window.
#pragma once

#include "ui/controls/commands.h"

#include <QShortcut>

#include <map>

namespace raygrove::inline ui {

class ShortcutMap {
public:
    explicit ShortcutMap(QWidget& window) : m_window(window) {}

    /// Binds each key sequence to the first enabled command that lists it, and unbinds all others.
    void bindCommands(const Commands& commands);

private:
    struct Binding {
        QShortcut* shortcut = nullptr; ///< Owned by the window.
        std::function<void()> run;
    };

    QWidget& m_window;
    std::map<QKeySequence, Binding> m_bindings;
};

} // namespace raygrove::inline ui
