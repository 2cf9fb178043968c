// The dialog in which the user selects the GPU, and the preference that stores the selection.
#pragma once

#include <QWidget>

namespace raygrove::inline ui {

/// Selects the stored GPU, unless a device is already in use.
void applyGpuPreference();

void showGpuDialog(QWidget& parent);

} // namespace raygrove::inline ui
