// Modal confirmation and error dialogs.
#pragma once

#include "core/base/translatable_string.h"

#include <QMessageBox>

namespace raygrove::inline ui {

/// The first of `buttons` is the default. Escape selects Cancel if present, otherwise the last button.
QMessageBox::StandardButton
askQuestion(QWidget& parent, const Text& question,
            const std::vector<std::pair<QMessageBox::StandardButton, Text>>& buttons);
void showError(QWidget& parent, const Text& message);
/// Runs `operation` and displays any `Error` it throws. Returns whether it succeeded.
bool runOrShowError(QWidget& parent, const std::function<void()>& operation);

} // namespace raygrove::inline ui
