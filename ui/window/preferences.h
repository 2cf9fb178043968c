// Application-wide user preferences: theme, UI scale and language.
#pragma once

#include "ui/controls/commands.h"

namespace raygrove::inline ui {

/// `language` is a locale code or "system".
void applyLanguage(const QString& language);

/// Applies the stored preferences. The language defaults to the system locale.
void applyPreferences();

/// Each command stores a preference, applies it and then calls `onChanged`.
Commands makePreferenceCommands(const std::function<void()>& onChanged);

} // namespace raygrove::inline ui
