#include "ui/controls/shortcut_map.h"

namespace raygrove::inline ui {

void ShortcutMap::bindCommands(const Commands& commands)
{
    for (auto& [keys, binding] : m_bindings) {
        binding.shortcut->setEnabled(false);
        binding.run = nullptr;
    }
    for (const Command& command : commands) {
        for (const QKeySequence& keys : command.parseShortcuts()) {
            if (!command.isEnabled)
                continue;
            Binding& binding = m_bindings[keys];
            // Calls a copy of the function, since a command may process events that rebind it.
            if (!binding.shortcut)
                binding.shortcut =
                    new QShortcut(keys, &m_window, [&binding] { std::function(binding.run)(); });
            binding.shortcut->setEnabled(true);
            if (!binding.run)
                binding.run = command.run;
        }
    }
}

} // namespace raygrove::inline ui
